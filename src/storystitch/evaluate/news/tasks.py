"""The evaluations by name. Each gives figures by conditions, then measure, then system."""

from pathlib import Path

from storystitch.evaluate.news.coreference import score_coreference
from storystitch.evaluate.news.corpus import ECB_TEST, ESC_TEST, Corpora
from storystitch.evaluate.news.events import score_events
from storystitch.evaluate.news.measures import Scores
from storystitch.evaluate.news.plot_links import score_paper_split, score_without_gold
from storystitch.evaluate.news.times import score_times
from storystitch.learned import shipped

Results = dict[str, Scores]


def plot_links(folder: Path) -> Results:
    corpora = Corpora(folder)
    paper = {"paper's split; gold mentions and coreference": score_paper_split(corpora)}
    return paper | score_without_gold(corpora)


def coreference(folder: Path) -> Results:
    scores = score_coreference(Corpora(folder).ecb(ECB_TEST), shipped("coreference"))
    return {f"ECB+ topics 36-45; gold mentions; {name}": own for name, own in scores.items()}


def events(folder: Path) -> Results:
    scores = score_events(Corpora(folder).ecb(ECB_TEST), shipped("events"))
    return {"ECB+ topics 36-45; validated sentences; overlapping spans": scores}


def times(folder: Path) -> Results:
    return {"ESC test topics; annotated sentences": score_times(Corpora(folder).esc(ESC_TEST))}
