"""Which reader takes which file."""

import pkgutil
import re
from dataclasses import replace

from storystitch.errors import InputError
from storystitch.ingest.files.columns import find_fields
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.safe_xml import is_office_file
from storystitch.ingest.files.source_files import STANDARD_INPUT, NoText, Source
from storystitch.model import Fragment

# Readers are named, not imported, so that a format's library loads only when it is needed.
_READERS = {
    "txt": "plain_text:read_text",
    "md": "plain_text:read_markdown",
    "docx": "docx_reader:read_word",
    "pdf": "pdf:read_pdf",
    "html": "web_page:read_web_page",
    "csv": "tables:read_table",
    "tsv": "tables:read_table",
    "xlsx": "tables:read_table",
    "json": "json_files:read_json",
    "jsonl": "json_files:read_json",
    "xml": "readers:_read_cat_xml",
    "srt": "transcripts.subtitles:read_subtitles",
    "vtt": "transcripts.subtitles:read_subtitles",
    "cha": "transcripts.talkbank:read_chat",
}
_OTHER_SPELLINGS = {
    "text": "txt",
    "markdown": "md",
    "htm": "html",
    "xhtml": "html",
    "tab": "tsv",
    "ndjson": "jsonl",
}
FORMATS = tuple(_READERS)
SUFFIXES = tuple(f".{name}" for name in (*_READERS, *_OTHER_SPELLINGS))


def read_source(source: Source, input_format: str | None, options: ReadOptions) -> list[Fragment]:
    named = (input_format or source.path.suffix or _guess(source.content)).lower().lstrip(".")
    chosen = _OTHER_SPELLINGS.get(named, named)
    if chosen not in _READERS:
        raise InputError(
            f"{source}: the format {named!r} cannot be read. Save it as one of "
            f"{', '.join(FORMATS)}, or name the one that it is with --input-format."
        )
    if not source.content:
        raise NoText(f"{source} is empty: it holds no text to read.")
    reader = pkgutil.resolve_name(f"{__package__}.{_READERS[chosen]}")
    fragments: list[Fragment] = reader(source, options)
    return fragments


def _guess(content: bytes) -> str:
    """Tell the format of standard input, or of a file with no suffix, by how it starts."""
    if content.startswith(b"%PDF"):
        return "pdf"
    if is_office_file(content):
        return "xlsx" if b"xl/workbook" in content else "docx"
    start = content[:1000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    opening = start.decode("latin-1").lower()
    if re.match(r'(?:\[\s*)?\{\s*"|\[\s*"', opening):
        return "json"
    if re.match(r"<(?:!doctype html|html)", opening):
        return "html"
    if re.match(r"webvtt|\d+\s+[\d:,.]+ *-->", opening):
        return "vtt"
    if re.match(r"@(?:utf8|begin)\b", opening):
        return "cha"
    header = re.split(r"[,;\t]", next(iter(opening.splitlines()), ""))
    fields = find_fields(header, ReadOptions())
    return "csv" if "text" in fields and len(fields) > 1 else "txt"


def _read_cat_xml(source: Source, options: ReadOptions) -> list[Fragment]:
    from storystitch.ingest.cat_xml import read_fragment

    if source.path == STANDARD_INPUT:
        raise InputError("CAT-XML cannot be read from standard input. Give the file's path.")
    fragment = read_fragment(source.path)
    is_renamed = source.name != source.path.stem
    return [replace(fragment, name=source.name) if is_renamed else fragment]
