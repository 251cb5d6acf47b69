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


def pdf_file(pages, password=None):
    """Each page is a list of lines, or the bytes of its content stream."""
    writer = pypdf.PdfWriter()
    font = {"/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}
    fonts = {NameObject("/F"): DictionaryObject(map(_names, font.items()))}
    for content in pages:
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")][NameObject("/Font")] = DictionaryObject(fonts)
        stream = StreamObject()
        stream.set_data(content if isinstance(content, bytes) else _typeset(content))
        page.replace_contents(stream.flate_encode())
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    return _saved(writer.write)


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


def word_xml(body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<document xmlns="{namespace}"><body>{body}</body></document>'
    return zip_file({"word/document.xml": document})
