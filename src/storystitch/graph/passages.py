"""A story's passages as rows of arrays, telling after telling."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from storystitch.learned import memory
from storystitch.learned.protocols import Encoded, Encoder
from storystitch.model import Fragment, Passage, PassageRef
from storystitch.support.folding import folded
from storystitch.support.term_matrices import term_matrix, tfidf
from storystitch.support.vectors import Indices, Vectors, numbered, unit

# With few passages their mean is mostly their own content, so less of it is taken away.
_CENTRING_DOUBT = 4


class Passages:
    def __init__(self, fragments: Sequence[Fragment], encoder: Encoder) -> None:
        self.refs = [PassageRef(f.name, p.id) for f in fragments for p in f.passages]
        self.passages = [passage for fragment in fragments for passage in fragment.passages]
        self.tellings, self.encoder = fragments, encoder
        self.sizes = np.array([len(fragment.passages) for fragment in fragments], np.intp)
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.telling: Indices = np.repeat(np.arange(len(fragments)), self.sizes)
        self.place: Indices = np.arange(len(self)) - self.starts[self.telling]
        """Each passage's position in its own telling."""
        self.progress = ((self.place + 0.5) / self.sizes[self.telling]).astype(np.float32)

    @classmethod
    def of(cls, fragments: Sequence[Fragment], encoder: Encoder) -> "Passages":
        """Return them with all that has already been worked out for the same tellings."""
        new = cls(fragments, encoder)
        return memory.held("passages", new.key, lambda: new)

    @property
    def key(self) -> object:
        """What stands for them among a remembered stage's inputs. The name picks the weights."""
        return memory.content(self.tellings), self.encoder.digest, self.encoder.name

    def __len__(self) -> int:
        return len(self.refs)

    def rows(self, telling: int) -> slice:
        return slice(self.starts[telling], self.starts[telling] + self.sizes[telling])

    @cached_property
    def index(self) -> dict[PassageRef, int]:
        return {ref: row for row, ref in enumerate(self.refs)}

    @cached_property
    def english(self) -> NDArray[np.bool_]:
        return np.repeat([one.is_english for one in self.tellings], self.sizes)

    @cached_property
    def encoded(self) -> list[Encoded]:
        return self.encoder.encode([passage.text for passage in self.passages])

    @cached_property
    def raw(self) -> Vectors:
        return np.stack([one.sentence for one in self.encoded])

    @cached_property
    def meaning(self) -> Vectors:
        """Sentence vectors less the story's mean, which only says what the story is about."""
        return unit(self.raw - self.raw.sum(axis=0) / (len(self) + _CENTRING_DOUBT))

    @cached_property
    def texts(self) -> list[str]:
        return [folded(passage.text) for passage in self.passages]

    @cached_property
    def editions(self) -> Indices:
        """A number for each telling, shared by those whose words are the same throughout."""
        return numbered(tuple(self.texts[self.rows(one)]) for one in range(len(self.sizes)))

    @cached_property
    def lemmas(self) -> sparse.csr_array:
        """Unit tf-idf rows over content words."""
        return tfidf(self.having(lambda passage: (word.lemma.lower() for word in passage.words)))

    def having(self, terms: Callable[[Passage], Iterable[str]]) -> sparse.csr_array:
        return term_matrix(map(terms, self.passages))

    def neighbours(self, weights: dict[int, float]) -> sparse.csr_array:
        """Return the matrix that sums, for each passage, those at these offsets in its telling."""
        total = sparse.csr_array((len(self), len(self)), dtype=np.float32)
        for offset, weight in weights.items():
            rows = np.flatnonzero(self.has_neighbour(np.arange(len(self)), offset))
            values = np.full(len(rows), weight, np.float32)
            total += sparse.csr_array((values, (rows, rows + offset)), shape=total.shape)
        return total

    def has_neighbour(self, rows: Indices, offset: int) -> NDArray[np.bool_]:
        place = self.place[rows] + offset
        inside: NDArray[np.bool_] = (place >= 0) & (place < self.sizes[self.telling[rows]])
        return inside


def without(fragments: Iterable[Fragment], excluded: Container[PassageRef]) -> list[Fragment]:
    def rest(one: Fragment) -> Fragment:
        left = tuple(p for p in one.passages if (one.name, p.id) not in excluded)
        return one if len(left) == len(one.passages) else replace(one, passages=left)

    return list(map(rest, fragments))


def by_content(fragments: Iterable[Fragment]) -> list[Fragment]:
    """Sort by text. Ties go by position, so positions must not depend on file order or names."""
    return sorted(fragments, key=lambda one: ([p.text for p in one.passages], one.name))
