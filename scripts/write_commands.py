"""Rewrite docs/commands.md from each command's --help.

python scripts/write_commands.py
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer.main

from storystitch.cli import app

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
OPENING = """\
# Commands

`python scripts/write_commands.py` generates this page from the texts that `--help` shows.

Results go to standard output, and progress and warnings to standard error. The exit status is 0
for success, 1 for a refusal or a failed `check`, 2 for a mistyped command line, and 130 after
Ctrl-C. [Running Neo4j](neo4j.md) lists the environment variables.
"""


def sections(command: Any, path: str) -> Iterator[str]:
    """Lay out the help texts ourselves, since Typer's own layout changes between releases."""
    if hasattr(command, "commands"):
        for name, child in command.commands.items():
            yield from sections(child, f"{path} {name}")
        return
    arguments = [typed(p) for p in command.params if p.param_type_name == "argument"]
    yield f"## {path.partition(' ')[2]}\n"
    yield f"`{' '.join([path, *arguments])}`\n"
    yield f"{command.help}\n"
    if command.params:
        context = command.context_class(command)
        rows = [f"| `{typed(p)}` | {described(p, context)} |\n" for p in command.params]
        yield "".join(["| | |\n|---|---|\n", *rows])


def typed(parameter: Any) -> str:
    value = parameter.metavar or parameter.name.upper()
    if parameter.param_type_name == "argument":
        value += "..." if parameter.nargs == -1 else ""
        return value if parameter.required else f"[{value}]"
    flags = ", ".join(parameter.opts + parameter.secondary_opts)
    return flags if parameter.is_flag else f"{flags} {value}"


def described(parameter: Any, context: Any) -> str:
    parts = [parameter.help or ""]
    if choices := re.search(r"\w+(\|\w+)+", parameter.make_metavar(context)):
        parts.append(f"One of `{choices[0].replace('|', '`, `')}`.")
    if parameter.default and parameter.default is not True:
        parts.append(f"[default: {parameter.default}]")
    return " ".join(parts).strip()


def reference() -> str:
    return "\n".join([OPENING, *sections(typer.main.get_command(app), "storystitch")])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
