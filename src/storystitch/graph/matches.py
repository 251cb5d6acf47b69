"""A scored pair of rows: two passages of a narrative, or two mentions in news."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from storystitch.support.vectors import Indices


@dataclass(frozen=True, slots=True)
class Match:
    a: int
    b: int
    confidence: float
    confirmed: bool = False
    in_order: bool = True
    conflict: bool = False


def ends_of(matches: Sequence[Match]) -> Indices:
    """Return two rows: every `a`, and every `b`."""
    return np.array([(match.a, match.b) for match in matches], np.intp).reshape(-1, 2).T
