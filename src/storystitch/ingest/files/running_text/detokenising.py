"""Putting tokenised text together again."""

import re
from collections.abc import Sequence
from itertools import accumulate

from storystitch.lang import en

_JOINS_RIGHT = re.compile(r"[(\[{“‘$-]")


def detokenise(tokens: Sequence[str]) -> tuple[str, list[tuple[int, int]]]:
    """Return the text as it would be typed, and the span of each token in it.

    >>> detokenise(['"', "Do", "n't", "go", ",", '"', "he", "said", "."])[0]
    '"Don\\'t go," he said.'
    """
    pieces, in_quotes, after_opener = [], False, True
    for token in tokens:
        closes = en.JOINS_LEFT.fullmatch(token) or (token == '"' and in_quotes)
        pieces.append(token if closes or after_opener else f" {token}")
        in_quotes ^= token == '"'
        after_opener = bool(_JOINS_RIGHT.fullmatch(token)) or (token == '"' and in_quotes)
    ends = accumulate(map(len, pieces))
    return "".join(pieces), [(end - len(t), end) for t, end in zip(tokens, ends, strict=True)]
