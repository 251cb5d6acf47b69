"""The names that a user gives to other words, with --alias."""

import re
from collections.abc import Mapping

from storystitch.errors import InputError
from storystitch.lang import en
from storystitch.model import Word
from storystitch.support.folding import plain, whole_words


class Aliases:
    """The user's names for other words. Case counts, and a pronoun brings its other forms.

    >>> [(word.start, word.lemma) for word in Aliases({"We": "God"}).find("We gave Our word; we")]
    [(0, 'God'), (8, 'God')]
    """

    def __init__(self, aliases: Mapping[str, str]) -> None:
        if not isinstance(aliases, Mapping):
            raise InputError('aliases must map words to names, as in {"We": "God"}.')
        self._names: dict[str, str] = {}
        for alias, name in aliases.items():
            if not alias.strip() or not name.strip():
                raise InputError(f"The alias {alias}={name} needs both sides, as in We=God.")
            self._names |= dict.fromkeys(_forms(plain(alias).strip()), name.strip())
        longest_first = sorted(self._names, key=len, reverse=True)
        self._pattern = whole_words("|".join(map(re.escape, longest_first)))

    def find(self, text: str) -> list[Word]:
        matches = self._pattern.finditer(text) if self._names else ()
        return [Word(*match.span(), self._names[match[0]], "pronoun") for match in matches]


def _forms(alias: str) -> list[str]:
    for forms in en.ALIASED_PRONOUNS:
        if alias == forms[0]:
            return forms
        if alias == forms[0].capitalize():
            return [form.capitalize() for form in forms]
    return [alias]
