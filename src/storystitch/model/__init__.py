"""The project's vocabulary, as frozen dataclasses.

Offsets are half-open and count code points in a passage's stored text. Stories are stored field
by field, so a field added later needs a default.
"""

from storystitch.model.cast import Appearance, Character
from storystitch.model.correction import Correction, CorrectionKind, Ruling, Selection, Suspended
from storystitch.model.differences import Agreement, Difference, DifferenceKind
from storystitch.model.digest import DigestLine
from storystitch.model.fragments import Fragment, Kind, Mention, Mode, Passage, Role, Term, Word
from storystitch.model.motifs import Motif, Sighting
from storystitch.model.options import Method, Options, Scaling, Variant
from storystitch.model.refs import MentionRef, PassageRef, Span, content_id
from storystitch.model.reports import (
    Development,
    EventClass,
    Figure,
    PlotLink,
    Report,
    ReportedFigure,
    Time,
    TimeLink,
)
from storystitch.model.retold import ComparisonData, Link, Retelling
from storystitch.model.timeline import Episode, Event, Merge, Parallel, Plan, TimelineData
from storystitch.model.timing import Basis, Timing
