"""Seeing and changing the aliases that a story keeps."""

from typing import Annotated

import typer

from storystitch.app import connect
from storystitch.cli import shared_options as o
from storystitch.cli.printing import command, print_json, table, tell
from storystitch.support.display import count, some_of

app = typer.Typer()


@app.command()
def aliases(
    story: o.Story,
    new: Annotated[
        list[str] | None, typer.Argument(metavar="WORD=NAME", help="Aliases to add or change.")
    ] = None,
    drop: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="An alias to drop. Repeatable.")
    ] = None,
    fragment: Annotated[
        str | None,
        typer.Option("--fragment", metavar="FRAGMENT", help="The only telling to change."),
    ] = None,
    json: o.Json = False,
) -> None:
    """List, change or drop a story's aliases.

    A change applies to the stored text, with no need for the files.
    """
    changes = dict.fromkeys(drop or ()) | o.pairs("aliases", "WORD=NAME", new)
    with connect() as db:
        done = db.alias(story, changes, fragment=fragment) if changes or fragment else None
        kept = db.aliases(story)
    users: dict[tuple[str, str], list[str]] = {pair: [] for pair in kept.new.items()}
    for telling, own in kept.tellings.items():
        for pair in own.items():
            users.setdefault(pair, []).append(telling)
    if json:
        print_json(kept)
    elif not users:
        tell(f"{story} has no aliases.")
    else:
        rows = [
            (word, name, some_of(tellings, 12), "yes" if kept.new.get(word) == name else "no")
            for (word, name), tellings in sorted(users.items())
        ]
        table(["word", "name", "in", "in new tellings"], rows)
    if done and done.replaced:
        changed = count(len(done.replaced), "fragment")
        tell(f"That changed {changed}. Next: {command('stitch', story, '--keep-options')}")
