"""The dates that articles leave unsaid. They keep events apart, and are never reported."""

from collections import defaultdict

import numpy as np

from storystitch.plot import dating
from storystitch.plot.kinship import Likeness
from storystitch.plot.story import Story

SYNONYMOUS = 0.7
_CONVINCING = 0.2  # As much as one date, in the first sentences of a closely related article.


def implied_dates(story: Story, articles: Likeness) -> dict[int, str]:
    """Return a date for some undated rows: that of their subject, or else of their word."""
    rows = story.rows
    implied = _by_word(story, articles)
    for sentence in story.sentences:
        heads = {rows[i].report.path[0].start: i for i in sentence if rows[i].report.path}
        for index in sentence:
            path, date = rows[index].report.path, rows[index].date or implied.get(index)
            if date and len(path) > 1 and path[0].relation == "nsubj" and path[1].start in heads:
                verb = heads[path[1].start]
                if (
                    not rows[verb].date
                    and rows[verb].eligible
                    and rows[verb].report.tense == "past"
                ):
                    implied[verb] = date
    return implied


def _by_word(story: Story, articles: Likeness) -> dict[int, str]:
    """Take a bare "the quake" for the one that articles like its own date most prominently.

    Nothing is implied where its sentence, or the one before, speaks of some other time: for a
    noun, of another such event at some other time.
    """
    rows, vectors = story.rows, story.meanings.lemma
    dated = np.array([index for index, row in enumerate(rows) if row.date], np.intp)
    days = [(rows[index].date or "").partition("T")[0] for index in dated]
    day_numbers, weights = story.column(days), np.array([1 / (2 + rows[i].sentence) for i in dated])
    day_of, dated_vectors = dict(zip(day_numbers.tolist(), days, strict=True)), vectors[dated]
    spoken_of, undated = defaultdict(set), defaultdict(list)
    for index, row in enumerate(rows):
        if row.date:
            spoken_of[row.article, row.sentence].add(index)
            spoken_of[row.article, row.sentence + 1].add(index)
        else:
            undated[row.lemma].append(index)
    kinship = articles.circles**8
    implied = {}
    for members in undated.values():
        alike = np.flatnonzero(dated_vectors @ vectors[members[0]] >= SYNONYMOUS)
        voters, choices, strengths = story.article[dated[alike]], day_numbers[alike], weights[alike]
        for index in members if len(alike) else ():
            row = rows[index]
            votes = np.bincount(choices, kinship[row.article, voters] * strengths)
            day = day_of[int(votes.argmax())]
            rivals = (
                rows[other].date
                for other in spoken_of[row.article, row.sentence]
                if row.mention.form == "verb" or vectors[other] @ vectors[index] >= SYNONYMOUS
            )
            if votes.max() >= _CONVINCING and all(dating.agree(day, one or day) for one in rivals):
                implied[index] = day
    return implied
