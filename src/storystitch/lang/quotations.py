"""Short quotations, in the marks of any language."""

import regex

LONGEST_WHOLE_QUOTATION = 300
"""Shorter speech stays in one passage with its speaker; longer speech is split like any text."""

# A mark that opens in one country closes in the next, so what stands beside it decides.
_OPENS = r"(?<![^\s(\[—–:：，,\p{Han}。])"
_PAIRS = (
    (_OPENS + "«", "»"),
    (_OPENS + r"»(?=\w)", "«"),
    ("„", "“”"),
    (r"(?<![.,!?])“(?=\S)", "”"),
    (_OPENS + r'"(?=\S)', '"'),
    ("「", "」"),
    ("『", "』"),
)
_QUOTATION = regex.compile(
    "|".join(f"{a}[^{b}]{{1,{LONGEST_WHOLE_QUOTATION}}}+[{b}]" for a, b in _PAIRS)
)


def quotations(text: str) -> list[tuple[int, int]]:
    """
    >>> quotations("»Geh!« rief er. « Non ! » 她说：“不。”")
    [(0, 6), (16, 25), (29, 33)]
    """
    return [found.span() for found in _QUOTATION.finditer(text)]
