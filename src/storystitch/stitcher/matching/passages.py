"""A story's passages as rows of arrays, telling after telling."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from storystitch.encoder import Encoder, Vectors, unit
from storystitch.folding import folded
from storystitch.model import Fragment, Passage, PassageRef

Indices = NDArray[np.intp]

_PAIRS_AT_ONCE = 20_000
# With few passages their mean is mostly their own content, so less of it is taken away.
_CENTRING_DOUBT = 4


class Passages:
    def __init__(self, fragments: Sequence[Fragment], encoder: Encoder) -> None:
        self.refs = [PassageRef(f.name, p.id) for f in fragments for p in f.passages]
        self.passages = [passage for fragment in fragments for passage in fragment.passages]
        self.encoded = encoder.encode([passage.text for passage in self.passages])
        self.sizes = np.array([len(fragment.passages) for fragment in fragments])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.telling: Indices = np.repeat(np.arange(len(fragments)), self.sizes)
        self.place: Indices = np.arange(len(self)) - self.starts[self.telling]
        """Each passage's position in its own telling."""
        self.progress = ((self.place + 0.5) / self.sizes[self.telling]).astype(np.float32)
        self.raw: Vectors = np.stack([one.sentence for one in self.encoded])
        self.meaning = unit(self.raw - self.raw.sum(axis=0) / (len(self) + _CENTRING_DOUBT))
        """Sentence vectors less the story's mean, which only says what the story is about."""

    def __len__(self) -> int:
        return len(self.refs)

    def rows(self, telling: int) -> slice:
        return slice(self.starts[telling], self.starts[telling] + self.sizes[telling])

    @cached_property
    def index(self) -> dict[PassageRef, int]:
        return {ref: row for row, ref in enumerate(self.refs)}

    @cached_property
    def texts(self) -> list[str]:
        return [folded(passage.text) for passage in self.passages]

    @cached_property
    def editions(self) -> Indices:
        """A number for each telling, shared by those whose words are the same throughout."""
        numbers: dict[tuple[str, ...], int] = {}
        texts = (tuple(self.texts[self.rows(telling)]) for telling in range(len(self.sizes)))
        return np.array([numbers.setdefault(text, len(numbers)) for text in texts])

    @cached_property
    def lemmas(self) -> sparse.csr_array:
        """Unit tf-idf rows over content words."""
        return tfidf(self.having(lambda passage: (word.lemma.lower() for word in passage.words)))

    @cached_property
    def spelling(self) -> sparse.csr_array:
        """Unit tf-idf rows over runs of four characters, which survive typos and inflection."""
        return tfidf(
            term_matrix([text[i : i + 4] for i in range(len(text) - 3)] for text in self.texts)
        )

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


def by_content(fragments: Iterable[Fragment]) -> list[Fragment]:
    """Sort by text. Ties go by position, so positions must not depend on file order or names."""
    return sorted(fragments, key=lambda one: ([p.text for p in one.passages], one.name))


def term_matrix(documents: Iterable[Iterable[str]]) -> sparse.csr_array:
    """Return 1 where a document has a term. There may be no terms at all."""
    columns: dict[str, int] = {}
    indices: list[int] = []
    ends = [0]
    for terms in documents:
        indices += sorted({columns.setdefault(term, len(columns)) for term in terms})
        ends.append(len(indices))
    ones = np.ones(len(indices), np.float32)
    shape = (len(ends) - 1, max(len(columns), 1))
    return sparse.csr_array((ones, np.array(indices, np.int32), np.array(ends, np.int32)), shape)


def tfidf(terms: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array(TfidfTransformer().fit_transform(terms), dtype=np.float32)


def dots(
    left: Vectors | sparse.csr_array, a: Indices, right: Vectors | sparse.csr_array, b: Indices
) -> Vectors:
    """Return the dot product of `left[a[n]]` and `right[b[n]]` for each n."""
    result = np.empty(len(a), np.float32)
    for start in range(0, len(a), _PAIRS_AT_ONCE):
        some = slice(start, start + _PAIRS_AT_ONCE)
        these, those = left[a[some]], right[b[some]]
        dense = isinstance(these, np.ndarray)
        result[some] = np.vecdot(these, those) if dense else (these * those).sum(axis=1)
    return result
