"""Telling a format by how a file starts, where its suffix is missing or misleading."""

import re

from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.records.columns import find_fields
from storystitch.ingest.files.safe_xml import is_office_file

_ROOT = re.compile(
    r"(?:\s++|<\?.*?\?>|<!--.*?-->|<!doctype[^>\[]*+(?:\[.*?\]\s*)?>)*+<(?:[\w-]+:)?([\w.-]+)[\s>/]",
    re.DOTALL,
)
_ROOTS = {
    **dict.fromkeys(("tei", "tei.2", "teicorpus", "teicorpus.2"), "tei"),
    **{name: name for name in ("osis", "usx", "html")},
}
_USFM = re.compile(r"\\(?:id [a-z0-9]{3}\b|[cv] \d)|\\[a-z]{1,4}\d?\s.*?\\v \d", re.DOTALL)
_MARKUP = re.compile(r"\\[a-z]+[ {]|</[\w:]+>|[\x01-\x08]")
_ZIPPED = {
    b"META-INF/container.xml": "epub",
    b"META-INF/manifest.xml": "odt",
    b"xl/workbook": "xlsx",
}


def _opening(content: bytes) -> str:
    start = content[:100_000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return start.decode("latin-1").lower()


def markup_format(content: bytes) -> str | None:
    """Return the format of markup that nobody would type as a story."""
    opening = _opening(content)
    if opening.startswith("{\\rtf"):
        return "rtf"
    if _USFM.match(opening):
        return "usfm"
    if opening.startswith("<!doctype html"):
        return "html"
    root = found[1] if (found := _ROOT.match(opening)) else ""
    if root == "document" and "opendocument" in opening:
        return "odt"
    is_xml = opening.startswith("<?xml") or (root and "<token " in opening)
    return _ROOTS.get(root, "xml" if is_xml else None)


def is_plain_text(content: bytes) -> bool:
    return b"\0" not in content[:4000] and len(_MARKUP.findall(_opening(content))) < 2


def guess_format(content: bytes) -> str:
    """Tell the format of standard input, or of a file with no suffix."""
    if content.startswith(b"%PDF"):
        return "pdf"
    if is_office_file(content):
        return next((name for sign, name in _ZIPPED.items() if sign in content), "docx")
    if marked := markup_format(content):
        return marked
    opening = _opening(content[:1000])
    if re.match(r'(?:\[\s*)?\{\s*"|\[\s*"', opening):
        return "json"
    if re.match(r"webvtt|\d+\s+[\d:,.]+ *-->", opening):
        return "vtt"
    if re.match(r"@(?:utf8|begin)\b", opening):
        return "cha"
    header = re.split(r"[,;\t]", next(iter(opening.splitlines()), ""))
    fields = find_fields(header, ReadOptions())
    return "csv" if "text" in fields and len(fields) > 1 else "txt"
