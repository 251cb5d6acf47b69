"""Running the encoder."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from storystitch.encoder import kept
from storystitch.encoder.encoded import Encoded, Vectors, unit
from storystitch.encoder.sources import DEFAULT, locate
from storystitch.errors import SetupError
from storystitch.folding import plain

_WINDOW = 256
_OVERLAP = 32
_TOKENS_A_BATCH = 512
_TEXTS_A_ROUND = 2048  # Bounds memory, and what an interrupted run loses.


class Encoder:
    """Turns texts into vectors. A text's vectors never depend on what is encoded beside it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._files = locate(name)
        self.digest = self._files.digest

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        """Return the vectors of each text, computing only those that are not kept on disk."""
        texts = [plain(text) for text in texts]
        vectors = kept.recall(self.digest, set(texts))
        new = sorted(set(texts) - vectors.keys(), key=len)
        for start in range(0, len(new), _TEXTS_A_ROUND):
            some = new[start : start + _TEXTS_A_ROUND]
            computed = dict(zip(some, self.compute(some), strict=True))
            kept.keep(self.digest, computed)
            vectors |= computed
        return [vectors[text] for text in texts]

    def compute(self, texts: Sequence[str]) -> list[Encoded]:
        """Run the network. A text longer than its window is read in overlapping windows."""
        windows = [[first, *first.overflowing] for first in self._tokenizer.encode_batch(texts)]
        states = iter(self._states([window.ids for text in windows for window in text]))
        result = []
        for text in windows:
            state = np.concatenate([next(states) for _ in text])
            offsets = np.array([span for window in text for span in window.offsets], np.int32)
            peak = np.maximum(np.abs(state).max(axis=1, keepdims=True), 1e-6)
            tokens = np.rint(state * (127 / peak)).astype(np.int8)
            result.append(Encoded(unit(state.mean(axis=0)), tokens, offsets))
        return result

    def _states(self, windows: Sequence[list[int]]) -> list[Vectors]:
        session = self._session
        inputs = {one.name for one in session.get_inputs()}

        def run(batch: list[int]) -> Iterator[tuple[int, Vectors]]:
            ids = np.array([windows[index] for index in batch], np.int64)
            feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            states = session.run(None, {name: feed[name] for name in inputs})[0]
            return zip(batch, states, strict=True)

        # Whole batches side by side keep the cores busier than threads within one small batch.
        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            found = dict(pair for batch in pool.map(run, _batches(windows)) for pair in batch)
        return [found[index] for index in range(len(windows))]

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        try:
            tokenizer = Tokenizer.from_file(str(self._files.tokenizer))
        except Exception as error:  # The library raises nothing more specific.
            raise SetupError(f"{self._files.tokenizer} is not a tokenizer: {error}") from error
        tokenizer.no_padding()
        tokenizer.enable_truncation(_WINDOW, stride=_OVERLAP)
        return tokenizer

    @cached_property
    def _session(self) -> onnxruntime.InferenceSession:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            return onnxruntime.InferenceSession(
                self._files.network, options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # Its errors share no base class.
            raise SetupError(f"{self._files.network} is not an ONNX model: {error}") from error


def _batches(windows: Sequence[list[int]]) -> Iterator[list[int]]:
    """Group windows of exactly one length, so that no padding is computed or felt."""
    by_length = defaultdict(list)
    for index, window in enumerate(windows):
        by_length[len(window)].append(index)
    for length, indices in by_length.items():
        size = _TOKENS_A_BATCH // length
        for start in range(0, len(indices), size):
            yield indices[start : start + size]


def load(name: str | None = None) -> Encoder:
    """Return the named hub model or folder, or the default encoder. Each loads once."""
    return _load(name or DEFAULT)


_load = cache(Encoder)
