"""Who is who, and where the tellings disagree."""

import shlex
from collections import defaultdict
from collections.abc import Callable

import typer

from storystitch.app import connect
from storystitch.cli import shared_options as o
from storystitch.cli.printing import command, console, print_json, table, tell, warn_of
from storystitch.export.terminal.blocks import GAP, Blocks, Style, line
from storystitch.model import Span, TimelineData
from storystitch.support.citations import side_by_side
from storystitch.support.display import in_context, percent, shorten

app = typer.Typer()

_NARROWEST_COLUMN = 14
_REACH = 30


@app.command()
def cast(story: o.Story, json: o.Json = False) -> None:
    """Print who is who: each character, and what each telling calls them.

    A terminal that is too narrow for a column a telling gets a list.
    """
    from storystitch.export.cast_table import cast_table

    with connect() as db:
        timeline = db.timeline(story)
    warn_of(timeline)
    header, *rows = cast_table(timeline)
    out = console()
    if json:
        print_json(timeline.to_dict()["characters"])
    elif not rows:
        tell(f"No characters were found in {story}.")
    elif out.is_terminal and out.width < _NARROWEST_COLUMN * len(header):
        out.print(*_cast_list(timeline))
    else:
        table(header, rows)


@app.command()
def differences(story: o.Story, json: o.Json = False) -> None:
    """Print where the tellings disagree, the weightiest first.

    Each side has references for `confirm` and `dismiss`.
    """
    from storystitch.corrections import WordReferences

    with connect() as db:
        timeline = db.timeline(story)
    warn_of(timeline)
    write = WordReferences(timeline.fragments).write
    if json:
        listed = timeline.to_dict()["differences"]
        for words in (words for one in listed for side in one["variants"] for words in side):
            words["reference"] = write(Span(*(words[field] for field in Span._fields)))
        print_json(listed)
    elif not timeline.differences:
        tell(f"No differences were found in {story}.")
    else:
        console().print(*_differences(timeline, write))
        tell(f"To rule on one: {command('confirm', story)} A B, or dismiss")


def _cast_list(timeline: TimelineData) -> Blocks:
    from storystitch.export.cast_table import cast_rows

    for row in cast_rows(timeline):
        yield line((row.character.name, "bold"), (row.sure, Style.DOUBT if row.doubtful else ""))
        tellings = defaultdict(list)
        for telling, part in row.parts.items():
            tellings[str(part)].append(telling)
        for called, names in tellings.items():
            yield line((f"{', '.join(names)}:", Style.SOURCE), called, indent=2)


def _differences(timeline: TimelineData, write: Callable[[Span], str]) -> Blocks:
    for number, one in enumerate(timeline.differences):
        sure = ("confirmed", Style.CONFIRMED) if one.confirmed else percent(one.confidence)
        sides = [side_by_side(timeline, side) for side in one.variants]
        words = " / ".join(shorten(timeline.words(side[0]), 40) for side in sides)
        yield from [GAP] * bool(number)
        yield line((words, "bold"), f"· {one.kind} ·", sure)
        for side in sides:
            first = side[0]
            before, own, after = in_context(timeline.passage(first).text, *first[2:], _REACH)
            yield line(f"{before}[{own}]{after}", indent=2, marker=("•", Style.CLASH))
            for span in side:  # A line each, so that wrapping does not cut one in two.
                locator = timeline.passage(span).locator
                where = locator if locator and locator != span.passage else "", "dim"
                yield line((shlex.quote(write(span)), Style.SOURCE), where, indent=4)
