"""Reading the files that people have into fragments."""

from storystitch.ingest.files.readers import FORMATS
from storystitch.ingest.files.reading import read
from storystitch.times.typed_dates import DateOrder

__all__ = ["FORMATS", "DateOrder", "read"]
