"""The project's Cypher, kept in the files beside this one.

A statement starts at a line `// name: what it does` and runs to the next such line.

Index seeks are hinted. Just after a story is ingested the planner's statistics still say that the
index is empty, and it would scan all of it for every row.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

_HEADING = re.compile(r"^// ([a-z_-]+): (.+)\n", re.MULTILINE)


class Section(NamedTuple):
    summary: str
    cypher: str


@cache
def sections(file: str) -> dict[str, Section]:
    text = Path(__file__).with_name(f"{file}.cypher").read_text(encoding="utf-8")
    _, *parts = _HEADING.split(text)
    return {
        name: Section(summary, cypher.strip())
        for name, summary, cypher in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    }


def statement(name: str) -> str:
    """Return the Cypher of a statement named like `story_node.lock`."""
    file, section = name.split(".")
    return sections(file)[section].cypher
