"""The encoder: texts to windows, through the network, to vectors that are kept."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from itertools import islice

import numpy as np
from msgspec import msgpack

from storystitch.learned.encoder.model_config import reading
from storystitch.learned.encoder.model_files import DEFAULT, ModelFiles
from storystitch.learned.encoder.pooling import stated_pooling
from storystitch.learned.encoder.runtime import Ids, OnnxNetwork, Output
from storystitch.learned.encoder.windows import Splitter, Window
from storystitch.learned.kept import Kept
from storystitch.learned.protocols import Encoded
from storystitch.support.folding import plain
from storystitch.support.vectors import unit

_TEXTS_A_ROUND = 2048  # Bounds memory, and what an interrupted run loses.


class Transformer:
    """Turns texts into vectors. A text's vectors never depend on what is encoded beside it."""

    def __init__(self, name: str) -> None:
        self.name = name
        files = ModelFiles(name)
        self._network = OnnxNetwork(files)
        self._tokenizer_file = files.require("tokenizer.json")
        self._reading = reading(files)
        self._pooling = stated_pooling(files, has_prefix=bool(self._reading.prefix))
        self.digest = files.digest
        self._kept = Kept("vectors", self.digest)

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        """Return the vectors of each text, computing only those that are not kept on disk."""
        texts = [plain(text) for text in texts]
        vectors = self._kept.recall(set(texts), _unpacked)
        new = sorted(set(texts) - vectors.keys(), key=len)
        for start in range(0, len(new), _TEXTS_A_ROUND):
            some = new[start : start + _TEXTS_A_ROUND]
            computed = dict(zip(some, self.compute(some), strict=True))
            self._kept.keep(computed, _packed)
            vectors |= computed
        return [vectors[text] for text in texts]

    def compute(self, texts: Sequence[str]) -> list[Encoded]:
        """Run the network. A text longer than its window is read in overlapping windows."""
        split = self._splitter.split(texts)
        return self._each_joined(split, self._network.run(_ids(split)))

    @contextmanager
    def encoding_meanwhile(self, texts: Sequence[str]) -> Iterator[None]:
        """Encode on the spare cores while the block runs, and keep the vectors for `encode`.

        Those threads only run the network: any Python in them would queue behind the block's.
        """
        wanted = set(map(plain, texts))
        new = sorted(wanted - self._kept.recall(wanted, len).keys(), key=len)
        split = self._splitter.split(new) if new else []
        with self._network.running(_ids(split)) as finish:
            yield
            computed = self._each_joined(split, finish())
        if new:
            self._kept.keep(dict(zip(new, computed, strict=True)), _packed)

    def _each_joined(self, split: list[list[Window]], outputs: list[Output]) -> list[Encoded]:
        left = iter(outputs)
        return [self._joined(text, list(islice(left, len(text)))) for text in split]

    def _joined(self, windows: Sequence[Window], outputs: Sequence[Output]) -> Encoded:
        pooled = [
            self._pooling(output.states, window.opening) if output.pooled is None else output.pooled
            for window, output in zip(windows, outputs, strict=True)
        ]
        sentence = np.average(pooled, axis=0, weights=[len(window.ids) for window in windows])
        states = np.concatenate([output.states for output in outputs])
        peak = np.maximum(np.abs(states).max(axis=1, keepdims=True), 1e-6)
        return Encoded(
            unit(sentence.astype(np.float32)),
            np.rint(states * (127 / peak)).astype(np.int8),
            np.concatenate([window.offsets for window in windows]),
        )

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self._tokenizer_file, self._reading)


def _ids(split: list[list[Window]]) -> list[Ids]:
    return [window.ids for text in split for window in text]


def _packed(one: Encoded) -> bytes:
    return msgpack.encode([array.tobytes() for array in (one.sentence, one.tokens, one.offsets)])


def _unpacked(content: bytes) -> Encoded:
    parts = msgpack.decode(content)
    sentence, tokens, offsets = map(np.frombuffer, parts, (np.float32, np.int8, np.int32))
    return Encoded(sentence, tokens.reshape(len(offsets) // 2, -1), offsets.reshape(-1, 2))


def load(name: str | None = None) -> Transformer:
    """Return the named hub model or folder, or the default encoder. Each loads once."""
    return _load(name or DEFAULT)


_load = cache(Transformer)
