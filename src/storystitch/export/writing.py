"""A telling's language and direction, as a page or a document must be told them."""

from typing import NamedTuple, Self

import regex
from markupsafe import Markup

from storystitch.model import Fragment
from storystitch.model.fragments import ENGLISH

_SAMPLED = 50  # Passages.


class Writing(NamedTuple):
    language: str
    right_to_left: bool

    @classmethod
    def of(cls, fragment: Fragment) -> Self:
        """Most letters decide. By its first one, Arabic that opens on a Latin name would turn."""
        text = "".join(passage.text for passage in fragment.passages[:_SAMPLED])
        leftward, rightward = (
            len(regex.findall(letters, text)) for letters in (r"[\p{bc=R}\p{bc=AL}]", r"\p{bc=L}")
        )
        return cls(fragment.language or ENGLISH, leftward > rightward)

    @property
    def direction(self) -> str:
        return "rtl" if self.right_to_left else "ltr"

    @property
    def attributes(self) -> Markup:
        return Markup('lang="{}" dir="{}"').format(self.language, self.direction)
