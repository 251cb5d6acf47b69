"""Stitch partial tellings of one story into one timeline, traced to the source words."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from storystitch.app import connect
from storystitch.app.public_timeline import Timeline
from storystitch.errors import (
    CorrectionError,
    DatabaseError,
    InputError,
    OutputError,
    SetupError,
    StorystitchError,
)
from storystitch.model import Fragment, Passage

if TYPE_CHECKING:
    from storystitch.app.batch.batching import batch
    from storystitch.app.judging import compare
    from storystitch.app.stitching import stitch
    from storystitch.ingest.files import read

__all__ = [
    "CorrectionError",
    "DatabaseError",
    "Fragment",
    "InputError",
    "OutputError",
    "Passage",
    "SetupError",
    "StorystitchError",
    "Timeline",
    "batch",
    "compare",
    "connect",
    "read",
    "stitch",
]

# onnxruntime reads this as it is imported, when it would write a device id and queue a report.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# These bring in large libraries, which `storystitch --help` should not wait for.
_IMPORTED_ON_USE = {
    "batch": "app.batch.batching",
    "compare": "app.judging",
    "read": "ingest.files",
    "stitch": "app.stitching",
}


def __getattr__(name: str) -> Any:
    if name not in _IMPORTED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_IMPORTED_ON_USE[name]}"), name)


def __dir__() -> list[str]:
    return __all__
