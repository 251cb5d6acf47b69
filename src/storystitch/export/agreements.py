"""Whether two passages agree, differ or are only related, and which side each takes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from storystitch.export.excerpts import Excerpt
from storystitch.model import Agreement, PassageRef, Span, TimelineData

Stand = tuple[int, int]
"""A difference and a side of it, both by number."""


class Agreements:
    def __init__(self, timeline: TimelineData, excerpts: Iterable[Excerpt]) -> None:
        self._differences = timeline.differences
        self._known = {frozenset((one.a, one.b)): one.agreement for one in timeline.parallels}
        # News has no parallels: its reports of one event agree until one takes another side.
        self._otherwise: Agreement = "agrees" if timeline.kind == "news" else "related"
        self._taken: dict[PassageRef, list[tuple[Span, Stand]]] = defaultdict(list)
        for number, difference in enumerate(timeline.differences):
            for side, spans in enumerate(difference.variants):
                for span in spans:
                    self._taken[span.passage_ref].append((span, (number, side)))
        self._parts: dict[PassageRef, list[Excerpt]] = defaultdict(list)
        for excerpt in excerpts:
            self._parts[excerpt.ref].append(excerpt)

    def between(self, a: PassageRef, b: PassageRef) -> Agreement:
        these, those = ({stand for _, stand in self._taken.get(ref, ())} for ref in (a, b))
        if dict(these - those).keys() & dict(those - these).keys():
            return "differs"
        return self._known.get(frozenset((a, b)), self._otherwise)

    def stands(self, excerpt: Excerpt) -> dict[Stand, Span]:
        """Return the sides that an excerpt takes, the weightiest first, each with its words."""
        taken = self._taken.get(excerpt.ref, ())
        return {stand: span for span, stand in taken if excerpt.start <= span.start < excerpt.end}

    def opponents(self, excerpt: Excerpt, partners: Iterable[Excerpt]) -> list[Excerpt]:
        """Return the partners that differ from an excerpt, and who else disputes its words."""
        opposed = [one for one in partners if self.between(excerpt.ref, one.ref) == "differs"]
        heard = {excerpt.telling, *(one.telling for one in opposed)}
        return [*opposed, *(one for one in self._disputing(excerpt) if one.telling not in heard)]

    def _disputing(self, excerpt: Excerpt) -> Iterator[Excerpt]:
        """A dispute may run all through two tellings, so only their chief words are cited."""
        for number, side in self.stands(excerpt):
            sides = [chief_words(spans) for spans in self._differences[number].variants]
            if sides.pop(side)[excerpt.telling].passage_ref == excerpt.ref:
                others = (span for other in sides for span in other.values())
                for span in others:
                    if self.between(excerpt.ref, span.passage_ref) == "differs":
                        yield self._parts[span.passage_ref][0]


def chief_words(side: Iterable[Span]) -> dict[str, Span]:
    """Return the words that best stand for each telling on one side of a difference."""
    chief: dict[str, Span] = {}
    for span in side:
        chief.setdefault(span.fragment, span)
    return chief
