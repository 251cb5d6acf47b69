"""Writing down a person's corrections, and finding again what they were made on."""

from storystitch.corrections.csv_file import read_csv, to_csv
from storystitch.corrections.records import adopt, make, resolve
from storystitch.corrections.references import References

__all__ = ["References", "adopt", "make", "read_csv", "resolve", "to_csv"]
