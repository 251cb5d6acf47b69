"""Choosing a method and recording how a timeline was made."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace
from importlib.metadata import version

from storystitch.app import model_choice
from storystitch.app.collating import collate
from storystitch.app.language_notices import language_notices
from storystitch.app.notices import notices
from storystitch.corrections import resolve
from storystitch.differences.neutral_wording import neutral
from storystitch.errors import InputError
from storystitch.graph.passages import by_content
from storystitch.ingest.analysis import analyse
from storystitch.lang import en
from storystitch.lang.parsing import Meanwhile
from storystitch.learned import encoder
from storystitch.model import Correction, Fragment, Kind, Options, Plan, Ruling, TimelineData
from storystitch.model.options import require_choice
from storystitch.plot.storyline import NewsSettings, plan_news, undated_news
from storystitch.stitcher import paper
from storystitch.stitcher.narrative import NarrativeSettings, plan_narrative
from storystitch.stitcher.testimony import WitnessSettings, plan_testimony
from storystitch.support import progress


def analyse_as(
    fragments: Iterable[Fragment],
    kind: Kind,
    aliases: Mapping[str, str] | None = None,
    meanwhile: Meanwhile = nullcontext,
) -> list[Fragment]:
    require_choice("kind", kind, Kind)
    models = model_choice.for_articles() if kind == "news" else None
    return analyse(
        fragments, aliases=aliases, news=models, first_hand=kind == "testimony", meanwhile=meanwhile
    )


def plan(
    fragments: Sequence[Fragment],
    *,
    kind: Kind,
    options: Options,
    corrections: Sequence[Correction] = (),
) -> Plan:
    """Stitch analysed fragments. Corrections that cannot be applied come back as suspended."""
    _check(fragments, kind, options)
    ordered = by_content(fragments)
    rulings, unresolved = resolve(corrections, ordered)
    progress.begin("matching")
    draft, used = _stitch(ordered, rulings, kind, options)
    waiting = {one.correction for one in draft.timeline.suspended}
    applied = [one for one in rulings if one.correction not in waiting]
    progress.begin("collating")
    collated = _collate(draft.timeline, options, applied)
    used |= model_choice.record_collation(options.entailment)
    suspended = (*unresolved, *collated.suspended)
    timeline = replace(
        collated,
        settings={
            "version": version("storystitch"),
            "kind": kind,
            **asdict(options),
            "models": {"language": en.SPACY_MODEL, **used},
        },
        corrections=tuple(corrections),
        suspended=tuple(sorted(suspended, key=lambda one: corrections.index(one.correction))),
        notices=(
            *draft.timeline.notices,
            *notices(draft.timeline),
            *language_notices(draft.timeline),
        ),
    )
    return replace(draft, timeline=replace(neutral(timeline), fragments=tuple(fragments)))


def _stitch(
    fragments: Sequence[Fragment], rulings: Sequence[Ruling], kind: Kind, options: Options
) -> tuple[Plan, dict[str, str]]:
    """Return the plan and the models behind it."""
    if options.method == "paper":
        used = {} if options.variant == "tfidf" else {"encoder": paper.BERT}
        return paper.plan_story(fragments, rulings, options), used
    english = [one for one in fragments if one.is_english]
    if kind == "news" and not english:
        draft, used = _stitch(fragments, rulings, "narrative", options)
        return undated_news(draft), used
    chosen = model_choice.encoder_for(english if kind == "news" else fragments, options.encoder)
    if kind == "narrative":
        parts, settings = model_choice.for_narrative(chosen), NarrativeSettings.of(options)
        draft = plan_narrative(fragments, rulings, parts, settings)
    elif kind == "testimony":
        parts, settings = model_choice.for_narrative(chosen), NarrativeSettings.of(options)
        draft = plan_testimony(fragments, rulings, parts, WitnessSettings(settings))
    elif other := model_choice.fitted_on_another(kind, chosen):
        raise InputError(
            f"The news models were trained on the vectors of {other}, and cannot read those of "
            f"{chosen.name}. Leave encoder out."
        )
    else:
        draft = plan_news(
            fragments, rulings, model_choice.for_news(chosen), NewsSettings.of(options)
        )
    said = (*model_choice.notices(kind, chosen), *draft.timeline.notices)
    return replace(draft, timeline=replace(draft.timeline, notices=said)), model_choice.record(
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


def _check(fragments: Sequence[Fragment], kind: Kind, options: Options) -> None:
    names = [fragment.name for fragment in fragments]
    if not names:
        raise InputError("There is nothing to stitch. Give at least one fragment.")
    if options.lead is not None and options.lead not in names:
        raise InputError(
            f"The lead {options.lead!r} is not a fragment. Choose from: {', '.join(sorted(names))}."
        )
    if options.method == "paper":
        if kind != "narrative":
            raise InputError(
                f"The paper method takes text order for story order, so it cannot stitch {kind}. "
                "Use the default method."
            )
        if options.lead or options.encoder or options.detail != Options().detail:
            raise InputError("The paper method has no lead, encoder or detail. Leave those out.")
    elif (options.variant, options.scaling) != (Options().variant, Options().scaling):
        raise InputError("variant and scaling belong to the paper method. Add --method paper.")
    elif kind == "news" and options.lead is not None:
        raise InputError(
            "News is ordered by dates and plot links, so no article leads. Leave lead out."
        )
