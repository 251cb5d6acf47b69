"""The words of a language that has no parser, as its script shows them."""

import unicodedata

import regex

from storystitch.model import Word
from storystitch.support.folding import folded

# Where no space parts words, a character or a few must do.
_WORD = regex.compile(
    r"\d+|\p{Han}|\p{Katakana}[\p{Katakana}ー]*|\p{Hiragana}+|(?:(?=\p{Line_Break=SA})\X){1,3}"
    r"|[[\p{L}\p{M}]--[\p{Han}\p{Katakana}\p{Hiragana}\p{Line_Break=SA}]]+",
    regex.V1,
)
_RUNNING_ON = regex.compile(r"(?r)[\w,] ")


def written_words(text: str) -> list[Word]:
    """A capital inside a sentence marks a name.

    >>> [(word.lemma, word.kind) for word in written_words("Тогда Иван убил 3 狼")]
    [('тогда', 'word'), ('иван', 'name'), ('убил', 'word'), ('3', 'number'), ('狼', 'word')]
    """
    words = []
    for found in _WORD.finditer(text):
        is_name = found[0].istitle() and _RUNNING_ON.match(text, endpos=found.start())
        bare = regex.sub(r"\p{Mn}", "", unicodedata.normalize("NFD", folded(found[0])))
        word = Word(
            *found.span(), unicodedata.normalize("NFC", bare), "name" if is_name else "word"
        )
        words.append(Word(*found.span(), found[0], "number") if found[0].isdigit() else word)
    return words
