"""The files in which an ONNX model keeps its weights, when they are not in the model's own."""

from collections.abc import Iterator
from pathlib import Path

import onnx
from google.protobuf.message import DecodeError, Message

from storystitch.errors import SetupError


def external_files(path: Path) -> list[str]:
    """Return their names, relative to the model's folder."""
    try:
        model = onnx.load(path, load_external_data=False)
    except DecodeError as error:
        raise SetupError(f"{path} is not an ONNX model: {error}") from error
    entries = (entry for tensor in _tensors(model) for entry in tensor.external_data)
    return sorted({entry.value for entry in entries if entry.key == "location"})


def _tensors(message: Message) -> Iterator[onnx.TensorProto]:
    """Yield every tensor, be it in a graph, a node, a branch or a function."""
    if isinstance(message, onnx.TensorProto):
        yield message
        return
    for field, value in message.ListFields():
        if field.message_type:
            for part in [value] if isinstance(value, Message) else value:
                yield from _tensors(part)
