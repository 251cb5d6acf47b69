"""The small words that turn a statement round, which hardly move a passage's vectors."""

import re

from storystitch.lang import en
from storystitch.model import Passage


def stances_differ(a: Passage, b: Passage) -> bool:
    """Tell whether only one denies, doubts or falls short of something that both speak of."""
    these, those = _stances(a), _stances(b)
    if any(these[verb].isdisjoint(those[verb]) for verb in these.keys() & those.keys()):
        return True
    words = _words(a.text), _words(b.text)
    own, others = words[0] - words[1], words[1] - words[0]
    return any(own & opposites and others & opposites for opposites in en.OPPOSITES)


def ask_the_same(a: Passage, b: Passage) -> bool:
    """One question may be put at more length, but has all the content words of the other."""
    these, those = (set(en.ASKED_WORD.findall((one.question or "").lower())) for one in (a, b))
    in_the_negative = {bool(en.DENIAL.search(one.question or "")) for one in (a, b)}
    is_within = these == those or (bool(these and those) and (these < those or those < these))
    return is_within and len(in_the_negative) == 1


def _stances(passage: Passage) -> dict[str, set[tuple[bool, bool]]]:
    """Return for each verb whether its clause denies it, and whether it holds it in doubt."""
    text, found = passage.text, dict[str, set[tuple[bool, bool]]]()
    for term in (one for one in passage.terms or () if one.part in ("verb", "adjective")):
        clause = re.split(r"[,;:.!?]| and | but ", text[: term.start])[-1]
        stance = bool(en.DENIAL.search(clause)), bool(en.RESERVATION.search(clause))
        found.setdefault(term.lemma, set()).add(stance)
    return found


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
