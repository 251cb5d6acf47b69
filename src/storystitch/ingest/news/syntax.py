"""What news reads from the parse: tense, and each word's way up to the root."""

from collections.abc import Iterable
from itertools import islice

from spacy.tokens import Doc, Span, Token

from storystitch.lang import en
from storystitch.model.reports import Dependency, Tense
from storystitch.times.calendar_reading import Use

_DEEPEST = 12
_FRONT = 4  # Words. A time that starts within these opens its sentence.
_MAIN = ("ROOT", "conj", "ccomp")
_MODIFIERS = ("compound", "nummod", "nmod", "poss", "amod")


def marker_of(token: Token) -> str:
    """Return the word that opens a subordinate clause, such as "after", or else ""."""
    openers = (left for left in token.lefts if left.dep_ == "mark" or left.tag_ in ("WRB", "TO"))
    return next((opener.lower_ for opener in openers), "")


def auxiliaries_of(verb: Token) -> list[Token]:
    return [left for left in verb.lefts if left.dep_ in ("aux", "auxpass")]


def has_not(verb: Token) -> bool:
    return any(child.dep_ == "neg" for child in verb.children)


def path_to_root(head: Token) -> tuple[Dependency, ...]:
    return tuple(
        Dependency(token.idx, token.lemma_.lower(), f"{token.dep_}:{marker_of(token)}".rstrip(":"))
        for token in (head, *islice(head.ancestors, _DEEPEST))
    )


def clause_of(word: Token) -> Token:
    """Return the nearest verb at or above `word`, or else the top of its sentence."""
    above = (word, *word.ancestors)
    return next((one for one in above if one.pos_ in ("VERB", "AUX")), above[-1])


def tense_of(word: Token) -> Tense:
    """Return the tense of the nearest clause around `word` that shows one."""
    for token in (word, *word.ancestors):
        auxiliaries = auxiliaries_of(token)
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


def use_of_time(span: Span) -> Use:
    """Return what the parse says of how a time expression is used."""
    root = span.root
    following = span.doc[span.end : span.end + 1].text
    attributive = following in ("'s", "’s") or (
        root.dep_ in _MODIFIERS and root.head.pos_ in ("NOUN", "PROPN") and root.head.i >= span.end
    )
    host = root.head.head if root.dep_ == "pobj" else root.head
    clause = clause_of(root)
    main = all(up.dep_ in _MAIN for up in (clause, *clause.ancestors))
    before = span.doc[max(span.start - 2, 0) : span.start]
    tense = tense_of(root)
    if is_appointed(root) or before.text.lower() == en.AHEAD_OF or _looks_ahead(clause):
        tense = "future"
    # In "said on Friday it would close", the parser often hangs the day on "close".
    if not attributive and any(w.tag_ == "VBD" and w.lemma_ in en.REPORTING_VERBS for w in before):
        tense = "past"
    return Use(
        tense,
        attributive=attributive,
        on_a_noun=attributive or (host.pos_ in ("NOUN", "PROPN") and host.dep_ != "dobj"),
        purposed=marker_of(clause) == "to" or root.head.lower_ == "for",
        of_saying=clause.lemma_ in en.REPORTING_VERBS and not attributive,
        main=main,
        fronted=main and span.start < _FRONT and span.end <= clause.i,
    )


def is_appointed(root: Token) -> bool:
    """Tell whether a time is one that something was set for or put off to."""
    return root.head.lower_ in ("for", "until", "to") and root.head.head.lemma_ in en.APPOINTS


def resumes(doc: Doc, previous: Doc) -> bool:
    """Tell whether a sentence is about "the fire" that the one before brought in as "a fire"."""

    def nouns(tokens: Iterable[Token], *articles: str) -> set[str]:
        return {one.head.lemma_ for one in tokens if one.dep_ == "det" and one.lower_ in articles}

    subjects = (token for token in doc if token.head.dep_ in ("nsubj", "nsubjpass"))
    return bool(nouns(subjects, "the", "that", "this") & nouns(previous, "a", "an"))


def _looks_ahead(clause: Token) -> bool:
    """As "may sail", "is to sail", "sails" and "is due" do, with no "will"."""
    for verb in (clause, *clause.ancestors):
        auxiliaries = auxiliaries_of(verb)
        if any(one.lemma_ == "have" or one.tag_ == "VBD" for one in (verb, *auxiliaries)):
            return False
        if any(one.tag_ == "MD" for one in auxiliaries):
            # "Could not be reached on Monday" tells of the past.
            return not (auxiliaries[0].lower_ in ("could", "would") and has_not(verb))
        if {verb.tag_, *(one.tag_ for one in auxiliaries)} & {"VBZ", "VBP"}:
            words = {verb.lemma_, *(one.lemma_ for one in verb.rights if one.dep_ == "acomp")}
            timetabled = verb.lemma_ in en.TIMETABLED and verb.tag_ != "VBN"
            infinitive = marker_of(clause) == "to"
            return infinitive or timetabled or bool(words & en.AWAITED)
        if verb.dep_ == "ROOT":  # A headline: "Minister to visit on Monday".
            return any(one.tag_ == "TO" for one in clause.lefts)
        if verb.dep_ not in ("xcomp", "conj", "acomp") and marker_of(verb) != "to":
            return False
    return False
