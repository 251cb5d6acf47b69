"""Results to standard output, the rest to standard error, and users' text as text."""

import json
import logging
import shlex
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table

from storystitch import export
from storystitch.errors import OutputError
from storystitch.export.terminal import plain
from storystitch.model import TimelineData
from storystitch.support.display import count

_UNBOUNDED = 1_000_000


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, highlight=False, markup=False, emoji=False)


def say(text: str, *, stderr: bool = False) -> None:
    """Print lines unwrapped, so that a path or a command can be copied."""
    out = console(stderr=stderr)
    for line in text.split("\n"):
        out.print(plain(line), soft_wrap=True)


def tell(text: str) -> None:
    say(text, stderr=True)


def command(*words: object) -> str:
    return shlex.join(["storystitch", *map(str, words)])


def table(columns: Sequence[str], rows: Iterable[Iterable[str]]) -> None:
    """Print rows under a header. Into a file or a pipe, each row is one line."""
    grid = Table(box=None, pad_edge=False)
    for column in columns:
        grid.add_column(plain(column), overflow="fold")
    for row in rows:
        grid.add_row(*map(plain, row))
    out = console()
    if out.is_terminal:
        out.print(grid)
        return
    for line in out.render_lines(grid, out.options.update(width=_UNBOUNDED), pad=False):
        print("".join(segment.text for segment in line).rstrip())


def print_json(value: Any) -> None:
    import msgspec

    # msgspec writes NaN as null, and json escapes every control character.
    plain_data = json.loads(msgspec.json.encode(value, enc_hook=str))
    print(json.dumps(plain_data, indent=2))


def destination(
    output: Path | None,
    format: str | None,
    format_for: Callable[[Path | None, str | None], str] = export.format_for,
) -> tuple[Path | None, str]:
    """Return the file to write, None for standard output, and the format. Fails before any work."""
    path = None if output == Path("-") else output
    name = format_for(path, format)
    if path is None and export.FORMATS[name].binary and sys.stdout.isatty():
        raise OutputError(f"{name} cannot be shown in a terminal. Name a file with -o.")
    if path and not path.absolute().parent.is_dir():
        raise OutputError(f"Cannot write {path}: there is no folder {path.parent}.")
    return path, name


def summary(timeline: TimelineData) -> str:
    shared = sum(len({m.fragment for m in event.mentions}) > 1 for event in timeline.events)
    unplaced = f", and {len(timeline.unplaced):,} off the timeline" if timeline.unplaced else ""
    return (
        f"{count(len(timeline.events), 'event')} ({shared:,} told more than once) in "
        f"{count(len(timeline.episodes), 'episode')}{unplaced}"
    )


def warn_of(timeline: TimelineData) -> None:
    """Say what a person who is not shown the timeline must still hear."""
    for notice in timeline.notices:
        tell(f"Note: {notice}")
    for suspended in timeline.suspended:
        one = suspended.correction
        tell(f"Warning: correction {one.id} ({one}) is not applied. {suspended.reason}")


class _Reporter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(("Warning: " if record.levelno >= logging.WARNING else "") + record.getMessage())


def report_on_stderr(logger: logging.Logger) -> None:
    logger.handlers = [_Reporter()]
    logger.setLevel(logging.INFO)
