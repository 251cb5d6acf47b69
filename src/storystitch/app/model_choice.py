"""The one place that picks the encoder and the shipped weights for the stages."""

from collections.abc import Callable, Iterator

from storystitch.app.collating import CollationModels
from storystitch.differences.clashes import DifferenceModels
from storystitch.ingest.news.article import ArticleModels
from storystitch.ingest.news.event_detection import EventDetector
from storystitch.ingest.news.time_links import TimeLinker
from storystitch.lang import en
from storystitch.learned import encoder, entailment
from storystitch.learned.network import shipped, shipped_digest
from storystitch.learned.protocols import Classifier, Encoder
from storystitch.model import Fragment
from storystitch.plot.digest.choosing import DigestModels
from storystitch.plot.lateness import OrderClassifiers
from storystitch.plot.plot_links import LinkClassifiers
from storystitch.plot.storyline import NewsModels
from storystitch.stitcher.alignment.aligner import Aligner
from storystitch.stitcher.matching.scoring import LearnedScorer
from storystitch.stitcher.narrative import NarrativeModels
from storystitch.stitcher.retelling import Judge, RetellingSettings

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


def for_narrative(
    chosen: Encoder, weights: Callable[[str], Classifier] = shipped
) -> NarrativeModels:
    words, parallels, *others = map(weights, WEIGHTS["narrative"])
    return NarrativeModels(chosen, Aligner(words), LearnedScorer(parallels), *others)


def for_retellings(
    original: Fragment,
    chosen: Encoder,
    settings: RetellingSettings,
    weights: Callable[[str], Classifier] = shipped,
) -> Judge:
    words, links = map(weights, WEIGHTS["retellings"])
    return Judge(original, chosen, Aligner(words), links, settings)


def for_news(chosen: Encoder) -> NewsModels:
    _, coreference, *links, mentions, pairs = map(shipped, WEIGHTS["news"])
    order = OrderClassifiers(mentions, pairs)
    return NewsModels(chosen, coreference, LinkClassifiers(*links), order)


def for_digest(chosen: Encoder, weights: Callable[[str], Classifier] = shipped) -> DigestModels:
    return DigestModels(chosen, *map(weights, WEIGHTS["digest"]))


def for_collation(
    chosen: Encoder, entailed: bool, weights: Callable[[str], Classifier] = shipped
) -> CollationModels:
    plain_cast, entailed_cast, *others = map(weights, WEIGHTS["collation"])
    cast, model = (entailed_cast, entailment.load()) if entailed else (plain_cast, None)
    slots, contrasts, entailed_contrasts = others
    return CollationModels(
        chosen,
        cast,
        DifferenceModels(slots, contrasts, entailed_contrasts, model),
        for_digest(chosen),
    )


def event_detector() -> EventDetector:
    return EventDetector(encoder.load(), shipped("events"))


def time_linker() -> TimeLinker:
    in_sentence, in_article = map(shipped, WEIGHTS["dating"])
    return TimeLinker(in_sentence, in_article)


def for_articles() -> ArticleModels:
    return ArticleModels(event_detector(), time_linker())


def fitted_on_another(job: str, chosen: Encoder) -> str | None:
    """Return the name of the encoder that some weights were fitted on, if it is not this one."""
    networks = map(shipped, WEIGHTS[job])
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
        "weights_digest": shipped_digest(*WEIGHTS[job]),
    }


def record_collation(entailed: bool) -> dict[str, str]:
    used = {"collation_digest": shipped_digest(*WEIGHTS["collation"], *WEIGHTS["digest"])}
    return used | ({"entailment": entailment.NAME} if entailed else {})
