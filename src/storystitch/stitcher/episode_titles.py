"""Naming an episode by a short, whole clause of its own that says who does what."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial

import numpy as np

from storystitch.graph.passages import Passages
from storystitch.lang import en
from storystitch.learned import memory
from storystitch.model import Event, Mention, Passage, Role
from storystitch.model.fragments import ENGLISH, prevailing_language
from storystitch.stitcher.other_titles import own_clause
from storystitch.support.display import shorten
from storystitch.support.folding import plain
from storystitch.support.vectors import unit

_LONGEST = 60
_WORTH = (0, 0, 0.5, 0.7, 0.7)  # Of a clause with so many content words.
_QUESTION = re.compile(r"[^.!]*\?")
_CAPTION = re.compile(
    r"\W*\[.*|[^a-z]*|.*[^\W_]", re.DOTALL
)  # Bracketed, in capitals, or unstopped.


@contextmanager
def titles(passages: Passages, lead: str | None) -> Iterator[Callable[[Sequence[Event]], str]]:
    """Yield a function that titles an episode, and works only on those that it has not met."""
    inputs = passages.key, lead
    titler = cache(lambda: memory.held("titler", inputs, partial(_Titler, passages, lead)))
    with memory.table("titles", inputs, dict[tuple[str, ...], str]) as known:

        def title(events: Sequence[Event]) -> str:
            if (ids := tuple(event.id for event in events)) not in known:
                known[ids] = titler()(events)
            return known[ids]

        yield title


class _Titler:
    def __init__(self, passages: Passages, lead: str | None) -> None:
        self._passages = passages
        language = prevailing_language(passages.tellings, lead)
        in_it = [(one.language or ENGLISH) == language for one in passages.tellings]
        self._preferred = np.repeat(in_it, passages.sizes)
        self._content = [_content(passage) for passage in passages.passages]
        self._uses = Counter(lemma for one in self._content for lemma in one.values())
        self._acts = Counter(
            _head(role) for one in passages.passages for m in one.mentions if (role := _subject(m))
        )

    def __call__(self, events: Sequence[Event]) -> str:
        """Return the clause that is most typical of the episode and can best stand alone."""
        passages = self._passages
        # By row, so that ties do not go by name.
        told = sorted(
            (passages.index[ref.passage_ref], ref.start, ref.end, len(event.mentions))
            for event in events
            for ref in event.mentions
        )
        told = [one for one in told if self._preferred[one[0]]] or told
        rows = sorted({row for row, *_ in told})
        theme, keynotes = unit(passages.meaning[rows].sum(axis=0)), self._keynotes(rows)

        def offer(row: int, start: int, end: int, tellings: int) -> tuple[float, str]:
            passage = passages.passages[row]
            mention = next(m for m in passage.mentions if (m.start, m.end) == (start, end))
            words, flaws = (
                self._clause(mention, passage)
                if passages.english[row]
                else own_clause(mention, passage, _LONGEST)
            )
            typical = 1.5 * passages.meaning[row] @ theme + 0.4 * np.log(tellings)
            # "He gave up" is a fine clause, but names nothing.
            content = self._content[row]
            named = sorted({content[word] for word in re.findall(r"\w+", words) if word in content})
            telling = _WORTH[min(len(named), 4)] + min(sum(keynotes[one] for one in named), 1.5)
            return typical + telling - flaws, words

        best = shorten(max((offer(*one) for one in told), key=lambda one: one[0])[1], _LONGEST)
        return best[:1].upper() + best[1:]

    def _keynotes(self, rows: Sequence[int]) -> dict[str, float]:
        """Weigh each word by how many tellings use it here, and how seldom they do elsewhere."""
        passages = self._passages
        used = [(w, passages.telling[row]) for row in rows for w in self._content[row].values()]
        here, tellings = Counter(word for word, _ in used), Counter(word for word, _ in set(used))
        return {w: (1 - 1 / tellings[w]) * 2 * here[w] / (self._uses[w] + 2) for w in here}

    def _clause(self, mention: Mention, passage: Passage) -> tuple[str, float]:
        """Return the text from the mention's subject to its clause's end, and its flaws."""
        text = passage.text
        if mention.form != "verb":
            phrases = [one.strip() for one in en.CLAUSE_BREAK.split(text)]
            return max(phrases, key=lambda one: (mention.text in one, len(one))) or text, 5
        subject, subject_flaws = self._up_to_the_verb(mention, text)
        room = _LONGEST - len(subject + mention.text)
        complement, complement_flaws = _complement(mention, passage, room)
        clause = subject + mention.text + complement
        words = re.findall(r"\w+", clause.lower())
        flaws = {
            "caption": 2 * bool(_CAPTION.fullmatch(text.strip())),
            "speech": 2.0 * (mention.quoted or not en.SPEAKER_OR_HEARER.isdisjoint(words)),
            "question": 1.5 * bool(_QUESTION.match(text, mention.end)),
            "only reports": 1.2 * (mention.reporting or mention.lemma in en.SOMETIMES_REPORTING),
            "does not happen": 0.6 * (mention.mode != "happens"),
            "not past": 0.5
            * bool(
                en.NOT_PAST.fullmatch(mention.text.removeprefix(mention.lemma))
                and mention.lemma not in en.MISTAKEN_PASTS
            ),
            "pronouns": 0.45 * sum(word in en.NAMELESS for word in words),
            "too long": 1.0 * (room < 0),
            "broken": 1.5 * bool(en.CLAUSE_BREAK.search(clause)),
        }
        return clause, subject_flaws + complement_flaws + sum(flaws.values())

    def _up_to_the_verb(self, mention: Mention, text: str) -> tuple[str, float]:
        """A subject in the text's own words, right before its verb, cannot misquote."""
        role, denial = _subject(mention), "not " * mention.negated
        if role is None:
            return denial, 3 + mention.negated
        name, gap = role.referent or role.text, text[role.end : mention.start]
        before = plain(text[max(role.start - _LONGEST, 0) : role.start])
        flaws = {
            "not asserted": 1.5 * bool(en.CLAUSE_GOVERNED.search(before)),
            "mid-clause": 1.2 * (not en.CLAUSE_OPENED.search(before)),
            "no finite verb": 1.5 * (role.label == "patient" and not gap.strip()),
            "nobody": 1.0 * (name.lower() in en.NAMELESS),
            "name inferred": 0.5 * bool(role.referent),
            "a mere thing": 0.5 * (self._acts[_head(role)] < 3 and _head(role) not in en.PEOPLE),
        }
        if en.AUXILIARIES.fullmatch(gap):
            return name + gap, sum(flaws.values())
        shared = gap.endswith(" and ") and role.label == "agent" and mention.text != mention.lemma
        return f"{name} {denial}", sum(flaws.values()) + (0.5 if shared else 2) + mention.negated


def _subject(mention: Mention) -> Role | None:
    core = (role for role in mention.roles if role.label in ("agent", "patient"))
    return max((r for r in core if r.end <= mention.start), key=lambda r: r.end, default=None)


def _head(role: Role) -> str:
    return (role.referent or role.text).lower().rpartition(" ")[2]


def _content(passage: Passage) -> dict[str, str]:
    """Return the lemma of each content word, by its spelling."""
    return {
        passage.text[w.start : w.end]: w.lemma.lower() for w in passage.words if w.kind != "pronoun"
    }


def _complement(mention: Mention, passage: Passage, room: int) -> tuple[str, float]:
    """Return the rest of the clause, word for word, or as many whole roles as there is room for."""
    text, later = passage.text, [m for m in passage.mentions if m.start > mention.start]
    end = next(
        found.start()
        for found in en.CLAUSE_END.finditer(text, mention.end)
        if not en.JOINS_CLAUSES.match(found[0])
        or not any(role.start < found.start() < role.end for role in mention.roles)
    )
    # Old writers start a new clause with no comma: "When evening came she left".
    runs_on = any(
        r and mention.end < r.start < end and r not in mention.roles for r in map(_subject, later)
    )
    ends = (end, *(role.end for role in mention.roles))
    kept = max((at for at in ends if at <= min(end, mention.end + room)), default=0)
    words = text[mention.end : kept].rstrip()
    verb_follows = any(m.form == "verb" and 0 < m.start - end < 30 for m in later)
    whole = en.CLAUSE_WHOLE.match(text, kept) and (
        verb_follows or not text.startswith(" and", kept)
    )
    flaws = {
        "runs on": 1.5 * runs_on,
        "cut short": (0.4 if kept < end else 0.9) * (not whole),
        "bare verb": (not words) * (0.4 + (mention.lemma in en.NEED_A_COMPLEMENT)),
    }
    return words, sum(flaws.values())
