"""From the vectors of a window's subwords to one vector, by the model's own modules."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from storystitch.errors import SetupError
from storystitch.learned.encoder.model_files import ModelFiles
from storystitch.support.vectors import Vectors, unit

log = logging.getLogger(__name__)

Step = Callable[[Vectors], Vectors]

# Each takes the states that count, and how many before them do not. Several modes are joined in
# this order, unless the file lists them.
_MODES: dict[str, Callable[[Vectors, int], Vectors]] = {
    "cls": lambda states, _: states[0],
    "max": lambda states, _: states.max(axis=0),
    "mean": lambda states, _: states.mean(axis=0),
    "mean_sqrt_len_tokens": lambda states, _: states.sum(axis=0) / len(states) ** 0.5,
    "weightedmean": lambda states, before: np.average(states, 0, np.r_[: len(states)] + before + 1),
    "lasttoken": lambda states, _: states[-1],
}
_FLAGS = {"cls": "cls_token", "max": "max_tokens", "mean": "mean_tokens"}
_ACTIVATIONS: dict[str, Step] = {"Tanh": np.tanh, "Identity": lambda vector: vector}


@dataclass(frozen=True)
class Pooling:
    modes: tuple[str, ...] = ("mean",)
    include_prefix: bool = True
    steps: tuple[Step, ...] = ()
    """What follows the pooling: dense layers and scaling."""

    def __call__(self, states: Vectors, opening: int) -> Vectors:
        before = 0 if self.include_prefix else opening
        parts = [_MODES[mode](states[before:], before) for mode in self.modes]
        vector: Vectors = np.concatenate(parts)
        for step in self.steps:
            vector = step(vector)
        return vector


@dataclass(frozen=True)
class _Module:
    type: str
    path: str


@dataclass(frozen=True)
class _Dense:
    activation_function: str = "Tanh"


def stated_pooling(files: ModelFiles, *, has_prefix: bool) -> Pooling:
    """Return the pooling that the model's files state, or else the mean."""
    folder, steps = "1_Pooling", []
    for module in files.read("modules.json", list[_Module], if_absent=[]):
        match module.type.rpartition(".")[2]:
            case "Transformer":
                pass
            case "Pooling":
                folder = module.path
            case "Dense" if not files.find(f"{module.path}/model.safetensors"):
                log.warning(
                    "%s has no %s/model.safetensors, so that layer is left out unless its ONNX "
                    "file holds it. Matches may be worse for it.",
                    files.name,
                    module.path,
                )
                break
            case "Dense":
                steps.append(_dense(files, module.path))
            case "Normalize":
                steps.append(unit)
            case _:
                raise files.refusal(f"its modules.json has a {module.type}, which cannot be run")
    stated = files.read(f"{folder}/config.json", dict[str, Any], if_absent={})
    flagged = [mode for mode in _MODES if stated.get(f"pooling_mode_{_FLAGS.get(mode, mode)}")]
    named = stated.get("pooling_mode") or flagged or "mean"
    modes = tuple(map(str, named if isinstance(named, list) else [named]))
    if unknown := [mode for mode in modes if mode not in _MODES]:
        raise files.refusal(f"its {folder}/config.json has the unknown pooling {unknown[0]!r}")
    return Pooling(modes, stated.get("include_prompt", True) or not has_prefix, tuple(steps))


def _dense(files: ModelFiles, folder: str) -> Step:
    from storystitch.learned.encoder.checkpoint import read_tensors

    name = files.read(f"{folder}/config.json", _Dense).activation_function.rpartition(".")[2]
    if name not in _ACTIVATIONS:
        raise files.refusal(f"its {folder}/config.json has the unknown activation {name}")
    path = files.require(f"{folder}/model.safetensors")
    tensors = read_tensors(path)

    def layer(vector: Vectors) -> Vectors:
        weight = tensors.get("linear.weight")
        if weight is None or weight.shape[1:] != vector.shape:
            raise SetupError(f"{path} is not a dense layer for vectors of size {len(vector)}.")
        return _ACTIVATIONS[name](weight @ vector + tensors.get("linear.bias", 0))

    return layer
