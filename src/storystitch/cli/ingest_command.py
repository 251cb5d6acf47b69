"""Adding tellings to a story."""

from typing import Annotated

import typer

from storystitch.app import connect
from storystitch.cli import shared_options as o
from storystitch.cli.printing import command, say, tell
from storystitch.model import Kind
from storystitch.support.display import count

app = typer.Typer()


@app.command()
@o.grouped
def ingest(
    story: o.Story,
    files: o.Files,
    reading: o.Reading,
    kind: Annotated[
        Kind | None,
        typer.Option(
            help="Only a narrative is told in order. [default: the story's own, or narrative]"
        ),
    ] = None,
    alias: o.Alias = None,
) -> None:
    """Add tellings to a story in Neo4j.

    The same input again changes nothing. A changed fragment replaces the one of its name, and the
    story must then be stitched again.
    """
    aliases = o.pairs("--alias", "WORD=NAME", alias)
    fragments = reading.read(files)
    with connect() as db:
        may_be_news = not kind and o.look_like_news(fragments)
        needs_hint = may_be_news and story not in (one.name for one in db.list())
        done = db.ingest(story, fragments, kind=kind, aliases=aliases)
    if needs_hint:
        tell(
            f"Note: these tellings are dated. If they are news reports, run "
            f"`{command('remove', story)}` and ingest them with --kind news."
        )
    for verb, names in ("Added", done.added), ("Replaced", done.replaced), ("Kept", done.unchanged):
        if names:
            listed = ", ".join(names[:12]) + (", ..." if names[12:] else "")
            noun = "unchanged fragment" if names is done.unchanged else "fragment"
            say(f"{verb} {count(len(names), noun)}: {listed}")
    if done.stale or done.added or done.replaced:
        tell(f"{'The timeline is stale. ' * done.stale}Next: {command('stitch', story)}")
