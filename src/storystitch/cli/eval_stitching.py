"""`eval` for narratives: every method against gold labels."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from storystitch.cli import printing
from storystitch.cli.shared_options import Json

if TYPE_CHECKING:
    from storystitch.evaluate.narrative.comparison import Report
    from storystitch.evaluate.narrative.reliability import Band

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
            help="Score only this: default, paper-concat, paper-bert, paper-tfidf, collatex, "
            "no-merging or by-position. May be repeated."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Compare the default method, the paper's, CollateX and two baselines on labelled stories."""
    from storystitch.evaluate.narrative.comparison import compare

    report = compare(folder, method or ())
    if as_json:
        printing.print_json(report)
    else:
        _print_scores(report.scores)
        _print_events(report)
        _print_bands(report.reliability)


@app.command("retellings")
def retellings(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="DIR", help="As for `stitching`, with a reference and links in each gold.json."
        ),
    ],
    as_json: Json = False,
) -> None:
    """Score `compare` on labelled retellings, beside matching by position alone."""
    from storystitch.evaluate.narrative.retelling_scores import score_folder

    report = score_folder(folder)
    if as_json:
        printing.print_json(report)
    else:
        _print_scores(report.scores)
        _print_bands(report.reliability)
        printing.say(
            "Of {passages} passages called surely added, the labels link {linked}.".format(
                **report.surely_added
            )
        )


def _print_scores(scores: dict[str, dict[str, dict[str, float]]]) -> None:
    for name, methods in scores.items():
        measures = next(iter(methods.values()))
        rows = ([method, *map(_figure, figures.values())] for method, figures in methods.items())
        printing.table([name, *measures], rows)
        printing.say("")


def _print_events(report: "Report") -> None:
    for story, groups in report.events.items():
        printing.table(
            [story, "fragments", "passages", "F1"],
            ([g.label, *map(_figure, (g.fragments, g.passages, g.f1))] for g in groups),
        )
        printing.say("")


def _print_bands(reliability: "dict[str, list[Band]]") -> None:
    for name, bands in reliability.items():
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
