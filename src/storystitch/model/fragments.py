"""What the user gave, and what was found in its words. A stitch never changes any of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from storystitch.model.refs import MentionRef
from storystitch.model.reports import Report, Time

ENGLISH = "en"

Kind = Literal["narrative", "testimony", "news"]

Mode = Literal["happens", "foretold", "ordered", "recalled", "supposed"]
"""Whether a mention tells of its event as happening there, or only speaks of it."""


@dataclass(frozen=True, slots=True)
class Word:
    """A content word, or a pronoun whose `lemma` is the name that it stands for."""

    start: int
    end: int
    lemma: str
    kind: Literal["word", "pronoun", "name", "place", "number", "time"] = "word"


class Term(NamedTuple):
    """A word of the parse that could fill a slot, and the slot that it fills."""

    start: int
    end: int
    """A name or a compound is one term: "Rushen Coatie", "step-mother"."""
    opening: int
    """Where its adjectives, possessor and numbers begin, after any article."""
    lemma: str
    part: Literal["name", "noun", "pronoun", "adjective", "number", "verb"]
    relation: str
    """A dependency label such as `nsubj`, or the preposition that leads to it."""
    governor: int
    """The position among the passage's terms of the one that it hangs on, or -1."""
    plural: bool = False
    indefinite: bool = False
    quoted: bool = False


@dataclass(frozen=True, slots=True)
class Role:
    """An argument of a mention: its agent, patient, recipient, place, time or other."""

    label: str
    start: int
    end: int
    text: str
    referent: str | None = None
    """The name behind a pronoun or an alias, where the text or the user makes it clear."""


@dataclass(frozen=True, slots=True)
class Mention:
    """The words that name something happening, with who did it to whom."""

    start: int
    end: int
    text: str
    lemma: str = ""
    form: Literal["verb", "noun", "passage"] = "verb"
    """A `passage` mention spans a passage that names no event, to keep it on the timeline."""
    roles: tuple[Role, ...] = ()
    negated: bool = False
    reporting: bool = False
    quoted: bool = False
    mode: Mode = "happens"
    report: Report | None = None
    """Set in news."""
    clause: tuple[int, int] | None = None
    """Outside English: the stretch that stands for it, since no phrase is put together."""


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence or verse. Its id is unique in its fragment; its mentions are in text order."""

    id: str
    text: str
    mentions: tuple[Mention, ...] = ()
    marked: bool = False
    """The input listed the mentions, so none are detected."""
    words: tuple[Word, ...] = ()
    times: tuple[Time, ...] = ()
    boilerplate: bool = False
    """A byline, address or the like, which stays off a news timeline."""
    tokens: tuple[tuple[int, int, int], ...] = ()
    """A corpus's own tokens, as id, start and end, so that results can be given in its terms."""
    terms: tuple[Term, ...] | None = field(default=None, compare=False, repr=False)
    """They follow from the text alone, so a passage that was stored without them is parsed anew."""
    speaker: str | None = None
    question: str | None = None
    """What the speaker was asked. Those are another's words, and no claim of the speaker's."""
    locator: str | None = None
    """Where a reader finds it in its source: a page and line, or a time stamp."""


@dataclass(frozen=True, slots=True)
class Fragment:
    """One telling: a file, a chapter, a witness, an article."""

    name: str
    passages: tuple[Passage, ...]
    date: str | None = None
    """ISO 8601, no more precise than it was given."""
    url: str | None = None
    analysed_as: Kind | None = None
    """None until its mentions have been found."""
    date_assumed: bool = False
    """The date is only the default for undated fragments, so a dateline outranks it."""
    outlet: str | None = None
    """Who published it, where the input says so. `outlet_of` names one in any case."""
    language: str | None = None
    """An ISO 639 code. None until it is detected, and in what the first release stored."""

    @property
    def is_english(self) -> bool:
        return self.language in (ENGLISH, None)

    def mentions(self) -> Iterator[tuple[MentionRef, Mention]]:
        """Yield each mention with its address, in text order."""
        for passage in self.passages:
            for mention in passage.mentions:
                yield MentionRef(self.name, passage.id, mention.start, mention.end), mention


def prevailing_language(fragments: Sequence[Fragment], lead: str | None = None) -> str:
    """Return the lead's language, or the one that most have. Ties go to English, or by code."""
    counted = [one for one in fragments if one.name == lead] or fragments
    count = Counter(fragment.language or ENGLISH for fragment in counted)
    return min(count, key=lambda code: (-count[code], code != ENGLISH, code), default=ENGLISH)
