"""The safetensors of a BERT, RoBERTa or XLM-R, made ready to run without torch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  It teaches numpy to read bfloat16.
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from storystitch.errors import SetupError
from storystitch.learned.encoder.bert_graph import ACTIVATIONS, WORDS, BertConfig, BertGraph
from storystitch.learned.encoder.model_config import architecture
from storystitch.learned.encoder.model_files import NEEDS, ModelFiles
from storystitch.support.vectors import Vectors

_FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert")


@dataclass(frozen=True)
class _Index:
    weight_map: dict[str, str]


class Checkpoint:
    def __init__(self, files: ModelFiles) -> None:
        """Refuse another kind of network before its weights are fetched."""
        files.require("config.json")
        if (family := architecture(files).model_type) not in _FAMILIES:
            raise files.refusal(f"it has no ONNX file, and is of the type {family!r}. {NEEDS}")
        self._config = config = files.read("config.json", BertConfig)
        for setting, is_usual in {
            "hidden_act": config.hidden_act in ACTIVATIONS,
            "position_embedding_type": config.position_embedding_type == "absolute",
            "is_decoder": not config.is_decoder,
        }.items():
            if not is_usual:
                raise files.refusal(f"its {setting}, {getattr(config, setting)}, cannot be run")
        index, shards = "model.safetensors.index.json", ["model.safetensors"]
        if not files.find(shards[0]) and files.find(index):
            shards = sorted(set(files.read(index, _Index).weight_map.values()))
        self.paths = [files.require(shard) for shard in shards]

    def as_onnx(self) -> tuple[bytes, dict[str, Vectors]]:
        """Return the graph, and the weights that it refers to by name."""
        tensors = {
            _usual_name(name): _full(file.get_tensor(name))
            for file, name in self._tensors()
            if _usual_name(name) != WORDS
        }
        try:
            graph = BertGraph(self._config, tensors)
        except KeyError as error:
            raise self._lacks(error.args[0]) from None
        return graph.serialised(), graph.weights

    def word_rows(self, ids: Sequence[int]) -> dict[str, Vectors]:
        """Return the graph's table of words, with a row for each of these subwords in turn."""
        for file, name in self._tensors():
            if _usual_name(name) == WORDS:
                table = file.get_slice(name)
                if max(ids) >= table.get_shape()[0]:
                    raise SetupError(f"{self.paths[0]} has fewer subwords than its tokenizer.")
                return {WORDS: _full(np.concatenate([table[id : id + 1] for id in ids]))}
        raise self._lacks(WORDS)

    def _tensors(self) -> Iterator[tuple[Any, str]]:
        for path in self.paths:
            with _opened(path) as file:
                yield from ((file, name) for name in file.keys())  # noqa: SIM118  It is no dict.

    def _lacks(self, name: str) -> SetupError:
        return SetupError(f"{self.paths[0]} has no {name}, which its config.json calls for.")


def read_tensors(path: Path) -> dict[str, Vectors]:
    with _opened(path) as file:
        return {name: _full(file.get_tensor(name)) for name in file.keys()}  # noqa: SIM118


def _opened(path: Path) -> Any:
    try:
        return safe_open(path, "numpy")
    except (SafetensorError, OSError) as error:
        raise SetupError(f"{path} is not a safetensors file: {error}") from error


def _full(tensor: NDArray[Any]) -> Vectors:
    return tensor.astype(np.float32, copy=False)


def _usual_name(name: str) -> str:
    """Undo what a task's head, or an origin in TensorFlow, did to a tensor's name.

    >>> _usual_name("bert.embeddings.LayerNorm.gamma")
    'embeddings.LayerNorm.weight'
    """
    name = name.removeprefix("bert.").removeprefix("roberta.")
    return name.replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias")
