"""Numbers as news writes them."""

import re

from storystitch.numerals import SCALES, VALUES, read_numeral


def _words(values: range) -> str:
    return "|".join(word for word, value in VALUES.items() if value in values)


# Text that has been through a tokeniser has spaces inside its numbers: "170 , 000", "6 . 1".
_DIGITS = r"\d{1,3}(?:(?:,| , )\d{3}(?!\d))+|\d{1,12}(?:(?:\.| \. )\d{1,6})?"
_SPELLED = (
    rf"(?:{_words(range(20, 100))})(?:[ -]+(?:{_words(range(1, 10))}))?\b"
    rf"|(?:{_words(range(1, 20))})\b"
)
_SCALE = "|".join(SCALES)
NUMBER = rf"(?:(?:{_DIGITS}|{_SPELLED}|a(?= (?:{_SCALE})))(?: (?:{_SCALE})\b){{0,2}})"


def number(text: str) -> float:
    """Return the value of a match of NUMBER.

    >>> number("170,000"), number("twenty-two"), number("1.5 million"), number("a dozen")
    (170000.0, 22.0, 1500000.0, 12.0)
    """
    return read_numeral(re.sub(r" ?, ?| (?=\.)|(?<=\.) ", "", text)).value
