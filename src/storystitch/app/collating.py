"""The last stages of every stitch: who is who, where the tellings disagree, and the digest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from storystitch.cast.characters import CastSettings, find_characters
from storystitch.cast.recasting import rule_on_cast
from storystitch.differences.clashes import DifferenceModels, DifferenceSettings
from storystitch.differences.confirming import rule_on_differences
from storystitch.differences.disagreements import with_differences
from storystitch.graph.counterparts import Counterparts, CounterpartSettings
from storystitch.graph.rulings import Rulings
from storystitch.ingest.analysis import with_terms
from storystitch.learned.protocols import Classifier, Encoder
from storystitch.model import Ruling, TimelineData
from storystitch.plot.digest.choosing import DigestModels, digest_of


class CollationModels(NamedTuple):
    encoder: Encoder
    cast: Classifier
    differences: DifferenceModels
    digest: DigestModels


def collate(
    timeline: TimelineData, models: CollationModels, rulings: Sequence[Ruling] = ()
) -> TimelineData:
    """Give the timeline its characters, differences, agreements and digest, and leave the rest."""
    read = replace(timeline, fragments=tuple(map(with_terms, timeline.fragments)))
    excluded = Rulings(read.fragments, read.kind, list(rulings)).excluded
    near = Counterparts.of(read, models.encoder, CounterpartSettings(), excluded)
    cast = find_characters(read, near, models.cast, models.differences.entailment, CastSettings())
    read = rule_on_cast(replace(read, characters=cast), rulings)
    read = with_differences(read, near, models.differences, DifferenceSettings())
    read = rule_on_differences(read, rulings)
    digest = digest_of(timeline, models.digest, rulings) if timeline.kind == "news" else ()
    return replace(read, fragments=timeline.fragments, digest=digest, collated=True)
