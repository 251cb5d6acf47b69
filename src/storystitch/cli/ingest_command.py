"""Adding tellings to a story."""

from collections.abc import Sequence
from typing import Annotated

import typer

from storystitch.app import connect
from storystitch.cli import shared_options as o
from storystitch.cli.printing import command, say, table, tell
from storystitch.ingest.files.omissions import Omission, in_order, summarise
from storystitch.model import Fragment, Kind
from storystitch.support.display import count, one_line, shorten

app = typer.Typer()

_LONGEST_SHOWN = 300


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
    dry_run: Annotated[
        bool,
        typer.Option("--dry-run", help="Show the passages and what is left out. Store nothing."),
    ] = False,
) -> None:
    """Add tellings to a story in Neo4j.

    The same input again changes nothing. A changed fragment replaces the one of its name, and the
    story must then be stitched again. Aliases are kept with the story.
    """
    aliases = o.pairs("--alias", "WORD=NAME", alias)
    if dry_run:
        left_out: list[Omission] = []
        _show(reading.read(files, left_out), left_out)
        return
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
    if done.reordered:
        say("The tellings are now shown in the order just given.")
    if done.stale:
        tell(f"The timeline is stale. Next: {command('stitch', story, '--keep-options')}")
    elif done.added or done.replaced:
        tell(f"Next: {command('stitch', story)}")


def _show(fragments: Sequence[Fragment], left_out: Sequence[Omission]) -> None:
    for fragment in fragments:
        say(f"{fragment.name}: {count(len(fragment.passages), 'passage')}")
        fields = [
            field
            for field in ("id", "locator", "speaker", "question", "text")
            if any(getattr(passage, field) for passage in fragment.passages)
        ]
        table(fields, ([one_line(getattr(p, f) or "") for f in fields] for p in fragment.passages))
        say("")
    if left_out:
        say(summarise(left_out))
        table(
            ["file", "place", "reason", "text"],
            (
                [x.file, x.place, x.reason, shorten(x.text, _LONGEST_SHOWN)]
                for x in in_order(left_out)
            ),
        )
    else:
        say("Nothing was left out.")
    tell("Nothing was stored.")
