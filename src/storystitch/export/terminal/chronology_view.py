"""Testimony in the terminal: the chief happenings, and then all of them, episode by episode."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from storystitch.export.edition import Edition
from storystitch.export.happenings import Happening, Statement
from storystitch.export.terminal.blocks import GAP, Blocks, Style, heading, line
from storystitch.export.terminal.frame import GUESSED, episode_heading
from storystitch.export.timing_wording import when
from storystitch.model import PassageRef
from storystitch.support.display import listed, shorten

_MOST_IN_BRIEF = 12
_BRIEF, _QUOTED = 110, 60


def story(edition: Edition) -> Blocks:
    happenings = edition.happenings
    if len(happenings) > 2 * _MOST_IN_BRIEF and (chief := in_brief(happenings)):
        yield from heading("In brief")
        for one in chief:
            yield from _happening(edition, one, brief=True)
        yield from heading("Happening by happening")
    above = ""
    for episode, held in groupby(happenings, lambda one: one.episode):
        yield GAP
        yield episode_heading(edition.episodes[episode])
        for n, one in enumerate(held):
            time = when(one.event)
            yield from _happening(edition, one, timed=not n or time != above or one.firmness > 0)
            above = time
    yield GAP
    key = "“Also” cites who agrees, “compare” who tells the same moment, and ≠ who disputes it."
    yield line((key, "dim"))


def in_brief(happenings: Sequence[Happening]) -> list[Happening]:
    """Choose those that most witnesses tell or time, from every day and then every episode."""

    def weight(n: int) -> tuple[float, int]:
        one = happenings[n]
        support = len({statement.ref.fragment for statement in one.agreeing})
        timed = min(one.firmness, 2) + 2 * one.time_disputed
        return 1.5 * (len(one.witnesses) - 1) + support + timed + bool(one.challenges), -n

    def best_of_each(keys: Iterable[object]) -> list[int]:
        best = {key: n for n, key in reversed(list(zip(ranked, keys, strict=True)))}
        return sorted(best.values(), key=weight, reverse=True)

    ranked = sorted((n for n in range(len(happenings)) if weight(n)[0]), key=weight, reverse=True)
    days = best_of_each(_day(happenings[n]) for n in ranked)
    episodes = best_of_each(happenings[n].episode for n in ranked)
    chosen = list(dict.fromkeys([*days, *episodes, *ranked]))[:_MOST_IN_BRIEF]
    return [happenings[n] for n in sorted(chosen)]


def _day(happening: Happening) -> str:
    timing = happening.event.timing
    return (timing.date or "").partition("T")[0] if timing else ""


def _happening(
    edition: Edition, happening: Happening, *, timed: bool = True, brief: bool = False
) -> Blocks:
    told, time = happening.told, when(happening.event) * timed
    cited = [told.citation]
    for relation, others in ("also", happening.agreeing), ("compare", happening.related):
        cited += [f"{relation} {_cited(others)}"] * bool(others)
    yield line(
        (time and f"{time}:", "bold" if happening.firmness else "dim"),
        told.quoted(_BRIEF if brief else None),
        (f"[{'; '.join(cited)}]", Style.SOURCE),
        ("told out of order" * happening.out_of_order, Style.DOUBT),
        indent=2,
        marker=GUESSED if happening.guessed and not brief else ("·", "dim"),
    )
    yield from _disputes(edition, happening)


def _cited(statements: Iterable[Statement]) -> str:
    return listed(list(dict.fromkeys(one.citation for one in statements)))


def _disputes(edition: Edition, happening: Happening) -> Blocks:
    shown = set[PassageRef]()
    for challenge in happening.challenges:
        spans = [challenge.held, *challenge.against]
        shown.update(span.passage_ref for span in spans)
        sides = [
            (f"“{shorten(edition.timeline.words(span), _QUOTED)}”", f"[{edition.cite(span)}]")
            for span in spans
        ]
        held, *others = (" ".join(side) for side in sides)
        yield line(
            (f"{challenge.dispute.topic}: {held} against {listed(others)}", Style.CLASH),
            (challenge.dispute.sure, "dim"),
            indent=6,
            marker=("≠", Style.CLASH),
        )
    for one in happening.differing:
        if one.ref not in shown:
            said = f"{one.quoted(_QUOTED)} [{one.citation}]", Style.CLASH
            yield line(said, indent=6, marker=("≠", Style.CLASH))
    if happening.reordered:
        said = f"in another order in {_cited(happening.reordered)}", Style.CLASH
        yield line(said, indent=6, marker=("⇅", Style.CLASH))
