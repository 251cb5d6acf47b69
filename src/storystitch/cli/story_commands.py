"""Listing, removing, dumping and loading stories."""

from pathlib import Path
from typing import Annotated

import typer

from storystitch.app import connect
from storystitch.cli import shared_options as o
from storystitch.cli.printing import command, print_json, say, table, tell
from storystitch.errors import InputError

app = typer.Typer()


@app.command("list")
def list_stories(json: o.Json = False) -> None:
    """List the stories, and whether each is stitched."""
    with connect() as db:
        stories = db.list()
    if json:
        print_json(stories)
    elif not stories:
        tell("There are no stories yet. Try `storystitch demo`, or `storystitch ingest`.")
    else:
        rows = [
            (s.name, s.kind, s.state, len(s.fragments), s.events, s.episodes, s.corrections)
            for s in stories
        ]
        table(
            ["story", "kind", "state", "fragments", "events", "episodes", "corrections"],
            [["" if cell is None else str(cell) for cell in row] for row in rows],
        )


@app.command()
def remove(
    story: o.Story,
    fragment: Annotated[
        str | None, typer.Argument(metavar="FRAGMENT", help="The only fragment to delete.")
    ] = None,
) -> None:
    """Delete a story with its corrections, or one of its fragments."""
    with connect() as db:
        db.remove(story, fragment)
    if fragment is None:
        say(f"Removed {story}")
    else:
        say(f"Removed {fragment} from {story}")
        tell(f"Next: {command('stitch', story)}")


@app.command()
def dump(
    story: o.Story,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="A JSON file.")],
) -> None:
    """Write a whole story, with its corrections, to a file."""
    if output == Path("-"):
        raise InputError("A dump goes to a file. Name one with -o.")
    with connect() as db:
        db.dump(story, output)
    tell(f"Wrote {output}")


@app.command()
def load(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `dump` wrote.")],
    name: Annotated[
        str | None, typer.Option("--as", metavar="STORY", help="Another name for the story.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite a story of the same name.")
    ] = False,
) -> None:
    """Store a dumped story as it was."""
    with connect() as db:
        say(f"Loaded {db.load(file, story=name, replace=replace)}")
