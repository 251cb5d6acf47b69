"""Choosing the words that stand for a development, and its day."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from storystitch.lang import en
from storystitch.model import Development, Event, MentionRef
from storystitch.model.digest import Dating
from storystitch.plot.digest.assertion_table import AssertionTable
from storystitch.plot.digest.assertions import Assertion, report_of
from storystitch.plot.digest.threads import Thread
from storystitch.plot.tolls import latest_value
from storystitch.times import comparing

_LONG = 45  # Words. A headline reads better than a sentence of more.
_RESTATED = 0.5
_REWORDED = 0.7
_FINITE = ("VBD", "VBN", "VBP", "VBZ")


class Dated(NamedTuple):
    date: str | None
    dating: Dating


def quoted_row(
    table: AssertionTable, thread: Thread, event_of: Mapping[MentionRef, Event]
) -> int | None:
    """Return the most typical whole statement, from the top of an article if any is there."""
    seed = thread[0]
    typical = table.meaning[thread].mean(axis=0)

    def merit(index: int) -> tuple[bool, bool, bool, bool, float]:
        row = table.rows[index]
        return (
            row.place == 0,
            not is_outdated(row, event_of),
            len(row.text.split()) <= _LONG,
            row.form == "sentence",
            float(table.meaning[index] @ typical),
        )

    alike = (table.place == 0) | (table.main_event == table.main_event[seed])
    whole = (one for one in thread if alike[one] and _stands_alone(table.rows[one]))
    return max(whole, key=merit, default=None)


def date_of(table: AssertionTable, thread: Thread, quoted: int) -> Dated:
    """A person's date, else its own, else that of its other tellings, else its article's.

    A thread also holds what is only told beside its development, and that has another date. An
    earlier article may have known less than the quote says, so its day is no bound.
    """
    own = table.rows[quoted]
    if corrected := [table.rows[at] for at in (quoted, *thread) if table.rows[at].corrected]:
        return Dated(corrected[0].date, "corrected")
    beside, same_verb = table.article == own.article, table.same_verb(quoted)
    same = (table.main_event == table.main_event[quoted]) | (same_verb & ~beside)
    if own.place:  # A detail is dated only by what says much the same, since it may say more.
        same &= table.raw @ table.raw[quoted] >= _REWORDED
    else:
        same |= beside & (table.place == 0)
    tellings = [table.rows[at] for at in thread if same[at]]
    dates = [row.date for row in tellings if row.date and row.prospective == own.prospective]
    if own.date:  # Others may make it more precise, but a line must not contradict its own words.
        dates = [one for one in dates if comparing.gap(one, own.date) <= 0]
    elif own.place == 0:  # The day of a first report says more than a month would.
        dates = [one for one in dates if len(set(comparing.ordinals(one))) == 1]
    if dates:
        return Dated(comparing.agreed(dates), "stated")
    restates = beside & (table.meaning @ table.meaning[quoted] >= _RESTATED)
    known = (table.rows[at].known_by for at in thread if restates[at])
    days = sorted(filter(None, known), key=lambda day: comparing.ordinals(day)[1])
    return Dated(days[0] if days else None, "reported")


def _stands_alone(row: Assertion) -> bool:
    """It tells of something done or planned, in the article's voice, and needs no context."""
    report = report_of(row.main)
    if row.form != "sentence":
        return row.form == "headline" and report.tag in _FINITE
    if row.place == 0:
        return True
    done = report.tense == "past" and report.tag != "VB"  # Not "was to open", nor "did not open".
    return (
        row.main.form == "verb"
        and (done or row.prospective)
        and (not row.main.reporting or row.main.lemma in en.ANNOUNCING_VERBS)
        and row.main.mode != "supposed"
        and not row.main.quoted
        and not re.match(r"\W", row.text)
        and (row.quote.start == 0 or row.date is not None)
        and not en.LEANS_ON_CONTEXT.match(row.text)
        and not en.TURNS_FROM_THE_LAST.match(row.text)
        and not en.UNNAMED_SOURCE.search(row.text)
    )


def is_outdated(row: Assertion, event_of: Mapping[MentionRef, Event]) -> bool:
    """A later report gives another figure for one of its events."""
    for mention in row.mentions:
        reported = (event_of[row.ref(mention)].development or Development()).figures
        for own in report_of(mention).figures:
            counts = [one for one in reported if one.figure.unit == own.unit]
            if counts and latest_value(counts) != own.value:
                return True
    return False
