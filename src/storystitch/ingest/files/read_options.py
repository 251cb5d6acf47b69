"""The choices that shape how files are read."""

from dataclasses import dataclass

from storystitch.ingest.fragment_languages import GivenLanguages
from storystitch.model.options import DateOrder


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The options of `read` that individual formats need; they are described there."""

    encoding: str | None = None
    date_order: DateOrder | None = None
    fragment_column: str | None = None
    id_column: str | None = None
    text_column: str | None = None
    date_column: str | None = None
    telling_columns: tuple[str, ...] = ()
    sheet: str | None = None
    split_rows: bool = False
    witnesses: tuple[str, ...] = ()
    prose: bool = False
    languages: GivenLanguages = GivenLanguages()
