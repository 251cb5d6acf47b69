"""Gathering cues into turns, without the headings, oaths and stage directions between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from storystitch.ingest.files.running_text.line_layout import is_closed
from storystitch.ingest.files.transcripts.cues import Cue, Layout, Transcript
from storystitch.ingest.files.transcripts.speaker_labels import role_name
from storystitch.lang import en

_CAPITALS = r"(?:[A-Z][A-Z'’-]*\.? ){1,4}[A-Z][A-Z'’-]+"
_NAME_IN_CAPITALS = re.compile(rf"({_CAPITALS})(?:,|$| \(?[a-z])")
_FIELD = re.compile(r"[A-Z][\w '’()/-]{1,30}: .*[^.!?]")
_BARE_NAME = re.compile(r"(?:[A-Z][\w'’.-]* ){1,4}[A-Z][\w'’-]+(?: \(\w+\))?")
_DIRECTION = re.compile(r"\([^()]*\)\.?|\[[^\[\]]*\]\.?|♪.*|[-=*_~ ]{3,}")
_LONGEST_DIRECTION = 6
"""In lines. An oath is no longer."""


@dataclass(slots=True)
class Turn:
    label: str
    """Empty if the source does not say who speaks."""
    cues: list[Cue] = field(default_factory=list)
    sworn: str = ""
    """The witness whom the record last named."""

    @property
    def text(self) -> str:
        return " ".join(cue.text for cue in self.cues)


def find_turns(transcript: Transcript) -> list[Turn]:
    """Return the turns that have words. What precedes the first label is a turn with none."""
    cues, layout = transcript.cues, transcript.layout
    typed = layout in (Layout.PLAIN, Layout.NUMBERED)
    texts = [cue.text for cue in cues if cue.text]
    in_capitals = sum(map(str.isupper, texts)) > len(texts) * 0.9
    # Captions repeat the label on every cue, even in the middle of a sentence.
    repeats = layout is Layout.TIMED and sum(map(is_closed, texts)) >= len(texts) / 10
    spellings: dict[str, str] = {}
    turns, sworn, on_record = [Turn("")], "", True
    for n, cue in enumerate(cues) if layout is Layout.MESSAGES else _spoken(cues):
        if cue.label is not None:
            label, on_record = spellings.setdefault(cue.label.casefold(), cue.label), True
            if not (repeats and label and label == turns[-1].label):
                turns.append(Turn(label, sworn=sworn))
            if role_name(label) in en.QUESTION_LABELS and (by := en.EXAMINED_BY.match(cue.text)):
                cue = replace(cue, text=cue.text[by.end() :])
        elif typed and (name := _newly_sworn(cues, n)) is not None:
            sworn, on_record = name or ("" if on_record else sworn), False
            turns[0].cues.clear()  # The caption of the case, and who appeared.
        elif layout is not Layout.MESSAGES and _is_between_sentences(turns[-1], cue, layout):
            if en.END_OF_RECORD.fullmatch(cue.text) or en.EXAMINED_BY.fullmatch(cue.text):
                on_record = False
            elif _is_heading(cue, in_capitals, above_all=len(turns) == 1):
                continue
        if on_record and (text := en.NOT_SPEECH.sub("", cue.text).strip()):
            turns[-1].cues.append(replace(cue, text=text))
    if typed:
        turns[0].cues[:] = _introduction(turns[0].cues) if layout is Layout.PLAIN else []
    return _without_credits([turn for turn in turns if turn.cues])


def _introduction(cues: Sequence[Cue]) -> list[Cue]:
    """Keep the paragraphs above the first label that end as sentences do, and so are no title."""
    starts = [n for n, cue in enumerate(cues) if cue.opens_paragraph or not n]
    paragraphs = (cues[start:end] for start, end in pairwise([*starts, len(cues)]))
    return [cue for paragraph in paragraphs if is_closed(paragraph[-1].text) for cue in paragraph]


def _spoken(cues: Sequence[Cue]) -> Iterator[tuple[int, Cue]]:
    """Pass over stage directions, such as "(Witness nods.)", but not one that ends the record."""
    skip_to = 0
    for n, cue in enumerate(cues):
        if n < skip_to:
            continue
        lines = _direction(cues, n)
        skip_to = n + len(lines)
        if not lines:
            yield n, cue
        elif en.END_OF_RECORD.fullmatch(text := " ".join(lines)):
            yield n, replace(cue, text=text)


def _direction(cues: Sequence[Cue], n: int) -> list[str]:
    """Return the lines of a stage direction that starts here. An aside in a sentence is none."""
    cue = cues[n]
    apart = n == 0 or cue.opens_paragraph or is_closed(cues[n - 1].text) or cue.text[1:2].isupper()
    lines = _unlabelled(cues, n) if apart else []
    for length in range(1, len(lines) + 1):
        text = " ".join(lines[:length])
        if _DIRECTION.fullmatch(text) and not en.UNHEARD.search(text):
            return lines[:length]
    return []


def _unlabelled(cues: Sequence[Cue], start: int) -> list[str]:
    """Return the text of the next few lines, as far as the next label."""
    ahead = cues[start : start + _LONGEST_DIRECTION]
    end = next((n for n, cue in enumerate(ahead) if cue.label is not None), None)
    return [cue.text for cue in ahead[:end]]


def _is_between_sentences(turn: Turn, cue: Cue, layout: Layout) -> bool:
    if not turn.cues or (not turn.label and layout is not Layout.TIMED):
        return not turn.label
    above = turn.cues[-1].text
    set_off = cue.opens_paragraph and cue.text.isupper() and layout is Layout.PLAIN
    return is_closed(above) or above[-1] in "-—" or set_off


def _is_heading(cue: Cue, all_in_capitals: bool, *, above_all: bool) -> bool:
    text = cue.text
    stands_out = text.isupper() and not all_in_capitals and len(text) > 3 and not is_closed(text)
    is_field = above_all and not cue.locator and bool(_FIELD.fullmatch(text))
    return cue.heading > 0 or text.startswith("# ") or stands_out or is_field


def _newly_sworn(cues: Sequence[Cue], n: int) -> str | None:
    """Return the name of a witness who is introduced at this line; empty if it is not given."""
    text = en.OATH_LEAD_IN.sub("", cues[n].text.removeprefix("# "))
    above = cues[n - 1].text if n else ""
    apart = cues[n].opens_paragraph or not above or is_closed(above) or above.isupper()
    if apart and text[:1].isupper() and (heading := en.WITNESS_HEADING.match(text)):
        rest = text[heading.end() :].rstrip(".")
        found = _NAME_IN_CAPITALS.match(rest) or re.match(f"({_BARE_NAME.pattern})(?:,|$)", rest)
        if found or text.isupper():
            return found[1] if found else rest.partition(",")[0]
    lines = _unlabelled(cues, n)
    found = _NAME_IN_CAPITALS.match(text)
    sentence = " ".join(lines[: next((k + 1 for k, x in enumerate(lines) if is_closed(x)), None)])
    formula = en.OATH_IN_CAPITALS if sentence.isupper() else en.OATH
    if found and formula.search(sentence):
        is_named_below = len(lines) > 1 and "," not in text and _NAME_IN_CAPITALS.match(lines[1])
        return None if is_named_below else found[1]
    # A witness may well say that he was sworn. Only the reporter's formula ends in a colon.
    return "" if en.OATH.search(text) and text.endswith(":") else None


def _without_credits(turns: list[Turn]) -> list[Turn]:
    """Drop the lines such as `Interviewer: Ann Reed` that head an oral history."""
    roles = en.EXAMINER_LABELS | en.RESPONDENT_LABELS | en.ANSWER_LABELS
    credits = set()
    for n, turn in enumerate(turns):
        if role_name(turn.label) in roles and _BARE_NAME.fullmatch(turn.cues[0].text):
            credits.add(n)
        elif turn.label:
            break
    return [turn for n, turn in enumerate(turns) if n not in credits]
