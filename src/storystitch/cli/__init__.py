"""The command line. Each command parses, calls the library and prints."""

import atexit
import gc
import io
import logging
import os
import sys
from typing import Annotated

import typer

from storystitch.cli import (
    alias_command,
    batch_command,
    collation_commands,
    compare_command,
    correction_commands,
    demo_command,
    eval_news,
    eval_stitching,
    graph_commands,
    ingest_command,
    serve_command,
    server_commands,
    story_commands,
    timeline_commands,
)
from storystitch.cli.printing import report_on_stderr, say, tell
from storystitch.errors import StorystitchError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000

app = typer.Typer(
    name="storystitch",
    help="Stitch partial tellings of one story into one timeline. Start with `storystitch demo`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for group in (
    demo_command,
    serve_command,
    ingest_command,
    alias_command,
    story_commands,
    timeline_commands,
    batch_command,
    collation_commands,
    compare_command,
    correction_commands,
    graph_commands,
):
    app.add_typer(group.app)
app.add_typer(server_commands.app, name="db")
evaluation = typer.Typer(help="Score the methods against gold labels.", no_args_is_help=True)
for group in (eval_stitching, eval_news):
    evaluation.add_typer(group.app)
app.add_typer(evaluation, name="eval")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"storystitch {version('storystitch')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def main() -> None:
    # A command makes millions of objects and few cycles, and leaves nothing to tidy at its end.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal has every letter.
    report_on_stderr(logging.getLogger("storystitch"))
    # The driver's complaints reach the user as our errors.
    logging.getLogger("neo4j").addHandler(logging.NullHandler())
    try:
        try:
            app(prog_name="storystitch")
        finally:
            sys.stdout.flush()
    except StorystitchError as error:
        tell(f"Error: {error}")
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Python would otherwise try to flush again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            tell(f"Error: {error.filename or 'Cannot write'}: {error.strerror or error}.")
        sys.exit(1)
