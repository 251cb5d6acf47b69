"""Asking why, and overruling the stitcher."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from storystitch.app import connect
from storystitch.cli import shared_options as o
from storystitch.cli.printing import print_json, say, summary, table, tell, warn_of
from storystitch.errors import InputError
from storystitch.model import Correction, CorrectionKind, TimelineData
from storystitch.support.atomic_writes import write_whole
from storystitch.support.display import count

app = typer.Typer()

A = Annotated[
    str,
    typer.Argument(
        metavar="A",
        help="A passage's id, FRAGMENT#ID, a mention as ID@START or ID@WORD, or a range ID..ID.",
    ),
]
B = Annotated[str, typer.Argument(metavar="B", help="Another, in any of those forms.")]
Passage = Annotated[str, typer.Argument(metavar="A", help="A passage's id, or FRAGMENT#ID.")]
Title = Annotated[str, typer.Argument(metavar="TITLE", help="Any text.")]
Who = Annotated[
    str,
    typer.Argument(
        metavar="A",
        help="A character: NAME, TELLING#NAME, or words for it as ID@WORDS or ID@START-END.",
    ),
]
Words = Annotated[str, typer.Argument(metavar="A", help="Words, as ID@WORDS or ID@START-END.")]


@app.command()
def explain(story: o.Story, a: A, b: B) -> None:
    """Say why A and B were or were not merged."""
    with connect() as db:
        say(str(db.explain(story, a, b)))


def _add_ruling_on_two(kind: CorrectionKind, summary: str, first: object = A) -> None:
    def rule(story: o.Story, a: A, b: B) -> None:
        with connect() as db:
            _recorded(db.correct(story, [Correction(kind, a, b)]))

    rule.__annotations__["a"] = first
    app.command(kind, help=summary)(rule)


_add_ruling_on_two("link", "Rule that A and B tell the same thing.")
_add_ruling_on_two("parallel", "Rule that A and B tell the same moment, and move neither.", Passage)
_add_ruling_on_two("unlink", "Rule that A and B do not tell the same thing.")
_add_ruling_on_two("before", "Rule that A happens before B.")


@app.command()
def date(
    story: o.Story,
    a: A,
    when: Annotated[
        str,
        typer.Argument(
            metavar="WHEN",
            help="A day, a time or both: 1912-04-14 23:40, or Sunday 11.40 pm. News needs the "
            "year, and also takes 1912-04 or 1912.",
        ),
    ],
) -> None:
    """Rule when A happened."""
    with connect() as db:
        _recorded(db.date(story, a, when))


@app.command()
def move(
    story: o.Story,
    a: Annotated[str, typer.Argument(metavar="A", help="A passage, or a range ID..ID.")],
    before: Annotated[
        str | None, typer.Option(metavar="B", help="It happened just before this passage.")
    ] = None,
    after: Annotated[str | None, typer.Option(metavar="B", help="Or just after this.")] = None,
) -> None:
    """Rule that A is told out of order, and say where it belongs."""
    with connect() as db:
        _recorded(db.move(story, a, before=before, after=after))


@app.command()
def exclude(story: o.Story, a: A) -> None:
    """Keep A off the timeline."""
    with connect() as db:
        _recorded(db.exclude(story, a))


@app.command()
def rename(story: o.Story, a: A, title: Title) -> None:
    """Give a title to the episode that holds A."""
    with connect() as db:
        _recorded(db.rename(story, a, title))


@app.command()
def split(story: o.Story, a: A) -> None:
    """Start a new episode at A."""
    with connect() as db:
        _recorded(db.split(story, a))


_add_ruling_on_two("join", "Make one episode of those from A to B.")
_add_ruling_on_two("unite", "Rule that A and B are one character.", Who)
_add_ruling_on_two("part", "Rule that B is another character than A.", Who)


@app.command()
def name(story: o.Story, a: Who, title: Title) -> None:
    """Give a name to the character A."""
    with connect() as db:
        _recorded(db.name(story, a, title))


_add_ruling_on_two("confirm", "Rule that the words A and B disagree, listed or not.", Words)
_add_ruling_on_two("dismiss", "Rule that the words A and B do not disagree.", Words)


@app.command()
def corrections(
    story: o.Story,
    source: Annotated[
        Path | None,
        typer.Option("--import", metavar="FILE", help="Record all of a CSV file's, or none."),
    ] = None,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="With --import, drop those not in it, until `restore`."),
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "--export", "-o", metavar="OUT", help="Write them as CSV."),
    ] = None,
    json: o.Json = False,
) -> None:
    """List, import or export a story's corrections."""
    from storystitch.corrections import to_csv

    if replace and not source:
        raise InputError("--replace goes with --import FILE.")
    with connect() as db:
        if source:
            _report("Imported", db.correct(story, source, replace=replace), stderr=True)
        standings = db.corrections(story)
    if output:
        content = to_csv(one.correction for one in standings)
        if output == Path("-"):
            sys.stdout.buffer.write(content.encode())
        else:
            write_whole(output, content.encode("utf-8-sig"))  # Excel needs the mark.
            tell(f"Wrote {output}")
        return
    rows = [
        {"id": one.correction.id, **asdict(one.correction)}
        | {"a": one.a, "b": one.b, "suspended": one.suspended}
        for one in standings
    ]
    if json:
        print_json(rows)
    elif not rows:
        tell(f"{story} has no corrections.")
    else:
        columns = ["id", "kind", "a", "b", "title", "suspended"]
        columns = [column for column in columns if any(row[column] for row in rows)]
        table(columns, [[row[column] or "" for column in columns] for row in rows])


@app.command()
def undo(
    story: o.Story,
    id: Annotated[
        str | None,
        typer.Argument(metavar="ID", help="As `corrections` lists it. [default: the newest]"),
    ] = None,
) -> None:
    """Take back a correction."""
    with connect() as db:
        before = [one.correction for one in db.corrections(story)]
        timeline = db.undo(story, id)
    undone = (one for one in before if one not in timeline.corrections)
    _report(f"Undone: {'; '.join(map(str, undone))}", timeline)


def _recorded(timeline: TimelineData) -> None:
    """Repeat the correction as it was understood: a bare 3 may be another telling's passage."""
    _report(f"Recorded: {timeline.corrections[-1]}", timeline)


def _report(done: str, timeline: TimelineData, *, stderr: bool = False) -> None:
    kept = count(len(timeline.corrections), "correction")
    say(f"{done}. With {kept}, the story has {summary(timeline)}.", stderr=stderr)
    warn_of(timeline)
