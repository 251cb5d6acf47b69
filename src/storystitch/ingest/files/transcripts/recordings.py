"""The last step for formats that time their cues: subtitles and Whisper's JSON."""

from collections.abc import Sequence

from storystitch.ingest.files.draft import Draft
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.source_files import Source
from storystitch.ingest.files.transcripts.cues import Cue, Layout, Transcript
from storystitch.ingest.files.transcripts.speaker_labels import labelled
from storystitch.ingest.files.transcripts.speech import add_speech
from storystitch.model import Fragment


def recording_fragment(source: Source, cues: Sequence[Cue], options: ReadOptions) -> Fragment:
    """Labels are looked for in the text only if the format names no speaker itself."""
    if not any(cue.label for cue in cues):
        cues = labelled(cues, timed=True) or cues
    draft = Draft(source, source.name)
    add_speech(draft, Transcript(cues, Layout.TIMED), options)
    return draft.fragment()
