"""The names by which the page's markup and its script refer to tellings, text and mentions."""

from collections import defaultdict
from collections.abc import Iterable
from html import escape

from markupsafe import Markup

from storystitch import corrections
from storystitch.export.edition import Edition
from storystitch.export.excerpts import Excerpt
from storystitch.export.marking import Mark, Piece, pieces
from storystitch.export.ruling_notes import RulingNote
from storystitch.export.svg_picture import COLOURS
from storystitch.export.synopsis import DOUBTFUL_BELOW, Section
from storystitch.model import Event, MentionRef, Merge, PassageRef, Span, content_id
from storystitch.support.display import printable


class Index:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.tellings = edition.timeline.columns
        self.shared_events = [e for e in edition.events.values() if len(e.mentions) > 1]
        shared = [ref for event in self.shared_events for ref in event.mentions]
        self.mentions = {ref: n for n, ref in enumerate(shared)}
        self._mention_classes = [_classes(e) for e in self.shared_events for _ in e.mentions]
        self.references = corrections.References(edition.timeline.fragments)
        self.readers = corrections.readers(self.references)
        self._excerpts: dict[PassageRef, list[Excerpt]] = {}
        for excerpt in (one for section in edition.sections for one in section.excerpts):
            self._excerpts.setdefault(excerpt.ref, []).append(excerpt)
        # Known by its words, a passage keeps its link through every correction and export.
        self.passages = {
            ref: self.references.fingerprints.take(self.references.selection(ref))
            for ref in self._excerpts
        }
        self.difference_anchors = [
            f"difference-{content_id(one.kind, sorted(self.side(s[0]) for s in one.variants))}"
            for one in edition.timeline.differences
        ]
        self.rulings: dict[PassageRef, list[RulingNote]] = defaultdict(list)
        for note in edition.rulings:
            for ref in dict.fromkeys(ref for side in note.sides for ref in side.passages):
                self.rulings[ref].append(note)

    def reference(self, ref: PassageRef | MentionRef) -> str:
        return self.references.write(ref, lasting=True)

    def word_reference(self, span: Span) -> str:
        return self.readers("name").write(span, lasting=True)

    def side(self, ref: PassageRef | MentionRef) -> tuple[str] | tuple[str, int, int]:
        """Return an address as the script takes it."""
        if isinstance(ref, MentionRef):
            return self.passages[ref.passage_ref], ref.start, ref.end
        return (self.passages[ref],)

    def extent(self, section: Section) -> Markup:
        """Return attributes that name a mention of an episode's first event, and of its last."""
        if section.number is None:
            return Markup()
        ends = (self.reference(section.events[n].mentions[0]) for n in (0, -1))
        return Markup('data-first="{}" data-last="{}"').format(*ends)

    def telling(self, name: str) -> Markup:
        """Return the attributes that colour an element as a telling's, and hide it with that."""
        number = self.tellings[name]
        return Markup(f'data-telling="{number}" data-colour="{number % len(COLOURS)}"')

    def needs(self, *groups: Iterable[PassageRef | MentionRef]) -> Markup:
        """Return an attribute that hides an element with all of one group's tellings.

        Of several groups, which are the sides of some disagreement, it needs two to be left.
        """
        numbers = (sorted({self.tellings[ref.fragment] for ref in group}) for group in groups)
        needed = "|".join(" ".join(map(str, group)) for group in numbers)
        return Markup(f'data-needs="{needed}"' if needed else "")

    def anchor(self, excerpt: Excerpt) -> str:
        part = self._excerpts[excerpt.ref].index(excerpt)
        return f"text-{self.passages[excerpt.ref]}" + (f"-{part + 1}" if part else "")

    def home(self, ref: PassageRef | MentionRef) -> Excerpt:
        """Return the excerpt that holds some words, or the first of a passage's."""
        parts = self._excerpts[PassageRef(ref.fragment, ref.passage)]
        if isinstance(ref, PassageRef):
            return parts[0]
        return max(
            parts, key=lambda part: (ref in part.mentions, part.start <= ref.start < part.end)
        )

    def marked_up(self, excerpt: Excerpt, *, mentions: bool = True) -> Markup:
        """Return an excerpt's text with its shared mentions and differing words marked."""
        shared = (ref for ref in excerpt.mentions if mentions and ref in self.mentions)
        marks = [Mark(ref.start, ref.end, self.mentions[ref]) for ref in shared]
        differing = self.edition.differing.get(excerpt.ref, ())
        return Markup("".join(map(self._piece, pieces(excerpt, marks, differing))))

    def guesses(self) -> list[tuple[MentionRef, MentionRef]]:
        """Return a mention of the events on either side of each guessed seam in the synopsis."""
        events = self.edition.timeline.events
        rows = (row for section in self.edition.episodes for row in section.rows if row.guessed)
        seams = (min(n for excerpt in row.excerpts for n in excerpt.positions) for row in rows)
        return [(events[n - 1].mentions[0], events[n].mentions[0]) for n in seams]

    def doubtful_merges(self) -> list[Merge]:
        merges = (m for m in self.edition.timeline.merges if m.confidence < DOUBTFUL_BELOW)
        return sorted(merges, key=lambda merge: merge.confidence)

    def _piece(self, piece: Piece) -> str:
        html = escape(printable(piece.text), quote=False)
        if piece.difference is not None:
            html = f'<mark data-difference="{piece.difference}">{html}</mark>'
        if piece.mention is not None:
            classes = self._mention_classes[piece.mention]
            html = f'<span class="{classes}" data-mention="{piece.mention}">{html}</span>'
        return html


def _classes(event: Event) -> str:
    doubtful = event.confidence is not None and event.confidence < DOUBTFUL_BELOW
    return "mention" + " doubtful" * doubtful + " confirmed" * event.confirmed
