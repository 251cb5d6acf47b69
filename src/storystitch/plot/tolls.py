"""Which of an article's counts are totals, and which belong to a part or to another time."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice, pairwise

from storystitch.lang import en
from storystitch.model import Figure, Fragment, Passage, ReportedFigure
from storystitch.plot.mention_row import NAMES, Row
from storystitch.times import comparing

_FAR_OFF = 30  # Days before an article, beyond which it recalls and does not report.
_ROUNDED = 1.5
_ANOTHER_SCALE = 1000  # A count is no part of one this many times its size.


def scoped(rows: Sequence[Row], article: Fragment) -> list[Row]:
    """Return one article's rows, with each count that is not its total marked as partial.

    An article is a snapshot, so it has one total of each kind for each occasion: the largest count
    that is for the whole of the place where its opening sets the story.
    """
    rows = list(_with_recalled_dates(rows))
    kinds = defaultdict(list)
    for index, row in enumerate(rows):
        if count := count_of(row):
            kinds[row.lemma, count.unit, recalled(row) and (row.date or "")[:4]].append(index)
    after_asides = {row.sentence + 1 for row in rows if recalled(row) and _is_main(row)}
    for members in kinds.values():
        counts = {index: count for index in members if (count := count_of(rows[index]))}
        whole = [i for i in members if _may_be_total(rows[i], counts[i], article, after_asides)]
        for index, count in counts.items():
            near = (i for i in whole if counts[i].value <= _ANOTHER_SCALE * count.value)
            top = max(near, key=lambda other: counts[other].value, default=None)
            total = top is not None and (
                (count.value == counts[top].value and not _is_one_of_several(rows[index], count))
                or (index in whole and _is_rival(rows[index], rows[top]))
                or (index in whole and _rounds(count, counts[top]))
            )
            if not total:
                rows[index] = _as_partial(rows[index], count)
    return rows


def count_of(row: Row) -> Figure | None:
    """Return the first figure that can grow from one report to the next."""
    return next((one for one in row.report.figures if one.unit != "magnitude"), None)


def latest_value(figures: Iterable[ReportedFigure]) -> float:
    """Return the value reported last, and of one day's the greatest."""
    return max((one.reported or "", one.figure.value) for one in figures)[1]


def recalled(row: Row) -> bool:
    return bool(row.date and row.published and comparing.gap(row.date, row.published) > _FAR_OFF)


def opening(article: Fragment) -> Iterator[Passage]:
    """Yield the headlines and the first sentence, which say where the whole story is set."""
    for passage in islice((one for one in article.passages if not one.boilerplate), 3):
        yield passage
        if passage.text.rstrip("\"”' ").endswith("."):
            return


def setting_of(article: Fragment) -> frozenset[str]:
    return _capitalised(passage.text for passage in opening(article))


def _capitalised(texts: Iterable[str]) -> frozenset[str]:
    words = (word for text in texts for word in re.findall(r"\w{2,}", text))
    return frozenset(word.lower() for word in words if word[0].isupper()) - en.ARTICLES


def area_names(row: Row, article: Fragment) -> frozenset[str]:
    """Return the names of where a count was made. "The county" is the one last named."""
    count = count_of(row)
    if count is None or count.area is None:
        return frozenset()
    if names := _capitalised([count.area]):
        return names
    named = re.compile(en.NAMED_AS % {"noun": re.escape(count.area.split()[-1])})
    for passage in reversed(article.passages[: article.passages.index(row.passage) + 1]):
        if found := named.findall(passage.text):
            return _capitalised(found[-1:])
    return frozenset()


def _may_be_total(row: Row, count: Figure, article: Fragment, after_asides: set[int]) -> bool:
    if _is_one_of_several(row, count):
        return False
    if recalled(row) or row.passage in opening(article):
        return True
    return not (
        (row.sentence in after_asides and not row.date)
        or en.BY_DEGREE.search(row.passage.text[min(count.start, row.ref.start) : row.ref.end])
        or area_names(row, article) - setting_of(article)
        or _changes_the_subject(row, article)
    )


def _is_one_of_several(row: Row, count: Figure) -> bool:
    """Its words say so, or it stands in a list: "two women and one man died"."""
    return count.partial or sum(one.unit == count.unit for one in row.report.figures) > 1


def _changes_the_subject(row: Row, article: Fragment) -> bool:
    """It cites nobody, and names only people and places that the article has not met."""
    earlier = article.passages[: article.passages.index(row.passage)]
    met = {word.lemma for passage in earlier for word in passage.words}
    names = {word.lemma for word in row.passage.words if word.kind in NAMES}
    return bool(names) and not row.report.speaker and names.isdisjoint(met)


def _with_recalled_dates(rows: Sequence[Row]) -> Iterator[Row]:
    """In "A flood struck in 1998. The flood killed 40", the toll is of 1998."""
    sentences = [list(own) for _, own in groupby(rows, lambda row: row.sentence)]
    for before, sentence in pairwise([[], *sentences]):
        dates = [row.date for row in before if recalled(row) and _is_main(row)]
        nouns = {row.lemma for row in before if recalled(row) and row.mention.form == "noun"}
        again = [row for row in sentence if row.lemma in nouns]
        goes_on = (
            dates
            and (again or en.GOES_ON.match(sentence[0].passage.text))
            and not any(row.date for row in sentence)
            and any(count_of(row) and row.report.tense == "past" for row in sentence)
        )
        for row in sentence:
            same = goes_on and (count_of(row) or row.lemma in nouns)
            yield replace(row, date=dates[0]) if same else row


def _is_main(row: Row) -> bool:
    """The main verb of its sentence, or that verb's subject."""
    path = row.report.path
    return len(path) == 1 or (len(path) == 2 and path[0].relation.startswith("nsubj"))


def _rounds(count: Figure, total: Figure) -> bool:
    """As "more than 200" does 249."""
    rough = re.match(en.ROUGHLY, count.text, re.IGNORECASE)
    return bool(rough) and total.value < _ROUNDED * count.value


def _is_rival(row: Row, total: Row) -> bool:
    """One sentence sets two sources' totals side by side."""
    speakers = {row.report.speaker, total.report.speaker}
    return row.sentence == total.sentence and len(speakers - {None}) == 2


def _as_partial(row: Row, count: Figure) -> Row:
    figures = (replace(one, partial=one.unit == count.unit) for one in row.report.figures)
    return replace(row, report=replace(row.report, figures=tuple(figures)))


def is_headline_toll(row: Row, article: Fragment) -> bool:
    """Tell whether a row gives the dead or the injured of the event that its article opens with."""
    count = count_of(row)
    if count is None or count.partial or recalled(row) or row.lemma not in en.TOLLS:
        return False
    return row.mention.lemma == "toll" or row.passage in opening(article)
