"""An encoder's network on onnxruntime, from an ONNX file or from a checkpoint."""

import logging
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from storystitch.errors import SetupError
from storystitch.learned.encoder.model_config import architecture
from storystitch.learned.encoder.model_files import DEFAULT, ModelFiles
from storystitch.support.cores import allowed_cores, started
from storystitch.support.vectors import Vectors

log = logging.getLogger(__name__)

_TOKENS_A_BATCH = 512
_MOST_CORES = 8
_ONLY_FATAL_ERRORS = 4

Ids = NDArray[np.int64]


class Output(NamedTuple):
    """What the network makes of one window."""

    states: Vectors
    """One row a subword."""
    pooled: Vectors | None
    """Set if the network does its own pooling."""


class OnnxNetwork:
    def __init__(self, files: ModelFiles) -> None:
        """Fetch the weights. They are loaded only when there is something to encode."""
        self._checkpoint = None
        if file := next(filter(files.find, ("onnx/model.onnx", "model.onnx")), None):
            self._path = files.require(file)
            if files.name != DEFAULT:  # It has no external data, and looking would slow each start.
                from storystitch.learned.encoder.external_data import external_files

                for data in external_files(self._path):
                    files.require(posixpath.normpath(posixpath.join(posixpath.dirname(file), data)))
        else:
            from storystitch.learned.encoder.checkpoint import Checkpoint

            self._checkpoint = Checkpoint(files)
            self._path = self._checkpoint.paths[0]
        self._first_position = architecture(files).first_position

    def run(self, windows: Sequence[Ids]) -> list[Output]:
        with self.running(windows) as finish:
            return finish()

    @contextmanager
    def running(self, windows: Sequence[Ids]) -> Iterator[Callable[[], list[Output]]]:
        """Start on the spare cores, and yield a function that helps them and returns the outputs.

        Whole batches side by side keep the cores busier than threads within one small batch.
        """
        batches = list(_batches(windows))
        stacked = [np.stack([windows[index] for index in batch]) for batch in batches]
        table = {}
        if self._checkpoint and windows:
            used = np.unique(np.concatenate(windows))
            table = self._checkpoint.word_rows(used.tolist())
            stacked = [used.searchsorted(ids) for ids in stacked]
        jobs = [partial(self._run_batch, self._session, table, ids) for ids in stacked]
        with started(jobs, min(_MOST_CORES, allowed_cores()) - 1) as results:

            def finish() -> list[Output]:
                found = dict(zip(chain(*batches), chain(*results()), strict=True))
                return [found[index] for index in range(len(windows))]

            yield finish

    def _run_batch(
        self, session: onnxruntime.InferenceSession, table: dict[str, Vectors], ids: Ids
    ) -> list[Output]:
        known = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.zeros_like(ids) + np.arange(ids.shape[1]) + self._first_position,
        }
        feed = {
            one.name: known[one.name].astype(np.int32 if one.type == "tensor(int32)" else np.int64)
            for one in session.get_inputs()
            if one.name in known
        }
        try:
            results = session.run(None, feed | table)
        except Exception as error:  # Its errors share no base class.
            raise SetupError(f"{self._path} cannot be run as an encoder: {error}") from error
        names = [one.name for one in session.get_outputs()]
        return self._outputs(dict(zip(names, results, strict=True)), ids.shape[1])

    def _outputs(self, results: dict[str, Vectors], length: int) -> list[Output]:
        """Tell the subwords' vectors from the pooled ones by shape, whatever their order."""
        results = {n: r.astype(np.float32, copy=False) for n, r in results.items() if n != "logits"}
        states = next((result for result in results.values() if result.ndim == 3), None)
        # BERT's pooler is for classifying, not comparing. Exporters put it second, under any name.
        leading = [n for n in list(results)[:1] if states is None or "pooler" not in n]
        candidates = (results[name] for name in ("sentence_embedding", *leading) if name in results)
        pooled = next((result for result in candidates if result.ndim == 2), None)
        if states is not None:
            return [Output(s, None if pooled is None else pooled[n]) for n, s in enumerate(states)]
        if pooled is None:
            raise SetupError(f"{self._path} cannot be run as an encoder: it gives no vectors.")
        _warn_of_no_subwords(self._path)
        return [Output(np.tile(vector, (length, 1)), vector) for vector in pooled]

    @cached_property
    def _session(self) -> onnxruntime.InferenceSession:
        onnxruntime.disable_telemetry_events()  # Windows' own tracing ignores the variable.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = _ONLY_FATAL_ERRORS  # The others come back as exceptions.
        model: Path | bytes = self._path
        if self._checkpoint:
            model, weights = self._checkpoint.as_onnx()
            values = [onnxruntime.OrtValue.ortvalue_from_numpy(one) for one in weights.values()]
            options.add_external_initializers(list(weights), values)
        try:
            return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # Its errors share no base class.
            raise SetupError(f"{self._path} cannot be loaded: {error}") from error


@cache
def _warn_of_no_subwords(path: Path) -> None:
    log.warning(
        "%s gives one vector for a whole passage and none for its words, so events will be "
        "matched less well than passages.",
        path,
    )


def _batches(windows: Sequence[Ids]) -> Iterator[list[int]]:
    """Group windows of exactly one length, so that no padding is computed or felt."""
    by_length = defaultdict(list)
    for index, window in enumerate(windows):
        by_length[len(window)].append(index)
    for length, indices in by_length.items():
        size = max(1, _TOKENS_A_BATCH // length)
        for start in range(0, len(indices), size):
            yield indices[start : start + size]
