"""Counts behind a precision and a recall, which add up over stories."""

from collections.abc import Set
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Tally:
    right: int = 0
    found: int = 0
    recalled: int = 0
    wanted: int = 0

    @classmethod
    def of(cls, found: Set[object], wanted: Set[object]) -> "Tally":
        right = len(found & wanted)
        return cls(right, len(found), right, len(wanted))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.right + other.right,
            self.found + other.found,
            self.recalled + other.recalled,
            self.wanted + other.wanted,
        )

    @property
    def precision(self) -> float:
        return self.right / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return self.recalled / self.wanted if self.wanted else 0.0

    @property
    def f1(self) -> float:
        both = self.precision + self.recall
        return 2 * self.precision * self.recall / both if both else 0.0
