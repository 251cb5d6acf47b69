"""Model objects as properties.

A node's `data` property is its whole object as JSON, less what other properties and nodes hold.
So a new field is stored with no change here; the named properties are for people's queries.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from storystitch.support.attributes import picked

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Model = TypeVar("Model", bound="DataclassInstance")


def pack(value: "DataclassInstance", **blanked: Any) -> str:
    return msgspec.json.encode(replace(value, **blanked) if blanked else value).decode()


def unpack(model: type[Model], data: str, **filled: Any) -> Model:
    value = msgspec.json.decode(data, type=model)
    return replace(value, **filled) if filled else value


def fields(value: object, names: str) -> dict[str, Any]:
    """Return the named fields as properties, leaving out those that are None."""
    return {name: found for name, found in picked(value, names).items() if found is not None}
