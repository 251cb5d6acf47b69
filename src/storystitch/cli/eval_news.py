"""`eval` for news: the published tasks, each beside its baselines."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from storystitch.cli import printing
from storystitch.cli.shared_options import Json

if TYPE_CHECKING:
    from storystitch.evaluate.news.tasks import Results

app = typer.Typer()

Folder = Annotated[
    Path,
    typer.Argument(metavar="DIR", help="The folder of ESC or of ECB+, or one that holds both."),
]

Articles = Annotated[
    Path,
    typer.Argument(metavar="DIR", help="The folder of TimeSET, with a subfolder for each article."),
]

_TASKS = {
    "plot-links": "Score plot links, cause flags and the climax on ESC.",
    "coreference": "Score event coreference on the test topics of ECB+.",
    "events": "Score event detection and classes on the test topics of ECB+.",
    "times": "Score time expressions and TLINKs on the test topics of ESC.",
}


def score(context: typer.Context, folder: Folder, as_json: Json = False) -> None:
    from storystitch.evaluate.news.tasks import TASKS

    _print(TASKS[str(context.info_name)](folder), as_json)


for task, summary in _TASKS.items():
    app.command(task, help=summary)(score)


@app.command()
def order(context: typer.Context, folder: Articles, as_json: Json = False) -> None:
    """Score the order of an article's events on TimeSET."""
    score(context, folder, as_json)


def _print(results: "Results", as_json: bool) -> None:
    if as_json:
        printing.print_json(results)
        return
    for conditions, scores in results.items():
        printing.say(conditions)
        names = next(figures for systems in scores.values() for figures in systems.values())
        printing.table(
            ["measure", "system", *("F1" if name == "f1" else name for name in names)],
            (
                [measure, system, *(f"{figure:.3f}" for figure in figures.values())]
                for measure, systems in scores.items()
                for system, figures in systems.items()
            ),
        )
        printing.say("")
