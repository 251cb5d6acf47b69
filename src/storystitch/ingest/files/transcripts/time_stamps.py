"""Typed transcripts whose lines carry time stamps: interviews, captions and chat logs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from storystitch.ingest.files.running_text.line_layout import Typed, tidy
from storystitch.ingest.files.transcripts.cues import Cue, Layout, Transcript
from storystitch.ingest.files.transcripts.speaker_labels import NAME, is_name, labelled
from storystitch.lang import en

_CLOCK = r"\d{1,3}:[0-5]\d(?::[0-5]\d)?"
_FRACTION = r"(?:[.,-]\d{1,3})?"
_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}"
_STAMP = (
    rf"(?P<stamp>(?P<date>{_DATE}(?:,? |T))?{_CLOCK}(?: ?(?i:{en.AM_OR_PM})\.?)?){_FRACTION}"
    rf"(?: ?(?:-{{1,2}}>|[-–]) ?{_CLOCK}{_FRACTION})?"
)
_ENCLOSED = rf"(?P<open>[\[(#])?{_STAMP}(?(open)[\])#])"
_STAMP_FIRST = re.compile(rf"{_ENCLOSED}(?: ?[-–—|:])?(?: |$|(?<=\]))(?P<text>.*)")
_NAME_FIRST = re.compile(
    rf"\[?(?P<name>{NAME})\]?(?::| [-–—])? {_ENCLOSED}(?::|$|(?(open) |(?!)))(?P<text>.*)"
)
_WITHIN = re.compile(rf"[\[#]({_CLOCK}){_FRACTION}[\]#]|\((\d\d?:[0-5]\d:[0-5]\d)\)")
_SENDER = re.compile(r"<[@+ ]?([^<>]{1,40})> ?(.*)|(?:~ ?)?([^:]{1,40}):(?: (.*)|$)")
_MOST_LINES_A_STAMP = 12


def stamped_transcript(typed: Sequence[Typed]) -> Transcript | None:
    """Return None unless stamps run through the text. Verses and diaries have the like of them."""
    lines = list(_lines(typed))
    stamps = {n: found for n, line in enumerate(lines) if (found := _stamp(line.text))}
    if _is_chat(list(stamps.values()), len(lines)):
        return Transcript(list(_messages(lines, stamps)), Layout.MESSAGES)
    stamps = {n: found for n, found in stamps.items() if not (found["date"] and not _name(found))}
    within = [
        found[1] or found[2]
        for n, line in enumerate(lines)
        for found in _WITHIN.finditer(stamps[n]["text"] if n in stamps else line.text)
    ]
    runs_through = len(stamps) + len(within) >= max(1, len(lines) / _MOST_LINES_A_STAMP)
    if not stamps and not within:
        return None
    cues = list(_cues(lines, stamps))
    spoken = labelled(cues, timed=runs_through and bool(stamps))
    named = any(cue.label for cue in cues)
    values = [found["stamp"] for found in stamps.values()] or within
    if not (spoken or named):
        apart = all(not found["text"] for found in stamps.values()) and len(stamps) > 1
        told = any(found["half"] for found in stamps.values())
        if told or not runs_through or not (apart or _are_not_verses(values)):
            return None
    elif not spoken and not (runs_through and len(stamps) > 1):
        return None
    return Transcript(spoken or cues, Layout.TIMED)


def _lines(typed: Sequence[Typed]) -> Iterator[Cue]:
    after_gap = True
    for place, line in typed:
        if text := tidy(line):
            yield Cue(text, place, after_gap)
        after_gap = not text


def _stamp(text: str) -> re.Match[str] | None:
    if found := _STAMP_FIRST.fullmatch(text):
        return found
    found = _NAME_FIRST.fullmatch(text)
    # "Mark 14:12" alone on a line is a heading; a speaker's stamp is checked with the others.
    return found if found and is_name(found["name"]) else None


def _name(found: re.Match[str]) -> str | None:
    return found.groupdict().get("name")


def _are_not_verses(stamps: Sequence[str]) -> bool:
    """Verses count up by one, and have no leading zeros unless they do."""
    parts = [[int(part) for part in re.findall(r"\d+", stamp)] for stamp in stamps]
    counted = sum(b == [*a[:-1], a[-1] + 1] or b[-1] == 1 for a, b in pairwise(parts))
    if len(parts) > 2 and counted > (len(parts) - 1) * 0.7 and parts[0][0]:
        return False
    return any(re.search(r"\b0|:.*:", stamp) for stamp in stamps)


def _is_chat(stamps: Sequence[re.Match[str]], lines: int) -> bool:
    """A chat has a sender after nearly every stamp, and either dates or names in angle brackets."""
    sent = [
        found
        for found in stamps
        if (found["date"] or found["half"] or found["text"].startswith("<"))
        and (_name(found) or _sender(found["text"]))
    ]
    return bool(sent) and len(sent) >= max(len(stamps) * 0.6, lines / _MOST_LINES_A_STAMP)


def _sender(text: str) -> tuple[str, str] | None:
    found = _SENDER.fullmatch(text)
    if not found or len((name := found[1] or found[3]).split()) > 5:
        return None
    return name.strip(), found[2] or found[4] or ""


def _messages(lines: Sequence[Cue], stamps: dict[int, re.Match[str]]) -> Iterator[Cue]:
    """A stamped line with no sender is the service's own notice."""
    locator = ""
    for n, line in enumerate(lines):
        if found := stamps.get(n):
            name = _name(found)
            sent = (name, found["text"].strip()) if name else _sender(found["text"])
            locator = found["stamp"] if sent and not en.NOT_A_MESSAGE.fullmatch(sent[1]) else ""
            if sent and locator:
                yield Cue(sent[1], line.place, True, locator=locator, label=sent[0])
        elif locator:
            yield replace(line, locator=locator)


def _cues(lines: Sequence[Cue], stamps: dict[int, re.Match[str]]) -> Iterator[Cue]:
    """Each stamp locates the words after it, up to the next."""
    locator, fresh = "", False
    texts = [found["text"] for found in stamps.values()]
    are_names = len(set(texts)) < len(texts) and all(
        re.fullmatch(NAME, text) and is_name(text) for text in texts
    )
    for n, line in enumerate(lines):
        text, label = line.text, None
        if found := stamps.get(n):
            locator, text, label, fresh = found["stamp"], found["text"], _name(found), True
            if are_names:
                text, label = "", text
        elif "-->" in "".join(below.text for below in lines[n + 1 : n + 2]) and text.isdigit():
            continue  # The number of a caption.
        first, *rest = _WITHIN.split(text)
        later = [(rest[k] or rest[k + 1], rest[k + 2]) for k in range(0, len(rest), 3)]
        opens = line.opens_paragraph
        for locator, words in [(locator, first), *later]:  # noqa: B020 (the last one carries on)
            if words.strip() or label:
                yield Cue(words.strip(), line.place, opens or fresh, locator=locator, label=label)
                label, opens, fresh = None, False, False
