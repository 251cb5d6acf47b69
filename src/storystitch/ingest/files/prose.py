"""From the lines of a document to sentences or verses."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from storystitch.ingest.files.draft import Draft
from storystitch.ingest.files.running_text.inline_verses import a_verse_a_line
from storystitch.ingest.files.running_text.line_layout import Line, is_closed
from storystitch.ingest.files.running_text.note_marks import without_marks
from storystitch.ingest.files.running_text.run_on_speech import cut_run_on, is_run_on
from storystitch.ingest.files.running_text.sentences import split_sentences
from storystitch.ingest.files.running_text.unwrapping import Unwrapper
from storystitch.ingest.files.running_text.verses import ITEM_NUMBER, Verse, find_verses
from storystitch.support.citations import locator_range

_BULLET = re.compile(r"(?:[•◦▪‣·●○■□➢►→・\uf0b7] ?|[-*+–] )(?=\S)")


def add_prose(draft: Draft, lines: Sequence[Line]) -> None:
    """Add each numbered verse whole, and all other text but headings sentence by sentence."""
    lines, verses = _with_verses(lines)
    unwrapper = Unwrapper(lines, draft.language_of([line.text for line in lines]))
    for start, end in _blocks(lines, verses):
        first, verse = lines[start], verses.get(start)
        opening = verse.text if verse else _unbulleted(first.text)
        block = without_marks(draft.source, [replace(first, text=opening), *lines[start + 1 : end]])
        if not block:
            continue
        if first.heading:
            draft.add_heading(block[0].text.lstrip("# "), first.place, first.heading)
        elif verse:
            text = unwrapper.join([line.text for line in block]).text
            draft.add(text, locator_range(first.place, block[-1].place), id=verse.id)
        else:
            is_item = _BULLET.match(first.text) or ITEM_NUMBER.match(first.text)
            for paragraph in unwrapper.paragraphs(block, may_be_notes=not is_item):
                _add_sentences(draft, paragraph, unwrapper)


def _with_verses(lines: Sequence[Line]) -> tuple[Sequence[Line], dict[int, Verse]]:
    if (parted := a_verse_a_line(lines)) and (verses := find_verses(*parted)):
        return parted[0], verses
    return lines, find_verses(lines)


def _add_sentences(draft: Draft, lines: Sequence[Line], unwrapper: Unwrapper) -> None:
    joined = unwrapper.join([line.text for line in lines])
    for sentence in split_sentences(joined.text, unwrapper.language):
        runs_on = is_run_on(sentence)
        for text in cut_run_on(sentence, unwrapper.language) if runs_on else [sentence]:
            first, last = joined.lines_of(text)
            draft.add(text, locator_range(lines[first].place, lines[last].place))
            if runs_on:
                draft.note_run_on()


def _blocks(lines: Sequence[Line], verses: Container[int]) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each heading, verse, item of a list and other paragraph."""
    start = 0
    for n, line in enumerate(lines[1:], start=1):
        above = lines[n - 1]
        is_item = start not in verses and _is_item(line, above, lines[start])
        if line.opens_paragraph or line.heading or above.heading or n in verses or is_item:
            yield start, n
            start = n
    if lines:
        yield start, len(lines)


def _is_item(line: Line, above: Line, opening: Line) -> bool:
    """A dash or a number may also start a wrapped line, but not after a stop or another item."""
    for marker in _BULLET, ITEM_NUMBER:
        if marker.match(line.text):
            leads_in = is_closed(above.text) or above.text.endswith(":") or len(above.text) < 25
            return (
                leads_in or line.text[0] not in "-–0123456789" or bool(marker.match(opening.text))
            )
    return False


def _unbulleted(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text
