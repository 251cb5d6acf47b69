"""Making a timeline and getting it out, with a database or without."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import storystitch
from storystitch.app import connect
from storystitch.cli import shared_options as o
from storystitch.cli.printing import (
    command,
    console,
    destination,
    say,
    summary,
    tell,
    warn_of,
)
from storystitch.export import render, require_suited, terminal, write
from storystitch.model import Kind, TimelineData

app = typer.Typer()

Motifs = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Your own rows for the motif table, one motif a line."),
]


@app.command()
@o.grouped
def stitch(
    context: typer.Context,
    story: o.Story,
    stitching: o.Stitching,
    keep_options: Annotated[
        bool,
        typer.Option("--keep-options", help="Take the options not given from the last stitch."),
    ] = False,
) -> None:
    """Merge a story's tellings into one timeline.

    The last timeline stays until the new one is whole. Corrections are applied again, but
    the last options only with --keep-options.
    """
    sources = {name: context.get_parameter_source(name) for name in vars(stitching)}
    untyped = [name for name, source in sources.items() if source and source.name == "DEFAULT"]
    with connect() as db:
        timeline = db.stitch(story, **vars(stitching), keep_options=keep_options and untyped)
    say(f"Stitched {story}: {summary(timeline)}")
    warn_of(timeline)
    tell(f"Next: {command('show', story)}")


@app.command()
def show(story: o.Story, view: o.View = None, top: o.Top = None) -> None:
    """Print a story's timeline, citing its sources."""
    with connect() as db:
        timeline = db.timeline(story)
    terminal.show(timeline, console(), title=story, view=view, top=top)


@app.command()
def export(
    story: o.Story,
    output: o.Output = None,
    format: o.Format = None,
    motifs: Motifs = None,
    top: o.Top = None,
) -> None:
    """Write a story's timeline as a page, a document or data.

    With no options it prints JSON.
    """
    path, format = destination(output, format)
    listed = _read_motifs(motifs, path, format)
    with connect() as db:
        timeline = db.timeline(story)
    _deliver(timeline, path, format, story, listed, top)


@app.command()
@o.grouped
def run(
    files: o.Files,
    stitching: o.Stitching,
    reading: o.Reading,
    output: o.Output = None,
    format: o.Format = None,
    motifs: Motifs = None,
    view: o.View = None,
    top: o.Top = None,
    kind: Annotated[
        Kind | None,
        typer.Option(help="Only a narrative is told in order. [default: narrative]"),
    ] = None,
    corrections: o.Corrections = None,
    alias: o.Alias = None,
) -> None:
    """Go from files to a timeline with no database.

    It is shown as by `show`, or with -o or --format written as by `export`.
    """
    target = destination(output, format) if output or format or motifs else None
    if target:  # Refuse before any work is done.
        require_suited(target[1], kind or "narrative", top)
    else:
        terminal.view_for(kind or "narrative", view, top)
    listed = _read_motifs(motifs, *target, reading.encoding) if target else None
    o.require_not_input(output, [*files, *filter(None, [corrections])])
    aliases = o.pairs("--alias", "WORD=NAME", alias)
    fragments = reading.read(files)
    if not kind and o.look_like_news(fragments):
        tell("Note: these tellings are dated. If they are news reports, add --kind news.")
    timeline = storystitch.stitch(
        fragments,
        kind=kind or "narrative",
        aliases=aliases,
        corrections=corrections or (),
        **vars(stitching),
    )
    if target:
        warn_of(timeline)
        _deliver(timeline, *target, None, listed, top)
    else:
        terminal.show(timeline, console(), view=view, top=top)


def _read_motifs(
    file: Path | None, output: Path | None, format: str, encoding: str | None = None
) -> list[str] | None:
    if file is None:
        return None
    from storystitch.app.motif_lists import read_motifs  # Slow to import.

    o.require_not_input(output, [file])
    return read_motifs(file, format, encoding)


def _deliver(
    timeline: TimelineData,
    path: Path | None,
    format: str,
    title: str | None,
    motifs: list[str] | None,
    top: int | None,
) -> None:
    found = None
    if motifs is not None:
        from storystitch.app.motif_lists import search

        found = search(motifs, timeline)
    if path is None:
        sys.stdout.buffer.write(render(timeline, format, title=title, motifs=found, top=top))
    else:
        write(timeline, path, format, title=title, motifs=found, top=top)
        tell(f"Wrote {path}")
