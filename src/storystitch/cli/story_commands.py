"""Listing, removing, restoring, dumping and loading stories."""

from pathlib import Path
from typing import Annotated

import typer

from storystitch.app import connect
from storystitch.cli import shared_options as o
from storystitch.cli.printing import command, print_json, say, table, tell
from storystitch.errors import InputError
from storystitch.support.display import count, some_of

app = typer.Typer()


@app.command("list")
def list_stories(
    json: o.Json = False,
    removed: Annotated[
        bool, typer.Option("--removed", help="List what `restore` can bring back instead.")
    ] = False,
) -> None:
    """List the stories, and whether each is stitched."""
    if removed:
        _list_removed(json)
        return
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


def _list_removed(json: bool) -> None:
    with connect() as db:
        removals = db.removals()
    if json:
        print_json(removals)
    elif not removals:
        tell("There is nothing to restore.")
    else:
        rows = [(r.story, r.what, some_of(r.fragments), str(r.corrections)) for r in removals]
        table(["story", "removed", "fragments", "corrections"], rows)


@app.command()
def remove(
    story: o.Story,
    fragment: Annotated[
        str | None, typer.Argument(metavar="FRAGMENT", help="The only fragment to remove.")
    ] = None,
    purge: Annotated[
        bool,
        typer.Option("--purge", help="Delete it for good, even if removed, and its kept vectors."),
    ] = False,
) -> None:
    """Remove a story with its corrections, or one of its fragments.

    `restore` takes that back.
    """
    verb = "Purged" if purge else "Removed"
    with connect() as db:
        if fragment is None:
            held = [one.corrections for one in db.list() if one.name == story]
            held += [one.corrections for one in db.removals() if purge and one.story == story]
            db.remove(story, purge=purge)
            say(f"{verb} {story}, with {count(sum(held), 'correction')}")
        else:
            applied = {one.correction for one in db.corrections(story) if not one.suspended}
            db.remove(story, fragment, purge=purge)
            waiting = {one.correction for one in db.corrections(story) if one.suspended} & applied
            suspended = count(len(waiting), "correction")
            say(f"{verb} {fragment} from {story}, which suspends {suspended}")
            tell(f"Next: {command('stitch', story, '--keep-options')}")
    if not purge:
        tell(f"To take that back: {command('restore', story)}")


@app.command()
def restore(
    story: o.Story,
    name: Annotated[
        str | None, typer.Option("--as", metavar="STORY", help="Another name for a removed story.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Swap a removed story with the one now in its place.")
    ] = False,
) -> None:
    """Take back the last `remove`, `corrections --replace` or `load --replace`.

    Corrections that were made since are kept.
    """
    with connect() as db:
        done = db.restore(story, name=name, replace=replace)
        waiting = sum(bool(one.suspended) for one in db.corrections(done.story))
    corrections = count(len(done.corrections), "correction")
    match done.what:
        case "story":
            fragments = count(len(done.fragments), "fragment")
            say(f"Restored {done.story}: {fragments} and {corrections} came back")
        case "fragment":
            say(f"Restored {done.fragments[0]} to {done.story}")
        case "corrections":
            say(f"Restored {corrections} to {done.story}")
    if done.displaced:
        tell(
            f"The story that was there, with {count(len(done.withdrawn), 'correction')} of its "
            f"own, is set aside. To swap back: {command('restore', done.story)}"
        )
    elif done.withdrawn:
        say(f"Took back the {count(len(done.withdrawn), 'correction')} that the import had added:")
        say("\n".join(f"  {one}" for one in done.withdrawn))
    if waiting:
        why = command("corrections", done.story)
        tell(f"Warning: {count(waiting, 'correction')} cannot be applied. `{why}` says why.")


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
        bool, typer.Option("--replace", help="Replace a story of that name, until `restore`.")
    ] = False,
) -> None:
    """Store a dumped story as it was."""
    with connect() as db:
        say(f"Loaded {db.load(file, story=name, replace=replace)}")
