"""What news reads from the parse: tense, and each word's way up to the root."""

from itertools import islice

from spacy.tokens import Token

from storystitch.lang import en
from storystitch.model.reports import Dependency, Tense

_DEEPEST = 12


def marker_of(token: Token) -> str:
    """Return the word that opens a subordinate clause, such as "after", or else ""."""
    openers = (left for left in token.lefts if left.dep_ == "mark" or left.tag_ in ("WRB", "TO"))
    return next((opener.lower_ for opener in openers), "")


def path_to_root(head: Token) -> tuple[Dependency, ...]:
    return tuple(
        Dependency(token.idx, token.lemma_.lower(), f"{token.dep_}:{marker_of(token)}".rstrip(":"))
        for token in (head, *islice(head.ancestors, _DEEPEST))
    )


def tense_of(word: Token) -> Tense:
    """Return the tense of the nearest clause around `word` that shows one."""
    for token in (word, *word.ancestors):
        auxiliaries = [left for left in token.lefts if left.dep_ in ("aux", "auxpass")]
        if any(auxiliary.lower_ in en.FUTURE_AUXILIARIES for auxiliary in auxiliaries):
            return "future"
        if token.dep_ == "xcomp" and {token.head.lemma_, token.head.lower_} & en.LOOKS_AHEAD:
            return "future"
        tags = {token.tag_, *(auxiliary.tag_ for auxiliary in auxiliaries)}
        perfect = token.tag_ == "VBN" and any(one.lemma_ == "have" for one in auxiliaries)
        if "VBD" in tags or perfect or (token.tag_ == "VBN" and not auxiliaries):
            return "past"
        if tags & {"VBZ", "VBP", "MD"}:
            return "present"
    return "present"


def tense_of_time(root: Token) -> Tense:
    """As `tense_of`, but "was adjourned until Monday" looks ahead."""
    return "future" if is_appointed(root) else tense_of(root)


def is_appointed(root: Token) -> bool:
    """Tell whether a time is one that something was set for or put off to."""
    return root.head.lower_ in ("for", "until", "to") and root.head.head.lemma_ in en.PUTS_OFF
