"""From the typed lines of a document to a fragment, as a transcript or as prose."""

from collections.abc import Sequence

from storystitch.ingest.files.draft import Draft, Imprint
from storystitch.ingest.files.line_layout import Line, Typed, find_lines
from storystitch.ingest.files.prose import add_prose
from storystitch.ingest.files.read_options import ReadOptions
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
    draft = Draft(source, source.name, *(imprint or ()))
    body = typed if body is None else body
    lines = find_lines(body)
    if options.prose:
        add_prose(draft, lines)
    elif transcript := numbered_transcript(source, typed) or stamped_transcript(body):
        add_speech(draft, transcript, options)
    elif cues := labelled(as_questions_and_answers(_cues(lines))):
        add_speech(draft, Transcript(cues, Layout.PLAIN), options)
    else:
        add_prose(draft, lines)
    return draft.fragment()


def _cues(lines: Sequence[Line]) -> list[Cue]:
    return [Cue(line.text, line.place, line.opens_paragraph, line.heading) for line in lines]
