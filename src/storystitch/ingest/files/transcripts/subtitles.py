"""SubRip and WebVTT."""

import html
import io
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from webvtt import Caption, WebVTT
from webvtt.errors import MalformedCaptionError, MalformedFileError

from storystitch.errors import InputError
from storystitch.ingest.files.decoding import decode
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.running_text.line_layout import split_lines, tidy
from storystitch.ingest.files.source_files import NoText, Source
from storystitch.ingest.files.transcripts.cues import Cue, time_stamp
from storystitch.ingest.files.transcripts.recordings import recording_fragment
from storystitch.model import Fragment

_TIMINGS = re.compile(r"\s*[\d:.,]+\s*-+>\s*[\d:.,]+")
_VOICE = re.compile(r"<v(?:\.[\w-]+)*\s([^<>]+)>")
_MARKUP = re.compile(
    r"</?(?:[biucv]|font|lang|ruby|rt|[\d:.]+)\b[^<>]*>|\{\\[^{}]*\}", re.IGNORECASE
)
_NEW_SPEAKER = re.compile(r"(?:>>+|[-–](?!-|\d)) ?")


def read_subtitles(source: Source, options: ReadOptions) -> list[Fragment]:
    captions = _captions(source, split_lines(decode(source, options.encoding).strip()))
    lines = [[line for line in caption.lines if line.strip()] for caption in captions]
    cues = [
        cue
        for number, (caption, own) in enumerate(zip(captions, _unrolled(lines), strict=True), 1)
        for cue in _cues(own, f"cue {number}", time_stamp(caption.start_in_seconds))
    ]
    return [recording_fragment(source, cues, options)]


def _captions(source: Source, lines: Sequence[str]) -> list[Caption]:
    if lines == [""]:
        raise NoText(f"{source} is empty: it holds no text to read.")
    format = "vtt" if lines[0].startswith("WEBVTT") else "srt"
    # In WebVTT a line of spaces is part of a cue, and does not end it.
    text = "\n".join(line.rstrip() or line for line in lines)
    try:
        captions = WebVTT.from_buffer(io.StringIO(text), format=format).captions
    except (MalformedFileError, MalformedCaptionError) as error:
        raise InputError(
            f"{source} is not SubRip or WebVTT. It must start with WEBVTT, or with a cue's number "
            "and then a line such as 00:00:01,000 --> 00:00:03,000."
        ) from error
    # The library passes over a cue that it cannot read, and with it a witness's words.
    timed = sum(bool(_TIMINGS.match(a) and b.strip()) for a, b in pairwise(lines))
    if (lost := timed - sum(bool(caption.lines) for caption in captions)) > 0:
        raise InputError(
            f"{source}: {lost:,} of its {timed:,} cues cannot be read. Check that each "
            "has its number, if it is SubRip, and times such as 00:00:01"
            f"{'.' if format == 'vtt' else ','}000 on both sides of -->."
        )
    return captions


def _unrolled(captions: list[list[str]]) -> list[list[str]]:
    """Live captions scroll, so that each starts with the last line of the one before."""
    words = [[tidy(_MARKUP.sub("", line)) for line in lines] for lines in captions]
    repeats = [False, *(bool(a and b) and a[-1] == b[0] for a, b in pairwise(words))]
    if sum(repeats) < max(2, len(captions) / 3) or all(len(lines) < 2 for lines in captions):
        return captions
    return [lines[repeat:] for lines, repeat in zip(captions, repeats, strict=True)]


def _cues(lines: Sequence[str], place: str, locator: str) -> Iterator[Cue]:
    opens = True
    for line in lines:
        first, *voiced = _VOICE.split(line)
        for voice, marked in [(None, first), *zip(voiced[::2], voiced[1::2], strict=True)]:
            text = tidy(html.unescape(_MARKUP.sub("", marked)))
            label = voice and tidy(html.unescape(voice))
            if changed := _NEW_SPEAKER.match(text):
                text, label = text[changed.end() :], label or ""
            if text or label:
                yield Cue(text, place, opens, locator=locator, label=label)
                opens = False
