"""The project's vocabulary, as frozen dataclasses.

Offsets are half-open and count code points in a passage's stored text. Stories are stored field
by field, so a field added later needs a default.
"""

from storystitch.model.corrections import Correction, CorrectionKind, Ruling, Selection, Suspended
from storystitch.model.news import (
    Development,
    EventClass,
    Figure,
    PlotLink,
    Report,
    ReportedFigure,
    Time,
    TimeLink,
)
from storystitch.model.options import Method, Options, Scaling, Variant
from storystitch.model.refs import MentionRef, PassageRef, content_id
from storystitch.model.sources import Fragment, Kind, Mention, Mode, Passage, Role, Word
from storystitch.model.timeline import Episode, Event, Merge, Parallel, Plan, Timeline

__all__ = [
    "Correction",
    "CorrectionKind",
    "Development",
    "Episode",
    "Event",
    "EventClass",
    "Figure",
    "Fragment",
    "Kind",
    "Mention",
    "MentionRef",
    "Merge",
    "Method",
    "Mode",
    "Options",
    "Parallel",
    "Passage",
    "PassageRef",
    "Plan",
    "PlotLink",
    "Report",
    "ReportedFigure",
    "Role",
    "Ruling",
    "Scaling",
    "Selection",
    "Suspended",
    "Time",
    "TimeLink",
    "Timeline",
    "Variant",
    "Word",
    "content_id",
]
