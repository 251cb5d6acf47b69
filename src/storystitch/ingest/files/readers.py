"""Which reader takes which file."""

import logging
import pkgutil
from dataclasses import replace

from storystitch.errors import InputError
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.signatures import guess_format, is_plain_text, markup_format
from storystitch.ingest.files.source_files import STANDARD_INPUT, NoText, Source
from storystitch.ingest.files.suffixes import FORMATS, OTHER_SPELLINGS, READERS
from storystitch.model import Fragment

log = logging.getLogger(__name__)


def read_source(source: Source, input_format: str | None, options: ReadOptions) -> list[Fragment]:
    chosen = _format_of(source, input_format)
    if not source.content:
        raise NoText(f"{source} is empty: it holds no text to read.")
    reader = pkgutil.resolve_name(f"{__package__}.{READERS[chosen]}")
    fragments: list[Fragment] = reader(source, options)
    return fragments


def _format_of(source: Source, input_format: str | None) -> str:
    named = (input_format or source.path.suffix or guess_format(source.content)).lower().lstrip(".")
    chosen = OTHER_SPELLINGS.get(named, named)
    is_text = chosen in ("txt", "md")
    is_open = is_text or chosen == "xml" or not (input_format or chosen in READERS)
    if is_open and (marked := markup_format(source.content)):
        if is_text and input_format:
            log.warning("%s looks like %s. Its markup was read as story, as asked.", source, marked)
            return chosen
        if is_text:
            log.warning("%s holds %s markup, and was read as that format.", source, marked)
        return marked
    if chosen in READERS:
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
