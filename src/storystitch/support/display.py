"""Text for people to read: shortened, counted, listed, and with control characters disarmed."""

import re
from collections.abc import Sequence

_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_CONTROL_PICTURES = 0x2400


def printable(text: str) -> str:
    r"""Show the characters that a terminal would obey or that XML forbids as symbols.

    >>> printable("\x1b[2Jgone\x00")
    '␛[2Jgone␀'
    """
    return _UNPRINTABLE.sub(_symbol, _LINE_BREAK.sub("\n", text))


def _symbol(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(_CONTROL_PICTURES + code) if code < 0x20 else "\ufffd"


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def shorten(text: str, width: int) -> str:
    """Return one line of at most `width` characters, cut between words where there are any.

    >>> shorten("The ferry left at dawn", 16)
    'The ferry left…'
    """
    line = one_line(text)
    if len(line) <= width:
        return line
    kept = line[:width].rpartition(" ")[0] or line[: width - 1]
    return kept.rstrip(",;:") + "…"


def in_context(text: str, start: int, end: int, reach: int) -> tuple[str, str, str]:
    """Return the whole words within reach before a span, its own, and those after it.

    >>> in_context("The ferry left with nine passengers", 20, 24, reach=12)
    ('…left with ', 'nine', ' passengers')
    """
    before, after = text[max(start - reach, 0) : start], text[end : end + reach]
    return (
        f"…{before.partition(' ')[2] or before}" if start > reach else before,
        text[start:end],
        f"{after.rpartition(' ')[0] or after}…" if end + reach < len(text) else after,
    )


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], most: int = 6) -> str:
    """Join items as in a sentence, counting those beyond `most`.

    >>> listed(["Ann", "Bo", "Cy"]), listed(["Ann", "Bo", "Cy", "Di"], most=2)
    ('Ann, Bo and Cy', 'Ann, Bo and 2 more')
    """
    if len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def some_of(names: Sequence[str], shown: int = 5) -> str:
    """List the first few names for a message.

    >>> some_of(["a", "b", "c"], shown=2)
    'a, b and 1 more'
    """
    rest = len(names) - shown
    return ", ".join(names[:shown]) + (f" and {rest:,} more" if rest > 0 else "")


def percent(confidence: float) -> str:
    """Never round a doubt up to a certainty.

    >>> percent(0.999), percent(1.0)
    ('99%', '100%')
    """
    return f"{confidence if confidence >= 1 else min(confidence, 0.99):.0%}"
