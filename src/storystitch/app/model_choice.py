"""The one place that picks the encoder and the shipped weights for the stages."""

from storystitch.ingest.news.event_detection import EventDetector
from storystitch.learned import encoder
from storystitch.learned.network import shipped
from storystitch.learned.protocols import Encoder
from storystitch.model import Kind
from storystitch.plot.plot_links import LinkClassifiers
from storystitch.plot.storyline import NewsModels
from storystitch.stitcher.matching.scoring import LearnedScorer
from storystitch.stitcher.narrative import NarrativeModels

WEIGHTS: dict[Kind, tuple[str, ...]] = {
    "narrative": ("merges", "openings", "parallels-1", "parallels-2", "parallels-3"),
    "news": ("events", "coreference", "links-sentences", "links-events"),
}


def for_narrative(chosen: Encoder) -> NarrativeModels:
    merges, openings, *rounds = map(shipped, WEIGHTS["narrative"])
    return NarrativeModels(chosen, LearnedScorer(rounds), merges, openings)


def for_news(chosen: Encoder) -> NewsModels:
    _, coreference, *links = map(shipped, WEIGHTS["news"])
    return NewsModels(chosen, coreference, LinkClassifiers(*links))


def event_detector() -> EventDetector:
    return EventDetector(encoder.load(), shipped("events"))


def fitted_on_another(kind: Kind, chosen: Encoder) -> str | None:
    """Return the name of the encoder that some weights were fitted on, if it is not this one."""
    networks = map(shipped, WEIGHTS[kind])
    return next((one.encoder for one in networks if one.encoder_digest != chosen.digest), None)
