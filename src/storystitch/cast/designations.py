"""The names and descriptions by which tellings call their people, animals and other agents."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from storystitch.lang import en
from storystitch.learned.protocols import Encoder
from storystitch.learned.word_probe import likeness
from storystitch.model import Fragment, MentionRef, Passage, Span, Term
from storystitch.support.folding import folded

_LIKE_A_BEING = 0.62
_MAY_BE_A_BEING = 0.4
_FIRST_HAND = 0.1  # The share of its passages in which a telling says "I", outside speeches.


class Use(NamedTuple):
    """One use of a designation, or of a pronoun that stands for it."""

    designation: str
    """In lower case, and with only what tells it from others: "eldest sister", "king's son".
    Where each telling may mean someone else by it, the telling follows: "woman (Grimm)"."""
    at: Span
    passage: Passage
    term: Term
    witness: str | None = None
    """The speaker's name, if it is the "I" of a transcript or of testimony."""

    @property
    def head(self) -> str:
        return self.term.lemma.replace("-", " ").split()[-1]

    @property
    def words(self) -> str:
        return self.designation.partition(" (")[0]

    @property
    def spelling(self) -> str:
        """Its words, less any that do not tell it from others."""
        words = self.passage.text[self.at.start : self.at.end].split()
        return " ".join(words[-len(self.words.split()) :])

    @property
    def governor(self) -> Term | None:
        return (self.passage.terms or ())[self.term.governor] if self.term.governor >= 0 else None

    @property
    def is_subject(self) -> bool:
        return self.function == "doer"

    @property
    def speaks(self) -> bool:
        verb = self.governor
        return self.is_subject and verb is not None and verb.lemma in en.REPORTING_VERBS

    @property
    def sex(self) -> str | None:
        """ "He" or "she", where its words say which."""
        words = self.term.lemma.replace("-", " ").replace(".", "").split()
        return next((en.SEX[word] for word in words if word in en.SEX), None)

    @property
    def function(self) -> str:
        return {"nsubj": "doer", "by": "doer", "poss": "owner"}.get(self.term.relation, "other")

    @property
    def is_description(self) -> bool:
        return self.term.part != "pronoun" and not self.is_proper_name

    @property
    def is_proper_name(self) -> bool:
        return self.term.part == "name" and self.head not in en.BEINGS

    def roles(self) -> Iterator[tuple[MentionRef, str]]:
        """Yield the mentions in which it fills a role. In "his staff", he fills none."""
        term, above = self.term, self.governor
        for mention in self.passage.mentions:
            for role in mention.roles:
                if role.start < term.end and term.start < role.end and role.label != "time":
                    inside = above is not None and role.start <= above.start < role.end
                    if not inside or term.relation == "appos":
                        ref = MentionRef(*self.at.passage_ref, mention.start, mention.end)
                        yield ref, role.label


def designated_beings(fragments: Sequence[Fragment], encoder: Encoder) -> list[Use]:
    """Return, in text order, every use of a designation that stands for someone in particular."""
    uses = [use for fragment in fragments for use in _uses(fragment)]
    by_designation = defaultdict(list)
    for use in uses:
        by_designation[use.designation].append(use)
    like = likeness((use.head for use in uses), en.BEINGS, en.THINGS, encoder)
    beings = {
        name
        for name, own in by_designation.items()
        if _is_being(own, like[own[0].head]) and not _is_a_whole_class(own)
    }
    return [use for use in uses if use.designation in beings]


def _uses(fragment: Fragment) -> Iterator[Use]:
    first_hand = sum(any(map(_is_narrator, one.terms or ())) for one in fragment.passages)
    has_narrator = first_hand > _FIRST_HAND * len(fragment.passages)
    for passage in (one for one in fragment.passages if not one.boilerplate):
        speaker = passage.speaker or (
            fragment.name if fragment.analysed_as == "testimony" else None
        )
        aliases = {word.start: word for word in passage.words if word.kind == "pronoun"}
        for number, term in enumerate(terms := passage.terms or ()):
            start, end, witness = term.opening, term.end, None
            if term.start in aliases and term.lemma not in en.GENDERS:
                designation = aliases[term.start].lemma.lower()
            elif (has_narrator or speaker) and _is_narrator(term):
                designation, witness = f"I ({speaker or fragment.name})", speaker
            elif _can_designate(term):
                qualifiers = [one for one in terms if one.governor == number and _sets_apart(one)]
                designation = _designation(passage, term, qualifiers)
                if speaker and any(one.governor == number and _is_narrator(one) for one in terms):
                    designation += f" ({speaker}'s)"
                elif designation in en.VAGUE:
                    designation += f" ({fragment.name})"
                end = max([end, *(one.end for one in qualifiers)])
            else:
                continue
            span = Span(fragment.name, passage.id, start, end)
            yield Use(designation, span, passage, term, witness)


def _is_narrator(term: Term) -> bool:
    return term.lemma in en.NARRATOR and not term.quoted


def _can_designate(term: Term) -> bool:
    stands_alone = term.relation not in ("compound", "amod", "nmod", "acomp", "advmod")
    is_noun = term.part in ("name", "noun") or term.lemma in en.RANKS
    if term.lemma in en.FORMS_OF_ADDRESS:
        return False
    return stands_alone and is_noun and not en.NOBODY_IN_PARTICULAR.fullmatch(term.lemma)


def _sets_apart(term: Term) -> bool:
    if term.relation == "poss":
        return term.part in ("name", "noun")
    return (term.relation, term.part) == ("of", "name") or (
        term.relation == "amod" and term.lemma in en.RANKS
    )


def _designation(passage: Passage, term: Term, qualifiers: Sequence[Term]) -> str:
    words = folded(passage.text[term.start : term.end])
    words = words.replace("-", " " if term.part == "name" else "")
    for one in qualifiers:
        wording = {"of": "{0} of {1}", "poss": "{1}'s {0}"}.get(one.relation, "{1} {0}")
        words = wording.format(words, one.lemma)
    return words


def _is_being(uses: Sequence[Use], like: float) -> bool:
    verbs = [use.governor.lemma for use in uses if use.is_subject and use.governor]
    acts = sum(verb not in en.HELPING_VERBS for verb in verbs)
    if any(use.term.part == "pronoun" for use in uses):
        return True
    if like > 0 and sum(use.speaks for use in uses) > 1:
        return True
    if all(use.term.part == "name" for use in uses):
        title, *rest = uses[0].term.lemma.split()
        if rest and title.rstrip(".") in en.TITLES:
            return True
        places = sum(use.term.relation in en.WHERE_PREPOSITIONS for use in uses)
        if like > _LIKE_A_BEING:
            return acts > places or (not places and len(uses) > 1)
        return acts - places > (0 if like > _MAY_BE_A_BEING else 2)
    if uses[0].head in en.BEINGS:
        return len(uses) > 1 or uses[0].term.relation not in ("attr", "appos")
    return (like > _LIKE_A_BEING or uses[0].head in en.RANKS) and acts > len(uses) / 8


def _is_a_whole_class(uses: Sequence[Use]) -> bool:
    """A telling that keeps saying "a man" means another each time."""
    introductions = sum(use.term.indefinite for use in uses)
    return introductions > max(2 * len({use.at.fragment for use in uses}), len(uses) / 3)
