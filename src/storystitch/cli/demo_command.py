"""The whole job on a bundled example."""

from pathlib import Path
from typing import Annotated

import typer

from storystitch import export
from storystitch.cli.printing import command, console, say, tell
from storystitch.errors import OutputError
from storystitch.export import terminal
from storystitch.model import Kind, TimelineData
from storystitch.support.display import count

app = typer.Typer()


@app.command()
def demo(
    kind: Annotated[Kind, typer.Option(help="Which example.")] = "narrative",
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="OUT", help="The page. [default: storystitch-STORY.html]"
        ),
    ] = None,
) -> None:
    """Stitch a bundled example through Neo4j, and show it.

    It is stored as the story `demo`, `demo-testimony` or `demo-news`.
    """
    from storystitch.app.demonstration import demonstrate
    from storystitch.demo import files
    from storystitch.ingest.files import read

    story = "demo" if kind == "narrative" else f"demo-{kind}"
    page = output or Path(f"storystitch-{story}.html")
    format = export.format_for(page)
    fragments = read(files(kind))
    tell(f"Reading and stitching {count(len(fragments), 'telling')}.")
    timeline = demonstrate(story, fragments, kind)
    terminal.show(timeline, console(), title=story)
    terminal.show_gains(timeline, console())
    try:
        export.write(timeline, page, format, title=story)
        say(f"\nOpen this page to see the tellings side by side: {page.absolute()}")
    except OutputError as error:
        if output:
            raise
        tell(f"Warning: {error} Choose a place for the page with -o.")
    say("\nWhat to type next:")
    steps = _next_steps(story, timeline)
    for typed, purpose in steps:
        say(f"  {typed:<{max(len(typed) for typed, _ in steps)}}  # {purpose}")


def _next_steps(story: str, timeline: TimelineData) -> list[tuple[str, str]]:
    from storystitch.corrections import References

    steps = [(command("show", story, "--view", "events"), "every event and its sources")]
    if timeline.parallels:
        doubtful = min(timeline.parallels, key=lambda parallel: parallel.confidence)
        pair = list(map(References(timeline.fragments).write, (doubtful.a, doubtful.b)))
        steps += [
            (command("explain", story, *pair), "why these two were matched"),
            (command("unlink", story, *pair), "overrule that"),
        ]
    if timeline.kind == "testimony":
        typed = command("export", story, "--format", "chronology", "-o", "chronology.docx")
        steps.append((typed, "the chronology, in Word"))
    if timeline.kind == "news":
        typed = command("export", story, "--format", "digest", "-o", "digest.docx")
        steps.append((typed, "the digest, in Word"))
    kind = ["--kind", timeline.kind] if timeline.kind != "narrative" else []
    return [
        *steps,
        (command("browse", story), "the graph, in Neo4j Browser"),
        (command("ingest", "my-story", "FOLDER", *kind), "your own tellings"),
        (command("db", "stop"), "stop Neo4j"),
    ]
