"""Counts, for every two designations, of the signs that they stand for one part, or for two."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, product

import numpy as np
from scipy import sparse

from storystitch.cast.designations import Use
from storystitch.graph.counterparts import Counterparts, told_by_two
from storystitch.lang import en
from storystitch.learned import memory
from storystitch.model import PassageRef, TimelineData
from storystitch.support.vectors import Vectors

_Sign = tuple[str, str, float]
_Acts = dict[tuple[int, int], tuple[float, list[_Sign]]]
"""By the rows of two passages: their cosine, and who is paired off in them."""
_Present = Mapping[PassageRef, Sequence[Use]]

_RECENT = 20  # Uses.
_COMMONEST_WORD = 30  # Designations. A word that more of them have says nothing.


def signs(
    timeline: TimelineData, near: Counterparts, uses: Sequence[Use], row: Mapping[str, int]
) -> dict[str, sparse.csr_array]:
    """Return a symmetric matrix for each kind of sign."""
    present = defaultdict(list)
    for use in uses:
        present[use.at.passage_ref].append(use)

    def matrix(found: Iterable[_Sign]) -> sparse.csr_array:
        cells = np.array([(row[a], row[b], weight) for a, b, weight in found]).reshape(-1, 3).T
        half = sparse.csr_array((cells[2], cells[:2].astype(int)), shape=(len(row), len(row)))
        return half + half.T

    def within_tellings() -> dict[str, sparse.csr_array]:
        beside = list(_side_by_side(present))
        return {
            "called_so": matrix(_called_so(present)),
            "takes_over": matrix(_taking_over(uses)),
            "newcomer": matrix(_newcomers(uses)),
            "side_by_side": matrix((a.designation, b.designation, 1) for a, b in beside),
            "in_one_clause": matrix(
                (a.designation, b.designation, 1)
                for a, b in beside
                if b.governor in (a.governor, a.term)
            ),
            "told_apart": matrix((a, b, 1) for a, b in _told_apart(uses, row)),
            "same_head": matrix((a, b, 1) for a, b in _sharing_a_word(row) if _same_head(a, b)),
            "within": matrix((a, b, 1) for a, b in _sharing_a_word(row) if _within(a, b)),
        }

    with memory.table("acts", near.passages.key, _Acts) as known:
        same_act = matrix(_in_like_acts(near, present, known))
    return {
        "same_role": matrix(_in_the_same_role(timeline, uses)),
        "same_act": same_act,
        **memory.held("signs", near.passages.key, within_tellings),
    }


def _in_the_same_role(timeline: TimelineData, uses: Sequence[Use]) -> Iterator[_Sign]:
    cast = defaultdict(list)
    for use in uses:
        for mention, role in use.roles():
            cast[mention].append((role, use.designation))
    for event in timeline.events:
        for a, b in told_by_two(event):
            for (role, one), (other_role, other) in product(cast[a], cast[b]):
                if role == other_role:
                    yield one, other, event.confidence or 0


def _in_like_acts(near: Counterparts, present: _Present, known: _Acts) -> Iterator[_Sign]:
    """Where two passages are alike, pair off those who do, or suffer, the likest things."""
    passages = near.passages

    @cache
    def acts(row: int) -> Vectors:
        verbs = [(use.governor or use.term)[:2] for use in present[passages.refs[row]]]
        return passages.encoded[row].spans(verbs)

    def paired(a: int, b: int) -> Iterator[_Sign]:
        these, those = present[passages.refs[a]], present[passages.refs[b]]
        alike = np.equal.outer(*([use.function for use in some] for some in (these, those)))
        likeness = np.maximum(acts(a) @ acts(b).T, 0) ** 2 * (0.25 + 0.75 * alike)
        best = (likeness == likeness.max(axis=0)) & (likeness.max(axis=1) == likeness.T).T
        for x, y in np.argwhere(best):
            yield these[x].designation, those[y].designation, float(likeness[x, y])

    for a, b, matched in zip(near.a.tolist(), near.b.tolist(), near.matched, strict=True):
        if passages.refs[a] in present and passages.refs[b] in present:
            if (a, b) not in known:
                cosine = float(max(passages.meaning[a] @ passages.meaning[b], 0))
                known[a, b] = cosine, list(paired(a, b))
            cosine, found = known[a, b]
            for one, other, likeness in found:
                yield one, other, (matched + cosine) * likeness


def _called_so(present: _Present) -> Iterator[_Sign]:
    """As in "Ann, the cook", "Ann was the cook" and "they called the cook Ann"."""
    for uses in present.values():
        for one, other in combinations(uses, 2):
            verb, relation = other.governor, other.term.relation
            if relation == "appos":
                same = verb == one.term
            elif relation == "attr":
                same = verb == one.governor and one.is_subject
            elif verb and verb.lemma in en.NAMING_VERBS and relation == "oprd":
                same = verb == one.governor or one.term.end + 1 == verb.start
            else:
                continue
            if same and one.term.plural == other.term.plural:
                yield one.designation, other.designation, 1


def _taking_over(uses: Sequence[Use]) -> Iterator[_Sign]:
    """Whoever is first called "the host", unannounced, was likely just met by another name."""
    met: set[tuple[str, str]] = set()
    for number, use in enumerate(uses):
        if (use.at.fragment, use.designation) not in met and not use.term.indefinite:
            before = [
                one
                for one in uses[max(number - _RECENT, 0) : number]
                if one.at.fragment == use.at.fragment
            ]
            for distance, other in enumerate(reversed(before)):
                if other.term.plural == use.term.plural and other.term.part != "pronoun":
                    yield use.designation, other.designation, 0.9**distance
        met.add((use.at.fragment, use.designation))


def _newcomers(uses: Sequence[Use]) -> Iterator[_Sign]:
    """Whoever is brought in as "a calf" is none of those already met: Heim's novelty condition."""
    met: dict[str, set[str]] = defaultdict(set)
    for use in uses:
        known = met[use.at.fragment]
        is_predicate = use.term.relation in ("appos", "attr", "oprd", "like", "as")
        if use.designation not in known and use.term.indefinite and not is_predicate:
            yield from ((use.designation, other, 1) for other in known)
        known.add(use.designation)


def _side_by_side(present: _Present) -> Iterator[tuple[Use, Use]]:
    """Two designations in one passage are mostly two beings."""
    for uses in present.values():
        spelt = [use for use in uses if use.term.part != "pronoun" or use.term.lemma in en.NARRATOR]
        for one, other in combinations(spelt, 2):
            if other.term.relation not in ("appos", "attr", "oprd"):
                yield one, other


def _told_apart(uses: Sequence[Use], designations: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Mr. and Mrs. Marsh are two, as are two witnesses' wives, and one telling's second and third
    pigs or its John and Peter Smith."""
    first = {use.designation: use for use in reversed(uses)}
    tellings = defaultdict(set)
    for use in uses:
        tellings[use.designation].add(use.at.fragment)
    for a, b in (couple for couple in _sharing_a_word(designations) if _same_head(*couple)):
        these, those = set(_words(a)), set(_words(b))
        named = first[a].is_proper_name and first[b].is_proper_name
        own = [words if named else words & en.RANKS for words in (these - those, those - these)]
        two_sexes = {first[a].sex, first[b].sex} == {"he", "she"}
        two_owners = a.endswith("'s)") and b.endswith("'s)")
        if two_sexes or two_owners or (all(own) and tellings[a] & tellings[b]):
            yield a, b


def _sharing_a_word(designations: Iterable[str]) -> set[tuple[str, str]]:
    having = defaultdict(list)
    for designation in designations:
        for word in set(_words(designation)):
            having[word].append(designation)
    few = (some for some in having.values() if len(some) <= _COMMONEST_WORD)
    return {couple for some in few for couple in combinations(some, 2)}


def _same_head(a: str, b: str) -> bool:
    return _words(a.partition(" of ")[0])[-1:] == _words(b.partition(" of ")[0])[-1:]


def _within(a: str, b: str) -> bool:
    """ "Peter" is within "Simon Peter", but the king is not within "the king's son"."""
    short, long = sorted((set(_words(a)), set(_words(b))), key=len)
    return short <= long and not re.search("'s | of ", a + b)


def _words(designation: str) -> list[str]:
    return [
        word
        for word in re.findall(r"\w{3,}", designation.partition(" (")[0])
        if word not in en.TITLES
    ]
