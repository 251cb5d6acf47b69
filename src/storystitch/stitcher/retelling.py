"""Which passages of an original a retelling tells. Order helps, but never forbids a link."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from storystitch.graph.rulings import Rulings
from storystitch.learned.features import prefixed
from storystitch.learned.protocols import Classifier, Encoder, Features
from storystitch.model import CorrectionKind, Fragment, Link, PassageRef, Retelling
from storystitch.stitcher.alignment.aligner import Aligner, Alignment
from storystitch.stitcher.alignment.profiles import Profile
from storystitch.support.vectors import Indices

# No more, or the network learns to tell the corpora apart, and each has its own idea of a link.
_SHARED = ("topic", "best_part", "spelling")
_AS_TRANSLATIONS = ("bead", "bead_odds", "length_odds", "usual", "literal", "across")
_EACH_WAY = ("matched", "matched_odds", "unordered_odds", "evidence", "covered")


@dataclass(frozen=True)
class RetellingSettings:
    threshold: float = 0.35
    # A passage is surely not in the original if it is this unlikely to match, this unlike every
    # part of it, and has this many content words that it lacks.
    hopeless: float = 0.2
    unrelated: float = 0.3
    new_words: int = 3


@dataclass(frozen=True)
class Judge:
    """Judges retellings against one original, which is read once."""

    original: Fragment
    encoder: Encoder
    aligner: Aligner
    network: Classifier
    settings: RetellingSettings = RetellingSettings()

    def __call__(self, retelling: Fragment, rulings: Rulings) -> Retelling:
        own, units = ([p.id for p in one.passages] for one in (retelling, self.original))
        profile = self._profile(retelling)
        found = self.aligner(profile, self._original)
        chances = self.network.probabilities(link_features(found, self._original))[:, 1]
        chance = sparse.coo_array((chances, (found.a, found.b)), found.scenes.shape).toarray()
        chance = chance.astype(float).round(3)
        if [p.text for p in retelling.passages] == [p.text for p in self.original.passages]:
            chance = np.eye(len(own))
        confirmed = self._overrule(chance, retelling, rulings)
        linked = chance >= self.settings.threshold
        sure = (chance.max(axis=1) < self.settings.hopeless) & self._foreign(profile)
        told, matched = linked.any(axis=0), linked.any(axis=1)
        return Retelling(
            retelling,
            links=tuple(
                Link(units[b], retelling.name, own[a], float(chance[a, b]), (a, b) in confirmed)
                for a, b in np.argwhere(linked).tolist()
            ),
            coverage=round(float(told.mean()), 3),
            order=_order(chance.argmax(axis=0)[told]),
            omitted=tuple(compress(units, ~told)),
            added=tuple(compress(own, ~matched)),
            surely_added=tuple(compress(own, ~matched & sure)),
        )

    @cached_property
    def _original(self) -> Profile:
        return self._profile(self.original)

    def _profile(self, fragment: Fragment) -> Profile:
        return Profile.of(fragment, self.encoder.encode([p.text for p in fragment.passages]))

    def _foreign(self, profile: Profile) -> NDArray[np.bool_]:
        """Tell which passages are unlike all of the original, in sense and in their words."""
        likest = (profile.sentences @ self._original.parts.T).max(axis=1)
        new_words = profile.words @ ~np.isin(profile.vocabulary, self._original.vocabulary)
        foreign: NDArray[np.bool_] = (likest < self.settings.unrelated) & (
            new_words >= self.settings.new_words
        )
        return foreign & (profile.language == self._original.language)

    def _overrule(
        self, chance: NDArray[np.float64], retelling: Fragment, rulings: Rulings
    ) -> set[tuple[int, int]]:
        """Set the chances that a person has ruled on, and return the cells that they linked."""
        own, units = (
            {PassageRef(one.name, p.id): n for n, p in enumerate(one.passages)}
            for one in (retelling, self.original)
        )

        def cells(kind: CorrectionKind) -> Iterator[tuple[list[int], list[int]]]:
            for pair in rulings.pairs(kind):
                for a, b in pair, pair[::-1]:
                    # Two events may be apart, and their passages still tell one moment.
                    bears = kind == "link" or not (a.mention or b.mention)
                    if bears and a.passages[0] in own and b.passages[0] in units:
                        yield [own[ref] for ref in a.passages], [units[ref] for ref in b.passages]

        confirmed = set()
        for rows, columns in (*cells("link"), *cells("parallel")):
            # Each passage of a range gets its likeliest partner in the other, or the most level.
            level = np.subtract.outer(*(np.linspace(0, 1, len(some)) for some in (rows, columns)))
            merit = chance[np.ix_(rows, columns)] - 0.1 * np.abs(level)
            confirmed |= {
                (row, columns[n]) for row, n in zip(rows, merit.argmax(axis=1), strict=True)
            }
            confirmed |= {
                (rows[n], column) for column, n in zip(columns, merit.argmax(axis=0), strict=True)
            }
        for cell in confirmed:
            chance[cell] = 1
        for rows, columns in cells("unlink"):
            chance[np.ix_(rows, columns)] = 0
        return confirmed


def _order(told_at: Indices) -> float | None:
    """Return the share of pairs in order. Two told in one passage are no pair.

    >>> _order(np.array([0, 2, 1, 3])), _order(np.array([1, 1]))
    (0.833, None)
    """
    later = np.triu(np.sign(told_at - told_at[:, None]))
    return round(float((later > 0).sum() / np.abs(later).sum()), 3) if later.any() else None


def link_features(found: Alignment, original: Profile) -> Features:
    return {
        **{name: found.shared[name] for name in _SHARED},
        **{name: found.shared[name] for name in _AS_TRANSLATIONS if name in found.shared},
        # A long passage is a whole scene, which even loose words can be said to tell.
        "original_length": original.length[found.b].clip(3, 5.3),
        **prefixed("retelling", {name: found.from_a[name] for name in _EACH_WAY}),
        **prefixed("original", {name: found.from_b[name] for name in _EACH_WAY}),
    }
