"""Testimony in the terminal: the chief happenings, and then all of them, episode by episode."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from storystitch.export.chief_happenings import chief_happenings
from storystitch.export.chronology_rows import Challenge, Happening, Statement
from storystitch.export.edition import Edition
from storystitch.export.terminal.blocks import GAP, Block, Blocks, Style, heading, line
from storystitch.export.terminal.frame import GUESSED, episode_heading
from storystitch.support.display import listed, shorten

_MOST_IN_BRIEF = 12
_BRIEF, _QUOTED = 200, 60
_DIFFERS = "≠", Style.CLASH


def story(edition: Edition) -> Blocks:
    happenings = edition.happenings
    if len(happenings) > 2 * _MOST_IN_BRIEF and (
        chief := chief_happenings(happenings, _MOST_IN_BRIEF)
    ):
        yield from heading("In brief")
        for one in chief:
            yield from _in_brief(edition, one)
        yield from heading("Happening by happening")
    for episode, held in groupby(happenings, lambda one: one.episode):
        yield GAP
        yield episode_heading(edition.episodes[episode])
        for n, one in enumerate(held):
            yield from _in_full(edition, one, timed=not n or one.firmness > 0)
    yield GAP
    key = "“Also” cites who agrees, ~ or “compare” who tells the same moment, ≠ who disputes it."
    yield line((key, "dim"))


def _in_brief(edition: Edition, happening: Happening) -> Blocks:
    others = {"also": happening.agreeing, "compare": happening.related}
    words = happening.told.quoted(_BRIEF)
    yield _told(happening, words, others, timed=happening.firmness > 0)
    for challenge in happening.own_challenges[:1]:
        yield _challenge(edition, challenge)


def _in_full(edition: Edition, happening: Happening, *, timed: bool) -> Blocks:
    """A time that nobody gives is left to the rows around it."""
    words, others = happening.told.quoted(), {"also": happening.agreeing}
    yield _told(happening, words, others, timed=timed, guessed=happening.guessed)
    for one in happening.related:
        yield line(one.quoted(), (f"[{one.citation}]", Style.SOURCE), indent=6, marker=("~", "dim"))
    for one in happening.differing:
        yield line(one.quoted(), (f"[{one.citation}]", Style.SOURCE), indent=6, marker=_DIFFERS)
    yield from (_challenge(edition, challenge) for challenge in happening.challenges)
    if happening.reordered:
        said = f"in another order in {_cited(happening.reordered)}", Style.CLASH
        yield line(said, indent=6, marker=("⇅", Style.CLASH))


def _told(
    happening: Happening,
    words: str,
    others: Mapping[str, Sequence[Statement]],
    *,
    timed: bool,
    guessed: bool = False,
) -> Block:
    time = happening.when * timed
    cited = [f"{relation} {_cited(said)}" for relation, said in others.items() if said]
    return line(
        (time and f"{time}:", "bold" if happening.firmness else "dim"),
        words,
        (f"[{'; '.join([happening.told.citation, *cited])}]", Style.SOURCE),
        ("told out of order" * happening.out_of_order, Style.DOUBT),
        indent=2,
        marker=GUESSED if guessed else ("·", "dim"),
    )


def _cited(statements: Iterable[Statement]) -> str:
    return listed(list(dict.fromkeys(one.citation for one in statements)))


def _challenge(edition: Edition, challenge: Challenge) -> Block:
    held, *others = (
        f"“{shorten(edition.timeline.words(span), _QUOTED)}” [{edition.cite(span)}]"
        for span in (challenge.held, *challenge.against)
    )
    return line(
        (f"{challenge.dispute.topic}: {held} against {listed(others)}", Style.CLASH),
        (challenge.dispute.sure, "dim"),
        indent=6,
        marker=_DIFFERS,
    )
