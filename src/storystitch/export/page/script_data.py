"""What the page's script needs: who is whose partner, and what a reader may rule on."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from typing import Any

from storystitch import corrections
from storystitch.export.cast_table import cast_rows
from storystitch.export.continuous_reading import ASIDE, Reading
from storystitch.export.excerpts import Excerpt
from storystitch.export.page.numbering import Index
from storystitch.export.page.review_queue import review_queue
from storystitch.export.svg_picture import COLOURS
from storystitch.export.synopsis import DOUBTFUL_BELOW
from storystitch.lang import en
from storystitch.model import (
    Correction,
    CorrectionKind,
    Difference,
    MentionRef,
    Parallel,
    PassageRef,
    Span,
    TimelineData,
    content_id,
)
from storystitch.support.citations import side_by_side
from storystitch.support.display import percent

_Pair = tuple[PassageRef | Span, PassageRef | Span]


def script_data(index: Index) -> dict[str, Any]:
    edition, timeline = index.edition, index.edition.timeline
    return {
        "story": edition.name or "",
        "tellings": [
            {
                "name": name,
                "colour": n % len(COLOURS),
                "writing": {
                    "lang": edition.writing[name].language,
                    "dir": edition.writing[name].direction,
                },
            }
            for name, n in index.tellings.items()
        ],
        "passages": {
            id: {
                "telling": index.tellings[ref.fragment],
                "citation": edition.cite(ref),
                "text": timeline.passage(ref).text,
                "ref": index.reference(ref),
                "mentions": [
                    (m.start, m.end, index.reference(MentionRef(*ref, m.start, m.end)))
                    for m in timeline.passage(ref).mentions
                ],
            }
            for ref, id in index.passages.items()
        },
        "events": [
            {
                "label": event.label,
                "sure": _sure(event.confidence, event.confirmed),
                "mentions": list(map(index.side, side_by_side(timeline, event.mentions))),
            }
            for event in index.shared_events
        ],
        "parallels": [
            {
                "passages": [index.passages[parallel.a], index.passages[parallel.b]],
                "sure": _sure(parallel.confidence, parallel.confirmed),
                "agreement": parallel.agreement,
                "conflict": parallel.conflict,
                "doubtful": parallel.confidence < DOUBTFUL_BELOW,
            }
            for parallel in timeline.parallels
        ],
        "characters": [
            {
                "name": row.character.name,
                "refs": {name: index.word_reference(one.first) for name, one in row.parts.items()},
            }
            for row in cast_rows(timeline)
        ],
        "differences": [
            {
                "heading": dispute.heading,
                "anchor": anchor,
                "pairs": [
                    list(map(index.word_reference, pair))
                    for pair in _across_sides(dispute.difference)
                ],
            }
            for dispute, anchor in zip(edition.differences, index.difference_anchors, strict=True)
        ],
        "reading": _reading(index),
        "english": {"endings": en.WORD_ENDINGS, "lemmas": _lemmas(timeline)},
        "matches": list(_matches(index)),
        "corrections": corrections.to_csv(timeline.corrections),
    }


def _reading(index: Index) -> dict[str, Any]:
    """Return what the script reads from while a telling is hidden.

    That is each episode's sentences, as their passages. In news it is each line's reports.
    """
    edition = index.edition

    def choices(reading: Reading) -> Iterable[Sequence[Excerpt]]:
        if not edition.news:
            return (sentence.passages for sentence in reading.sentences)
        lines = (line for paragraph in reading.paragraphs for line in paragraph.lines)
        return ((line.excerpt, *line.also, *line.against) for line in lines)

    return {
        "news": edition.news,
        "aside": ASIDE if any(reading.asides for reading in edition.reading) else None,
        "episodes": [
            [[index.passages[one.ref] for one in group] for group in choices(reading)]
            for reading in edition.reading
        ],
    }


def _lemmas(timeline: TimelineData) -> dict[str, str]:
    """Return the words that do not begin with their lemma, so that "weep" can find "wept"."""
    found = {}
    for passage in (passage for fragment in timeline.fragments for passage in fragment.passages):
        for word in (word for word in passage.words if word.kind == "word"):
            if not (form := passage.text[word.start : word.end].lower()).startswith(word.lemma):
                found[form] = word.lemma
    return found


def _matches(index: Index) -> Iterator[dict[str, Any]]:
    """Yield what the machine matched across tellings, and then its differences."""
    timeline = index.edition.timeline
    for match, stake in review_queue(timeline):
        sides = sorted((match.a, match.b), key=lambda ref: timeline.columns[ref.fragment])
        yield _to_rule_on(index, "unlink", [(match.a, match.b)]) | {
            "about": "passages" if isinstance(match, Parallel) else "mentions",
            "sides": list(map(index.side, sides)),
            "sure": _sure(match.confidence, confirmed=False),
            "confidence": match.confidence,
            "stake": stake,
            "conflict": isinstance(match, Parallel) and match.conflict,
        }
    for number, difference in enumerate(timeline.differences):
        if not difference.confirmed and (pairs := list(_across_sides(difference))):
            yield _to_rule_on(index, "dismiss", pairs) | {
                "about": "difference",
                "difference": number,
                "sides": [index.side(side[0]) for side in difference.variants],
                "sure": _sure(difference.confidence, confirmed=False),
            }


def _to_rule_on(index: Index, kind: CorrectionKind, pairs: Sequence[_Pair]) -> dict[str, Any]:
    made = [corrections.make(kind, a, b, fragments=index.readers(kind)) for a, b in pairs]
    return {
        "id": content_id(kind, sorted(sorted(map(index.side, pair)) for pair in pairs)),
        "pairs": [(one.a, one.b) for one in made],
        "rows": list(map(_row, made)),
    }


def _row(correction: Correction) -> str:
    """Return a line of the corrections file, less the kind that opens it."""
    return corrections.to_csv([correction]).removeprefix(corrections.to_csv([]) + correction.kind)


def _across_sides(difference: Difference) -> Iterator[tuple[Span, Span]]:
    """A correction rules on words of two tellings, so tie each side to one before it."""
    for n, side in enumerate(difference.variants):
        pairs = product(chain(*difference.variants[:n]), side)
        yield from islice(((a, b) for a, b in pairs if a.fragment != b.fragment), 1)


def _sure(confidence: float | None, confirmed: bool) -> str:
    sure = "" if confidence is None else f"{percent(confidence)} sure"
    if not confirmed:
        return sure
    # A person linked some of an event's mentions, and the machine may have added others.
    return "confirmed by a person" + (f"; the rest {sure}" if confidence and confidence < 1 else "")
