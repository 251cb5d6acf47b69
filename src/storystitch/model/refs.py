"""Addresses of passages and mentions within a story."""

import hashlib
import json
from typing import NamedTuple


class PassageRef(NamedTuple):
    fragment: str
    passage: str


class MentionRef(NamedTuple):
    fragment: str
    passage: str
    start: int
    end: int

    @property
    def passage_ref(self) -> PassageRef:
        return PassageRef(self.fragment, self.passage)

    def overlap(self, other: "MentionRef") -> float:
        """Return the share of the characters in either that are in both."""
        both = min(self.end, other.end) - max(self.start, other.start)
        if both <= 0 or self[:2] != other[:2]:
            return 0.0
        return both / (max(self.end, other.end) - min(self.start, other.start))


Span = MentionRef
"""Any words in a passage are addressed as a mention is."""


def content_id(*content: object) -> str:
    """Return a short id that depends on nothing but the given strings, numbers and tuples.

    >>> content_id("Mark", 14) == content_id("Mark", 14) != content_id("Mark", 15)
    True
    """
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]
