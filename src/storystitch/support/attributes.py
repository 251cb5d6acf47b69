"""An object's attributes as a dict, for JSON, tables and graph properties."""

from typing import Any


def picked(value: object, names: str) -> dict[str, Any]:
    """
    >>> picked(range(3), "start stop")
    {'start': 0, 'stop': 3}
    """
    return {name: getattr(value, name) for name in names.split()}
