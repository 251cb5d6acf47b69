"""The block of YAML or TOML fields that may open a text file.

No YAML parser is used, since it would read a date its own way and not as it was typed.
"""

import re
from collections.abc import Sequence

from storystitch.ingest.files.decoding import decode
from storystitch.ingest.files.draft import Imprint
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.running_text.line_layout import split_lines, tidy
from storystitch.ingest.files.source_files import Source
from storystitch.support.citations import locator_range
from storystitch.times.typed_dates import parse_date

_FENCES = {"---": ("---", "..."), "+++": ("+++",)}
_FIELD = re.compile(r"(\w[\w -]*+)[:=](.*)")
_NOT_PROSE = ("", " ", "\t", "#", "-", "[", "]")


def split_front_matter(source: Source, options: ReadOptions) -> tuple[str, Imprint]:
    """Return the body, with its lines where they were, and what the fields above it say."""
    lines = [line.rstrip(" \t") for line in split_lines(decode(source, options.encoding))]
    length = _length(lines)
    fields = {
        found[1].strip().lower(): found[2].partition(" #")[0].strip().strip("\"'")
        for line in lines[:length]
        if (found := _FIELD.fullmatch(line))
    }
    typed = fields.get("date") or re.sub("(?i)true|false", "", fields.get("published", ""))
    date = parse_date(typed, f"{source}, front matter", options.date_order) if typed else None
    outlet = tidy(fields.get("outlet") or fields.get("publisher", ""))
    language = fields.get("language") or fields.get("lang")
    imprint = Imprint(date, fields.get("url") or None, outlet or None, language or None)
    matter = " ".join(line.strip("-+.") for line in lines[:length])
    source.leave_out(matter, locator_range("line 1", f"line {length}"), Reason.FRONT_MATTER)
    return "\n" * length + "\n".join(lines[length:]), imprint


def _length(lines: Sequence[str]) -> int:
    """Count the lines to the closing fence; none if what lies between the fences is prose."""
    first = next((n for n, line in enumerate(lines) if line), 0)
    has_field = False
    if closers := _FENCES.get(lines[first]):
        for n, line in enumerate(lines[first + 1 :], start=first + 1):
            if line in closers:
                return n + 1 if has_field else 0
            if _FIELD.fullmatch(line):
                has_field = True
            elif line[:1] not in _NOT_PROSE:
                break
    return 0
