"""Stitching a whole collection."""

from pathlib import Path
from typing import Annotated

import typer

import storystitch
from storystitch import export
from storystitch.cli import shared_options as o
from storystitch.cli.printing import say
from storystitch.cli.timeline_commands import Motifs
from storystitch.model import Kind

app = typer.Typer()


@app.command()
@o.grouped
def batch(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A folder with a subfolder for each story.")
    ],
    stitching: o.Stitching,
    reading: o.Reading,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT_DIR",
            help="The folder for the results. Without it, they go to the server at NEO4J_URI.",
        ),
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many processes. [default: one a core, if they fit]"),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler, in place of those.")
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"One of {', '.join(export.FORMATS)}. [default: json]"),
    ] = None,
    suffix: Annotated[
        str | None,
        typer.Option(metavar=".EXT", help="The files' suffix, which picks a table's file type."),
    ] = None,
    motifs: Motifs = None,
    top: o.Top = None,
    kind: Annotated[
        Kind | None, typer.Option(help="Only a narrative is told in order. [default: narrative]")
    ] = None,
    corrections: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="A folder with NAME.csv for some stories, or one file."),
    ] = None,
    alias: o.Alias = None,
) -> None:
    """Stitch each subfolder as a story, to OUT_DIR/NAME.json or into Neo4j.

    A story that fails stops no other, and makes the exit status 1. Run it again to do only what
    has changed or is missing.
    """
    report = storystitch.batch(
        folder,
        output,
        workers=workers,
        scheduler=scheduler,
        format=format,
        suffix=suffix,
        motifs=motifs,
        top=top,
        kind=kind,
        aliases=o.pairs("--alias", "WORD=NAME", alias),
        corrections=corrections,
        **vars(stitching),
        **vars(reading),
    )
    say(
        f"{len(report.stitched):,} stitched, {len(report.unchanged):,} skipped as unchanged, "
        f"{len(report.failed):,} failed"
    )
    for story, cause in report.failed.items():
        say(f"  {story}: {cause}")
    if report.failed:
        raise typer.Exit(1)
