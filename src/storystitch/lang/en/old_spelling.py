"""Modern spellings for older English, which the parser was not trained on."""

import re
import unicodedata
from functools import lru_cache

from storystitch.lang.word_sets import word_map

_MODERN = word_map("""
    thou:you thee:you ye:you thy:your thine:your thyself:yourself hath:has hast:have hadst:had
    doth:does dost:do doeth:does didst:did shalt:shall wilt:will canst:can mayst:may mayest:may
    wouldst:would couldst:could shouldst:should wast:were wert:were saith:says spake:spoke unto:to
    lo:oh shew:show shewed:showed
""")
_THIRD_PERSON = re.compile(r"([a-z]*[aeiouy][a-z]*?)eth")
_NOT_VERBS = re.compile(r"teeth|shibboleth|\w*(?:ent|irt|ort|ift|ixt|ight|net)ieth")
# "giveth" has lost an e that "gives" keeps; "walketh" has not.
_KEEPS_E = re.compile(
    r"(?:[cegiosuvxz]|[cs]h|[^aeiourl]l|(?:^|[^aeiou])[aiu][bdkmnprt]|(?:^|[^aeiou])o[dkmprt])$"
)


@lru_cache(maxsize=100_000)
def modern(word: str) -> str:
    """Return a word as it would be written today, with its accents composed.

    >>> [modern(word) for word in "Thou knoweth giveth sitteth maketh Nazareth teeth".split()]
    ['You', 'knows', 'gives', 'sits', 'makes', 'Nazareth', 'teeth']
    """
    if spelling := _MODERN.get(word.lower()):
        return spelling.capitalize() if word[0].isupper() else spelling
    if (verb := _THIRD_PERSON.fullmatch(word)) and not _NOT_VERBS.fullmatch(word):
        stem = verb[1]
        if re.search(r"([bgmnprt])\1$", stem):
            return stem[:-1] + "s"
        return stem + ("es" if _KEEPS_E.search(stem) else "s")
    return unicodedata.normalize("NFC", word)
