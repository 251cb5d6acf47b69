"""A person's corrections in plain words, with the passages that they were made on."""

from dataclasses import dataclass

from storystitch import corrections
from storystitch.model import (
    Correction,
    CorrectionKind,
    MentionRef,
    PassageRef,
    Selection,
    TimelineData,
)
from storystitch.support.citations import cite_in
from storystitch.support.display import one_line, shorten

_QUOTED = 80
_SAID: dict[CorrectionKind, tuple[str, str]] = {
    "link": ("linked", "These tell the same thing"),
    "parallel": ("parallel", "These tell the same moment, wherever they stand"),
    "unlink": ("unlinked", "These do not tell the same thing"),
    "before": ("ordered", "The first happens before the second"),
    "exclude": ("excluded", "This stays off the timeline"),
    "rename": ("retitled", "The episode that holds this is called “{}”"),
    "split": ("split", "A new episode starts here"),
    "join": ("joined", "The episodes from the first to the second are one"),
    "date": ("dated", "This happened at {}"),
    "move": ("moved", "The first is told out of order, and happened just {} the second"),
    "unite": ("one character", "These are one character"),
    "part": ("two characters", "These are two characters"),
    "name": ("named", "This character is called “{}”"),
    "confirm": ("differs", "These words disagree"),
    "dismiss": ("no difference", "These words do not disagree"),
}


@dataclass(frozen=True, slots=True)
class RulingNote:
    correction: Correction
    sides: tuple[Selection, ...]
    """Empty if its words are no longer in the story."""
    suspended: str | None

    @property
    def label(self) -> str:
        return _SAID[self.correction.kind][0]

    @property
    def said(self) -> str:
        return _SAID[self.correction.kind][1].format(self.correction.title)

    @property
    def quoted(self) -> list[PassageRef | MentionRef]:
        """The words of each side. A range has its two ends."""
        ends = ((side.mention or side.passages[0], *side.passages[1:][-1:]) for side in self.sides)
        return [ref for side in ends for ref in side]

    def in_words(self, timeline: TimelineData) -> str:
        def quote(ref: PassageRef | MentionRef) -> str:
            words = (
                timeline.words(ref) if isinstance(ref, MentionRef) else timeline.passage(ref).text
            )
            return f"“{shorten(words, _QUOTED)}” [{cite_in(timeline, ref)}]"

        quotes = "; ".join(map(quote, self.quoted))
        state = " (suspended)" if self.suspended else ""
        return one_line(f"{self.correction}{state}. {self.said}{quotes and ': '}{quotes}.")


def ruling_notes(timeline: TimelineData) -> list[RulingNote]:
    rulings, _ = corrections.resolve(timeline.corrections, timeline.fragments)
    sides = {one.correction: (one.a, one.b) if one.b else (one.a,) for one in rulings}
    reasons = {one.correction: one.reason for one in timeline.suspended}
    return [RulingNote(one, sides.get(one, ()), reasons.get(one)) for one in timeline.corrections]
