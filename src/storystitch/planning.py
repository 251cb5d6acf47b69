"""Choosing a method and recording how a timeline was made."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from importlib.metadata import version

from storystitch import encoder
from storystitch.corrections import resolve
from storystitch.errors import InputError
from storystitch.ingest import LANGUAGE_MODEL
from storystitch.model import Correction, Fragment, Kind, Options, Plan, Ruling
from storystitch.stitcher import narrative
from storystitch.stitcher.matching.passages import by_content
from storystitch.stitcher.notices import notices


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
    draft, models = _stitch(ordered, rulings, kind, options)
    suspended = (*unresolved, *draft.timeline.suspended)
    timeline = replace(
        draft.timeline,
        settings={
            "version": version("storystitch"),
            "kind": kind,
            **asdict(options),
            "models": {"language": LANGUAGE_MODEL, **models},
        },
        corrections=tuple(corrections),
        suspended=tuple(sorted(suspended, key=lambda one: corrections.index(one.correction))),
        notices=(*draft.timeline.notices, *notices(draft.timeline)),
    )
    return replace(draft, timeline=timeline)


def _stitch(
    fragments: Sequence[Fragment], rulings: Sequence[Ruling], kind: Kind, options: Options
) -> tuple[Plan, dict[str, str]]:
    """Return the plan and the models behind it."""
    if options.method == "paper":
        from storystitch.stitcher import paper

        models = {} if options.variant == "tfidf" else {"encoder": paper.BERT}
        return paper.plan_story(fragments, rulings, options), models
    chosen = encoder.load(options.encoder)
    models = {"encoder": chosen.name, "encoder_digest": chosen.digest}
    if kind == "news":
        from storystitch.plot import plan_storyline

        return plan_storyline(fragments, rulings, options, chosen), models
    return narrative.plan_story(fragments, rulings, options, chosen), models


def _check(fragments: Sequence[Fragment], kind: Kind, options: Options) -> None:
    names = Counter(fragment.name for fragment in fragments)
    if not names:
        raise InputError("There is nothing to stitch. Give at least one fragment.")
    if repeated := [name for name, count in names.items() if count > 1]:
        raise InputError(f"Two fragments are called {repeated[0]!r}. Give each its own name.")
    if options.lead is not None and options.lead not in names:
        raise InputError(
            f"The lead {options.lead!r} is not a fragment. Choose from: {', '.join(sorted(names))}."
        )
    if options.method == "paper":
        if kind == "news":
            raise InputError(
                "The paper method takes text order for story order, so it cannot stitch news. "
                "Use the default method."
            )
        if options.lead or options.encoder or options.detail != Options().detail:
            raise InputError("The paper method has no lead, encoder or detail. Leave those out.")
    elif (options.variant, options.scaling) != (Options().variant, Options().scaling):
        raise InputError("variant and scaling belong to the paper method. Add --method paper.")
