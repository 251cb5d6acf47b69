"""Counts behind a precision and a recall, which add up over stories."""

from collections.abc import Set
from dataclasses import dataclass

Figures = dict[str, float]


@dataclass(frozen=True, slots=True)
class Tally:
    right: float = 0
    found: int = 0
    recalled: float = 0
    wanted: int = 0

    @classmethod
    def of(cls, found: Set[object], wanted: Set[object]) -> "Tally":
        """
        >>> Tally.of({1, 2}, {2, 3, 4, 5}).figures()
        {'precision': 0.5, 'recall': 0.25, 'f1': 0.3333333333333333}
        """
        return cls.counted(len(found & wanted), len(found), len(wanted))

    @classmethod
    def counted(cls, right: float, found: int, wanted: int) -> "Tally":
        return cls(right, found, right, wanted)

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

    def figures(self) -> Figures:
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1}
