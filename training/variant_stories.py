"""The project's own stories with marked differences, as `variants/README.md` describes them."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from storystitch.model import Fragment, Passage, Span

FOLDER = Path(__file__).parent / "variants"
_MARK = re.compile(r"\{([^{}]+):(\d+)([a-z])\}")


class VariantStory(NamedTuple):
    name: str
    fragments: list[Fragment]
    cast: list[list[str]]
    sides: dict[Span, tuple[str, str]]
    """The number of the dispute that some words are in, and the letter of their side."""


def variant_stories() -> Iterator[VariantStory]:
    for path in sorted(FOLDER.glob("*.txt")):
        lines = path.read_text(encoding="utf-8").strip().splitlines()
        cast = [line[2:].split(", ") for line in lines if line.startswith("= ")]
        fragments, sides = [], {}
        for telling, text in enumerate("\n".join(lines[len(cast) :]).split("\n\n")):
            passages = []
            for number, line in enumerate(text.splitlines()):
                passages.append(Passage(f"{telling}:{number}", _MARK.sub(r"\1", line)))
                for mark in _MARK.finditer(line):
                    start = len(_MARK.sub(r"\1", line[: mark.start()]))
                    span = Span(str(telling), passages[-1].id, start, start + len(mark[1]))
                    sides[span] = mark[2], mark[3]
            fragments.append(Fragment(str(telling), tuple(passages)))
        yield VariantStory(f"variants/{path.stem}", fragments, cast, sides)
