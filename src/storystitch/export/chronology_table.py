"""The chronology: a row for each happening, with who attests it and who disputes it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from storystitch.export.chronology_rows import Challenge, Happening, Statement
from storystitch.export.edition import Edition
from storystitch.export.printed_table import UNSURE, Cell, Citation, Table, citing
from storystitch.export.synopsis import DOUBTFUL_BELOW
from storystitch.model import TimelineData
from storystitch.support.display import percent

COLUMNS = ("When", "What", "Attested by", "Disputed by", "Compare", "Episode")


def table(edition: Edition) -> Table:
    key = (
        "A row is a happening, in one witness's words; “Q.” marks an examiner's. “Attested by” "
        "has that witness and those who agree. “Compare” has those who tell the same moment and "
        "are not known to agree. A time cites the words that it rests on."
    )
    signs = {UNSURE: f"a guessed order, or a match or dispute under {percent(DOUBTFUL_BELOW)}."}
    rows = [_row(edition, one) for one in edition.happenings]
    return Table("Chronology", COLUMNS, rows, key, signs, widths=(32, 56, 42, 42, 42, 24))


def _row(edition: Edition, happening: Happening) -> list[Cell]:
    timeline, told = edition.timeline, happening.told
    own = Cell(told.passage.speaker or "", citing(timeline, told.ref))
    return [
        _together(_time(timeline, happening)),
        Cell(told.quoted(), about=[told.ref]),
        _together([own, *map(_says, happening.agreeing)]),
        _together(_disputes(timeline, happening)),
        _together(map(_says, happening.related)),
        Cell(edition.episodes[happening.episode].heading),
    ]


def _together(entries: Iterable[Cell]) -> Cell:
    first, *rest = [*entries] or [Cell()]
    return replace(first, below=rest)


def _time(timeline: TimelineData, happening: Happening) -> Iterator[Cell]:
    event = happening.event
    spans = event.timing.sources if event.timing else ()
    if words := happening.when:
        sources = citing(timeline, *dict.fromkeys(span.passage_ref for span in spans))
        yield Cell(words, sources, stressed=happening.time_disputed)
    if happening.time_disputed:
        yield Cell("time disputed")
    if event.timing and event.timing.basis in ("reckoned", "corrected"):
        yield Cell(event.timing.basis)
    if happening.out_of_order:
        yield Cell("told out of order")
    if happening.guessed:
        yield Cell("order guessed", sign=UNSURE)


def _says(statement: Statement, opening: str = "") -> Cell:
    speaker = statement.passage.speaker
    words = f"{opening}{f'{speaker}: ' if speaker else ''}{statement.quoted()}"
    sign = UNSURE if statement.confidence < DOUBTFUL_BELOW else None
    return Cell(words, [Citation(statement.ref, statement.citation)], sign)


def _disputes(timeline: TimelineData, happening: Happening) -> Iterator[Cell]:
    quoted = set()
    for challenge in happening.challenges:
        yield _point(timeline, challenge)
        for ref in (span.passage_ref for span in challenge.against):
            if ref not in quoted:
                yield _says(Statement(ref, timeline.passage(ref)))
            quoted.add(ref)
    yield from (_says(one) for one in happening.differing if one.ref not in quoted)
    yield from (_says(one, "In another order, ") for one in happening.reordered)


def _point(timeline: TimelineData, challenge: Challenge) -> Cell:
    """Say what is in dispute. The words held may be a partner's, so they are cited too."""
    dispute = challenge.dispute
    others = dict.fromkeys(f"“{timeline.words(span)}”" for span in challenge.against)
    held = f"“{timeline.words(challenge.held)}”"
    words = f"{dispute.topic.capitalize()}: {' or '.join(others)}, against {held} in"
    doubtful = not dispute.difference.confirmed and dispute.difference.confidence < DOUBTFUL_BELOW
    return Cell(
        words,
        citing(timeline, challenge.held),
        UNSURE if doubtful else None,
        True,
        about=challenge.against,
    )
