"""Builders of small Word, Excel, PDF and zip files."""

import io
import zipfile

import docx
import openpyxl
import pypdf
from pypdf.generic import DictionaryObject, NameObject, StreamObject


def _saved(write):
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


def word_file(fill):
    document = docx.Document()
    fill(document)
    return _saved(document.save)


def workbook(sheets, adjust=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    adjust(book)
    return _saved(book.save)


def pdf_file(pages, password=None, adjust=lambda writer: None):
    """Each page is a list of lines, or the bytes of its content stream. /B is a bold font."""
    writer = pypdf.PdfWriter()
    font = {"/Subtype": "/Type1", "/Encoding": "/WinAnsiEncoding"}
    fonts = {
        NameObject(key): DictionaryObject(map(_names, (font | {"/BaseFont": name}).items()))
        for key, name in (("/F", "/Helvetica"), ("/B", "/Helvetica-Bold"))
    }
    for content in pages:
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")][NameObject("/Font")] = DictionaryObject(fonts)
        stream = StreamObject()
        stream.set_data(content if isinstance(content, bytes) else _typeset(content))
        page.replace_contents(stream.flate_encode())
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    adjust(writer)
    return _saved(writer.write)


def printed(*lines, top=750, left=50, size=11, font="F"):
    """Set lines for `pdf_file`, with what stands between carets raised."""
    shown = ""
    for line in lines:
        for n, piece in enumerate(line.split("^")):
            scale, rise = (0.65, size / 3) if n % 2 else (1, 0)
            shown += f"/{font} {scale * size} Tf {rise:.2f} Ts <{piece.encode('cp1252').hex()}> Tj "
        shown += "T* "
    return f"BT {1.25 * size} TL {left} {top} Td {shown}ET ".encode()


def _names(pair):
    return tuple(map(NameObject, pair))


def _typeset(lines):
    shown = "".join(f"<{line.encode('cp1252').hex()}> Tj T* " for line in lines)
    return f"BT /F 11 Tf 14 TL 50 750 Td {shown}ET".encode()


def zip_file(parts):
    def write(buffer):
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in parts.items():
                archive.writestr(name, content)

    return _saved(write)


def word_xml(body, **others):
    """Each keyword is the name of a further part, such as `styles`."""
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    parts = {"document": f"<body>{body}</body>", **others}
    return zip_file(
        {f"word/{k}.xml": f'<{k} xmlns="{namespace}">{inside}</{k}>' for k, inside in parts.items()}
    )
