"""The JSON that Whisper writes, with the speakers that WhisperX adds, and that of whisper.cpp."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from storystitch.errors import InputError
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.running_text.line_layout import tidy
from storystitch.ingest.files.source_files import Source
from storystitch.ingest.files.transcripts.cues import Cue, time_stamp
from storystitch.ingest.files.transcripts.recordings import recording_fragment
from storystitch.model import Fragment

_LONGEST_RECORDING = 10**7
"""In seconds."""


def whisper_fragment(source: Source, segments: Sequence[Any], options: ReadOptions) -> Fragment:
    cues = [_cue(source, f"segment {n}", segment) for n, segment in enumerate(segments, start=1)]
    return recording_fragment(source, [cue for cue in cues if cue.text], options)


def _cue(source: Source, place: str, segment: object) -> Cue:
    match segment:
        case {"text": str(text), "start": int() | Decimal() as start}:
            seconds = float(start)
        case {"text": str(text), "offsets": {"from": int(milliseconds)}}:
            seconds = float(Decimal(milliseconds) / 1000)
        case _:
            seconds = -1
    if not (isinstance(segment, dict) and 0 <= seconds < _LONGEST_RECORDING):
        raise InputError(
            f'{source}, {place}: a segment must have its "text", and its "start" in seconds.'
        )
    speaker = segment.get("speaker")
    label = None if speaker is None else tidy(str(speaker))
    return Cue(tidy(text), place, True, locator=time_stamp(seconds), label=label)
