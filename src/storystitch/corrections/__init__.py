"""Writing down a person's corrections, and finding again what they were made on."""

from storystitch.corrections.csv_file import as_corrections, read_csv, to_csv
from storystitch.corrections.records import adopt, make, readers, resolve
from storystitch.corrections.references import References
from storystitch.corrections.word_references import WordReferences

__all__ = [
    "References",
    "WordReferences",
    "adopt",
    "as_corrections",
    "make",
    "read_csv",
    "readers",
    "resolve",
    "to_csv",
]
