"""From the turns of a transcript to passages, each with its speaker, question and locator."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from storystitch.ingest.files.draft import Draft
from storystitch.ingest.files.line_layout import Unwrapper, is_closed
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.run_on_speech import cut_run_on, is_run_on
from storystitch.ingest.files.sentences import split_sentences
from storystitch.ingest.files.transcripts.cues import Cue, Layout, Transcript
from storystitch.ingest.files.transcripts.examination import answers, speaker_of
from storystitch.ingest.files.transcripts.turns import find_turns
from storystitch.support.citations import locator_range


def add_speech(draft: Draft, transcript: Transcript, options: ReadOptions) -> None:
    """An answer's first sentence has the question, since the later ones may leave it behind."""
    layout, unwrapper = transcript.layout, Unwrapper(transcript.cues)
    examined = layout is not Layout.MESSAGES
    turns = find_turns(transcript)
    by_line = layout is Layout.MESSAGES or _is_a_line_a_sentence(transcript)
    for turn, asked in answers(draft.source, turns, options.witnesses, examined=examined):
        question = unwrapper.join([cue.text for cue in asked.cues]) if asked else ""
        for run in _runs(turn.cues, by_line, layout):
            for text, first, last in _sentences(draft, run, unwrapper):
                end = last if layout is Layout.NUMBERED else first
                locator = locator_range(first.locator, end.locator)
                draft.add(
                    text, first.place, speaker=speaker_of(turn), question=question, locator=locator
                )
                question = ""


def _is_a_line_a_sentence(transcript: Transcript) -> bool:
    """Tell a log with no full stops, in which a capital is all that starts a sentence."""
    texts = [cue.text for cue in transcript.cues if cue.text]
    return transcript.layout is Layout.TIMED and all(
        text[0].isupper() and not text.isupper() and not is_closed(text) for text in texts
    )


def _runs(cues: Sequence[Cue], by_line: bool, layout: Layout) -> Iterator[Sequence[Cue]]:
    """Cut a turn where no sentence can run on, as after a paragraph that breaks off."""
    start = 0
    for n, (above, cue) in enumerate(pairwise(cues), start=1):
        broken_off = layout is Layout.PLAIN and above.text.endswith(("--", "—"))
        if by_line or (broken_off and cue.opens_paragraph and cue.text[0].isupper()):
            yield cues[start:n]
            start = n
    yield cues[start:]


def _sentences(
    draft: Draft, cues: Sequence[Cue], unwrapper: Unwrapper
) -> Iterator[tuple[str, Cue, Cue]]:
    """Yield each sentence that has words, with the cues in which it starts and ends."""
    pieces = unwrapper.pieces([cue.text for cue in cues])
    text, ends, at = "".join(pieces), list(accumulate(map(len, pieces))), 0
    pauses = [end - 1 for end, cue in zip(ends, cues[1:], strict=False) if cue.opens_paragraph]
    for sentence in split_sentences(text):
        start, parts = text.index(sentence, at), [sentence]
        if is_run_on(sentence):
            first, last = (bisect_right(pauses, edge) for edge in (start, start + len(sentence)))
            parts = cut_run_on(sentence, [pause - start for pause in pauses[first:last]])
            draft.note_run_on(cues[bisect_right(ends, start)].place)
        for part in parts:
            start = text.index(part, at)
            at = start + len(part)
            if re.search(r"\w", part):
                yield part, cues[bisect_right(ends, start)], cues[bisect_right(ends, at - 1)]
