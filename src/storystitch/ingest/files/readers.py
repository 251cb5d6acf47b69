"""Which reader takes which file."""

import logging
import pkgutil
from dataclasses import replace

from storystitch.errors import InputError
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.signatures import guess_format, is_plain_text, markup_format
from storystitch.ingest.files.source_files import STANDARD_INPUT, NoText, Source
from storystitch.model import Fragment

log = logging.getLogger(__name__)

# Readers are named, not imported, so that a format's library loads only when it is needed.
_READERS = {
    "txt": "plain_text:read_text",
    "md": "plain_text:read_markdown",
    "docx": "docx_reader:read_word",
    "odt": "odt_reader:read_open_document",
    "rtf": "rtf_reader:read_rich_text",
    "epub": "epub_reader:read_book",
    "pdf": "pdf:read_pdf",
    "html": "web_page:read_web_page",
    "csv": "tables:read_table",
    "tsv": "tables:read_table",
    "xlsx": "tables:read_table",
    "json": "json_files:read_json",
    "jsonl": "json_files:read_json",
    "tei": "editions.tei:read_tei",
    "osis": "editions.osis:read_osis",
    "usfm": "editions.usfm:read_usfm",
    "usx": "editions.usfm:read_usx",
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
    "fodt": "odt",
    "sfm": "usfm",
    "tab": "tsv",
    "ndjson": "jsonl",
}
FORMATS = tuple(_READERS)
SUFFIXES = tuple(f".{name}" for name in (*_READERS, *_OTHER_SPELLINGS))


def read_source(source: Source, input_format: str | None, options: ReadOptions) -> list[Fragment]:
    chosen = _format_of(source, input_format)
    if not source.content:
        raise NoText(f"{source} is empty: it holds no text to read.")
    reader = pkgutil.resolve_name(f"{__package__}.{_READERS[chosen]}")
    fragments: list[Fragment] = reader(source, options)
    return fragments


def _format_of(source: Source, input_format: str | None) -> str:
    named = (input_format or source.path.suffix or guess_format(source.content)).lower().lstrip(".")
    chosen = _OTHER_SPELLINGS.get(named, named)
    is_text = chosen in ("txt", "md")
    is_open = is_text or chosen == "xml" or not (input_format or chosen in _READERS)
    if is_open and (marked := markup_format(source.content)):
        if is_text and input_format:
            log.warning("%s looks like %s. Its markup was read as story, as asked.", source, marked)
            return chosen
        if is_text:
            log.warning("%s holds %s markup, and was read as that format.", source, marked)
        return marked
    if chosen in _READERS:
        return chosen
    if input_format or is_plain_text(source.content):
        advice = f"Save it as one of {', '.join(FORMATS)}, or name its format with --input-format."
    else:
        advice = "Have the program that made it export it as docx, odt, rtf, epub, pdf or tei."
    raise InputError(f"{source}: the format {named!r} cannot be read. {advice}")


def _read_cat_xml(source: Source, options: ReadOptions) -> list[Fragment]:
    from storystitch.ingest.cat_xml import read_fragment

    if source.path == STANDARD_INPUT:
        raise InputError("CAT-XML cannot be read from standard input. Give the file's path.")
    if source.part:
        raise InputError(f"{source} is CAT-XML, which is read whole. Leave out the part.")
    fragment = read_fragment(source.path)
    located = (replace(passage, locator=passage.id) for passage in fragment.passages)
    fragment = replace(fragment, passages=tuple(located))
    is_renamed = source.name != source.path.stem
    return [replace(fragment, name=source.name) if is_renamed else fragment]
