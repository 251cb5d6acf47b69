"""Finding the labels that open turns of speech, and telling a transcript from prose by them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from storystitch.ingest.files.running_text.line_layout import is_closed
from storystitch.ingest.files.transcripts.cues import Cue
from storystitch.lang import en

_WORD = r"[^\W\d_a-z][\w'’-]*+"
_PERSON = rf"(?:(?:[A-Z]\.|{_WORD}|{en.NAME_PARTICLE}) ){{,3}}{_WORD}"
_TITLED = rf"(?:{en.SPEAKER_TITLE} ){{1,2}}{_PERSON}"
NAME = rf"{en.NUMBERED_SPEAKER}|{_TITLED}|{_PERSON}"
_ASIDE = r"(?: ?[(\[][^()\[\]]{1,40}[)\]])?"
_NAMED = re.compile(rf"(?:>> ?|- )?(?P<label>{NAME}){_ASIDE}(?P<mark> ?:|\.)(?: |$)")
_BRACKETED = re.compile(rf"\[(?P<label>{NAME})\](?P<mark>:) ?")
_LETTERED = re.compile(
    rf"(?:\d{{1,5}}\. (?=Q))?(?P<label>{en.QUESTION_OR_ANSWER})\d{{,3}}"
    r"(?:(?P<mark> ?:|\.)(?: ?(?:—|--?) ?| |$|(?=[A-Z][a-z ]))| (?=[^a-z]))"
)
_RUN_IN = re.compile(r"(?<=\?) (?=A[.:] ?\S)|(?<=[a-z]{2}[.!]) (?=Q[.:] ?[A-Z][a-z ])")
_FULL_WIDTH = re.compile(r"(?:[\w .]{1,40}：|[ＱＡQA]．|[ＱＡ][.:]) ?")
_INITIALS = re.compile(r"[A-Z]\. ?[A-Z]\.")
_ROLES = en.EXAMINER_LABELS | en.ANSWER_LABELS | en.RESPONDENT_LABELS
_WIDEST_LINE = 120
_LONGEST_OPENING = 3
"""In paragraphs before the first label, besides headings."""


class _Label(NamedTuple):
    name: str
    rest: str
    certain: bool
    """Prose has no such label. It does have the like of `Moral:` or `Mr. Hale.`"""
    dotted: bool = False
    fresh: bool = True
    """It does not stand in the middle of a sentence."""


def role_name(label: str) -> str:
    """Return a label as the lists of roles spell it.

    >>> role_name("THE COURT"), role_name("Interviewer 2")
    ('court', 'interviewer')
    """
    return re.sub(r"[ _]?\d+$", "", en.LABEL_ARTICLE.sub("", label)).lower()


def is_name(label: str) -> bool:
    words = label.lower().replace("’", "'").split()
    is_sentence = words[1:] and label.split()[0] in en.SENTENCE_OPENERS - {"The"}
    return label[0].isupper() and words[0] not in en.NOT_SPEAKERS and not is_sentence


def is_titled(label: str) -> bool:
    return bool(re.fullmatch(_TITLED, label))


def labelled(cues: Sequence[Cue], *, timed: bool = False) -> list[Cue] | None:
    """Move the labels out of the text, or return None if they are not those of a transcript.

    Speech that is `timed` is known to be a transcript, so fewer labels will do.
    """
    cues = [_with_narrow_label(cue) for cue in cues]
    lettered = _has_questions(cues)
    cues = list(_parted(cues)) if lettered else cues
    labels = _borne_out(dict(_labels(cues, lettered)), timed)
    asking = en.QUESTION_LABELS | en.EXAMINER_LABELS
    if all(role_name(label.name) in asking for label in labels.values()) and not (timed and labels):
        return None
    certain = any(label.certain for label in labels.values())
    recurs = len({label.name.casefold() for label in labels.values()}) < len(labels)
    if not ((timed and (certain or recurs or 0 in labels)) or _run_through(cues, labels, recurs)):
        return None
    return [
        replace(cue, text=labels[n].rest, label=labels[n].name) if n in labels else cue
        for n, cue in enumerate(cues)
    ]


def _with_narrow_label(cue: Cue) -> Cue:
    """An East Asian keyboard types a label in full-width letters, with no space after it."""
    if found := _FULL_WIDTH.match(cue.text):
        label = unicodedata.normalize("NFKC", found[0]).rstrip()
        return replace(cue, text=f"{label} {cue.text[found.end() :]}".rstrip())
    return cue


def _borne_out(labels: dict[int, _Label], timed: bool) -> dict[int, _Label]:
    """Drop what may be a speaker's own words, unless it is like the other labels."""
    counts = Counter(label.name.casefold() for label in labels.values())
    formal = sum(label.certain for label in labels.values()) > len(labels) / 2

    def holds(label: _Label) -> bool:
        if label.dotted and (formal or timed):
            return False
        return counts[label.name.casefold()] > 1 or (not formal and (label.fresh or timed))

    return {n: label for n, label in labels.items() if label.certain or holds(label)}


def _has_questions(cues: Sequence[Cue]) -> bool:
    """Tell `Q.` and `A.` from the items of a lettered list."""
    openings = (_LETTERED.match(cue.text) for cue in cues if not _INITIALS.match(cue.text))
    questions = sum(found["label"][0] == "Q" for found in openings if found)
    return questions > sum(cue.text.startswith("P. ") for cue in cues) / 2


def _parted(cues: Sequence[Cue]) -> Iterator[Cue]:
    """Old records run an answer on in the line of its question."""
    for cue in cues:
        first, *rest = _RUN_IN.split(cue.text)
        yield replace(cue, text=first)
        yield from (replace(cue, text=text, opens_paragraph=True, label=None) for text in rest)


def _labels(cues: Sequence[Cue], lettered: bool) -> Iterator[tuple[int, _Label]]:
    asked, unmarked, ended = False, False, True
    for n, cue in enumerate(cues):
        fresh = ended or cue.opens_paragraph
        ended = is_closed(cue.text) or cue.text.endswith(("-", "—", ":", ")")) or cue.heading > 0
        if cue.label is not None:
            continue
        if lettered and (found := _LETTERED.match(cue.text)):
            asks = found["label"][0] == "Q"
            unmarked = not found["mark"] if asks else unmarked
            # "A man came" and "A. M." can start a wrapped line too.
            is_word = not found["mark"] and not (unmarked and asked)
            mid_sentence = found["mark"] == "." and not fresh
            is_initial = mid_sentence and (not asked or _INITIALS.match(cue.text))
            if asks or not (is_word or is_initial):
                asked = asks
                yield n, _Label(found["label"], cue.text[found.end() :], True)
        elif (label := _named(cue.text, fresh)) is not None:
            yield n, label


def _named(text: str, fresh: bool) -> _Label | None:
    found = _NAMED.match(text) or _BRACKETED.match(text)
    if not found or not is_name(name := found["label"]):
        return None
    rest, last = text[found.end() :], name.split()[-1]
    in_capitals = len(last) > 2 and last[-2:].isupper() and not re.fullmatch("[IVXLC]+", last)
    is_role = len(name) > 1 and role_name(name) in _ROLES
    formal = is_role or is_titled(name) or bool(re.fullmatch(en.NUMBERED_SPEAKER, name))
    if found["mark"] != ".":
        return _Label(name, rest, formal and (fresh or in_capitals), fresh=fresh)
    is_abbreviation = not is_role and re.fullmatch(en.SPEAKER_TITLE, last)
    if is_abbreviation or not rest or rest.isupper():
        return None
    if formal and in_capitals:
        return _Label(name, rest, certain=True)
    is_label = fresh and (in_capitals or is_titled(name))
    return _Label(name, rest, certain=False, dotted=True) if is_label else None


def _run_through(cues: Sequence[Cue], labels: dict[int, _Label], recurs: bool) -> bool:
    """Tell a transcript from a story that quotes an exchange, or a manual with headed parts."""
    first = min(labels)
    unlabelled = [
        n
        for n in _paragraph_starts(cues)
        if n not in labels and not (n - 1 in labels and not labels[n - 1].rest)
    ]
    share = len(labels) / (len(labels) + len(unlabelled))
    from_the_top = sum(n < first for n in unlabelled) <= _LONGEST_OPENING
    certain = sum(label.certain for label in labels.values())
    if certain > max(1, len(labels) / 4):
        sworn = any(en.OATH.search(cue.text) for cue in cues[:first])
        return share >= 0.5 or (share >= 0.1 and (from_the_top or sworn))
    if certain >= len(labels) / 2 and (recurs or first == 0):
        return share >= 0.5
    personal = sum(not en.SPEAKER_OR_HEARER.isdisjoint(_words(x.rest)) for x in labels.values())
    if recurs and from_the_top and personal >= max(4, len(labels) / 3):
        return share >= 0.25
    only_introduced = from_the_top and len(labels) >= 4 and max(unlabelled, default=0) <= first
    return recurs and (share >= 0.7 or only_introduced)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _paragraph_starts(cues: Sequence[Cue]) -> Iterator[int]:
    """Where no blank line sets paragraphs off, as in a PDF, any line after a stop may start one."""
    set_off = any(cue.opens_paragraph for cue in cues[1:])
    for n, cue in enumerate(cues):
        after_stop = n == 0 or is_closed(cues[n - 1].text)
        is_unwrapped = len(cue.text) > _WIDEST_LINE
        opens = cue.opens_paragraph or (after_stop and (is_unwrapped or not set_off))
        if opens and not cue.heading:
            yield n
