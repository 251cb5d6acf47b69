"""The digest as a file of each type."""

import html
import re
from collections.abc import Iterator

from storystitch.errors import OutputError
from storystitch.export import markdown, timelinejs
from storystitch.export.csv_writer import csv_file
from storystitch.export.digest_entries import Entry, Run
from storystitch.export.edition import Edition
from storystitch.export.templating import environment, static

_ENTITY = re.compile(r"&(?=#?\w+;)")  # Markdown reads "&copy;" as a character even in an address.
_COLUMNS = {  # With their widths in a workbook.
    "When": 22,
    "Statement": 70,
    "Note": 20,
    "Outlets": 36,
    "Links": 50,
    "Date": 12,
    "Reference": 16,
    "Locator": 16,
}


def render(edition: Edition, file_type: str) -> bytes:
    writers = {
        "markdown": _as_markdown,
        "docx": _as_docx,
        "csv": _as_csv,
        "xlsx": _as_xlsx,
        "html": _as_html,
        "json": _as_timelinejs,
    }
    return writers[file_type](edition)


def _as_markdown(edition: Edition) -> bytes:
    blocks = [
        f"# {markdown.escape(edition.title)}",
        markdown.escape(edition.digest_summary),
        *(f"> {markdown.escape(warning)}" for warning in edition.warnings),
        "\n".join(map(_bullet, edition.digest)),
        "---",
        markdown.escape(edition.provenance),
    ]
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def _bullet(entry: Entry) -> str:
    note = entry.note and f" *({entry.note})*"
    credit = "".join(map(_markdown_run, entry.credit))
    where = f" [{markdown.escape(entry.citation)}]" if entry.locator else ""
    return f"- **{entry.when}**{note}: {markdown.escape(entry.statement)} — {credit}{where}"


def _markdown_run(run: Run) -> str:
    words = markdown.escape(run.text) + " " * run.text.endswith(" ")
    return f"[{words}]({_ENTITY.sub('&amp;', run.url)})" if run.url else words


def _as_docx(edition: Edition) -> bytes:
    from storystitch.export import docx_writer as word

    document = word.opened(edition.title, edition, edition.digest_summary)
    table = word.headed_table(document, ["When", "Statement", "Outlets"])
    word.share_width(table, [22, 80, 36])
    for entry in edition.digest:
        when, what, credit = word.add_cells(table)
        when.paragraphs[0].add_run(entry.when).bold = True
        if entry.note:
            when.add_paragraph().add_run(entry.note).italic = True
        what.paragraphs[0].add_run(f"{entry.statement} ")
        word.add_grey(what.paragraphs[0], f"[{entry.citation}]")
        for run in entry.credit:
            word.add_link(credit.paragraphs[0], *run)
    return word.closed(document, edition)


def _rows(edition: Edition) -> Iterator[list[str | None]]:
    yield [*_COLUMNS]
    for entry in edition.digest:
        outlets = "".join(run.text for run in entry.credit)
        links = "\n".join(run.url for run in entry.credit if run.url)
        said = entry.when, entry.statement, entry.note
        yield [*said, outlets, links, entry.line.date, entry.reference, entry.locator]


def _as_csv(edition: Edition) -> bytes:
    return csv_file(_rows(edition))


def _as_xlsx(edition: Edition) -> bytes:
    from storystitch.export.xlsx_writer import Sheet, about, workbook

    lines = Sheet("Digest", _rows(edition), _COLUMNS.values())
    return workbook(edition.title, lines, about(edition))


def _as_html(edition: Edition) -> bytes:
    page = environment().get_template("digest_page.html")
    return page.render(edition=edition, style=static("page.css", "digest.css")).encode()


def _as_timelinejs(edition: Edition) -> bytes:
    dated = [(entry, date) for entry in edition.digest if (date := entry.line.date)]
    if not dated:
        raise OutputError(
            "TimelineJS needs dates, and no line of this digest has one. Date the articles, "
            "or export to .md, .docx or .csv."
        )
    about = [edition.digest_summary]
    if undated := len(edition.digest) - len(dated):
        about.append(f"Left out for want of a date: {undated:,}.")
    slides = [
        {
            **timelinejs.dates(date),
            "display_date": entry.when + (entry.note and f" ({entry.note})"),
            "text": {
                "headline": html.escape(entry.statement),
                "text": f"<p>{''.join(map(_html_run, entry.credit))}</p>",
            },
            "unique_id": f"development-{entry.line.rank}",
            "storystitch_events": entry.line.events,
        }
        for entry, date in dated
    ]
    return timelinejs.document(edition, about, slides)


def _html_run(run: Run) -> str:
    words = html.escape(run.text)
    return f'<a href="{html.escape(run.url)}" rel="noreferrer">{words}</a>' if run.url else words
