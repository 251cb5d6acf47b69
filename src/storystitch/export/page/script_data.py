"""What the page's script needs: who is whose partner, and what a reader may rule on."""

from collections.abc import Iterator
from itertools import chain, islice, product
from typing import Any

from storystitch import corrections
from storystitch.export.page.numbering import Index
from storystitch.export.svg_picture import COLOURS
from storystitch.model import (
    CorrectionKind,
    Difference,
    MentionRef,
    Merge,
    Parallel,
    PassageRef,
    Span,
    content_id,
)
from storystitch.support.citations import side_by_side
from storystitch.support.display import percent


def script_data(index: Index) -> dict[str, Any]:
    edition, timeline = index.edition, index.edition.timeline
    matches = list(_matches(index))
    earlier = corrections.to_csv(timeline.corrections)
    return {
        # Decisions are remembered under this id, so they never land on another page's matches.
        "id": content_id(earlier, *(match["rows"] for match in matches)),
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
        "passages": [
            {
                "telling": index.tellings[ref.fragment],
                "citation": edition.cite(ref),
                "anchor": index.anchor(index.home(ref)),
                "text": timeline.passage(ref).text,
            }
            for ref in index.passages
        ],
        "events": [
            {
                "label": event.label,
                "sure": _sure(event.confidence, event.confirmed),
                "mentions": [_side(index, ref) for ref in side_by_side(timeline, event.mentions)],
            }
            for event in index.shared_events
        ],
        "parallels": [
            {
                "passages": [index.passages[parallel.a], index.passages[parallel.b]],
                "sure": _sure(parallel.confidence, parallel.confirmed),
                "agreement": parallel.agreement,
            }
            for parallel in timeline.parallels
        ],
        "differences": [difference.heading for difference in edition.differences],
        "matches": matches,
        "corrections": earlier,
    }


def _matches(index: Index) -> Iterator[dict[str, Any]]:
    """Yield what the machine matched across tellings, least certain first, then its differences."""
    timeline = index.edition.timeline
    references = corrections.readers(timeline.fragments)
    header = corrections.to_csv([])

    def row(kind: CorrectionKind, a: PassageRef | Span, b: PassageRef | Span) -> str:
        """Return a line of the corrections file, less the verdict that opens it."""
        made = corrections.make(kind, a, b, fragments=references(kind))
        return corrections.to_csv([made]).removeprefix(f"{header}{kind}")

    found: list[Parallel | Merge] = [*timeline.parallels, *timeline.merges]
    open_to_review = (m for m in found if not m.confirmed and m.a.fragment != m.b.fragment)
    for match in sorted(open_to_review, key=lambda match: match.confidence):
        sides = sorted((match.a, match.b), key=lambda ref: timeline.columns[ref.fragment])
        yield {
            "sides": [_side(index, ref) for ref in sides],
            "sure": _sure(match.confidence, confirmed=False),
            "conflict": isinstance(match, Parallel) and match.conflict,
            "rows": [row("link", match.a, match.b)],
        }
    for number, difference in enumerate(timeline.differences):
        if not difference.confirmed and (pairs := list(_across_sides(difference))):
            yield {
                "difference": number,
                "sides": [_side(index, side[0]) for side in difference.variants],
                "sure": _sure(difference.confidence, confirmed=False),
                "rows": [row("confirm", *pair) for pair in pairs],
            }


def _across_sides(difference: Difference) -> Iterator[tuple[Span, Span]]:
    """A correction rules on words of two tellings, so tie each side to one before it."""
    for n, side in enumerate(difference.variants):
        pairs = product(chain(*difference.variants[:n]), side)
        yield from islice(((a, b) for a, b in pairs if a.fragment != b.fragment), 1)


def _side(index: Index, ref: PassageRef | MentionRef) -> list[int]:
    if isinstance(ref, MentionRef):
        return [index.passages[ref.passage_ref], ref.start, ref.end]
    return [index.passages[ref]]


def _sure(confidence: float | None, confirmed: bool) -> str:
    sure = "" if confidence is None else f"{percent(confidence)} sure"
    if not confirmed:
        return sure
    # A person linked some of an event's mentions, and the machine may have added others.
    return "confirmed by a person" + (f"; the rest {sure}" if confidence and confidence < 1 else "")
