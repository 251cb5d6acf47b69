"""A few of the article's own words that let a mention stand alone."""

from collections.abc import Sequence

from spacy.tokens import Token

from storystitch.lang import en
from storystitch.model import Figure, Mention, Passage, Role

_LONGEST_ROLE = 60
_NOUN_PARTS = {"amod", "compound", "nummod", "nmod", "poss", "neg"}


def gist_of(mention: Mention, head: Token, passage: Passage, figures: Sequence[Figure]) -> str:
    """Return such a phrase as "flood destroyed 40 homes", or "rescue efforts"."""
    gist = _clause(mention, head, passage, figures)
    said = next((right for right in head.rights if right.dep_ == "ccomp"), None)
    if said is not None and head.lemma_.lower() in en.ANNOUNCING_VERBS:
        last = said.right_edge
        return f"{gist} {passage.text[said.left_edge.idx : last.idx + len(last)]}"
    return gist


def _clause(mention: Mention, head: Token, passage: Passage, figures: Sequence[Figure]) -> str:
    roles = [role for role in mention.roles if len(role.text) <= _LONGEST_ROLE]
    if head.dep_ in ("amod", "compound") and head.head.i > head.i:
        noun = head.head
        return passage.text[_phrase_start(noun, head) : max(mention.end, noun.idx + len(noun))]
    if head.lower_ == "toll" and figures:
        return passage.text[_phrase_start(head, head) : mention.end] + f": {figures[0].text}"
    if mention.form == "noun":
        start = min(mention.start, _phrase_start(head, head))
        after = [r for r in roles if r.label == "patient" and 0 < r.start - mention.end < 6]
        phrase = passage.text[start : after[0].end if after else mention.end]
        return f"no {phrase}" if mention.negated else phrase
    before = [r for r in roles if r.end <= mention.start and r.label in ("agent", "patient")]
    subject = _name(before[-1]) if before else _described_noun(head, passage)
    verb = passage.text[_verb_start(head, mention) : mention.end]
    complement = _infinitive(head, passage) or _complement(mention, roles, passage)
    return " ".join(filter(None, [subject, verb, complement])).removesuffix(" of")


def _phrase_start(noun: Token, head: Token) -> int:
    parts = [left.left_edge.idx for left in noun.lefts if left.dep_ in _NOUN_PARTS]
    return min([head.idx, *(start for start in parts if noun.idx - start <= _LONGEST_ROLE)])


def _verb_start(head: Token, mention: Mention) -> int:
    """Take in "had not yet been" before "found", and "tried to" before "land"."""
    first = head
    for left in reversed(list(head.lefts)):
        if left.dep_ in ("aux", "auxpass", "neg"):
            first = left
        elif left.dep_ != "advmod":
            break
    start = min(first.idx, mention.start)
    if head.dep_ == "xcomp" and head.head.i == first.i - 1:
        return min(start, _verb_start(head.head, mention))
    return start


def _described_noun(head: Token, passage: Passage) -> str:
    """Return who is "dead" in "left five dead" or "five were found dead"."""
    nouns = [head.head] if head.dep_ in ("amod", "acl", "appos") else []
    nouns += [child for child in head.lefts if child.dep_ in ("nummod", "npadvmod")]
    if head.dep_ in ("oprd", "acomp"):
        wanted = ("nsubj", "nsubjpass", "dobj")
        nouns += [one for one in head.head.children if one.dep_ in wanted and one.i < head.i]
    if not nouns or nouns[-1].i >= head.i:
        return ""
    noun = nouns[-1]
    return passage.text[_phrase_start(noun, noun) : noun.idx + len(noun)]


def _infinitive(head: Token, passage: Passage) -> str:
    """Return what follows "tried" in "tried to storm the gate"."""
    verb = next((r for r in head.rights if r.dep_ == "xcomp" and r.i <= head.i + 2), None)
    if verb is None:
        return ""
    objects = (right for right in verb.rights if right.dep_ == "dobj" and right.i - verb.i < 6)
    last = next(objects, verb)
    return passage.text[head.nbor().idx : last.idx + len(last)]


def _complement(mention: Mention, roles: list[Role], passage: Passage) -> str:
    """Return the first argument after the verb, with its preposition."""
    for role in (role for role in roles if not en.DISTANCE.search(role.text)):
        between = passage.text[mention.end : role.start].split()
        if role.start >= mention.end and role.label != "time" and len(between) <= 2:
            words = [word for word in between if word.isalpha()]
            return " ".join([*words, role.referent or role.text]) if words == between else ""
    return ""


def _name(role: Role) -> str:
    article, _, rest = role.text.partition(" ")
    return role.referent or (rest if rest and article.lower() in en.ARTICLES else role.text)
