"""Reading typographic variants as one, while offsets stay those of the stored text."""

import unicodedata

import regex

_SPACED = r"[^\W\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"  # A letter of a script that parts words.
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("\t\n\r\v\f\u00a0\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff", " ")
)


def plain(text: str) -> str:
    """Return `text` with straight quotes and ordinary spaces, at the same length.

    >>> plain("“It’s\\u00a0gone”")
    '"It\\'s gone"'
    """
    return text.translate(_PLAIN)


def folded(text: str) -> str:
    """Return the form in which two spellings of the same words compare equal.

    >>> folded("Cafe\\u0301  OPEN") == folded("café open")
    True
    """
    return " ".join(unicodedata.normalize("NFKC", plain(text)).casefold().split())


def whole_words(pattern: str, flags: int = 0) -> regex.Pattern[str]:
    """Compile a pattern that matches no part of a word, in the scripts that show where one ends.

    >>> whole_words("ring|金").findall("ringing a ring, 一枚金戒指")
    ['ring', '金']
    """
    return regex.compile(f"(?<!{_SPACED})(?:{pattern})(?!{_SPACED})", flags)
