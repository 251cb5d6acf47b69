"""Opening XML and zip archives that may be hostile."""

import io
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from storystitch.errors import InputError
from storystitch.ingest import limits

_CHUNK = 1 << 20


def parse_xml(content: bytes, file: object) -> Element:
    """Return the root element. Entities are refused, nothing is fetched, and nesting is limited."""
    limits.MARKUP.check(content.count(b"<") - content.count(b"</"), file)
    depth = 0
    try:
        for event, element in ElementTree.iterparse(io.BytesIO(content), ("start", "end")):
            depth += 1 if event == "start" else -1
            limits.NESTING.check(depth, file)
            root: Element = element
    except DefusedXmlException as error:
        raise InputError(
            f"{file} declares XML entities, which are never resolved. Remove its DOCTYPE."
        ) from error
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"{file} is not well-formed XML: {error}.") from error
    return root
