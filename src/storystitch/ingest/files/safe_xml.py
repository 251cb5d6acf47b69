"""Opening XML and zip archives that may be hostile."""

import io
import zipfile
import zlib
from html.entities import entitydefs
from xml.etree.ElementTree import Element, ParseError, XMLParser, fromstring
from xml.parsers import expat

from storystitch.errors import InputError
from storystitch.support import limits

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def parse_xml(content: bytes, file: object) -> Element:
    """Return the root element. Entities are refused, nothing is fetched, and nesting is limited."""
    check_xml(content, file)
    parser = XMLParser()
    parser.entity.update(entitydefs)  # For &mdash; and its like, which a DTD would have declared.
    try:
        return fromstring(content, parser)
    except ParseError as error:
        raise InputError(f"{file} is not well-formed XML: {error}.") from error


def check_xml(content: bytes, file: object) -> None:
    """Raise InputError unless any XML parser can safely be given the content."""
    depth = tags = 0

    def enter(*_: object) -> None:
        nonlocal depth, tags
        depth, tags = depth + 1, tags + 1
        limits.NESTING.check(depth, file)
        limits.MARKUP.check(tags, file)

    def leave(*_: object) -> None:
        nonlocal depth
        depth -= 1

    def refuse(*_: object) -> None:
        raise InputError(f"{file} declares XML entities, which are never resolved. Remove them.")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = enter, leave
    # An attribute's declared default is copied to every element, and so multiplies like an entity.
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise InputError(f"{file} is not well-formed XML: {error}.") from error


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def words_in(element: Element) -> str:
    """Return all the text of something that is left out, with its elements kept apart."""
    return " ".join(" ".join(element.itertext()).split())


def is_office_file(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND_FILE))


def office_parts(
    content: bytes, file: object, endings: tuple[str, ...] = (".xml", ".rels")
) -> dict[str, bytes]:
    """Return the XML parts of a zipped document by name. Pictures stay packed."""
    if content.startswith(_COMPOUND_FILE):
        raise InputError(
            f"{file} has a password, or is in the format of Office 2003. "
            "Save it as .docx or .xlsx, with no password."
        )
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            limits.UNPACKED_SIZE.check(sum(member.file_size for member in members), file)
            parts = [member for member in members if member.filename.endswith(endings)]
            return {part.filename: _unpack(archive, part) for part in parts}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise InputError(
            f"{file} is damaged, or is not the kind of file that its suffix says. Save it again."
        ) from error


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Inflate no more than the declared size, which zipfile can ensure only for these methods."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("Office does not compress in this way")
    with archive.open(member) as stream:
        return stream.read(member.file_size)
