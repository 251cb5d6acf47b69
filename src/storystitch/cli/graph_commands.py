"""Looking at the graph itself."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from storystitch.app import connect
from storystitch.cli import shared_options as o
from storystitch.cli.printing import command, print_json, say, table, tell
from storystitch.cypher import cookbook
from storystitch.errors import InputError
from storystitch.support.atomic_writes import write_whole

app = typer.Typer()


@app.command()
def check(story: o.Story) -> None:
    """Check a story's graph: no cycle, one path, every mention in one event.

    Exits with status 1 if anything is wrong.
    """
    with connect() as db:
        violations = db.check(story)
    for violation in violations:
        say(str(violation))
    if violations:
        tell(
            f"`{command('stitch', story, '--keep-options')}` mends a timeline. "
            "For a fragment, remove it and ingest it again."
        )
        raise typer.Exit(1)
    say(f"{story} is sound.")


@app.command()
def query(
    cypher: Annotated[
        str, typer.Argument(metavar="CYPHER", help="Cypher, or a name that `cookbook` lists.")
    ],
    story: Annotated[
        str | None, typer.Option("--story", metavar="STORY", help="The value of $story.")
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=TEXT", help="A parameter; NAME:=JSON if not text. Repeatable."),
    ] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="When to give up.")] = 30,
    json: o.Json = False,
) -> None:
    """Run Cypher that only reads."""
    parameters = _parameters(param) | ({} if story is None else {"story": story})
    with connect() as db:
        if story is not None:
            db.about(story)
        rows = db.query(cypher, parameters, timeout=timeout)
    if json:
        print_json(rows)
    elif rows:
        table(list(rows[0]), [map(_cell, row.values()) for row in rows])
    else:
        tell("No rows.")


@app.command("cookbook")
def show_cookbook(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="The query whose Cypher to print.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="ZIP", help="Write them as favourites for Browser."),
    ] = None,
    story: Annotated[
        str | None, typer.Option("--story", metavar="STORY", help="Write this in for $story.")
    ] = None,
) -> None:
    """List the named queries that `query` can run."""
    if output:
        write_whole(output, cookbook.favourites(story))
        tell(f"Wrote {output}. Drop it on Neo4j Browser's window.")
    elif name:
        say(cookbook.recipe(name).for_story(story))
    else:
        table(
            ["name", "parameters", "what it finds"],
            [(r.name, " ".join(r.parameters), r.summary) for r in cookbook.recipes().values()],
        )


@app.command()
def browse(
    story: Annotated[
        str | None, typer.Argument(metavar="STORY", help="The story whose path to open on.")
    ] = None,
    launch: Annotated[
        bool, typer.Option("--open/--no-open", help="Open a web browser, or only print where.")
    ] = True,
) -> None:
    """Open Neo4j Browser on a story."""
    import webbrowser

    from storystitch.cypher import browsing

    with connect() as db:
        if story is not None and not db.about(story).events:
            raise InputError(f"Story {story!r} has no path to show. Stitch it first.")
        # The server is asked, since the home database need not be called neo4j, as on Aura.
        [database] = db.query("CALL db.info() YIELD name")
    visit = browsing.visit(story, database["name"])
    say(visit.url)
    tell(visit.advice)
    if launch:
        webbrowser.open(visit.url)


def _parameters(typed: list[str] | None) -> dict[str, Any]:
    parameters = {}
    for name, text in o.pairs("--param", "NAME=TEXT or NAME:=JSON", typed).items():
        try:
            parameters[name.removesuffix(":")] = json.loads(text) if name.endswith(":") else text
        except (ValueError, RecursionError) as error:
            raise InputError(f"--param {name}= takes JSON: {error}") from error
    return parameters


def _cell(value: Any) -> str:
    if isinstance(value, dict | list | tuple | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)
