"""Rewrite docs/commands.md from each command's --help.

python scripts/write_commands.py
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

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
        hints = get_type_hints(command.callback)
        rows = [f"| `{typed(p)}` | {described(p, hints[p.name])} |\n" for p in command.params]
        yield "".join(["| | |\n|---|---|\n", *rows])


def typed(parameter: Any) -> str:
    value = parameter.metavar or parameter.name.upper()
    if parameter.param_type_name == "argument":
        value += "..." if parameter.nargs == -1 else ""
        return value if parameter.required else f"[{value}]"
    flags = ", ".join(parameter.opts + parameter.secondary_opts)
    return flags if parameter.is_flag else f"{flags} {value}"


def described(parameter: Any, hint: Any) -> str:
    parts = [parameter.help or ""]
    if values := choices(hint):
        parts.append(f"One of {', '.join(f'`{value}`' for value in values)}.")
    if parameter.default and parameter.default is not True:
        parts.append(f"[default: {parameter.default}]")
    return " ".join(parts).strip()


def choices(hint: Any) -> list[str]:
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    return [value for part in get_args(hint) for value in choices(part)]


def reference() -> str:
    return "\n".join([OPENING, *sections(typer.main.get_command(app), "storystitch")])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
