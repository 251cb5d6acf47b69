"""The last stages of every stitch: who is who, where the tellings disagree, and the digest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from storystitch.cast.characters import CastSettings, find_characters
from storystitch.cast.recasting import rule_on_cast
from storystitch.differences.across_languages import AcrossSettings, with_differences_across
from storystitch.differences.clashes import DifferenceModels, DifferenceSettings
from storystitch.differences.confirming import rule_on_differences
from storystitch.differences.disagreements import with_differences
from storystitch.graph.counterparts import Counterparts, CounterpartSettings
from storystitch.graph.english_part import only_english
from storystitch.graph.rulings import Rulings
from storystitch.learned import memory
from storystitch.learned.protocols import Classifier, Encoder
from storystitch.model import Character, Fragment, Ruling, TimelineData
from storystitch.plot.digest.choosing import DigestModels, digest_of


class CollationModels(NamedTuple):
    encoder: Encoder
    cast: Classifier
    differences: DifferenceModels
    digest: DigestModels


def collate(
    timeline: TimelineData,
    models: CollationModels | None,
    rulings: Sequence[Ruling] = (),
    across: Encoder | None = None,
) -> TimelineData:
    """Give the timeline its characters, differences, agreements and digest, and leave the rest.

    The `models` read its English tellings, and the encoder `across` compares all others.
    """
    read = replace(timeline, fragments=tuple(map(_with_terms, timeline.fragments)))
    if models:
        read = _in_english(read, models, rulings)
    else:
        read = rule_on_cast(replace(read, digest=()), rulings)
    if across:
        read = with_differences_across(read, across, AcrossSettings())
    read = rule_on_differences(read, rulings)
    return replace(read, fragments=timeline.fragments, collated=True)


def _with_terms(fragment: Fragment) -> Fragment:
    """The first release stored none, and parsing is slow."""
    if all(passage.terms is not None for passage in fragment.passages):
        return fragment
    from storystitch.ingest.analysis import with_terms

    return memory.kept("terms", memory.content([fragment]), Fragment, lambda: with_terms(fragment))


def _in_english(
    timeline: TimelineData, models: CollationModels, rulings: Sequence[Ruling]
) -> TimelineData:
    excluded = Rulings(timeline.fragments, timeline.kind, list(rulings)).excluded
    english = only_english(timeline)
    entailment = models.differences.entailment
    story = (
        memory.content(english.fragments),
        replace(english, fragments=()),
        sorted(excluded),
        (models.encoder.digest, entailment is None),
    )

    def cast() -> tuple[Counterparts, tuple[Character, ...]]:
        near = Counterparts.of(english, models.encoder, CounterpartSettings(), excluded)
        return near, find_characters(english, near, models.cast, entailment, CastSettings())

    near, characters = memory.held("cast", story, cast)
    read = rule_on_cast(replace(english, characters=characters), rulings)
    compared = memory.held(
        "differences",
        (story, [(one.id, one.appearances) for one in read.characters]),
        lambda: with_differences(read, near, models.differences, DifferenceSettings()),
    )
    judged = {(one.a, one.b): one for one in compared.parallels}
    return replace(
        timeline,
        characters=read.characters,
        differences=compared.differences,
        parallels=tuple(judged.get((one.a, one.b), one) for one in timeline.parallels),
        suspended=read.suspended,
        digest=digest_of(english, models.digest, rulings) if timeline.kind == "news" else (),
    )
