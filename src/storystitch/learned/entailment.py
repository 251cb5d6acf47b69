"""Whether one text contradicts or entails another, by a cross-encoder on onnxruntime."""

import json
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
from safetensors import safe_open
from scipy.special import softmax
from tokenizers import Tokenizer

from storystitch.errors import SetupError
from storystitch.learned.encoder.model_files import ModelFiles
from storystitch.learned.encoder.runtime import OnnxNetwork
from storystitch.learned.kept import Kept
from storystitch.support.downloads.hub import HubModel
from storystitch.support.folding import plain
from storystitch.support.vectors import Vectors

NAME = "cross-encoder/nli-MiniLM2-L6-H768"
_PINNED = HubModel(
    NAME,
    "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    {
        "config.json": "8b0e41caff7567c0f53e6983f35591c3dec59507c9173ab125c5823394fb57f3",
        "tokenizer.json": "82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6",
        "model.safetensors": "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35",
    },
)
_WINDOW = 256


class CrossEncoder:
    """It is fetched and loaded only when asked about a pair on which no verdict is kept."""

    def __init__(self) -> None:
        self._kept = Kept("verdicts", _PINNED.commit[:16])
        self._files = ModelFiles(NAME, _PINNED)

    def verdicts(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        """Return for each pair the chances that the first contradicts, and entails, the second."""
        asked = [json.dumps([plain(a), plain(b)]) for a, b in pairs]
        known = self._kept.recall(set(asked), lambda kept: np.frombuffer(kept, np.float32))
        if new := sorted(set(asked) - known.keys()):
            try:
                judged = self.judge([tuple(json.loads(pair)) for pair in new])
            except SetupError as error:
                raise SetupError(f"{error} --no-entailment goes without this model.") from error
            self._kept.keep(found := dict(zip(new, judged, strict=True)), np.ndarray.tobytes)
            known |= found
        return np.array([known[pair] for pair in asked], np.float32).reshape(-1, 2)

    def judge(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        """Run the network, and RoBERTa's classification head on its first subword."""
        windows = [np.array(self._tokenizer.encode(*pair).ids, np.int64) for pair in pairs]
        dense, dense_bias, output, output_bias = self._head
        logits = [  # One at a time, so that no verdict depends on what is asked beside it.
            output @ np.tanh(dense @ one.states[0] + dense_bias) + output_bias
            for one in self._network.run(windows)
        ]
        chances: Vectors = softmax(logits, axis=1)[:, :2].astype(np.float32)  # The last is neutral.
        return chances

    @cached_property
    def _network(self) -> OnnxNetwork:
        return OnnxNetwork(self._files)

    @cached_property
    def _head(self) -> list[Vectors]:
        names = ("dense.weight", "dense.bias", "out_proj.weight", "out_proj.bias")
        with safe_open(self._files.require("model.safetensors"), "numpy") as tensors:
            return [tensors.get_tensor(f"classifier.{name}") for name in names]

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_file(str(self._files.require("tokenizer.json")))
        tokenizer.no_padding()
        tokenizer.enable_truncation(_WINDOW)
        return tokenizer


load = cache(CrossEncoder)
