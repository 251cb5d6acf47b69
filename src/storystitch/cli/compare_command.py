"""Scoring retellings against an original."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

import storystitch
from storystitch.app import connect
from storystitch.app.public_comparison import Comparison
from storystitch.cli import shared_options as o
from storystitch.cli.printing import console, destination, tell
from storystitch.errors import InputError
from storystitch.export import retellings
from storystitch.export.terminal.retellings_view import summary
from storystitch.ingest.files.omissions import Omission, summarise
from storystitch.model import Fragment
from storystitch.support.display import some_of

app = typer.Typer()


@app.command()
@o.grouped
def compare(
    reference: Annotated[
        str,
        typer.Argument(
            metavar="REFERENCE", help="The original: a file, or the name of one of the fragments."
        ),
    ],
    reading: o.Reading,
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE", readable=False, help="The retellings: files or folders."),
    ] = None,
    story: Annotated[
        str | None,
        typer.Option("--story", metavar="STORY", help="Use a stored story, with its corrections."),
    ] = None,
    output: o.Output = None,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help=f"In place of OUT's suffix: {', '.join(retellings.FORMATS)}."
        ),
    ] = None,
    threshold: Annotated[
        float | None, typer.Option(help="The least confidence of a link. [default: 0.35]")
    ] = None,
    encoder: o.Encoder = None,
    corrections: o.Corrections = None,
    alias: o.Alias = None,
) -> None:
    """Say what each retelling tells of an original, leaves out and adds.

    It prints a summary, or with -o writes a table, a heat map or JSON. Files need no database.
    """
    target = destination(output, format, retellings.format_for) if output or format else None
    if story is not None:
        if files or corrections or alias or reading != o.Reading():
            raise InputError(
                "A stored story is used as it is. Leave out files, and how to read them."
            )
        with connect() as db:
            comparison = db.compare(story, reference, threshold=threshold, encoder=encoder)
    elif files:
        o.require_not_input(output, [Path(reference), *files, *filter(None, [corrections])])
        left_out: list[Omission] = []
        tellings = _read(reference, files, reading, left_out)
        if left_out:
            tell(summarise(list(dict.fromkeys(left_out))))
        comparison = storystitch.compare(
            *tellings,
            aliases=o.pairs("--alias", "WORD=NAME", alias),
            corrections=corrections or (),
            threshold=threshold,
            encoder=encoder,
        )
    else:
        raise InputError(
            "Give the retellings' files after the original, or name a story with --story."
        )
    if target:
        _deliver(comparison, *target)
    else:
        for block in summary(comparison):
            console().print(block)


def _read(
    reference: str, files: list[Path], reading: o.Reading, left_out: list[Omission]
) -> tuple[Fragment, list[Fragment]]:
    told = {fragment.name: fragment for fragment in reading.read(files, left_out)}
    if reference in told and not Path(reference).is_file():
        return told.pop(reference), list(told.values())
    original, *others = replace(reading, name=None).read([Path(reference)], left_out)
    if others:
        names = some_of([one.name for one in (original, *others)])
        raise InputError(
            f"{reference} holds several tellings: {names}. "
            "Put the original's name first, and then this file."
        )
    # The original is often kept in the retellings' folder.
    return original, [one for one in told.values() if one != original] or list(told.values())


def _deliver(comparison: Comparison, path: Path | None, format: str) -> None:
    for notice in comparison.notices:
        tell(f"Note: {notice}")
    if path is None:
        sys.stdout.buffer.write(retellings.render(comparison, format))
    else:
        comparison.export(path, format=format)
        tell(f"Wrote {path}")
