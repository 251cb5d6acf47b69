"""Named queries for questions that people often ask of a story."""

import io
import re
import zipfile
from dataclasses import dataclass
from functools import cache

from storystitch.cypher.statements import sections
from storystitch.errors import InputError


@dataclass(frozen=True)
class Recipe:
    name: str
    summary: str
    cypher: str

    @property
    def parameters(self) -> list[str]:
        return list(dict.fromkeys(["story", *re.findall(r"\$(\w+)", self.cypher)]))

    def for_story(self, story: str | None) -> str:
        """Return the query with the story's name written in, for where no parameter can go."""
        return self.cypher if story is None else self.cypher.replace("$story", literal(story))


@cache
def recipes() -> dict[str, Recipe]:
    return {name: Recipe(name, *section) for name, section in sections("cookbook").items()}


def recipe(name: str) -> Recipe:
    if name not in recipes():
        raise InputError(f"There is no query called {name!r}. Choose from {', '.join(recipes())}.")
    return recipes()[name]


def favourites(story: str | None = None) -> bytes:
    """Return the recipes as a zip that Neo4j Browser takes as favourites."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for recipe in recipes().values():
            text = f"// {recipe.name}\n// {recipe.summary}\n{recipe.for_story(story)}\n"
            files.writestr(f"storystitch/{recipe.name}.cypher", text)
    return archive.getvalue()


def literal(text: str) -> str:
    r"""Return a Cypher expression for `text` that neither Cypher nor Browser can misread.

    >>> print(literal("Tom & Jerry's"))
    'Tom \u0026 Jerry\'s'
    """

    def escape(found: re.Match[str]) -> str:
        # Cypher expands \u before it reads a string, so a quote cannot be hidden that way.
        return {"'": r"\'", "\\": r"\\"}.get(found[0], rf"\u{ord(found[0]):04x}")

    return "'" + re.sub(r"""[\\'"`&#%+;$/]""", escape, text) + "'"
