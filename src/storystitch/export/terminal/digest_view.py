"""The digest of a news story in the terminal."""

import shlex

from rich.style import Style as RichStyle
from rich.text import Text

from storystitch.export.digest_entries import Entry
from storystitch.export.edition import Edition
from storystitch.export.terminal.blocks import GAP, Block, Blocks, Style, line, plain
from storystitch.export.terminal.frame import opening

_INDENT = 2


def digest(edition: Edition) -> Blocks:
    yield from opening(edition, edition.digest_summary)
    for entry in edition.digest:
        yield GAP
        yield line((entry.when, "bold"), (entry.note and f"({entry.note})", Style.DOUBT))
        yield line(entry.statement, indent=_INDENT)
        yield Block(_credit(entry), _INDENT)
    yield GAP
    yield from (line((said, "dim")) for said in _ways_on(edition))


def _credit(entry: Entry) -> Text:
    credit = Text()
    for run in entry.credit:
        words = plain(run.text, Style.SOURCE)
        words.stylize(RichStyle(link=run.url))
        credit.append(words)
    return credit.append(plain(f" [{entry.citation}]", "dim"))


def _ways_on(edition: Edition) -> list[str]:
    story = edition.name and shlex.quote(edition.name)
    said = [f"The full storyline: {f'storystitch show {story}' if story else 'add'} --view story"]
    if (found := len(edition.timeline.digest or ())) > len(edition.digest):
        said.append(f"More or fewer lines, up to {found:,}: add --top N")
    if story and edition.digest:
        reference = shlex.quote(edition.digest[0].reference)
        said.append(f"To redate a line: storystitch date {story} {reference} WHEN")
        said.append(f"To drop one: storystitch exclude {story} {reference}")
    return said
