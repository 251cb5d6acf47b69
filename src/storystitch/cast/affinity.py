"""What a classifier is told of two groups of designations, to judge whether they are one part."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from scipy import sparse

from storystitch.cast.designations import Use
from storystitch.cast.signs import signs
from storystitch.cast.synonyms import word_signs
from storystitch.graph.counterparts import Counterparts
from storystitch.lang import en
from storystitch.learned import memory
from storystitch.learned.features import both_ways
from storystitch.learned.protocols import Entailment, Features
from storystitch.learned.word_probe import word_vectors
from storystitch.model import TimelineData
from storystitch.support.term_matrices import term_matrix
from storystitch.support.vectors import Indices, Vectors, dots, unit

_AGAINST = ("told_apart", "side_by_side", "in_one_clause", "opposites", "newcomer")
_MEETINGS = 3
_UNRELATED = 0.45  # The cosine of two words for beings that have no more than that in common.
_LIKEST = 3  # Groups that are weighed against each for their meaning alone.


class Evidence:
    """It all adds up over designations, so a group has the evidence of all its members."""

    def __init__(
        self,
        timeline: TimelineData,
        near: Counterparts,
        uses: Sequence[Use],
        takes: Mapping[str, str],
        entailment: Entailment | None,
    ) -> None:
        self.uses: dict[str, list[Use]] = {}
        for use in uses:
            self.uses.setdefault(use.designation, []).append(use)
        passages = near.passages
        self._signs = signs(timeline, near, uses, {name: n for n, name in enumerate(self.uses)})
        if entailment:
            self._signs |= memory.held(
                "word signs", passages.key, lambda: word_signs(self.uses, takes, entailment)
            )
        self._size = np.array([len(own) for own in self.uses.values()], np.float32)
        said = word_vectors([own[0].words for own in self.uses.values()], passages.encoder)
        self._meaning = np.stack(said) * np.sqrt(self._size)[:, None]
        self._described = np.array([own[0].is_description for own in self.uses.values()])
        self._tellings = self._counted(lambda use: use.at.fragment).toarray()
        self._named = self._counted(
            lambda use: use.at.fragment if use.is_proper_name else None
        ).toarray()
        self._episodes = self._counted(
            lambda use: f"{near.episode[passages.index[use.at.passage_ref]]}"
        )
        self._pronouns = self._counted(
            lambda use: takes.get(use.designation, "it").removeprefix("it")
        ).toarray()
        self._plural = self._size * [takes.get(name) == "they" for name in self.uses]
        self._ranks = term_matrix(
            en.RANKS.intersection(name.split()) for name in self.uses
        ).toarray()
        self._witness = np.array([bool(own[0].witness) for own in self.uses.values()])
        self._narrator = np.array([own[0].term.lemma in en.NARRATOR for own in self.uses.values()])

    def between(self, group: Indices) -> tuple[Indices, Indices, Features]:
        """Return the couples of groups that are worth judging, and a row of features for each."""
        members = sparse.csr_array(
            (np.ones(len(group), np.float32), (group, np.arange(len(group))))
        )
        counts = {name: members @ one @ members.T for name, one in self._signs.items()}
        meaning, size = unit(members @ self._meaning), members @ self._size
        if (ends := _couples(counts, meaning)).size:
            ends = ends[:, ~self._surely_two(members, counts, ends)]
        a, b = ends
        if not len(a):
            return a, b, {}
        features = both_ways("size", np.log(size[ends])) | self._wording(members, ends)
        shared = _shared_tellings(members @ self._tellings)
        acts = counts["same_role"] + counts["same_act"]
        for name, count in ("acts", acts), ("takes_over", counts["takes_over"]):
            # The rivals of one side are those whom its tellings have too, the other side included.
            rivals = [_best_rival(count[x], shared, y) for x, y in (ends, ends[::-1])]
            features |= both_ways(f"{name}_lead", count[a, b] / (np.array(rivals) + 0.3))
            features[f"{name}_share"] = np.sqrt(
                count[a, b] / (count.sum(axis=1)[ends].min(axis=0) + 0.5)
            )
        for name in "called_so", "side_by_side":
            features[name] = np.sqrt(counts[name][a, b] / (size[ends].min(axis=0) + 1))
        for name in "side_by_side", "in_one_clause", "newcomer":
            features[f"often_{name}"] = np.log1p(counts[name][a, b])
        if "opposites" in counts:
            features["any_opposites"] = counts["opposites"][a, b] > 0
        # By weight, so that one stray member does not draw in all its kin.
        weighed = sparse.csr_array(members * self._size / size[:, None]).sqrt()
        for name in sorted(
            counts.keys() & {"same_head", "within", "synonyms", "a_kind_of", "opposites"}
        ):
            features[name] = np.minimum((weighed @ self._signs[name] @ weighed.T)[a, b], 1)
        return a, b, features | self._presence(members, ends) | self._grammar(members, ends)

    def _surely_two(
        self, members: sparse.csr_array, counts: Mapping[str, sparse.csr_array], ends: Indices
    ) -> np.ndarray:
        """Two who each say "I" are two people, and a witness is known by name alone."""
        narrators = (members @ self._narrator > 0)[ends].all(axis=0)
        narrators |= (members @ self._witness > 0)[ends].any(axis=0)
        meetings = (counts["in_one_clause"] - counts["called_so"])[ends[0], ends[1]]
        apart: np.ndarray = (
            narrators | (meetings >= _MEETINGS) | (counts["told_apart"][ends[0], ends[1]] > 0)
        )
        return apart

    def _wording(self, members: sparse.csr_array, ends: Indices) -> Features:
        """Unlike descriptions tell against a join. Unlike names say nothing."""
        described, named = (
            _cosines(members @ (self._meaning * which[:, None]), ends)
            for which in (self._described, ~self._described)
        )
        share = (members @ (self._size * self._described) / (members @ self._size))[ends]
        return {
            "meaning": (described - _UNRELATED) * np.sqrt(share.min(axis=0)),
            "like_names": np.maximum(named - _UNRELATED, 0),
        }

    def _presence(self, members: sparse.csr_array, ends: Indices) -> Features:
        """One part has much the same weight and scenes in each telling, under one name in each."""
        tellings, named = members @ self._tellings, members @ self._named
        scenes = np.sqrt((members @ self._episodes).toarray())
        weight = np.log((tellings / (self._tellings.sum(axis=0) + 1)).max(axis=1))
        has_name = named.any(axis=1)[ends]
        in_scenes, overlap = _cosines(scenes, ends), _overlap(tellings, ends)
        return {
            "scenes": in_scenes,
            "both_lead_together": np.sqrt(np.minimum(*tellings[ends]).max(axis=1)),
            **both_ways("weight", weight[ends]),
            **both_ways("same_tellings", overlap),
            "names_in_same_tellings": _overlap(named, ends).max(axis=0),
            "one_has_name": has_name[0] != has_name[1],
        }

    def _grammar(self, members: sparse.csr_array, ends: Indices) -> Features:
        pronouns, ranks = (unit(members @ one)[ends] for one in (self._pronouns, self._ranks))
        plural = (members @ self._plural / (members @ self._size))[ends]
        same_pronoun, same_rank = np.vecdot(*pronouns), np.vecdot(*ranks)
        return {
            "same_pronoun": same_pronoun,
            "other_pronoun": pronouns.any(axis=2).all(axis=0) * (1 - same_pronoun),
            "other_number": np.ptp(plural, axis=0),
            "same_rank": same_rank,
            "other_rank": ranks.any(axis=2).any(axis=0) * (1 - same_rank),
        }

    def _counted(self, by: Callable[[Use], str | None]) -> sparse.csr_array:
        return term_matrix(Counter(filter(None, map(by, own))) for own in self.uses.values())


def _couples(counts: Mapping[str, sparse.csr_array], meaning: Vectors) -> Indices:
    linked: sparse.csr_array = sum(one for name, one in counts.items() if name not in _AGAINST)
    distance, rows, found = -meaning @ meaning.T, np.arange(len(meaning)), [linked.nonzero()]
    for _ in range(min(_LIKEST + 1, len(rows))):
        found.append((rows, likest := distance.argmin(axis=1)))
        distance[rows, likest] = np.inf
    a, b = np.sort(np.hstack(found), axis=0)
    return np.stack(np.divmod(np.unique((a * len(rows) + b)[a != b]), len(rows)))


def _cosines(vectors: Vectors, ends: Indices) -> Vectors:
    """Many groups have no name, or no description, and are not worth multiplying."""
    both = (np.count_nonzero(vectors, axis=1) > 0)[ends].all(axis=0)
    cosines, vectors = np.zeros(len(both), np.float32), unit(vectors)
    cosines[both] = dots(vectors, ends[0, both], vectors, ends[1, both])
    return cosines


def _best_rival(counts: sparse.csr_array, shared: Vectors, other: Indices) -> np.ndarray:
    """Return each row's highest count, weighed by the tellings shared with its `other` side."""
    sizes, best = np.diff(counts.indptr), np.zeros(len(other))
    weighed = counts.data * shared.ravel()[np.repeat(other * len(shared), sizes) + counts.indices]
    best[sizes > 0] = np.maximum.reduceat(weighed, counts.indptr[:-1][sizes > 0])
    return best


def _shared_tellings(counts: Vectors) -> Vectors:
    """Return for every two groups the share of the first's uses that are in tellings of both."""
    share: Vectors = (counts / counts.sum(axis=1, keepdims=True)) @ (counts > 0).T
    return share


def _overlap(counts: Vectors, ends: Indices) -> Vectors:
    """Return for each side the share of its uses that are in tellings which use the other too."""
    these, those = counts[ends], np.minimum(counts[ends[::-1]] / 2, 1)
    share: Vectors = (these * those).sum(axis=2) / (these.sum(axis=2) + 1e-6)
    return share
