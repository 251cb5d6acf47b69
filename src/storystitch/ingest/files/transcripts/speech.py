"""From the turns of a transcript to passages, each with its speaker, question and locator."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from storystitch.ingest.files.draft import Draft
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.running_text.line_layout import is_closed
from storystitch.ingest.files.running_text.note_marks import without_marks
from storystitch.ingest.files.running_text.run_on_speech import cut_run_on, is_run_on
from storystitch.ingest.files.running_text.sentences import split_sentences
from storystitch.ingest.files.running_text.unwrapping import Unwrapper
from storystitch.ingest.files.transcripts.cues import Cue, Layout, Transcript
from storystitch.ingest.files.transcripts.examination import answers, speaker_of
from storystitch.ingest.files.transcripts.turns import find_turns
from storystitch.support.citations import locator_range

_TIME_OF_DAY = re.compile(r"(?:0?[1-9]|1\d|2[0-3]):\d\d")
"""Captions count from 0:00."""


def add_speech(draft: Draft, transcript: Transcript, options: ReadOptions) -> None:
    """An answer's first sentence has the question, since the later ones may leave it behind."""
    cues = [replace(cue, index=n) for n, cue in enumerate(transcript.cues)]
    layout, unwrapper = (
        transcript.layout,
        Unwrapper(cues, draft.language_of([cue.text for cue in cues])),
    )
    if layout in (Layout.PLAIN, Layout.NUMBERED):
        cues = without_marks(draft.source, cues)
    transcript, used = Transcript(cues, layout), set[int]()
    examined = layout is not Layout.MESSAGES
    turns = find_turns(transcript)
    by_line = layout is Layout.MESSAGES or _is_a_line_a_sentence(transcript)
    for turn, asked in answers(draft.source, turns, options.witnesses, examined=examined):
        question = unwrapper.join([cue.text for cue in asked.cues]).text if asked else ""
        used.update(cue.index for cue in (*turn.cues, *(asked.cues if asked else ())))
        for run in _runs(turn.cues, by_line, layout):
            for text, first, last, runs_on in _sentences(run, unwrapper):
                end = last if layout is Layout.NUMBERED else first
                locator = locator_range(first.locator, end.locator)
                place = locator_range(first.place, last.place)
                draft.add(text, place, speaker=speaker_of(turn), question=question, locator=locator)
                question = ""
                if runs_on:
                    draft.note_run_on()
    for is_used, run_of_cues in groupby(cues, lambda cue: cue.index in used):
        if not is_used:
            unused = list(run_of_cues)
            place = locator_range(unused[0].place, unused[-1].place)
            draft.source.leave_out(" ".join(cue.text for cue in unused), place, Reason.NOT_SPOKEN)


def _is_a_line_a_sentence(transcript: Transcript) -> bool:
    """Tell a log with no full stops from captions, by its capitals or its times of day."""
    cues = [cue for cue in transcript.cues if cue.text]
    if transcript.layout is not Layout.TIMED or any(is_closed(cue.text) for cue in cues):
        return False
    times = {cue.locator for cue in cues if _TIME_OF_DAY.fullmatch(cue.locator)}
    in_capitals = all(cue.text[0].isupper() and not cue.text.isupper() for cue in cues)
    return in_capitals or len(times) == len(cues)


def _runs(cues: Sequence[Cue], by_line: bool, layout: Layout) -> Iterator[Sequence[Cue]]:
    """Cut a turn where no sentence can run on, as after a paragraph that breaks off."""
    start = 0
    for n, (above, cue) in enumerate(pairwise(cues), start=1):
        broken_off = layout is Layout.PLAIN and above.text.endswith(("--", "—"))
        if by_line or (broken_off and cue.opens_paragraph and cue.text[0].isupper()):
            yield cues[start:n]
            start = n
    yield cues[start:]


def _sentences(cues: Sequence[Cue], unwrapper: Unwrapper) -> Iterator[tuple[str, Cue, Cue, bool]]:
    """Yield each sentence that has words, its first and last cue, and whether it was guessed."""
    joined = unwrapper.join([cue.text for cue in cues])
    pauses = [
        end - 1 for end, cue in zip(joined.ends, cues[1:], strict=False) if cue.opens_paragraph
    ]
    for sentence in split_sentences(joined.text, unwrapper.language):
        parts, runs_on = [sentence], is_run_on(sentence)
        if runs_on:
            start = joined.text.index(sentence, joined.read_to)
            first, last = (bisect_right(pauses, edge) for edge in (start, start + len(sentence)))
            within = [pause - start for pause in pauses[first:last]]
            parts = cut_run_on(sentence, unwrapper.language, within)
        for part in parts:
            first, last = joined.lines_of(part)
            if re.search(r"\w", part):
                yield part, cues[first], cues[last], runs_on
