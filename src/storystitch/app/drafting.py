"""Running a method and the collation. Only this part of planning loads the stages."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import asdict, replace
from functools import partial
from importlib.metadata import version

from storystitch.app import model_choice
from storystitch.app.collating import collate
from storystitch.app.language_notices import language_notices
from storystitch.app.notices import notices
from storystitch.differences.neutral_wording import neutral, rewording
from storystitch.errors import InputError
from storystitch.graph.episode_rulings import Title
from storystitch.graph.passages import Passages
from storystitch.graph.rulings import Rulings
from storystitch.lang import en
from storystitch.learned import encoder, memory
from storystitch.model import Fragment, Kind, Options, Plan, Ruling, TimelineData
from storystitch.plot.storyline import NewsSettings, news_titles, plan_news, undated_news
from storystitch.stitcher.episode_titles import titles
from storystitch.stitcher.narrative import NarrativeSettings, included, plan_narrative
from storystitch.stitcher.testimony import WitnessSettings, plan_testimony
from storystitch.stitcher.witnesses.own_acts import Witnesses
from storystitch.support import progress


def draft(
    fragments: Sequence[Fragment],
    on_events: Sequence[Ruling],
    on_words: Sequence[Ruling],
    kind: Kind,
    options: Options,
    story: object,
) -> Plan:
    """Stitch and collate. `story` stands for all that the result depends on but the rulings."""
    progress.begin("matching")
    stitched, used = memory.held(
        "stitch", (story, on_events), partial(_stitch, fragments, on_events, kind, options)
    )
    waiting = {one.correction for one in stitched.timeline.suspended}
    applied = [one for one in on_events if one.correction not in waiting]
    progress.begin("collating")
    collated = _collate(stitched.timeline, options, [*applied, *on_words])
    timeline = replace(
        collated,
        settings={
            "version": version("storystitch"),
            "kind": kind,
            **asdict(options),
            "models": {
                "language": en.SPACY_MODEL,
                **used,
                **model_choice.record_collation(options.entailment),
            },
        },
        notices=(
            *stitched.timeline.notices,
            *notices(stitched.timeline),
            *language_notices(stitched.timeline),
        ),
    )
    return replace(stitched, timeline=replace(neutral(timeline), fragments=()))


@contextmanager
def later_titles(planned: Plan, rulings: Rulings, options: Options) -> Iterator[Title]:
    """Yield a function that titles an episode which a person has cut, as the method would have."""
    reworded = rewording(planned.timeline)
    method: AbstractContextManager[Title] = nullcontext(news_titles(planned.headlines))
    if not planned.headlines:
        tellings = included(rulings)
        if rulings.kind == "testimony":
            tellings = list(map(Witnesses(rulings.fragments).named, tellings))
        chosen = model_choice.encoder_for(rulings.fragments, options.encoder)
        method = titles(Passages.of(tellings, chosen), options.lead)
    with method as title:
        yield lambda events: reworded(title(events), events)


def _stitch(
    fragments: Sequence[Fragment], rulings: Sequence[Ruling], kind: Kind, options: Options
) -> tuple[Plan, dict[str, str]]:
    """Return the plan and the models behind it."""
    if options.method == "paper":
        from storystitch.stitcher import paper  # It brings in spaCy.

        used = {} if options.variant == "tfidf" else {"encoder": paper.BERT}
        return paper.plan_story(fragments, rulings, options), used
    english = [one for one in fragments if one.is_english]
    if kind == "news" and not english:
        planned, used = _stitch(fragments, rulings, "narrative", options)
        return undated_news(planned), used
    chosen = model_choice.encoder_for(english if kind == "news" else fragments, options.encoder)
    if kind == "narrative":
        parts, settings = model_choice.for_narrative(chosen), NarrativeSettings.of(options)
        planned = plan_narrative(fragments, rulings, parts, settings)
    elif kind == "testimony":
        parts, settings = model_choice.for_narrative(chosen), NarrativeSettings.of(options)
        planned = plan_testimony(fragments, rulings, parts, WitnessSettings(settings))
    elif other := model_choice.fitted_on_another(kind, chosen):
        raise InputError(
            f"The news models were trained on the vectors of {other}, and cannot read those of "
            f"{chosen.name}. Leave encoder out."
        )
    else:
        planned = plan_news(
            fragments, rulings, model_choice.for_news(chosen), NewsSettings.of(options)
        )
    said = (*model_choice.notices(kind, chosen), *planned.timeline.notices)
    return replace(planned, timeline=replace(planned.timeline, notices=said)), model_choice.record(
        kind, chosen
    )


def _collate(timeline: TimelineData, options: Options, rulings: Sequence[Ruling]) -> TimelineData:
    """Each encoder is loaded only if some telling needs it."""
    english = across = None
    if any(one.is_english for one in timeline.fragments):
        english = model_choice.for_collation(encoder.load(options.encoder), options.entailment)
    if not all(one.is_english for one in timeline.fragments) and timeline.parallels:
        across = encoder.load(encoder.MULTILINGUAL)
    return collate(timeline, english, rulings, across)
