"""Starting the workbench."""

import sys
from typing import Annotated

import typer

from storystitch.cli.printing import say, tell
from storystitch.errors import DatabaseError

app = typer.Typer()


@app.command()
def serve(
    story: Annotated[
        str | None, typer.Argument(metavar="STORY", help="The story to open on.")
    ] = None,
    port: Annotated[
        int,
        typer.Option(
            metavar="N", min=0, max=65535, show_default=False, help="[default: any that is free]"
        ),
    ] = 0,
    launch: Annotated[
        bool, typer.Option("--open/--no-open", help="Open a web browser, or only print where.")
    ] = True,
) -> None:
    """Do the whole job in a web browser: add tellings, stitch, correct and download.

    It prints its address, answers only on this computer, and runs until Ctrl-C.
    """
    import webbrowser
    from threading import Thread

    from storystitch.workbench.listening import Server

    server = Server(port)
    try:
        db = server.bench.db
        if story is not None:
            db.about(story)
    except DatabaseError as error:  # It may come back, and comparing needs none.
        tell(f"Warning: {error}")
    say(address := server.address(story))
    sys.stdout.flush()
    tell("The workbench is at that address. Keep this window open; Ctrl-C ends it.")
    if launch:  # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.run()
