"""Recognising the words that a correction was made on, after the story has been read again."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from storystitch.model import Fragment, MentionRef, PassageRef, Selection, content_id

FINGERPRINT = re.compile(
    r"(?P<first>[0-9a-f]{12})"
    r"(?:@(?P<start>\d{1,9})-(?P<end>\d{1,9})|\+(?P<more>\d{1,9})-[0-9a-f]{8})?"
)


class Fingerprints:
    """A fingerprint is a digest of a passage, then a span in it or the rest of a range."""

    def __init__(self, fragments: Iterable[Fragment]) -> None:
        self._digests: dict[PassageRef, str] = {}
        self._places: dict[str, tuple[Fragment, int]] = {}
        for fragment in fragments:
            for position, digest in enumerate(_digests(fragment)):
                self._digests[PassageRef(fragment.name, fragment.passages[position].id)] = digest
                self._places[digest] = fragment, position

    def take(self, selection: Selection) -> str:
        first, *rest = (self._digests[ref] for ref in selection.passages)
        if selection.mention:
            return f"{first}@{selection.mention.start}-{selection.mention.end}"
        return f"{first}+{len(rest)}-{content_id(*rest)[:8]}" if rest else first

    def find(self, fingerprint: str) -> Selection | None:
        """Return where those words are now, or None if they have changed or gone."""
        parts = FINGERPRINT.fullmatch(fingerprint)
        if not parts or parts["first"] not in self._places:
            return None
        fragment, position = self._places[parts["first"]]
        passages = fragment.passages[position : position + 1 + int(parts["more"] or 0)]
        refs = tuple(PassageRef(fragment.name, passage.id) for passage in passages)
        span = parts["start"] and MentionRef(*refs[0], int(parts["start"]), int(parts["end"]))
        selection = Selection(refs, span or None)
        return selection if self.take(selection) == fingerprint else None


def _digests(fragment: Fragment) -> Iterator[str]:
    """Know a passage by its words and its id, unless that id is a mere count that edits shift.

    Then words that occur twice are known by what precedes them, and by which of how many they are.
    """
    total, so_far = Counter(p.text for p in fragment.passages), Counter[str]()
    previous = ""
    for number, passage in enumerate(fragment.passages, start=1):
        text = passage.text
        so_far[text] += 1
        if passage.id != f"{fragment.name}:{number}":
            identity: object = passage.id
        else:
            identity = (previous, so_far[text], total[text]) if total[text] > 1 else None
        yield content_id(fragment.name, text, identity)[:12]
        previous = text
