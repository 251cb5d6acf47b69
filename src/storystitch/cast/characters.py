"""Joining designations into characters: agglomerative clustering, with a learned affinity."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from storystitch.cast.affinity import Evidence
from storystitch.cast.antecedents import pronouns_taken, with_pronouns
from storystitch.cast.designations import Use, designated_beings
from storystitch.cast.namesakes import joined_by_name
from storystitch.graph.counterparts import Counterparts
from storystitch.graph.passages import Passages
from storystitch.learned import memory
from storystitch.learned.protocols import Classifier, Entailment, Features
from storystitch.model import Appearance, Character, TimelineData, content_id
from storystitch.support.vectors import Indices, Vectors, components, highest

Judge = Callable[[Indices, Indices, Indices, Features], Vectors]
"""Takes each designation's group, couples of groups and their features, and returns beliefs."""


@dataclass(frozen=True)
class CastSettings:
    least_belief: float = 0.45


def find_characters(
    timeline: TimelineData,
    near: Counterparts,
    classifier: Classifier,
    entailment: Entailment | None,
    settings: CastSettings,
) -> tuple[Character, ...]:
    if not (evidence := gather_evidence(timeline, near, entailment)):
        return ()
    group, confidence = cluster(
        evidence, lambda *judged: classifier.probabilities(judged[-1])[:, 1], settings
    )
    parts: dict[int, list[Use]] = defaultdict(list)
    for number, uses in zip(group, evidence.uses.values(), strict=True):
        parts[number] += uses
    row = near.passages.index
    characters = (
        _character(
            sorted(uses, key=lambda use: (row[use.at.passage_ref], use.at.start)),
            confidence[number],
        )
        for number, uses in parts.items()
    )
    return tuple(sorted(characters, key=lambda one: (-len(one.appearances), one.name, one.id)))


def gather_evidence(
    timeline: TimelineData, near: Counterparts, entailment: Entailment | None
) -> Evidence | None:
    """Return None if the story has no beings."""
    uses, takes = memory.held("uses", near.passages.key, lambda: _uses(near.passages))
    return Evidence(timeline, near, uses, takes, entailment) if uses else None


def _uses(passages: Passages) -> tuple[list[Use], dict[str, str]]:
    """Return every use of a designation, and the pronoun that each designation takes."""
    designated = designated_beings(passages.tellings, passages.encoder)
    takes = pronouns_taken(designated)
    return list(with_pronouns(passages.tellings, designated, takes)), takes


def cluster(evidence: Evidence, judge: Judge, settings: CastSettings) -> tuple[Indices, Vectors]:
    """Return each designation's group, and each group's least certain join.

    Round after round, groups that are each other's first choice are joined, and judged anew.
    """
    group = joined_by_name(evidence.uses)
    confidence = np.ones(group.max() + 1, np.float32)
    while True:
        a, b, features = evidence.between(group)
        if not len(a) or (belief := judge(group, a, b, features)).max() < settings.least_belief:
            return group, confidence
        # The surest go first, since each join is evidence for the rest.
        chosen = belief >= max(belief.max() - 0.1, settings.least_belief)
        chosen &= (belief == highest(belief, np.stack([a, b]))).all(axis=0)
        joined = components(len(confidence), a[chosen], b[chosen])
        before, confidence = confidence, np.ones(joined.max() + 1, np.float32)
        np.minimum.at(confidence, joined, before)
        np.minimum.at(confidence, joined[a[chosen]], belief[chosen])
        group = joined[group]


def _character(uses: Sequence[Use], confidence: float) -> Character:
    spellings: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for use in uses:
        if use.term.part != "pronoun":
            spellings[use.at.fragment, use.designation][use.spelling] += 1

    usual = {key: spelt.most_common(1)[0][0] for key, spelt in spellings.items()}

    def appearance(use: Use) -> Appearance:
        called = usual.get((use.at.fragment, use.designation), use.designation)
        return Appearance(use.at, called, tuple(use.roles()), use.term.part == "pronoun")

    appearances = list(map(appearance, uses))
    named = [one for one, use in zip(appearances, uses, strict=True) if use.is_proper_name]
    witness = next((use.witness for use in uses if use.witness), None)
    [(name, _)] = Counter(one.called for one in (*appearances, *named, *named)).most_common(1)
    return Character(
        content_id(*sorted({use.designation for use in uses})),
        witness or name,
        tuple(sorted(appearances, key=lambda one: one.at.fragment)),
        round(float(confidence), 3) if len({use.at.fragment for use in uses}) > 1 else None,
    )
