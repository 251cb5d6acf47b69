"""From the lines of a document to sentences or verses."""

from collections.abc import Iterator, Sequence

from storystitch.ingest.files.draft import Draft
from storystitch.ingest.files.line_layout import Line, Unwrapper
from storystitch.ingest.files.run_on_speech import cut_run_on, is_run_on
from storystitch.ingest.files.sentences import split_sentences
from storystitch.ingest.files.verses import find_verses


def add_prose(draft: Draft, lines: Sequence[Line]) -> None:
    """Add each numbered verse whole, and all other text but headings sentence by sentence."""
    verses = find_verses(lines)
    unwrapper = Unwrapper(lines)
    for block in _blocks(lines, set(verses)):
        texts, place = [lines[n].text for n in block], lines[block[0]].place
        if verse := verses.get(block[0]):
            draft.add(unwrapper.join([verse.text, *texts[1:]]), place, id=verse.id)
            continue
        for paragraph in unwrapper.paragraphs(texts):
            for sentence in split_sentences(paragraph):
                runs_on = is_run_on(sentence)
                for text in cut_run_on(sentence) if runs_on else [sentence]:
                    draft.add(text, place)
                if runs_on:
                    draft.note_run_on(place)


def _blocks(lines: Sequence[Line], verse_starts: set[int]) -> Iterator[list[int]]:
    block: list[int] = []
    for n, line in enumerate(lines):
        if block and (line.opens_paragraph or line.heading or n in verse_starts):
            yield block
            block = []
        if not line.heading:
            block.append(n)
    if block:
        yield block
