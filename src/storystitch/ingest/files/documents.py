"""From the typed lines of a document to a fragment, as a transcript or as prose."""

from collections.abc import Sequence
from dataclasses import replace

from storystitch.ingest.files.draft import Draft, Imprint
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.parts import leave_out_rest, section
from storystitch.ingest.files.prose import add_prose
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.running_text.book_matter import without_book_matter
from storystitch.ingest.files.running_text.line_layout import (
    Line,
    Typed,
    find_lines,
    is_page_number,
    tidy,
)
from storystitch.ingest.files.source_files import Source
from storystitch.ingest.files.transcripts.cues import Cue, Layout, Transcript
from storystitch.ingest.files.transcripts.margin_numbers import numbered_transcript
from storystitch.ingest.files.transcripts.minutes_of_evidence import as_questions_and_answers
from storystitch.ingest.files.transcripts.speaker_labels import labelled
from storystitch.ingest.files.transcripts.speech import add_speech
from storystitch.ingest.files.transcripts.time_stamps import stamped_transcript
from storystitch.model import Fragment


def document_fragment(
    source: Source,
    typed: Sequence[Typed],
    options: ReadOptions,
    *,
    body: Sequence[Typed] | None = None,
    imprint: Imprint | None = None,
) -> Fragment:
    """Read a document's lines, each with its place. An empty line ends a paragraph.

    Start a heading with a `#` for each level and a space. Write raised text in Unicode's
    superscript characters: whether it is a verse number, a note mark or text is decided here.
    `body` is the lines less their running heads, where the format can tell those.
    """
    story = without_book_matter(source, typed if body is None else body)
    lines = find_lines(story)
    # A section is cut out first, since one tale of a book may be a dialogue or in verses.
    while source.part and (found := section(source, lines, source.part[0])):
        leave_out_rest(source, lines, found)
        end = lines[found.stop].index if found.stop < len(lines) else len(story)
        lines, source = lines[found.start : found.stop], replace(source, part=source.part[1:])
        story = [(place, "") for place, _ in story[: lines[0].index]] + story[lines[0].index : end]
    draft = Draft(source, source.name, *(imprint or ()))
    printed = story if body is None else _at_places(typed, story)
    transcript = None if options.prose else _transcript(source, printed, story, lines)
    if transcript is None or transcript.layout is Layout.PLAIN:
        for place, line in story:
            if is_page_number(tidy(line)):
                source.leave_out(line, place, Reason.PAGE_FURNITURE)
    if transcript:
        add_speech(draft, transcript, options)
    else:
        add_prose(draft, lines)
    return draft.fragment()


def _at_places(typed: Sequence[Typed], story: Sequence[Typed]) -> Sequence[Typed]:
    """Return the whole pages that the story is on, with the heads that number them."""
    places = {place for place, line in story if line}
    held = [n for n, (place, _) in enumerate(typed) if place in places]
    return typed[held[0] : held[-1] + 1] if held else typed


def _transcript(
    source: Source, printed: Sequence[Typed], story: Sequence[Typed], lines: Sequence[Line]
) -> Transcript | None:
    if transcript := numbered_transcript(source, printed) or stamped_transcript(story):
        return transcript
    cues = [Cue(line.text, line.place, line.opens_paragraph, line.heading) for line in lines]
    spoken = labelled(as_questions_and_answers(cues))
    return Transcript(spoken, Layout.PLAIN) if spoken else None
