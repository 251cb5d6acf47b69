"""The synopsis as a Word document: a table for each episode, with its tellings across."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_COLOR_INDEX
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Emu, Pt, RGBColor
from docx.table import Table, _Cell
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from storystitch.export.date_wording import period
from storystitch.export.edition import Edition
from storystitch.export.excerpts import Excerpt
from storystitch.export.marking import pieces
from storystitch.export.synopsis import Section
from storystitch.export.writing import Writing
from storystitch.support.display import one_line, printable, shorten

MOST_COLUMNS = 6
_EAST_ASIAN = ("ja", "ko", "yue", "zh")
_GREY = RGBColor(0x66, 0x66, 0x66)
_LINK_BLUE = RGBColor(0x05, 0x63, 0xC1)


def render(edition: Edition) -> bytes:
    document = opened(edition.title, edition)
    for section in edition.sections:
        _add_section(document, edition, section)
    for title, notes in edition.apparatus.items():
        document.add_heading(title, 1)
        for note in notes:
            document.add_paragraph(printable(note))
    return closed(document, edition)


def opened(title: str, edition: Edition, summary: str | None = None) -> Document:
    document = _landscape_document(title)
    document.add_heading(one_line(title), 0)
    for text in summary or edition.summary, *edition.warnings:
        document.add_paragraph(printable(text))
    return document


def closed(document: Document, edition: Edition) -> bytes:
    document.add_heading("How this was made", 1)
    document.add_paragraph(printable(edition.provenance))
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def _landscape_document(title: str) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = (
        shorten(title, 255),
        "storystitch",
        "",
    )
    properties.created = properties.modified = datetime.now(UTC)
    page = document.sections[0]
    page.orientation, page.page_width, page.page_height = WD_ORIENT.LANDSCAPE, Cm(29.7), Cm(21)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(1.8)
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = "Georgia", Pt(10)
    normal.paragraph_format.space_after = Pt(4)
    return document


def _add_section(document: Document, edition: Edition, section: Section) -> None:
    document.add_heading(one_line(section.heading), 1)
    for text in filter(None, [period(section.events), *edition.developments(section)]):
        document.add_paragraph(printable(text))
    tellings = section.tellings
    for first in range(0, len(tellings), MOST_COLUMNS):
        _add_table(document, edition, section, tellings[first : first + MOST_COLUMNS])


def headed_table(document: Document, columns: Sequence[str]) -> Table:
    table: Table = document.add_table(1, len(columns), "Table Grid")
    header = table.rows[0]
    header._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # Repeat it on each page.
    for cell, name in zip(header.cells, columns, strict=True):
        cell.paragraphs[0].add_run(one_line(name)).bold = True
    return table


def add_cells(table: Table) -> tuple[_Cell, ...]:
    cells: tuple[_Cell, ...] = table.add_row().cells  # type: ignore[no-untyped-call]
    return cells


def share_width(table: Table, shares: Sequence[int]) -> None:
    """Set the columns' widths, which rows that are added later take on."""
    total = sum(column.width or 0 for column in table.columns)
    table.autofit = False
    for column, share in zip(table.columns, shares, strict=True):
        column.width = column.cells[0].width = Emu(total * share // sum(shares))


def _add_table(
    document: Document, edition: Edition, section: Section, tellings: Sequence[str]
) -> None:
    table = headed_table(document, tellings)
    for row in section.rows:
        if row.cells.keys().isdisjoint(tellings):
            continue
        cells = add_cells(table)
        for cell, telling in zip(cells, tellings, strict=True):
            for excerpt in row.cells.get(telling, ()):
                _add_excerpt(_next_paragraph(cell), edition, excerpt)
        if (first := row.excerpts[0].telling) in tellings:
            for note in edition.notes(row):
                add_grey(_next_paragraph(cells[tellings.index(first)]), note)


def _next_paragraph(cell: _Cell) -> Paragraph:
    last: Paragraph = cell.paragraphs[-1]
    return cell.add_paragraph() if last.runs else last


def _add_excerpt(paragraph: Paragraph, edition: Edition, excerpt: Excerpt) -> None:
    writing = edition.writing[excerpt.telling]
    add_grey(paragraph, f"{excerpt.place} {excerpt.asked}")
    for piece in pieces(excerpt, (), edition.differing.get(excerpt.ref, ())):
        run = paragraph.add_run(printable(piece.text))
        if piece.difference is not None:
            run.font.highlight_color = WD_COLOR_INDEX.YELLOW
        set_writing(paragraph, run, writing)


def set_writing(paragraph: Paragraph, run: Run, writing: Writing) -> None:
    """Call this last: Word wants a run's language after all its other properties."""
    slots = ["w:val"]
    if writing.right_to_left:
        run.font.rtl = True
        slots.append("w:bidi")
        if (properties := paragraph._p.get_or_add_pPr()).find(qn("w:bidi")) is None:
            properties.append(OxmlElement("w:bidi"))
    elif writing.language in _EAST_ASIAN:
        slots.append("w:eastAsia")
    language = OxmlElement("w:lang", {qn(slot): writing.language for slot in slots})
    run._r.get_or_add_rPr().append(language)


def add_grey(paragraph: Paragraph, text: str) -> None:
    font = paragraph.add_run(printable(text)).font
    font.size, font.color.rgb = Pt(8), _GREY


def add_link(paragraph: Paragraph, text: str, url: str | None) -> None:
    """Add words, as a link if they have an address. python-docx reads links but writes none."""
    run = paragraph.add_run(printable(text))
    if url:
        run.font.underline, run.font.color.rgb = True, _LINK_BLUE
        target = paragraph.part.relate_to(url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        link = OxmlElement("w:hyperlink", {qn("r:id"): target})
        paragraph._p.append(link)
        link.append(run._r)
