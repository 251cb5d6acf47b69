"""`eval` for narratives: every method against gold labels."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from storystitch.cli import printing

if TYPE_CHECKING:
    from storystitch.evaluate.narrative.comparison import Report

app = typer.Typer()


@app.command("stitching")
def stitching(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="DIR", help="A story with fragments.jsonl and gold.json, or a folder of them."
        ),
    ],
    method: Annotated[
        list[str] | None,
        typer.Option(
            help="Score only this: default, paper-concat, paper-bert, paper-tfidf, collatex or "
            "no-merging. May be repeated."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Compare the default method, the paper's, CollateX and no merging on labelled stories."""
    from storystitch.evaluate.narrative.comparison import compare

    report = compare(folder, method or ())
    if as_json:
        printing.print_json(report)
    else:
        _print(report)


def _print(report: "Report") -> None:
    for name, methods in report.scores.items():
        measures = next(iter(methods.values()))
        rows = ([method, *map(_figure, figures.values())] for method, figures in methods.items())
        printing.table([name, *measures], rows)
        printing.say("")
    for story, groups in report.events.items():
        printing.table(
            [story, "fragments", "passages", "F1"],
            ([g.label, *map(_figure, (g.fragments, g.passages, g.f1))] for g in groups),
        )
        printing.say("")
    for name, bands in report.reliability.items():
        if bands:
            printing.table(
                [f"confidence of {name}", "count", "mean", "share right"],
                (
                    [f"{b.low}-{b.high}", *map(_figure, (b.matches, b.confidence, b.right))]
                    for b in bands
                ),
            )
            printing.say("")


def _figure(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.3f}"
