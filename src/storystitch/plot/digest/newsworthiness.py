"""The signs that a development belongs in a short digest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from storystitch.learned.features import by_name
from storystitch.learned.protocols import Classifier, Features
from storystitch.plot.digest.assertion_table import AssertionTable
from storystitch.plot.digest.assertions import Assertion, report_of
from storystitch.plot.digest.quoting import Dated
from storystitch.plot.digest.threads import Thread
from storystitch.support.vectors import Indices, Vectors
from storystitch.times import comparing

_SAME_DAYS = 1


class Candidate(NamedTuple):
    thread: Thread
    quoted: int
    when: Dated


def step_features(rows: Sequence[Assertion], meanings: Vectors) -> Features:
    """The signs, in a sentence alone, that it moves a story on and is no detail or comment."""
    signs = [
        {
            "dated": row.date is not None,
            "names_a_date": any(time.type == "DATE" for time in row.passage.times),
            "occurrence": report_of(row.main).event_class == "occurrence",
            "reporting": row.main.reporting,
            "attributed": report_of(row.main).speaker is not None,
            "prospective": row.prospective,
            "negated": row.main.negated,
            "quotes": any(mention.quoted for mention in row.mentions),
            "main_clause": len(report_of(row.main).path) == 1,
            "named_actor": any(
                word.kind == "name" and word.start < row.main.start for word in row.passage.words
            ),
        }
        for row in rows
    ]
    return by_name(signs) | {"meaning": meanings}


def worth_features(
    table: AssertionTable, candidates: Sequence[Candidate], source_of: Indices, step: Classifier
) -> Features:
    """`candidates` are in the order in which their threads were found."""
    quotes = [one.quoted for one in candidates]
    alone = step_features([table.rows[row] for row in quotes], table.raw[quotes])
    steps = logit(step.probabilities(alone)[:, 1])
    signs = []
    for number, (thread, quoted, when) in enumerate(candidates):
        row = table.rows[quoted]
        earlier = np.array([one.thread[0] for one in candidates[:number]], np.intp)
        rivals = earlier[table.days_apart(thread[0])[earlier] <= 1]
        signs.append(
            {
                "opens": row.place == 0,
                "stated": row.place > 0 and when.dating != "reported",
                "step": steps[number] if row.place else 0,
                "sources": np.log(len(set(source_of[table.article[thread]]))),
                "echo": _echo(table, quoted),
                "repeats": (table.meaning[rivals] @ table.meaning[quoted]).max(initial=0),
                "prospective": row.prospective,
            }
        )
    return by_name(signs)


def share_of_sources(table: AssertionTable, candidate: Candidate, source_of: Indices) -> float:
    """Of the sources that wrote in the same days and could have told it, the share that did."""
    published = table.published[candidate.quoted]
    since = max(published - _SAME_DAYS, comparing.ordinals(candidate.when.date)[0])
    peers = (table.published >= since) & (table.published <= published + _SAME_DAYS)
    tellers = set(source_of[table.article[candidate.thread]])
    return len(tellers) / len(tellers.union(source_of[table.article[peers]]))


def _echo(table: AssertionTable, row: int) -> float:
    """Return how near the other articles come to saying it, on average."""
    starts = np.flatnonzero(np.diff(table.article, prepend=-1))
    nearest = np.maximum.reduceat(table.meaning @ table.meaning[row], starts)
    elsewhere = nearest[table.article[starts] != table.article[row]]
    return float(elsewhere.mean()) if len(elsewhere) else 0
