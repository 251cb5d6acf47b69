"""Who "he", "she" and "they" are: the most salient being that fits, if it leads clearly.

Salience is after Lappin and Leass (1994): each use adds to it, a subject most, and it fades.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from storystitch.cast.designations import Use
from storystitch.lang import en
from storystitch.model import Fragment, Passage, Span, Term

_FADING = 0.45  # From one passage to the next.
_FORGOTTEN = 0.1
_NEVER_FAR = 0.3  # The least salience of the hero and the heroine, once they are met.
_MAIN_PART = 5  # Uses in one telling.
_CLEAR_LEAD = 1.5
_PRONOUNS = dict.fromkeys(en.PLURAL_PRONOUNS, "they") | en.GENDERS
_SUBJECTS = ("nsubj", "nsubjpass")


def pronouns_taken(uses: Sequence[Use]) -> dict[str, str]:
    """Return the pronoun of each designation whose words or whose text make it clear."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for use in uses:
        if use.head not in en.ANIMALS and (pronoun := _picked_up_by(use)):
            votes[use.designation][pronoun] += 1
    leaders = ((name, *cast.most_common(1)[0], cast.total()) for name, cast in votes.items())
    takes = {name: best for name, best, count, cast in leaders if count > 2 * (cast - count)}
    speakers = {use.designation for use in uses if use.speaks}
    for use in uses:
        if use.term.plural and use.term.part == "noun":
            takes[use.designation] = "they"
        elif use.sex:
            takes[use.designation] = use.sex
        elif use.head in en.ANIMALS and use.designation not in speakers:
            takes[use.designation] = "it"
    return takes


def with_pronouns(
    fragments: Sequence[Fragment], uses: Sequence[Use], takes: Mapping[str, str]
) -> Iterator[Use]:
    """Yield the uses in text order, and among them the narrator's pronouns that are clear."""
    by_passage: dict[tuple[str, str], dict[Term, Use]] = defaultdict(dict)
    for use in uses:
        by_passage[use.at.passage_ref][use.term] = use
    for fragment in fragments:
        stage = _Stage([use for use in uses if use.at.fragment == fragment.name], takes)
        for passage in fragment.passages:
            yield from stage.read(fragment.name, passage, by_passage[fragment.name, passage.id])


class _Stage:
    """Who is in the reader's mind, as one telling goes on."""

    def __init__(self, uses: Sequence[Use], takes: Mapping[str, str]) -> None:
        self._takes = takes
        self._salience: dict[str, float] = {}
        named = Counter(use.designation for use in uses if not use.term.quoted)
        most = {takes.get(name): count for name, count in reversed(named.most_common())}
        # How often each is named, against the most named of those with its pronoun.
        self._standing = {
            n: count / max(most[takes.get(n)], _MAIN_PART) for n, count in named.items()
        }

    def read(self, telling: str, passage: Passage, designated: dict[Term, Use]) -> Iterator[Use]:
        terms, known = passage.terms or (), dict(designated)
        for term in terms:
            if term not in known and term.lemma in _PRONOUNS and not term.quoted:
                others = {use.designation for use in known.values() if _cannot_be(term, use, terms)}
                if name := self._antecedent(_PRONOUNS[term.lemma], others):
                    at = Span(telling, passage.id, term.start, term.end)
                    known[term] = Use(name, at, passage, term)
            if use := known.get(term):
                yield use
                self._notice(use)
        if not all(term.quoted for term in terms):
            faded = {name: value * _FADING for name, value in self._salience.items()}
            for name in (name for name in faded if self._standing.get(name) == 1):
                faded[name] = max(faded[name], _NEVER_FAR)
            self._salience = {n: value for n, value in faded.items() if value > _FORGOTTEN}

    def _notice(self, use: Use) -> None:
        term, standing = use.term, self._standing.get(use.designation, 0)
        if term.lemma not in en.NARRATOR:
            # Pronouns must not keep someone on the stage who is hardly ever named.
            kept_up = 0.8 * standing if term.part == "pronoun" else (1 + standing) / 2
            weights = dict.fromkeys(_SUBJECTS, 1.0) | {"dobj": 0.6, "dative": 0.6, "poss": 0.3}
            prominence = weights.get(term.relation, 0.4) * (0.2 if term.quoted else 1)
            so_far = self._salience.get(use.designation, 0)
            self._salience[use.designation] = so_far + prominence * kept_up

    def _antecedent(self, pronoun: str, others: set[str]) -> str | None:
        fit = {pronoun: 1.0, None: 0.0 if pronoun == "they" else 0.25}
        scores = [
            (salience * fit.get(self._takes.get(name), 0), name)
            for name, salience in self._salience.items()
            if name not in others
        ]
        (best, name), (second, _), *_ = sorted([*scores, (0, ""), (0, "")], reverse=True)
        return name if best > max(_CLEAR_LEAD * second, _FORGOTTEN / 2) else None


def _cannot_be(pronoun: Term, other: Use, terms: Sequence[Term]) -> bool:
    """Binding: in "she thanked her godmother" and "Ann thanked her", the two are not one."""
    verb = terms[pronoun.governor] if pronoun.governor >= 0 else None
    if pronoun.relation == "poss":
        return verb == other.term
    if pronoun.relation in _SUBJECTS:
        return (
            other.term.start > pronoun.start
            and other.term.part != "pronoun"
            and not other.term.quoted
        )
    if pronoun.lemma.endswith(("self", "selves")) or other.term.relation not in _SUBJECTS:
        return False
    # A verb with no subject of its own has that of the one that it is joined to.
    while (
        verb
        and verb.relation in ("conj", "xcomp")
        and verb.governor >= 0
        and not _has_subject(verb, terms)
    ):
        verb = terms[verb.governor]
    return verb == other.governor


def _has_subject(verb: Term, terms: Sequence[Term]) -> bool:
    return any(one.relation in _SUBJECTS and one.governor == terms.index(verb) for one in terms)


def _picked_up_by(use: Use) -> str | None:
    """Return the pronoun that carries on from a subject: "Ann took her hat, and she left"."""
    if use.term.relation not in _SUBJECTS:
        return None
    for term in use.passage.terms or ():
        is_next = term.start > use.term.start and term.quoted == use.term.quoted
        if is_next and term.relation in (*_SUBJECTS, "poss"):
            return "it" if term.lemma in en.NEUTER_PRONOUNS else en.GENDERS.get(term.lemma)
    return None
