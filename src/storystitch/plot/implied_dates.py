"""The dates that articles leave unsaid. They keep events apart, and are never reported."""

from collections import defaultdict

import numpy as np

from storystitch.plot.article_likeness import Likeness
from storystitch.plot.mention_table import MentionTable
from storystitch.support.vectors import numbered
from storystitch.times import comparing


def implied_dates(
    story: MentionTable, articles: Likeness, synonymous: float, convincing: float
) -> dict[int, str]:
    """Return a date for some undated rows: that of their subject, their size or their word."""
    rows = story.rows
    implied = _by_word(story, articles, synonymous, convincing) | _by_magnitude(story)
    for sentence in story.sentences:
        heads = {rows[i].report.path[0].start: i for i in sentence if rows[i].report.path}
        for index in sentence:
            path, date = rows[index].report.path, implied.get(index, rows[index].date)
            if date and len(path) > 1 and path[0].relation == "nsubj" and path[1].start in heads:
                verb = heads[path[1].start]
                if (
                    not rows[verb].date
                    and rows[verb].eligible
                    and rows[verb].report.tense == "past"
                ):
                    implied[verb] = date
    return implied


def _by_magnitude(story: MentionTable) -> dict[int, str]:
    """Take "a magnitude 9.1 quake" for the one of that size which some sentence dates."""
    sized = defaultdict(list)
    for index, row in enumerate(story.rows):
        for figure in row.report.figures:
            if figure.unit == "magnitude":
                sized[figure.value].append(index)
    implied: dict[int, str] = {}
    for members in sized.values():
        stating = {index for index in members if story.rows[index].states_its_date}
        if date := comparing.agreed(filter(None, (story.rows[i].date for i in sorted(stating)))):
            implied |= {index: date for index in members if index not in stating}
    return implied


def _by_word(
    story: MentionTable, articles: Likeness, synonymous: float, convincing: float
) -> dict[int, str]:
    """Take a bare "the quake" for the one that articles like its own date most prominently.

    Nothing is implied where its sentence, or the one before, speaks of some other time: for a
    noun, of another such event at some other time.
    """
    rows, vectors = story.rows, story.meanings.lemma
    dated = np.array([index for index, row in enumerate(rows) if row.date], np.intp)
    days = [(rows[index].date or "").partition("T")[0] for index in dated]
    day_numbers, weights = numbered(days), np.array([1 / (2 + rows[i].sentence) for i in dated])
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
        alike = np.flatnonzero(dated_vectors @ vectors[members[0]] >= synonymous)
        voters, choices, strengths = story.article[dated[alike]], day_numbers[alike], weights[alike]
        for index in members if len(alike) else ():
            row = rows[index]
            votes = np.bincount(choices, kinship[row.article, voters] * strengths)
            day = day_of[int(votes.argmax())]
            rivals = (
                rows[other].date
                for other in spoken_of[row.article, row.sentence]
                if row.mention.form == "verb" or vectors[other] @ vectors[index] >= synonymous
            )
            if votes.max() >= convincing and all(
                comparing.agree(day, one or day) for one in rivals
            ):
                implied[index] = day
    return implied
