"""Parsing JSON within the limits, with errors that name the line."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from storystitch.errors import InputError
from storystitch.support import limits

_VALUE_STARTS = re.compile(r"[^\s\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")


# A Decimal remembers its digits: the id 3.10 is not 3.1.
_DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=lambda _: None)

Placed = tuple[str, Any]
"""Where in the file a JSON value is, and the value."""


def json_values(text: str, file: object) -> Iterator[tuple[int, Any]]:
    """Yield each of the text's values, one after another, with the line on which it starts."""
    line, start, end = 1, 0, 0
    while following := _VALUE_STARTS.search(text, end):
        line += text.count("\n", start, following.start())
        start, where = following.start(), f"{file}, line {line}"
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise _syntax_error(error, file, start, line) from error
        except RecursionError as error:
            raise limits.NESTING.refusal(where) from error
        except (ValueError, ArithmeticError) as error:
            raise InputError(f"{where}: a number is too long. Put it in quotes.") from error
        _check(value, where)
        yield line, value


def _syntax_error(error: json.JSONDecodeError, file: object, start: int, line: int) -> InputError:
    # A row that is cut short is noticed only where the next one starts.
    before = error.doc[start : error.pos]
    if "\n" not in before.rstrip() and len(before.strip()) > 1 and before.endswith("\n"):
        return InputError(
            f"{file}, line {line}: not valid JSON: the line ends before its row does."
        )
    line += before.count("\n")
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return InputError(f"{file}, line {line}, column {error.colno}: not valid JSON: {cause}.")


def _check(value: object, where: str) -> None:
    level, depth = [value], 0
    while level:
        limits.NESTING.check(depth, where)
        below: list[object] = []
        for item in level:
            if isinstance(item, list):
                below += item
            elif isinstance(item, dict):
                below += item.values()
            elif isinstance(item, str) and (half := _SURROGATE.search(item)):
                raise InputError(
                    f"{where}: {half[0]!a} is only half of a character. Remove or complete it."
                )
        level, depth = below, depth + 1
