"""The one place that picks the encoder and the shipped weights for the stages."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from storystitch.lang import en
from storystitch.learned import encoder, entailment
from storystitch.learned.network import shipped, shipped_digest
from storystitch.learned.protocols import Classifier, Encoder
from storystitch.model import Fragment
from storystitch.stitcher.alignment.aligner import Aligner
from storystitch.stitcher.alignment.beads import BeadSettings
from storystitch.stitcher.matching.scoring import LearnedScorer
from storystitch.stitcher.narrative import NarrativeModels
from storystitch.stitcher.retelling import Judge, RetellingSettings

if TYPE_CHECKING:  # Slow to import, and `explain` or a correction should not wait for them.
    from storystitch.app.collating import CollationModels
    from storystitch.ingest.news.article import ArticleModels
    from storystitch.ingest.news.event_detection import EventDetector
    from storystitch.ingest.news.time_links import TimeLinker
    from storystitch.plot.digest.choosing import DigestModels
    from storystitch.plot.storyline import NewsModels

WEIGHTS: dict[str, tuple[str, ...]] = {
    "narrative": ("words", "parallels", "merges", "openings", "scenes"),
    "testimony": ("words", "parallels", "merges", "openings", "scenes"),
    "retellings": ("words", "retellings"),
    "digest": ("digest-same", "digest-step", "digest-worth"),
    "news": (
        "events",
        "coreference",
        "links-sentences",
        "links-events",
        "order-mentions",
        "order-pairs",
    ),
    "dating": ("dates-in-sentence", "dates-in-article"),
    "collation": ("cast", "cast-entailed", "slots", "contrasts", "contrasts-entailed"),
}
_MATCHING = {*WEIGHTS["narrative"], *WEIGHTS["retellings"]}


def encoder_for(fragments: Iterable[Fragment], named: str | None = None) -> encoder.Transformer:
    is_english = all(fragment.is_english for fragment in fragments)
    return encoder.load(named or (encoder.DEFAULT if is_english else encoder.MULTILINGUAL))


def weights_name(name: str, chosen: Encoder) -> str:
    """The multilingual encoder has weights of its own for matching. Others get the default's."""
    is_own = chosen.name == encoder.MULTILINGUAL and name in _MATCHING
    return f"multilingual/{name}" if is_own else name


def aligner_for(chosen: Encoder, words: Classifier) -> Aligner:
    return Aligner(words, beads=BeadSettings() if chosen.name == encoder.MULTILINGUAL else None)


def _names(job: str, chosen: Encoder) -> list[str]:
    return [weights_name(name, chosen) for name in WEIGHTS[job]]


def for_narrative(
    chosen: Encoder, weights: Callable[[str], Classifier] = shipped
) -> NarrativeModels:
    words, parallels, *others = map(weights, _names("narrative", chosen))
    return NarrativeModels(chosen, aligner_for(chosen, words), LearnedScorer(parallels), *others)


def for_retellings(
    original: Fragment,
    chosen: Encoder,
    settings: RetellingSettings,
    weights: Callable[[str], Classifier] = shipped,
) -> Judge:
    words, links = map(weights, _names("retellings", chosen))
    return Judge(original, chosen, aligner_for(chosen, words), links, settings)


def for_news(chosen: Encoder) -> "NewsModels":
    from storystitch.plot.lateness import OrderClassifiers
    from storystitch.plot.plot_links import LinkClassifiers
    from storystitch.plot.storyline import NewsModels

    _, coreference, *links, mentions, pairs = map(shipped, WEIGHTS["news"])
    order = OrderClassifiers(mentions, pairs)
    return NewsModels(chosen, coreference, LinkClassifiers(*links), order)


def for_digest(chosen: Encoder, weights: Callable[[str], Classifier] = shipped) -> "DigestModels":
    from storystitch.plot.digest.choosing import DigestModels

    return DigestModels(chosen, *map(weights, WEIGHTS["digest"]))


def for_collation(
    chosen: Encoder, entailed: bool, weights: Callable[[str], Classifier] = shipped
) -> "CollationModels":
    from storystitch.app.collating import CollationModels
    from storystitch.differences.clashes import DifferenceModels

    plain_cast, entailed_cast, *others = map(weights, WEIGHTS["collation"])
    cast, model = (entailed_cast, entailment.load()) if entailed else (plain_cast, None)
    slots, contrasts, entailed_contrasts = others
    return CollationModels(
        chosen,
        cast,
        DifferenceModels(slots, contrasts, entailed_contrasts, model),
        for_digest(chosen),
    )


def event_detector() -> "EventDetector":
    from storystitch.ingest.news.event_detection import EventDetector

    return EventDetector(encoder.load(), shipped("events"))


def time_linker() -> "TimeLinker":
    from storystitch.ingest.news.time_links import TimeLinker

    in_sentence, in_article = map(shipped, WEIGHTS["dating"])
    return TimeLinker(in_sentence, in_article)


def for_articles() -> "ArticleModels":
    from storystitch.ingest.news.article import ArticleModels

    return ArticleModels(event_detector(), time_linker())


def fitted_on_another(job: str, chosen: Encoder) -> str | None:
    """Return the name of the encoder that some weights were fitted on, if it is not this one."""
    networks = map(shipped, _names(job, chosen))
    return next((one.encoder for one in networks if one.encoder_digest != chosen.digest), None)


def notices(job: str, chosen: Encoder) -> Iterator[str]:
    if other := fitted_on_another(job, chosen):
        yield (
            f"The weights were fitted on the encoder {other}, so with {chosen.name} the "
            "confidences are not calibrated."
        )


def record(job: str, chosen: Encoder) -> dict[str, str]:
    """Return what a result's settings say of its models."""
    return {
        "language": en.SPACY_MODEL,
        "encoder": chosen.name,
        "encoder_digest": chosen.digest,
        "weights_digest": shipped_digest(*_names(job, chosen)),
    }


def record_collation(entailed: bool) -> dict[str, str]:
    used = {"collation_digest": shipped_digest(*WEIGHTS["collation"], *WEIGHTS["digest"])}
    return used | ({"entailment": entailment.NAME} if entailed else {})
