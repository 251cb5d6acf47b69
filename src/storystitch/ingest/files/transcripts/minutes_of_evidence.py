"""Old minutes of evidence, which run each answer on from its question after a dash."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from storystitch.ingest.files.transcripts.cues import Cue

_OPENING = re.compile(r"(?:(?P<number>\d{1,6}[a-z]?)\. (?:Q\. )?|Q\. )(?:\([^()]{1,60}\)\.? )?")
_DASH = re.compile(r"(?<=\?)[ \n]?(?:-{1,2}|[–—])[ \n]?(?:A\. (?![A-Z]\.))?(?=\S)")


def as_questions_and_answers(cues: Sequence[Cue]) -> Sequence[Cue]:
    """Label `2401. Was it lit? - No.` with `Q.` and `A.`, and locate it by the question's number.

    Any other text is returned as it is.
    """
    starts = [n for n, cue in enumerate(cues) if _OPENING.match(cue.text)]
    blocks = [cues[start:end] for start, end in pairwise([*starts, len(cues)])]
    answered = sum(bool(_DASH.search(_text(block))) for block in blocks)
    if answered < max(2, len(blocks) / 2):
        return cues
    return [*cues[: starts[0]], *(cue for block in blocks for cue in _exchange(block))]


def _text(block: Sequence[Cue]) -> str:
    return "\n".join(cue.text for cue in block)


def _exchange(block: Sequence[Cue]) -> Iterator[Cue]:
    text = _text(block)
    opening, dash = _OPENING.match(text), _DASH.search(text)
    if not (opening and dash):
        yield from block
        return
    locator = f"Q{opening['number']}" if opening["number"] else ""
    for label, start, end in ("Q", opening.end(), dash.start()), ("A", dash.end(), len(text)):
        first, *rest = text[start:end].split("\n")
        own = block[text.count("\n", 0, start) :]
        yield Cue(f"{label}. {first}", own[0].place, True, locator=locator)
        for cue, words in zip(own[1:], rest, strict=False):
            yield replace(cue, text=words, locator=locator)
