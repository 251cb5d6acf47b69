"""The signs that a development belongs in a short digest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from storystitch.learned.features import by_column
from storystitch.learned.protocols import Features
from storystitch.plot.digest.assertion_table import AssertionTable
from storystitch.plot.digest.assertions import report_of
from storystitch.plot.digest.quoting import Dated
from storystitch.plot.digest.threads import Thread
from storystitch.support.vectors import Indices, unit
from storystitch.times import comparing

_SAME_DAYS = 1


class Candidate(NamedTuple):
    thread: Thread
    quoted: int
    when: Dated


def worth_features(
    table: AssertionTable, candidates: Sequence[Candidate], source_of: Indices
) -> Features:
    """`candidates` are in the order in which their threads were found."""
    subject = unit(table.raw[table.place == table.place.min()].sum(axis=0))
    opened = [one.when.date for one in candidates if not table.place[one.quoted] and one.when.date]
    signs = []
    for number, (thread, quoted, when) in enumerate(candidates):
        row = table.rows[quoted]
        earlier = np.array([one.thread[0] for one in candidates[:number]], np.intp)
        rivals = earlier[table.days_apart(thread[0])[earlier] <= 1]
        stated = when.date if row.place and when.dating != "reported" else None
        nearest = min((comparing.gap(stated, day) for day in opened if stated), default=0)
        signs.append(
            {
                "opens": row.place == 0,
                "stated": stated is not None,
                "another_day": nearest > 0 and _is_within(stated, opened),
                "sources": np.log(len(set(source_of[table.article[thread]]))),
                "on_the_subject": table.raw[quoted] @ subject,
                "repeats": (table.meaning[rivals] @ table.meaning[quoted]).max(initial=0),
                "occurrence": report_of(row.main).event_class == "occurrence",
                "prospective": row.prospective,
            }
        )
    return by_column(signs[0], [list(one.values()) for one in signs])


def share_of_sources(table: AssertionTable, candidate: Candidate, source_of: Indices) -> float:
    """Of the sources that wrote in the same days and could have told it, the share that did."""
    published = table.published[candidate.quoted]
    since = max(published - _SAME_DAYS, comparing.ordinals(candidate.when.date)[0])
    peers = (table.published >= since) & (table.published <= published + _SAME_DAYS)
    tellers = set(source_of[table.article[candidate.thread]])
    return len(tellers) / len(tellers.union(source_of[table.article[peers]]))


def _is_within(date: str | None, days: Sequence[str]) -> bool:
    return min(map(comparing.ordinals, days))[0] <= comparing.ordinals(date)[1]
