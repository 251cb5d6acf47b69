"""Reading the files that people have into fragments."""

from storystitch.ingest.files.formats import FORMATS
from storystitch.ingest.files.options import DateOrder
from storystitch.ingest.files.reading import read

__all__ = ["FORMATS", "DateOrder", "read"]
