"""The evaluations by name. Each gives figures by conditions, then measure, then system."""

from pathlib import Path

from storystitch.app.model_choice import event_detector
from storystitch.evaluate.news.chain_measures import Scores
from storystitch.evaluate.news.coreference_scores import score_coreference
from storystitch.evaluate.news.corpus import ECB_TEST, ESC_TEST, Corpora
from storystitch.evaluate.news.event_scores import score_events
from storystitch.evaluate.news.order_scores import FOLDS, held_out_order, read_ordered, score_order
from storystitch.evaluate.news.plot_link_scores import (
    held_out_links,
    score_paper_split,
    score_without_gold,
)
from storystitch.evaluate.news.time_scores import score_times
from storystitch.learned.network import shipped

Results = dict[str, Scores]


def plot_links(folder: Path) -> Results:
    corpora = Corpora(folder)
    paper = {
        "paper's split; gold mentions and coreference": score_paper_split(
            corpora, held_out_links("paper-split")
        )
    }
    return paper | score_without_gold(corpora)


def coreference(folder: Path) -> Results:
    scores = score_coreference(Corpora(folder).ecb(ECB_TEST), shipped("coreference"))
    return {f"ECB+ topics 36-45; gold mentions; {name}": own for name, own in scores.items()}


def events(folder: Path) -> Results:
    scores = score_events(Corpora(folder).ecb(ECB_TEST), event_detector())
    return {"ECB+ topics 36-45; validated sentences; overlapping spans": scores}


def times(folder: Path) -> Results:
    return {"ESC test topics; annotated sentences": score_times(Corpora(folder).esc(ESC_TEST))}


def order(folder: Path) -> Results:
    scores = score_order(read_ordered(folder), {fold: held_out_order(fold) for fold in FOLDS})
    return {"TimeSET; 5 folds by article; gold mentions": scores}


TASKS = {
    "plot-links": plot_links,
    "coreference": coreference,
    "events": events,
    "times": times,
    "order": order,
}
