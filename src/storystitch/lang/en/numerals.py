"""The value of a number, however English spells it."""

import re
from typing import NamedTuple

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
VALUES = (
    {word: value for value, word in enumerate(f"{_UNITS} {_TEENS}".split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {"threescore": 60, "fourscore": 80, "twain": 2}
)
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_IRREGULAR |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}
_ORDINALS = {
    _IRREGULAR.get(word, re.sub("y$", "ie", word) + "th"): word for word in (*VALUES, *SCALES)
}
FIRST_FEW = set(list(_ORDINALS)[1:11])  # "first" to "tenth"

_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d{1,9})?"
_WORD = "|".join(sorted([*VALUES, *SCALES], key=len, reverse=True))
_ORDINAL = "|".join(_ORDINALS)
_JOIN = r"(?:,? and |[ -])"
NUMERAL = re.compile(
    rf"\b(?:{_DIGITS}(?:st|nd|rd|th| (?:{'|'.join(SCALES)}))?"
    rf"|(?:(?:{_WORD}){_JOIN}){{0,9}}(?:{_ORDINAL}|{_WORD})"
    rf"|{'|'.join(_TIMES)})\b",
    re.IGNORECASE | re.ASCII,
)


class Numeral(NamedTuple):
    value: float
    ordinal: bool = False
    counts_times: bool = False


def read_numeral(text: str) -> Numeral:
    """Return the value of a match of NUMERAL.

    >>> [read_numeral(text).value for text in ("1,200", "five and twenty", "a thousand and six")]
    [1200.0, 25.0, 1006.0]
    >>> read_numeral("twenty-first") == read_numeral("21st")
    True
    """
    text = text.lower()
    if text in _TIMES:
        return Numeral(_TIMES[text], counts_times=True)
    parts = re.findall(r"[\d.]+|[a-z]+", text.replace(",", ""))
    terms: list[float] = []
    for part in (_ORDINALS.get(part, part) for part in parts):
        if scale := SCALES.get(part):
            scaled = 0.0
            while terms and terms[-1] < scale:
                scaled += terms.pop()
            terms.append((scaled or 1) * scale)
        elif part[0].isdigit() or part in VALUES:
            terms.append(VALUES[part] if part in VALUES else float(part))
    return Numeral(float(sum(terms)), parts[-1] in (*_ORDINALS, "st", "nd", "rd", "th"))


def _spelled(values: range) -> str:
    return "|".join(word for word, value in VALUES.items() if value in values)


# Text that has been through a tokeniser has spaces inside its numbers: "170 , 000", "6 . 1".
_SPACED_DIGITS = r"\d{1,3}(?:(?:,| , )\d{3}(?!\d))+|\d{1,12}(?:(?:\.| \. )\d{1,6})?"
_SPELLED = (
    rf"(?:{_spelled(range(20, 100))})(?:[ -]+(?:{_spelled(range(1, 10))}))?\b"
    rf"|(?:{_spelled(range(1, 20))})\b"
)
_SCALE = "|".join(SCALES)
NUMBER = rf"(?:(?:{_SPACED_DIGITS}|{_SPELLED}|a(?= (?:{_SCALE})))(?: (?:{_SCALE})\b){{0,2}})"


def number_value(text: str) -> float:
    """Return the value of a match of NUMBER.

    >>> [*map(number_value, ("170,000", "twenty-two", "1.5 million", "a dozen"))]
    [170000.0, 22.0, 1500000.0, 12.0]
    """
    return read_numeral(re.sub(r" ?, ?| (?=\.)|(?<=\.) ", "", text)).value
