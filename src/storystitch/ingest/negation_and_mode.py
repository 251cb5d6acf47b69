"""Whether a mention's event happens, does not, or is only spoken of."""

from spacy.tokens import Token

from storystitch.lang import en
from storystitch.model import Mode

_GOVERNED: tuple[tuple[frozenset[str], Mode], ...] = (
    (en.FORETELLING_VERBS, "foretold"),
    (en.RECALLING_VERBS, "recalled"),
    (en.SUPPOSING_VERBS, "supposed"),
)
_FINITE = {"VBD", "VBP", "VBZ", "MD"}
_DEPENDENT = {"xcomp", "ccomp", "acl", "pcomp"}


def is_negated(head: Token) -> bool:
    for child in head.children:
        if child.dep_ == "neg" or child.lower_ in en.NEGATIONS:
            if child.dep_ not in ("intj", "cc") and _next_word(child) != "only":
                return True
        elif child.dep_ in ("nsubj", "nsubjpass", "dobj", "advmod") and any(
            left.lower_ in ("no", "neither") for left in child.lefts
        ):
            return True
    if head.dep_ == "xcomp":
        return head.head.lemma_ in en.NEGATING_VERBS and not is_negated(head.head)
    if head.dep_ == "conj" and _shares_auxiliary(head):
        contrast = any(right.lower_ == "but" for right in head.head.rights)
        return not contrast and is_negated(head.head)
    return head.dep_ == "pcomp" and head.head.lower_ == "without"


def mode_of(head: Token, *, quoted: bool) -> Mode:
    if head.pos_ not in ("VERB", "AUX"):
        return "happens"
    while head.dep_ == "conj" and _shares_auxiliary(head):
        head = head.head
    lefts = list(head.lefts)
    auxiliaries = [left.lemma_.lower() for left in lefts if left.dep_ in ("aux", "auxpass")]
    if any(left.dep_ == "mark" and left.lower_ in en.CONDITIONS for left in lefts):
        return "supposed"
    if modal := next((en.MODALS[word] for word in auxiliaries if word in en.MODALS), None):
        return modal
    if head.dep_ in ("xcomp", "ccomp") and (governed := _governed_mode(head, auxiliaries)):
        return governed
    tenseless = head.tag_ in ("VB", "VBG", "VBN")
    finite = any(left.dep_ in ("aux", "auxpass") and left.tag_ in _FINITE for left in lefts)
    if tenseless and not finite and head.dep_ in _DEPENDENT and not _is_spoken_command(head):
        return mode_of(_governing_verb(head), quoted=quoted)
    if head.tag_ == "VB" and head.dep_ == "advcl" and "to" in auxiliaries:
        return "supposed"  # A purpose, as in "went to fetch water".
    bare = head.tag_ == "VB" and set(auxiliaries) <= {"do"}
    if bare and not any(_rules_out_command(left) for left in lefts):
        return "ordered" if quoted or head.dep_ == "ROOT" else "happens"
    return "recalled" if quoted and head.tag_ in ("VBD", "VBN") else "happens"


def _governing_verb(token: Token) -> Token:
    verbs = (above for above in token.ancestors if above.pos_ in ("VERB", "AUX"))
    return next(verbs, token.head)


def _is_spoken_command(verb: Token) -> bool:
    return verb.tag_ == "VB" and verb.head.lemma_ in en.REPORTING_VERBS


def _rules_out_command(word: Token) -> bool:
    return word.tag_ == "VBD" or (word.dep_ == "nsubj" and word.lemma_ != "you")


def _governed_mode(verb: Token, auxiliaries: list[str]) -> Mode | None:
    governor = verb.head
    if "to" in auxiliaries and governor.lemma_ in en.ORDERING_VERBS:
        return "ordered"
    if "to" in auxiliaries and governor.lower_ == "going":
        return "foretold"
    return next((mode for verbs, mode in _GOVERNED if governor.lemma_ in verbs), None)


def _shares_auxiliary(verb: Token) -> bool:
    """In "will not eat or drink", "drink" leans on the first verb's "will not"."""
    return verb.tag_ == "VB" and not any(left.dep_ in ("aux", "nsubj") for left in verb.lefts)


def _next_word(token: Token) -> str:
    return token.doc[token.i + 1 : token.i + 2].text.lower()
