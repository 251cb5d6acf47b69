"""Rewrite docs/commands.md from each command's --help.

python scripts/write_commands.py
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer.main

from storystitch.cli import app

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
OPENING = """\
# Commands

This page is generated from `--help` by `python scripts/write_commands.py`.

Results go to standard output, and progress and warnings to standard error. The exit status is 0
for success, 1 for a refusal or a failed `check`, 2 for a mistyped command line, and 130 after
Ctrl-C. [Running Neo4j](neo4j.md) lists the environment variables.
"""


def sections(command: Any, name: str, parent: Any = None) -> Iterator[str]:
    context = command.context_class(
        command, parent, name, terminal_width=100, **command.context_settings
    )
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    for child_name, child in getattr(command, "commands", {}).items():
        yield from sections(child, child_name, context)


def reference() -> str:
    return "\n".join([OPENING, *sections(typer.main.get_command(app), "storystitch")])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
