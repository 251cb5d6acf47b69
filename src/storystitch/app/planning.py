"""Fragments and corrections to a plan. Each stage is given only the rulings that bear on it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, nullcontext
from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from storystitch.corrections import References, resolve
from storystitch.errors import InputError
from storystitch.graph.assembly import episode_id
from storystitch.graph.episode_rulings import CUTS, Title, recut, renamed
from storystitch.graph.impossible_corrections import settle
from storystitch.graph.passages import by_content
from storystitch.graph.rulings import Rulings
from storystitch.learned import memory
from storystitch.model import Correction, Event, Fragment, Kind, Options, Plan, TimelineData
from storystitch.model.correction import ON_WORDS
from storystitch.model.options import require_choice

if TYPE_CHECKING:
    from storystitch.lang.parsing import Meanwhile


def analyse_as(
    fragments: Iterable[Fragment],
    kind: Kind,
    aliases: Mapping[str, str] | None = None,
    meanwhile: "Meanwhile" = nullcontext,
) -> list[Fragment]:
    from storystitch.app import model_choice
    from storystitch.ingest.analysis import analyse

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
    rulings, unresolved = resolve(corrections, references_of(ordered))
    # The paper method takes no correction, and says so of each.
    late = () if options.method == "paper" else ("rename", *CUTS, *ON_WORDS)
    on_events = [one for one in rulings if one.correction.kind not in late]
    bearing = [one for one in rulings if one.correction.kind in (*late, "exclude")]
    last = settle(ordered, bearing, kind)
    on_words = [one for one in last.holding if one.correction.kind in ON_WORDS]
    story = memory.content(ordered), kind, options, _own_encoder(options)

    def drafted() -> Plan:
        from storystitch.app.drafting import draft

        return draft(ordered, on_events, on_words, kind, options, story)

    inputs = story, on_events, on_words
    planned = memory.kept("plan", inputs, Plan, drafted)
    planned = replace(planned, timeline=replace(planned.timeline, fragments=tuple(fragments)))
    timeline = renamed(_recut(planned, last, options, inputs), last)
    suspended = (*unresolved, *last.suspended, *timeline.suspended)
    timeline = replace(
        timeline,
        settings=deepcopy(timeline.settings),  # All else that the caller shares is frozen.
        corrections=tuple(corrections),
        suspended=tuple(sorted(suspended, key=lambda one: corrections.index(one.correction))),
    )
    return replace(planned, timeline=timeline)


def references_of(fragments: Sequence[Fragment]) -> References:
    return memory.held("references", memory.content(fragments), lambda: References(fragments))


def _recut(planned: Plan, rulings: Rulings, options: Options, inputs: object) -> TimelineData:
    """Load what titles episodes only if there is one that has never been titled."""
    with ExitStack() as stack, memory.table("later titles", inputs, dict[str, str]) as known:

        @cache
        def titler() -> Title:
            from storystitch.app.drafting import later_titles

            return stack.enter_context(later_titles(planned, rulings, options))

        def title(events: Sequence[Event]) -> str:
            if (key := episode_id(events)) not in known:
                known[key] = titler()(events)
            return known[key]

        return recut(planned.timeline, rulings, title)


def _own_encoder(options: Options) -> str | None:
    """The files behind a name of the user's own can change. Those of our models are pinned."""
    if options.encoder is None:
        return None
    from storystitch.learned import encoder

    return encoder.load(options.encoder).digest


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
