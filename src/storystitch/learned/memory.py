"""Memoising stages by a digest of their inputs, so that a correction redoes only what it changes.

Outside `remembering`, every stage simply runs. Inside it a result is found by its stage's name and
inputs and by the program itself, so it is never stale. Results are shared: never change one.
"""

import gc
import hashlib
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import msgpack

from storystitch.model import Fragment

if TYPE_CHECKING:
    from storystitch.learned.kept import Kept

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

_MOST_HELD = 4  # Results of one stage. Stories, or states of one story, take turns.
MOST_FRAGMENTS = 256
_OWN_FILES = ("py", "npz", "cypher", "toml")
_LIBRARIES = ("storystitch", "numpy", "scipy", "scikit-learn", "networkx", "spacy")

_held: defaultdict[str, OrderedDict[Hashable, Any]] = defaultdict(OrderedDict)
_lock = threading.Lock()
_unsaved: ContextVar[dict[str, object] | None] = ContextVar("unsaved", default=None)


@contextmanager
def remembering() -> Iterator[None]:
    """Let the stages in this block reuse earlier results, and save the new ones at its end."""
    unsaved: dict[str, object] = {}
    token, collecting = _unsaved.set(unsaved), gc.isenabled()
    gc.disable()  # Each full collection would walk all that is held, for a fifth of the time.
    try:
        yield
    finally:
        _unsaved.reset(token)
        if collecting:
            gc.enable()
        if unsaved:
            _disk().keep(unsaved, partial(msgpack.encode, enc_hook=_from_array))


def is_on() -> bool:
    return _unsaved.get() is not None


def held(stage: str, inputs: object, make: Callable[[], T]) -> T:
    """Return a result that this process remembers. `inputs` are all that it depends on."""
    return _hold(stage, _key(stage, inputs), make) if is_on() else make()


def kept(stage: str, inputs: object, shape: type[T], make: Callable[[], T]) -> T:
    """Return a result that other processes find too. On disk it is plain data of that `shape`."""
    if (found := recall(stage, inputs, shape)) is None:
        keep(stage, inputs, found := make())
    return found


def recall(stage: str, inputs: object, shape: type[T], most: int = _MOST_HELD) -> T | None:
    if not is_on():
        return None
    key, unpack = _key(stage, inputs), partial(msgpack.decode, type=shape, dec_hook=_to_array)
    found: T | None = _hold(stage, key, lambda: _disk().recall([key], unpack).get(key), most)
    return found


def keep(stage: str, inputs: object, result: object, most: int = _MOST_HELD) -> None:
    if (unsaved := _unsaved.get()) is not None:
        key = _key(stage, inputs)
        unsaved[key] = _hold(stage, key, lambda: result, most)


@contextmanager
def table(stage: str, inputs: object, shape: type[dict[K, T]]) -> Iterator[dict[K, T]]:
    """Yield the kept results of a stage that works item by item, for the block to add to."""
    results = kept(stage, inputs, shape, dict)
    known = len(results)
    yield results
    if len(results) > known:
        keep(stage, inputs, results)


def content(fragments: Iterable[Fragment]) -> list[str]:
    """Return what stands for the fragments among a stage's inputs."""
    if not is_on():
        return []

    def one(fragment: Fragment) -> str:
        # Held beside its digest, the fragment cannot die and leave its id to another.
        entry = _hold("content", id(fragment), lambda: (fragment, digest(fragment)), MOST_FRAGMENTS)
        return entry[1]

    return [one(fragment) for fragment in fragments]


def digest(value: object) -> str:
    return hashlib.sha256(msgpack.encode(value, enc_hook=_from_array)).hexdigest()


def forget() -> None:
    """Drop what this process remembers. `kept.forget_all_but` deletes what is on disk."""
    with _lock:
        _held.clear()


def _hold(stage: str, key: Hashable, make: Callable[[], T], most: int = _MOST_HELD) -> T:
    with _lock:
        if key in (results := _held[stage]):
            results.move_to_end(key)
            found: T = results[key]
            return found
    if (made := make()) is not None:
        with _lock:
            results[key] = made
            if len(results) > most:
                results.popitem(last=False)
    return made


def _key(stage: str, inputs: object) -> str:
    return digest((_program(), stage, inputs))


@cache
def _disk() -> "Kept":
    from storystitch.learned.kept import Kept  # Commands that remember nothing should not wait.

    return Kept("stages", "results")


@cache
def _program() -> str:
    """Digest our code and weights, which pin the default models, and the libraries' versions."""
    from importlib.metadata import version

    root = Path(__file__).parents[1]
    files = sorted(path for kind in _OWN_FILES for path in root.rglob(f"*.{kind}"))
    return digest([*map(Path.read_bytes, files), *map(version, _LIBRARIES)])


def _from_array(array: Any) -> object:
    return array.dtype.str, array.shape, array.tobytes()


def _to_array(_: type, packed: Any) -> object:
    import numpy as np

    dtype, shape, data = packed
    return np.frombuffer(data, dtype).reshape(shape).copy()
