"""Making a timeline and getting it out, with a database or without."""

from pathlib import Path
from typing import Annotated

import typer

import storystitch
from storystitch.cli import options as o
from storystitch.cli.printing import (
    command,
    console,
    deliver,
    destination,
    say,
    summary,
    tell,
    warn_of,
)
from storystitch.cypher import connect
from storystitch.export import terminal
from storystitch.ingest.files import read
from storystitch.model import Kind

app = typer.Typer()


@app.command()
def stitch(
    story: o.Story,
    method: o.Method = "default",
    threshold: o.Threshold = None,
    detail: o.Detail = 1.0,
    lead: o.Lead = None,
    encoder: o.Encoder = None,
    variant: o.Variant = "concat",
    scaling: o.Scaling = "centred",
) -> None:
    """Merge a story's tellings into one timeline.

    The last timeline stays until the new one is whole. Corrections are applied again.
    """
    with connect() as db:
        timeline = db.stitch(
            story,
            method=method,
            threshold=threshold,
            detail=detail,
            lead=lead,
            encoder=encoder,
            variant=variant,
            scaling=scaling,
        )
    say(f"Stitched {story}: {summary(timeline)}")
    warn_of(timeline)
    tell(f"Next: {command('show', story)}")


@app.command()
def show(story: o.Story, view: o.View = "story") -> None:
    """Print a story's timeline, citing its sources."""
    with connect() as db:
        timeline = db.timeline(story)
    terminal.show(timeline, console(), title=story, view=view)


@app.command()
def export(story: o.Story, output: o.Output = None, format: o.Format = None) -> None:
    """Write a story's timeline as a page, a document or data.

    With no options it prints JSON.
    """
    path, format = destination(output, format)
    with connect() as db:
        timeline = db.timeline(story)
    deliver(timeline, path, format, title=story)


@app.command()
def run(
    files: o.Files,
    output: o.Output = None,
    format: o.Format = None,
    view: o.View = "story",
    kind: Annotated[Kind, typer.Option(help="News is not told in order.")] = "narrative",
    corrections: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A CSV file of corrections to apply.")
    ] = None,
    method: o.Method = "default",
    threshold: o.Threshold = None,
    detail: o.Detail = 1.0,
    lead: o.Lead = None,
    encoder: o.Encoder = None,
    variant: o.Variant = "concat",
    scaling: o.Scaling = "centred",
    alias: o.Alias = None,
    name: o.Name = None,
    input_format: o.InputFormat = None,
    encoding: o.Encoding = None,
    date: o.Date = None,
    date_order: o.DateOrder = None,
    fragment_column: o.FragmentColumn = None,
    id_column: o.IdColumn = None,
    text_column: o.TextColumn = None,
    date_column: o.DateColumn = None,
    telling_column: o.TellingColumn = None,
    sheet: o.Sheet = None,
    split_rows: o.SplitRows = False,
) -> None:
    """Go from files to a timeline with no database.

    It is shown as by `show`, or with -o or --format written as by `export`.
    """
    target = destination(output, format) if output or format else None
    aliases = o.pairs("--alias", "WORD=NAME", alias)
    fragments = read(
        files,
        name=name,
        input_format=input_format,
        encoding=encoding,
        date=date,
        date_order=date_order,
        fragment_column=fragment_column,
        id_column=id_column,
        text_column=text_column,
        date_column=date_column,
        telling_columns=telling_column or (),
        sheet=sheet,
        split_rows=split_rows,
    )
    timeline = storystitch.stitch(
        fragments,
        kind=kind,
        aliases=aliases,
        corrections=corrections or (),
        method=method,
        threshold=threshold,
        detail=detail,
        lead=lead,
        encoder=encoder,
        variant=variant,
        scaling=scaling,
    )
    if target:
        warn_of(timeline)
        deliver(timeline, *target, title=None)
    else:
        terminal.show(timeline, console(), view=view)
