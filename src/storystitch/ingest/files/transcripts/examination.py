"""Who asks and who answers, and which question each answer is to."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, zip_longest

from storystitch.ingest.files.source_files import Source
from storystitch.ingest.files.transcripts.speaker_labels import is_titled, role_name
from storystitch.ingest.files.transcripts.turns import Turn
from storystitch.lang import en
from storystitch.support.display import some_of

log = logging.getLogger(__name__)

_EXAMINER_ASKS, _INTERVIEWER_ASKS, _WITNESS_ASKS = 0.5, 0.6, 0.25
"""The share of their turns in which the first two ask at least, and a witness at most."""
_NOTABLE = 0.15
"""A share of all the words spoken."""


def is_called(speaker: str, name: str) -> bool:
    """Tell whether a name that the user typed is a speaker's, or whole words of it.

    >>> is_called("Mr. HILL", "hill"), is_called("Mr. HILLS", "hill")
    (True, False)
    """
    return bool(re.search(rf"(?<!\w){re.escape(name.casefold())}(?!\w)", speaker.casefold()))


def speaker_of(turn: Turn) -> str:
    """`A.` and `THE WITNESS` stand for whoever was sworn, and are nobody's name."""
    return turn.sworn if _is_answer(turn.label) else turn.label


def _is_answer(label: str) -> bool:
    return role_name(label) in en.ANSWER_LABELS and not label[-1].isdigit()


def answers(
    source: Source, turns: Sequence[Turn], named: Collection[str], *, examined: bool
) -> list[tuple[Turn, Turn | None]]:
    """Return the witnesses' turns, each with the turn that asked for it.

    The user may have `named` the witnesses. A chat is not `examined`, so all its turns count.
    """
    chosen = [any(is_called(speaker_of(turn), name) for name in named) for turn in turns]
    others = _examiners(source, turns, warn=not any(chosen)) if examined else set()
    kept = chosen if any(chosen) else [turn.label not in others for turn in turns]
    found = list(_paired(turns, kept, others))
    if not any(chosen):
        _warn_of_speeches(source, turns, others, [question for _, question in found if question])
    return found


def _paired(
    turns: Sequence[Turn], kept: Sequence[bool], examiners: Collection[str]
) -> Iterator[tuple[Turn, Turn | None]]:
    pending: list[Turn] = []
    for turn, is_kept in zip(turns, kept, strict=True):
        if is_kept:
            yield turn, _question(pending)
            pending = []
        elif turn.label not in examiners and not _asks(turn):
            pending = []  # Another witness has answered.
        elif not en.PROCEDURE.fullmatch(turn.text):
            pending.append(turn)


def _question(pending: Sequence[Turn]) -> Turn | None:
    """Counsel's remarks may come between a `Q.` and its answer."""
    if any(role_name(turn.label) in en.QUESTION_LABELS for turn in pending):
        pending = [t for t in pending if role_name(t.label) in en.QUESTION_LABELS or "?" in t.text]
    return pending[-1] if pending else None


def _asks(turn: Turn) -> bool:
    return bool(en.ASKS.search(turn.text[-300:]))


def _examiners(source: Source, turns: Sequence[Turn], *, warn: bool) -> set[str]:
    """Return the labels of those who give no evidence: by their roles, or by what they say."""
    labels = {turn.label for turn in turns} - {""}
    if any(role_name(x) in en.QUESTION_LABELS for x in labels) and any(map(_is_answer, labels)):
        return {label for label in labels if not _is_answer(label)}
    by_role = {x for x in labels if role_name(x) in en.QUESTION_LABELS | en.EXAMINER_LABELS}
    said = [t for t in turns if t.label and not en.PROCEDURE.fullmatch(t.text)]
    people = labels - by_role
    answering = {x for x in people if _is_answer(x) or role_name(x) in en.RESPONDENT_LABELS}
    formal = sum(map(is_titled, people)) > len(people - answering) / 2
    spoke, asked = Counter(turn.label for turn in said), Counter(_askers(said))
    least = _EXAMINER_ASKS if formal else _INTERVIEWER_ASKS
    askers = {x for x in people - answering if asked[x] >= least * spoke[x] > 0}
    # A witness may well ask something in passing, but seldom ends on it.
    ended = Counter(turn.label for turn in said if turn.text.endswith("?"))
    telling = answering | {x for x in people - askers if 0 < spoke[x] >= ended[x] / _WITNESS_ASKS}
    if not telling or not (by_role or any(formal or asked[x] > 1 for x in askers)):
        return by_role if people else set()
    if formal:
        return labels - answering - _witnesses_at_hearing(said, by_role | askers)
    if askers and warn:
        log.warning(
            "%s: these speakers mostly ask, so their words are kept only as questions: %s. "
            "To choose whose words are read, use --witness.",
            source,
            some_of(sorted(askers)),
        )
    return by_role | askers


def _askers(turns: Sequence[Turn]) -> Iterator[str]:
    """Yield the label of each turn that asks. A leading question is known by its answer."""
    for turn, reply in zip_longest(turns, turns[1:]):
        answered = reply and reply.label != turn.label and en.YES_OR_NO.match(reply.text)
        if _asks(turn) or (answered and not en.YES_OR_NO.match(turn.text)):
            yield turn.label


def _witnesses_at_hearing(turns: Sequence[Turn], examiners: set[str]) -> set[str]:
    """A witness mostly speaks between examiners. Members and counsel break in on the exchange."""
    order = [label for label, _ in groupby(turn.label for turn in turns)]
    asking = [True, *(label in examiners for label in order), True]
    answered = Counter(label for n, label in enumerate(order) if asking[n] and asking[n + 2])
    words = _words(turns)
    return {
        label
        for label, spoke in Counter(order).items()
        if label not in examiners
        and (answered[label] >= spoke / 2 or words[label] >= _NOTABLE * words.total())
    }


def _words(turns: Sequence[Turn]) -> Counter[str]:
    words = Counter[str]()
    for turn in turns:
        words[turn.label] += turn.text.count(" ") + 1
    return words


def _warn_of_speeches(
    source: Source, turns: Sequence[Turn], examiners: Collection[str], questions: Sequence[Turn]
) -> None:
    """Someone who says much, and asks none of it, may be a witness after all."""
    used = set(map(id, questions))
    doubtful = {label for label in examiners if role_name(label) not in en.EXAMINER_LABELS}
    left_out = (turn for turn in turns if turn.label in doubtful and id(turn) not in used)
    unused = _words([turn for turn in left_out if not _asks(turn)])
    least = max(_NOTABLE * _words(turns).total(), 30)
    if speakers := [label for label, words in unused.items() if words >= least]:
        log.warning(
            "%s: these speakers are not witnesses, so what they say is left out: %s. "
            "To choose whose words are read, use --witness.",
            source,
            some_of(speakers),
        )
