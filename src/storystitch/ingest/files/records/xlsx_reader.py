"""Excel workbooks, with each cell as the text that it shows."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from storystitch.errors import InputError
from storystitch.ingest.files.safe_xml import check_xml, office_parts
from storystitch.ingest.files.source_files import Source
from storystitch.support import limits

_FIXED_DIGITS = re.compile(r"(0+)(?:\.(0+))?")


def read_sheets(source: Source) -> dict[str, list[tuple[str, list[str]]]]:
    """Return, for each visible sheet, the place and the cells of each row that is not empty."""
    checked = _repacked(source)
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and charts.
            book = openpyxl.load_workbook(checked, read_only=True, data_only=True, keep_links=False)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: list(_rows(sheet, source)) for sheet in sheets}
    except InputError:
        raise
    except Exception as error:  # openpyxl has no exception of its own for a malformed part.
        raise InputError(f"{source} is not a sound Excel workbook. Save it again.") from error


def _repacked(source: Source) -> io.BytesIO:
    """Give openpyxl nothing but parts that were checked."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in office_parts(source.content, source).items():
            check_xml(part, source)
            archive.writestr(name, part)
    return packed


def _rows(sheet: Any, source: Source) -> Iterator[tuple[str, list[str]]]:
    sheet.reset_dimensions()  # The stated size is often wrong, and would cut the table short.
    count = characters = 0
    for number, row in enumerate(sheet.iter_rows(), start=1):
        count += len(row) or 1
        limits.CELLS.check(count, source)
        cells = [_shown(cell.value, cell.number_format or "") for cell in row]
        characters += sum(map(len, cells))
        limits.TEXT_LENGTH.check(characters, source)
        if any(cell.strip() for cell in cells):
            yield f"sheet {sheet.title!r}, row {number}", cells


def _shown(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case str():
            return str(unescape(value))
        case datetime.date():
            codes = re.sub(r'\[.*?\]|".*?"', "", number_format.lower())
            return value.isoformat()[: 10 if "d" in codes else 7 if "m" in codes else 4]
        case datetime.time():
            return f"{value.hour}:{value.minute:02}" + (f":{value.second:02}" * bool(value.second))
        case datetime.timedelta():
            hours, minutes = divmod(round(value.total_seconds() / 60), 60)
            return f"{hours}:{minutes:02}"
        case int() | float() if digits := _FIXED_DIGITS.fullmatch(number_format):
            return f"{value:0{len(digits[0])}.{len(digits[2] or '')}f}"
        case float():
            return f"{value:.15g}"
    return str(value)
