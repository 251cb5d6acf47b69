"""What every kind of transcript is reduced to."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from storystitch.ingest.files.running_text.line_layout import Line


class Layout(Enum):
    PLAIN = auto()
    NUMBERED = auto()
    """A court reporter's pages, whose lines are numbered."""
    TIMED = auto()
    """A recording, cut into cues wherever one was full."""
    UTTERANCES = auto()
    """A recording, with a cue for each utterance."""
    MESSAGES = auto()
    """A chat, in which nobody examines anybody."""


@dataclass(frozen=True, slots=True)
class Cue(Line):
    """A line of a transcript, less its number, stamp and label."""

    locator: str = ""
    label: str | None = None
    """Set where a turn starts, and empty if the source does not say whose."""


@dataclass(frozen=True, slots=True)
class Transcript:
    cues: Sequence[Cue]
    layout: Layout


def time_stamp(seconds: float) -> str:
    """Write a time into a recording as a player shows it.

    >>> time_stamp(3725.9)
    '01:02:05'
    """
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60:02}:{minutes % 60:02}:{second:02}"
