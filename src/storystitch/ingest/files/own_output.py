"""Recognising what storystitch wrote, so that an export in a folder is not read as a telling."""

import re
from contextlib import suppress

from storystitch.errors import InputError
from storystitch.ingest.files.safe_xml import is_office_file, office_parts
from storystitch.ingest.files.source_files import Source

_OPENING = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:Episode,Title,Events,Notes,|kind,a,b,title,seen\s|retelling,coverage,order,"
    rb'|"(?:Episode|Motif) \(\? unsure, '
    rb"|When \(\? unsure\),What,|When,Statement,Note,Outlets,"
    rb'|\{"storystitch":"dump"|\{\s*"format": ?\d+,\s*"(?:kind|reference)": ?".*",\s*"settings")'
)
_PROVENANCE = re.compile(rb"(?:<p>|\n---\r?\n\r?\n)Made with storystitch \S+ and [\d,]+ correction")
_PROPERTIES = "docProps/core.xml"
_CREATOR = re.compile(rb"<dc:creator[^>]*>storystitch<")


def is_own_output(source: Source) -> bool:
    content = source.content
    if is_office_file(content):
        with suppress(InputError):  # The file's reader reports that better.
            parts = office_parts(content, source, endings=(_PROPERTIES,))
            return bool(_CREATOR.search(parts.get(_PROPERTIES, b"")))
    return bool(_OPENING.match(content) or _PROVENANCE.search(content))
