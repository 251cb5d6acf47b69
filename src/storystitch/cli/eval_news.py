"""`eval` for news: the published tasks, each beside its baselines."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from storystitch.cli import printing

if TYPE_CHECKING:
    from storystitch.evaluate.news.tasks import Results

app = typer.Typer()

Folder = Annotated[
    Path,
    typer.Argument(metavar="DIR", help="The folder of ESC or of ECB+, or one that holds both."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]


@app.command("plot-links")
def plot_links(folder: Folder, as_json: AsJson = False) -> None:
    """Score plot links, cause flags and the climax on ESC. Trains held-out models, for minutes."""
    from storystitch.evaluate.news import tasks

    _print(tasks.plot_links(folder), as_json)


@app.command("coreference")
def coreference(folder: Folder, as_json: AsJson = False) -> None:
    """Score event coreference on the test topics of ECB+."""
    from storystitch.evaluate.news import tasks

    _print(tasks.coreference(folder), as_json)


@app.command("events")
def events(folder: Folder, as_json: AsJson = False) -> None:
    """Score event detection and classes on the test topics of ECB+."""
    from storystitch.evaluate.news import tasks

    _print(tasks.events(folder), as_json)


@app.command("times")
def times(folder: Folder, as_json: AsJson = False) -> None:
    """Score time expressions and TLINKs on the test topics of ESC."""
    from storystitch.evaluate.news import tasks

    _print(tasks.times(folder), as_json)


def _print(results: "Results", as_json: bool) -> None:
    if as_json:
        printing.print_json(results)
        return
    for conditions, scores in results.items():
        printing.say(conditions)
        printing.table(
            ["measure", "system", "precision", "recall", "F1"],
            (
                [measure, system, *(f"{figure:.3f}" for figure in figures.values())]
                for measure, systems in scores.items()
                for system, figures in systems.items()
            ),
        )
        printing.say("")
