"""Reading the files that people have into fragments."""

from typing import TYPE_CHECKING, Any

from storystitch.ingest.files.suffixes import FORMATS
from storystitch.model.options import DateOrder

if TYPE_CHECKING:
    from storystitch.ingest.files.reading import read

__all__ = ["FORMATS", "DateOrder", "read"]


def __getattr__(name: str) -> Any:
    """Import `read` on use: every command needs the other names, to build its options."""
    if name != "read":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from storystitch.ingest.files.reading import read

    return read
