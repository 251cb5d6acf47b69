"""The methods that `eval stitching` compares, and a fair way to give any of them episodes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, permutations

import numpy as np

from storystitch.app import model_choice
from storystitch.app.planning import plan
from storystitch.errors import SetupError
from storystitch.graph.assembly import event_id
from storystitch.graph.passages import Passages
from storystitch.model import (
    Episode,
    Event,
    Fragment,
    MentionRef,
    Options,
    Parallel,
    PassageRef,
    TimelineData,
)
from storystitch.stitcher.episode_cuts import (
    EpisodeSettings,
    episode_starts,
    gains,
)
from storystitch.stitcher.matching.candidates import CandidateSettings, find_candidates
from storystitch.stitcher.paper import is_plot
from storystitch.stitcher.reading_order import Moment
from storystitch.stitcher.scene_affinity import affinity
from storystitch.stitcher.scene_openings import opening_odds


def _planned(options: Options, fragments: Sequence[Fragment]) -> TimelineData:
    return plan(fragments, kind="narrative", options=options).timeline


def no_merging(fragments: Sequence[Fragment]) -> TimelineData:
    return _timeline(fragments, ([ref] for one in fragments for ref, _ in one.mentions()))


def by_position(fragments: Sequence[Fragment]) -> TimelineData:
    """Read no word: lay the tellings side by side, and pair passages that are as far along."""
    along = {
        PassageRef(one.name, passage.id): (number + 0.5) / len(one.passages)
        for one in fragments
        for number, passage in enumerate(one.passages)
    }
    told = [ref for one in fragments for ref, _ in one.mentions()]
    path = sorted(told, key=lambda ref: along[ref.passage_ref])
    pairs = {
        tuple(sorted(pair))
        for one, other in permutations(fragments, 2)
        for pair in level(one, other)
    }
    timeline = _timeline(fragments, ([ref] for ref in path))
    return replace(timeline, parallels=tuple(Parallel(a, b, 1.0) for a, b in sorted(pairs)))


def level(one: Fragment, other: Fragment) -> Iterator[tuple[PassageRef, PassageRef]]:
    """Pair each passage of one telling with the passage as far along the other."""
    for number, passage in enumerate(one.passages):
        partner = other.passages[int((number + 0.5) / len(one.passages) * len(other.passages))]
        yield PassageRef(one.name, passage.id), PassageRef(other.name, partner.id)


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
    "by-position": by_position,
}


def with_episodes(timeline: TimelineData) -> TimelineData:
    """Cut a baseline's path into scenes with the default method's segmenter."""
    models = model_choice.for_narrative(model_choice.encoder_for(timeline.fragments))
    passages = Passages(timeline.fragments, models.encoder)
    reading: list[Moment] = []
    seen: set[int] = set()
    for event in timeline.events:
        if new := sorted({passages.index[ref.passage_ref] for ref in event.mentions} - seen):
            reading.append(Moment(new, []))
            seen.update(new)
        reading[-1].events.append(event.mentions[0])
    order = np.array([row for moment in reading for row in moment.rows])
    scenes = find_candidates(passages, models.aligner, CandidateSettings()).scenes
    alike = affinity(
        passages, order, scenes, opening_odds(passages, models.openings), models.scenes
    )
    cuts = pairwise(
        [
            *episode_starts(reading, gains(alike, EpisodeSettings()), EpisodeSettings()),
            len(timeline.events),
        ]
    )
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
