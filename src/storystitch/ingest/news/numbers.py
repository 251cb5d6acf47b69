"""Numbers as news writes them."""

import re

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}

# Text that has been through a tokeniser has spaces inside its numbers: "170 , 000", "6 . 1".
_DIGITS = r"\d{1,3}(?:(?:,| , )\d{3}(?!\d))+|\d{1,12}(?:(?:\.| \. )\d{1,6})?"
_SPELLED = (
    rf"(?:{_TENS.replace(' ', '|')})(?:[ -]+(?:{'|'.join(_SMALL.split()[:9])}))?\b"
    rf"|(?:{_SMALL.replace(' ', '|')})\b"
)
_SCALE = "|".join(_SCALES)
NUMBER = rf"(?:(?:{_DIGITS}|{_SPELLED}|a(?= (?:{_SCALE})))(?: (?:{_SCALE})\b){{0,2}})"


def number(text: str) -> float:
    """Return the value of a match of NUMBER.

    >>> number("170,000"), number("twenty-two"), number("1.5 million"), number("a dozen")
    (170000.0, 22.0, 1500000.0, 12.0)
    """
    total = 0.0
    for part in re.findall(r"[\d.]+|[a-z]+", re.sub(r" ?, ?| (?=\.)|(?<=\.) ", "", text.lower())):
        if part in _SCALES:
            total = (total or 1.0) * _SCALES[part]
        else:
            total += float(part) if part[0].isdigit() else _WORDS.get(part, 0)
    return total
