"""A text as subwords, in overlapping windows that each fit the network."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Regex, Tokenizer, normalizers

from storystitch.errors import SetupError
from storystitch.learned.encoder.model_config import Reading

_OVERLAP = 32
# Scripture has vowel points and old Greek accents, which the text that encoders learn from lacks.
_AS_PRINTED_TODAY = (
    normalizers.NFD(),
    normalizers.Replace(Regex(r"(?<=[\p{Hebrew}\p{Arabic}])\p{Mn}+(?<![\x{653}-\x{655}])"), ""),
    normalizers.Replace(Regex(r"[\x{313}\x{314}\x{345}]"), ""),
    normalizers.Replace(Regex(r"(?<=\p{Greek})[\x{300}\x{342}]"), "\u0301"),
    normalizers.NFC(),
)


class Window(NamedTuple):
    ids: NDArray[np.int64]
    offsets: NDArray[np.int32]
    """Each subword's start and end in the text: (0, 0) for the prefix and the special ones."""
    opening: int
    """How many subwords come before the text's own."""


class Splitter:
    """Cuts the windows itself, since a tokenizer would give the prefix to the first alone."""

    def __init__(self, path: Path, reading: Reading) -> None:
        try:
            self._tokenizer = Tokenizer.from_file(str(path))
        except Exception as error:  # The library raises nothing more specific.
            raise SetupError(f"{path} is not a tokenizer: {error}") from error
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        lower_case = normalizers.Lowercase() if reading.lower_case else None
        steps = (*_AS_PRINTED_TODAY, lower_case, self._tokenizer.normalizer)
        self._tokenizer.normalizer = normalizers.Sequence([s for s in steps if s is not None])
        self._path, self._reading = path, reading

    def split(self, texts: Sequence[str]) -> list[list[Window]]:
        # One at a time, since a batch would start a thread for each core, allowed or not.
        return [self._windows(self._tokenizer.encode(self._reading.prefix + one)) for one in texts]

    def _windows(self, encoding: Encoding) -> list[Window]:
        ids = np.array(encoding.ids, np.int64)
        offsets = np.array(encoding.offsets, np.int32).reshape(-1, 2) - len(self._reading.prefix)
        offsets = offsets.clip(min=0)
        own = np.flatnonzero(offsets[:, 1])
        start, end = (int(own[0]), int(own[-1]) + 1) if len(own) else (0, 0)
        room = self._reading.window - start - (len(ids) - end)
        if room < 1:
            raise SetupError(
                f"The encoder in {self._path.parent} has a window of {self._reading.window} "
                "subwords, which leaves no room for the text."
            )
        overlap = min(_OVERLAP, room // 2)
        chosen = (
            np.r_[:start, first : min(first + room, end), end : len(ids)]
            for first in range(start, max(end - overlap, start + 1), room - overlap)
        )
        return [Window(ids[some], offsets[some], start) for some in chosen]
