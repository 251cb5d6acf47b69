"""A printed table as CSV, a workbook, a Word document or a page."""

from itertools import chain, repeat

from storystitch.export.csv_writer import csv_file
from storystitch.export.edition import Edition
from storystitch.export.printed_table import Table
from storystitch.export.templating import environment, static


def render(table: Table, edition: Edition, file_type: str) -> bytes:
    writers = {"xlsx": _as_xlsx, "docx": _as_docx, "html": _as_html}
    return csv_file(table.as_text()) if file_type == "csv" else writers[file_type](table, edition)


def _as_xlsx(table: Table, edition: Edition) -> bytes:
    from storystitch.export.xlsx_writer import Sheet, about, workbook

    return workbook(
        edition.title,
        Sheet(table.name, table.as_text(), table.widths or chain([44], repeat(36))),
        Sheet("Legend", [["Legend"], *([line] for line in table.legend)], [120]),
        about(edition),
    )


def _as_docx(table: Table, edition: Edition) -> bytes:
    from storystitch.export import docx_writer as word

    document = word.opened(f"{edition.title}: {table.name.lower()}", edition)
    for line in table.legend:
        document.add_paragraph(line)
    for first in range(1, len(table.columns), word.MOST_COLUMNS):
        shown = slice(first, first + word.MOST_COLUMNS)
        grid = word.headed_table(document, [table.columns[0], *table.columns[shown]])
        if table.widths:
            word.share_width(grid, [table.widths[0], *table.widths[shown]])
        for row in table.rows:
            for place, cell in zip(word.add_cells(grid), [row[0], *row[shown]], strict=True):
                for n, entry in enumerate(cell.entries):
                    paragraph = place.add_paragraph() if n else place.paragraphs[0]
                    space = " " if entry.said and entry.citation else ""
                    (run := paragraph.add_run(entry.said + space)).bold = entry.stressed
                    if entry.quoting:
                        word.set_writing(paragraph, run, edition.writing[entry.quoting])
                    word.add_grey(paragraph, entry.citation)
        document.add_paragraph()  # Word would join two tables that touch.
    return word.closed(document, edition)


def _as_html(table: Table, edition: Edition) -> bytes:
    page = environment().get_template("table_page.html")
    return page.render(
        table=table, edition=edition, style=static("page.css", "tables.css")
    ).encode()
