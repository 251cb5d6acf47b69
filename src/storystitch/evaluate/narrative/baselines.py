"""The methods that `eval stitching` compares, and a fair way to give any of them episodes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from storystitch.app.planning import plan
from storystitch.errors import SetupError
from storystitch.graph.assembly import event_id
from storystitch.graph.passages import Passages
from storystitch.learned import encoder
from storystitch.learned.network import shipped
from storystitch.model import Episode, Event, Fragment, MentionRef, Options, TimelineData
from storystitch.stitcher.episode_cuts import EpisodeSettings, cut_into_scenes
from storystitch.stitcher.paper import is_plot
from storystitch.stitcher.scene_openings import opening_odds


def _planned(options: Options, fragments: Sequence[Fragment]) -> TimelineData:
    return plan(fragments, kind="narrative", options=options).timeline


def no_merging(fragments: Sequence[Fragment]) -> TimelineData:
    return _timeline(fragments, ([ref] for one in fragments for ref, _ in one.mentions()))


def collatex(fragments: Sequence[Fragment]) -> TimelineData:
    """Align the event lemmas by Needleman-Wunsch, as the paper's baseline does."""
    try:
        from collatex import collate
    except ImportError as error:
        raise SetupError(
            "The Needleman-Wunsch baseline needs CollateX. In your clone of storystitch, run "
            "`pip install '.[collatex]'`."
        ) from error
    tokens = [
        [{"t": m.lemma, "n": m.lemma, "ref": ref} for ref, m in one.mentions() if is_plot(m)]
        for one in fragments
    ]
    witnesses = [{"id": str(n), "tokens": some} for n, some in enumerate(tokens) if some]
    columns = collate({"witnesses": witnesses}, segmentation=False).columns if witnesses else []
    return _timeline(
        fragments,
        (
            [token.token_data["ref"] for cell in cells for token in cell]
            for cells in (column.tokens_per_witness.values() for column in columns)
        ),
    )


METHODS: dict[str, Callable[[Sequence[Fragment]], TimelineData]] = {
    "default": partial(_planned, Options()),
    "paper-concat": partial(_planned, Options(method="paper", variant="concat")),
    "paper-bert": partial(_planned, Options(method="paper", variant="bert")),
    "paper-tfidf": partial(_planned, Options(method="paper", variant="tfidf")),
    "collatex": collatex,
    "no-merging": no_merging,
}


def with_episodes(timeline: TimelineData) -> TimelineData:
    """Cut a baseline's path into scenes with the default method's segmenter."""
    passages = Passages(timeline.fragments, encoder.load())
    runs: list[list[int]] = []
    offsets = []
    for position, event in enumerate(timeline.events):
        rows = {passages.index[ref.passage_ref] for ref in event.mentions}
        if not runs or not rows.issubset(runs[-1]):
            runs.append(sorted(rows))
            offsets.append(position)
    opening = opening_odds(passages, shipped("openings"))
    scenes = cut_into_scenes(passages, runs, (), opening, EpisodeSettings())
    cuts = pairwise([*(offsets[scene] for scene in scenes), len(timeline.events)])
    episodes = (Episode(str(start), "", timeline.events[start:end]) for start, end in cuts)
    return replace(timeline, episodes=tuple(episodes))


def _timeline(fragments: Sequence[Fragment], path: Iterable[list[MentionRef]]) -> TimelineData:
    events = (Event(event_id(refs), "", tuple(sorted(refs))) for refs in path if refs)
    return TimelineData(
        kind="narrative",
        settings={},
        fragments=tuple(fragments),
        episodes=tuple(Episode(event.id, "", (event,)) for event in events),
    )
