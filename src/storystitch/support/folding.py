"""Reading typographic variants as one, while offsets stay those of the stored text."""

import unicodedata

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
