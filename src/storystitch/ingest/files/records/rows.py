"""From rows, of a table or of JSON, to fragments. A row is a passage, with its text unaltered."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from storystitch.errors import InputError
from storystitch.ingest.files.draft import Draft
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.parts import NoSuchPart
from storystitch.ingest.files.prose import add_prose
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.records.columns import passage_id, simplified
from storystitch.ingest.files.running_text.line_layout import plain_lines, tidy
from storystitch.ingest.files.source_files import NoText, Source
from storystitch.ingest.files.transcripts.speaker_labels import role_name
from storystitch.lang import en
from storystitch.model import Fragment, Mention, Passage
from storystitch.support import limits
from storystitch.support.display import some_of
from storystitch.times.typed_dates import parse_date

log = logging.getLogger(__name__)

_WHOLE_NUMBER = re.compile(r"(-?\d{1,20})(?:\.0+)?")


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    text: str
    fragment: str = ""
    id: str = ""
    date: str = ""
    url: str = ""
    mentions: object = None
    """Parsed JSON that is yet to be checked."""
    speaker: str = ""
    question: str = ""
    locator: str = ""
    outlet: str = ""
    language: str = ""

    @classmethod
    def of(cls, place: str, cells: Mapping[str, str], fragment: str, mentions: object) -> "Row":
        """Make a row from its cells, keyed by field."""
        optional = ("date", "url", "outlet", "language", "speaker", "question", "locator")
        given = {field: cells.get(field, "") for field in optional}
        return cls(place, cells["text"], fragment, passage_id(cells), mentions=mentions, **given)


def row_fragments(source: Source, rows: Iterable[Row], options: ReadOptions) -> list[Fragment]:
    """Gather each fragment's rows, wherever in the file they are."""
    drafts: dict[str, Draft] = {}
    textless, redated = [], []
    for row in _answers(rows):
        if not row.text.strip():
            textless.append(row.place)
            continue
        where = f"{source}, {row.place}"
        name = tidy(row.fragment or (row.id if options.split_rows else "")) or source.name
        if name not in drafts:
            limits.FRAGMENTS.check(len(drafts) + 1, source)
            drafts[name] = Draft(source, name)
        draft = drafts[name]
        draft.url = draft.url or row.url.strip() or None
        draft.outlet = draft.outlet or tidy(row.outlet) or None
        draft.language = draft.language or tidy(row.language) or None
        if row.date.strip():
            date = parse_date(row.date, where, options.date_order)
            draft.date = draft.date or date
            if date != draft.date:
                redated.append(row.place)
        mentions = None if row.mentions is None else _mentions(row.mentions, row.text, where)
        first = len(draft.passages)
        if options.split_rows and mentions is None:
            add_prose(draft, plain_lines(row.text, row.place))
        else:
            draft.add(
                row.text, row.place, id=tidy(row.id), mentions=mentions, locator=tidy(row.locator)
            )
        draft.passages[first:] = [_as_spoken(one, row) for one in draft.passages[first:]]
    if not drafts:
        raise NoText(f"{source} is empty: it holds no row with text.")
    if textless:
        log.warning("%s: skipped rows with no text: %s.", source, some_of(textless))
    if redated:
        log.warning(
            "%s: a fragment has one date, that of its first dated row. Others were not used: %s.",
            source,
            some_of(redated),
        )
    _warn_of_near_namesakes(source, drafts)
    return _in_part(list(drafts.values()))


def _in_part(drafts: Sequence[Draft]) -> list[Fragment]:
    """A part need not reach every fragment of a table, and may start with the name of one."""
    part = drafts[0].source.part
    named = [one for one in drafts if part and simplified(one.name) == simplified(part[0])]
    fragments, misses = [], []
    for draft in drafts:
        if named:
            draft.source = replace(draft.source, part=part[1:])
        try:
            if not named or draft in named:
                fragments.append(draft.fragment())
                continue
        except NoSuchPart as miss:
            misses.append(miss)
        text = " ".join(passage.text for passage in draft.passages)
        draft.source.leave_out(text, f"fragment {draft.name}", Reason.OUTSIDE_PART)
    if not fragments:
        raise misses[0]
    return fragments


def _answers(rows: Iterable[Row]) -> Iterator[Row]:
    """Make an interviewer's rows the question of the row that follows."""
    asked: list[Row] = []
    for row in rows:
        role = role_name(row.speaker.strip(" .:"))
        if role in en.QUESTION_LABELS | en.INTERVIEWER_LABELS:
            asked.append(row)
            continue
        question = " ".join(one.text for one in asked if one.fragment == row.fragment)
        speaker = "" if question and role in en.ANSWER_LABELS else row.speaker
        yield replace(row, speaker=speaker, question=row.question or question) if asked else row
        asked = []


def _as_spoken(passage: Passage, row: Row) -> Passage:
    return replace(
        passage,
        speaker=tidy(row.speaker) or None,
        question=tidy(row.question) or None,
        locator=tidy(row.locator) or passage.locator,
    )


def _warn_of_near_namesakes(source: Source, names: Iterable[str]) -> None:
    """`Mark` and `mark` may be a slip, but `A` and `a` may be two witnesses: both are kept."""
    first: dict[str, str] = {}
    for name in names:
        if (other := first.setdefault(simplified(name), name)) != name:
            log.warning(
                "%s: %r and %r were read as two fragments. If they are one, spell them alike.",
                source,
                other,
                name,
            )


def _mentions(listed: object, text: str, where: str) -> tuple[Mention, ...]:
    expected = 'mentions must be a list such as [{"start": 4, "end": 8}]'
    if not isinstance(listed, list):
        raise InputError(f"{where}: {expected}.")
    spans = set()
    for mention in listed:
        if not isinstance(mention, dict):
            raise InputError(f"{where}: {expected}.")
        offsets = [_WHOLE_NUMBER.fullmatch(str(mention.get(key))) for key in ("start", "end")]
        if not (offsets[0] and offsets[1]):
            raise InputError(f"{where}: {expected}, with whole numbers.")
        start, end = int(offsets[0][1]), int(offsets[1][1])
        if not 0 <= start < end <= len(text) or text[start:end].isspace():
            raise InputError(
                f"{where}: the mention from {start} to {end} covers no words of a text of "
                f"{len(text)} characters. Count from 0, and end one past the last character."
            )
        spans.add((start, end))
    return tuple(Mention(start, end, text[start:end]) for start, end in sorted(spans))
