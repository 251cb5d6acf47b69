"""On whose word an event stands, and how firmly."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Token

from storystitch.ingest.negation_and_mode import is_negated
from storystitch.ingest.roles import find_roles, phrase_of
from storystitch.lang import en
from storystitch.model import Passage


class _Speaker(NamedTuple):
    name: str
    plural: bool
    body: bool
    """An agency, a newspaper or the like, which is no "he"."""

    def may_be(self, pronoun: str) -> bool:
        if pronoun not in en.GENDERS:
            return self.plural or self.body
        return not (self.plural or self.body) and _may_be_called(self.name, pronoun)


def is_reporting(token: Token) -> bool:
    lemma = token.lemma_.lower()
    return token.pos_ == "VERB" and (
        lemma in en.REPORTING_VERBS
        or (
            lemma in en.ATTRIBUTING_VERBS and any(child.dep_ == "ccomp" for child in token.children)
        )
        or _tags_a_quotation(token)
    )


def speaker_of(head: Token, passage: Passage) -> str | None:
    """Return whom the sentence credits with the event, by "said" or "according to"."""
    names = (name for name in _credits(head, passage) if name)
    return next((name for name in names if not en.NAMES_NO_SPEAKER.fullmatch(name)), None)


def last_speakers(passages: Sequence[Passage], docs: Sequence[Doc]) -> list[str | None]:
    """Return for each passage whom its "she said" or its bare quotation stands for, if clear."""
    speakers: list[str | None] = []
    last: _Speaker | None = None
    speaking = False
    for passage, doc in zip(passages, docs, strict=True):
        verbs = [token for token in doc if is_reporting(token)]
        subjects = [subject for verb in verbs if (subject := _subject(verb)) is not None]
        pronouns = [one.lower_ for one in subjects if one.lower_ in en.THIRD_PERSONS]
        named = [one for one in subjects if one.pos_ in ("NOUN", "PROPN")]
        if named and not (pronouns and subjects[0].lower_ in en.THIRD_PERSONS):
            last = _speaker(named[0], passage) if len({*named}) == 1 else None
        if pronouns:
            fits = last is not None and last.may_be(pronouns[0])
            last = last if fits else None
        speaking = bool(subjects) or (speaking and _is_only_quoted(doc))
        speakers.append(last.name if last and speaking else None)
        if not speaking and any(map(_brings_in_a_person, doc)):
            last = None
    return speakers


def credited(
    head: Token, passage: Passage, last_speaker: str | None, *, quoted: bool
) -> str | None:
    """As `speaker_of`, but "she said" and a bare quotation go to the speaker last named."""
    speaker = speaker_of(head, passage)
    if speaker is None:
        return last_speaker if quoted and _is_only_quoted(head.doc) else None
    return last_speaker if speaker.lower() in en.THIRD_PERSONS else speaker


def hedge_of(head: Token) -> str | None:
    """Return the word that keeps the article from stating the event outright."""
    token = head
    while True:
        for child in token.children:
            if child.lower_ in en.HEDGING_WORDS and child.dep_ in ("advmod", "amod", "aux"):
                return child.lower_
        above = token.head
        if token.dep_ in ("ccomp", "xcomp", "dobj") and _denies(above):
            return en.DENIED
        if token.dep_ in ("xcomp", "oprd", "ccomp", "acomp") and _hedges(above):
            return above.lower_
        has_own_subject = any(left.dep_ in ("nsubj", "nsubjpass") for left in token.lefts)
        if token.dep_ not in ("conj", "xcomp") or has_own_subject:
            return None
        token = above


def _hedges(verb: Token) -> bool:
    lemma = verb.lemma_.lower()
    passive = verb.tag_ == "VBN" and not any(left.dep_ == "nsubj" for left in verb.lefts)
    return (
        lemma in en.HEDGING_VERBS or lemma == "fear" or (passive and lemma in en.HEDGING_PASSIVES)
    )


def _denies(verb: Token) -> bool:
    return verb.lemma_.lower() in en.DENYING_VERBS and not is_negated(verb)


def _credits(head: Token, passage: Passage) -> Iterator[str | None]:
    """Yield the speakers whose words hold the event, the innermost first."""
    for token in (head, *head.ancestors):
        for child in token.children:
            if child.lower_ == "according" and not child.is_ancestor(head):
                roles = find_roles(child, passage.text, passage.words)
                yield next((role.referent or role.text for role in roles), None)
            if child.dep_ == "parataxis" and is_reporting(child) and child.i != head.i:
                yield _name(_subject(child), passage)
        above = token.head
        if token.dep_ == "conj" and _stands_against(token):
            return
        if token.dep_ in ("ccomp", "advcl") and is_reporting(above):
            speech_follows = any(right.dep_ == "ccomp" for right in above.rights)
            if token.dep_ == "ccomp" or (token.i < above.i and not speech_follows):
                yield _name(_subject(above), passage)
    tags = (word for word in head.doc[head.i + 1 :] if _tags_a_quotation(word))
    if (tag := next(tags, None)) is not None and head.idx < _quotation_end(head.doc):
        yield _name(_subject(tag), passage)


def _stands_against(clause: Token) -> bool:
    """In "Police said five died, but nurses counted seven", the police stop at "but"."""
    first = clause.head
    contrast = any(right.lower_ in en.CONTRASTS for right in first.rights if right.i < clause.i)
    own_subject = any(left.dep_.startswith("nsubj") for left in clause.lefts)
    quoted = '"' in clause.doc[: clause.i].text
    return contrast and own_subject and first.head.i < first.i and not quoted


def _quotation_end(doc: Doc) -> int:
    """Return where the words after an opening quotation begin, or 0 if there are none."""
    match = en.QUOTED_THEN_TAGGED.match(doc.text)
    return match.end() if match else 0


def _tags_a_quotation(verb: Token) -> bool:
    """Any verb reports speech in `"It burst," sighed Meg` or `"It burst," Meg sighed`."""
    if verb.tag_ not in ("VBD", "VBZ", "VBN") or verb.pos_ != "VERB":
        return False
    end = _quotation_end(verb.doc)
    clause = any(word.pos_ in ("VERB", "AUX") for word in verb.doc if word.idx < end)
    subjects = (left.left_edge.idx for left in verb.lefts if left.dep_ == "nsubj")
    return bool(end) and (verb.idx == end or end in subjects) and (clause or _ends_soon(verb))


def _ends_soon(verb: Token) -> bool:
    return all(word.pos_ in ("PROPN", "PUNCT") for word in verb.doc[verb.i + 1 :])


def _is_only_quoted(doc: Doc) -> bool:
    """It opens with a quotation mark or closes with one, and has no other words outside them."""
    return bool(en.ONLY_QUOTED.fullmatch(doc.text.strip()))


def _subject(verb: Token) -> Token | None:
    if any(left.dep_ == "auxpass" for left in verb.lefts):
        return None
    if verb.idx == _quotation_end(verb.doc):  # The parser may take who follows for an object.
        after = (one for one in verb.rights if one.pos_ in ("NOUN", "PROPN", "PRON"))
        if (noun := next(after, None)) is not None:
            return noun
    subject = next((child for child in verb.children if child.dep_ == "nsubj"), None)
    if subject is None:
        shared = verb.dep_ in ("conj", "advcl", "xcomp")
        return _subject(verb.head) if shared else None
    if subject.lower_ in en.SPEAKER_OR_HEARER and verb.dep_ != "ROOT":
        return None
    return verb.head if subject.tag_ in ("WP", "WDT") and verb.dep_ == "relcl" else subject


def _name(subject: Token | None, passage: Passage) -> str | None:
    if subject is None:
        return None
    known = (w.lemma for w in passage.words if w.kind == "pronoun" and w.start == subject.idx)
    fitting = (name for name in known if _may_be_called(name, subject.lower_))
    return next(fitting, passage.text[slice(*phrase_of(subject))])


def _may_be_called(name: str, pronoun: str) -> bool:
    return {en.SEX.get(word.strip(".")) for word in name.lower().split()} <= {pronoun, None}


def _speaker(subject: Token, passage: Passage) -> _Speaker:
    plural = subject.tag_ == "NNS" or any(right.dep_ == "conj" for right in subject.rights)
    # The tagger takes unfamiliar surnames for organisations, so go by "the" and by capitals.
    titled = subject.pos_ == "PROPN" and any(left.dep_ == "det" for left in subject.lefts)
    body = subject.ent_type_ != "PERSON" and (titled or subject.text.isupper())
    return _Speaker(_name(subject, passage) or subject.text, plural, body)


def _brings_in_a_person(token: Token) -> bool:
    personal = token.ent_type_ == "PERSON" or token.lemma_ in en.PEOPLE
    return token.dep_ == "nsubj" and token.head.dep_ == "ROOT" and personal
