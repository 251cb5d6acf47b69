"""Finding the passage of each telling that shows a motif, such as "glass slipper".

Passages are ranked by the cosine of the sentence vectors, and by the greedy match of each of the
motif's words to their token vectors, weighted by inverse document frequency. Likeness alone cannot
tell glass from gold, so a sighting is sure only where the passage has every word of the motif.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from storystitch.lang import en
from storystitch.learned.protocols import Encoded, Encoder
from storystitch.model import Fragment, Mention, Motif, Passage, Sighting, Span, Word
from storystitch.support.vectors import Vectors


@dataclass(frozen=True)
class MotifSettings:
    sentence_weight: float = 0.35
    """The share of the sentence vectors in a passage's score. The words have the rest."""
    same_word: float = 0.75
    """The least cosine at which two words count as one, as gold and golden do."""
    reach: int = 60
    """In characters, to either side of one word of a motif, within which the rest must be."""
    sure_from: float = 0.65
    absent_below: float = 0.4


@dataclass(frozen=True)
class _Text:
    passage: Passage
    sentence: Vectors
    words: Sequence[Word]
    vectors: Vectors
    """A row for each word."""


def find_motifs(
    motifs: Sequence[Passage],
    fragments: Sequence[Fragment],
    encoder: Encoder,
    settings: MotifSettings = MotifSettings(),
) -> tuple[Motif, ...]:
    """Look for each motif, analysed as a passage is, in each telling."""

    def read(passages: Sequence[Passage], ignored: frozenset[str] = frozenset()) -> list[_Text]:
        encoded = encoder.encode([passage.text for passage in passages])
        return [_text(*pair, ignored) for pair in zip(passages, encoded, strict=True)]

    tellings = {one.name: read(one.passages) for one in fragments}
    every = [text for told in tellings.values() for text in told]
    uses = Counter(lemma for text in every for lemma in set(map(_lemma, text.words)))

    def sightings(motif: _Text) -> Iterator[Sighting]:
        rarity = np.log1p([len(every) / (1 + uses[_lemma(word)]) for word in motif.words])
        for name, told in tellings.items():
            judged = (_judge(motif, text, rarity, settings) for text in told)
            sure, score, id, start, end = max(judged, key=lambda one: one[:2])
            if score >= settings.absent_below:
                yield Sighting(Span(name, id, start, end), sure)

    sought = read(motifs, frozenset(en.ANYONE))
    return tuple(Motif(motif.passage.text, tuple(sightings(motif))) for motif in sought)


def _text(passage: Passage, encoded: Encoded, ignored: frozenset[str]) -> _Text:
    words = [word for word in passage.words if _lemma(word) not in ignored] or passage.words
    # With no content word, as in "Yes!", all the text has to serve as one.
    words = words or [Word(0, len(passage.text), passage.text)]
    return _Text(passage, encoded.sentence, words, encoded.spans([(w.start, w.end) for w in words]))


def _judge(
    motif: _Text, text: _Text, rarity: Vectors, settings: MotifSettings
) -> tuple[bool, float, str, int, int]:
    """Return whether a passage surely shows the motif, its score, and where in it."""
    same = np.equal.outer(*([_lemma(word) for word in one.words] for one in (motif, text)))
    alike = np.where(same, 1, motif.vectors @ text.vectors.T)
    starts = np.array([word.start for word in text.words])
    # Words far apart in a long sentence do not make a motif, so a stretch is tried for each.
    stretches = abs(starts - starts[alike.argmax(axis=1), None]) <= settings.reach
    within = np.where(stretches[:, None, :], alike, -1)
    alike = within[(within.max(axis=2) @ rarity).argmax()]
    matched = alike.max(axis=1)
    share = settings.sentence_weight
    score = share * motif.sentence @ text.sentence + (1 - share) * matched @ rarity / rarity.sum()
    sure = (
        score >= settings.sure_from
        and matched.min() >= settings.same_word
        and not _told_otherwise(motif.passage, text.passage)
    )
    kept = matched >= min(settings.same_word, matched.max())
    words = [text.words[n] for n in alike.argmax(axis=1)[kept]]
    start, end = min(word.start for word in words), max(word.end for word in words)
    return bool(sure), float(score), text.passage.id, start, end


def _told_otherwise(motif: Passage, passage: Passage) -> bool:
    """Tell whether the passage has the motif's words, but denies it or has another do it."""
    if bool(en.DENIAL.search(motif.text)) > bool(en.DENIAL.search(passage.text)):
        return True
    for sought in motif.mentions:
        told = [one for one in passage.mentions if one.lemma == sought.lemma]
        if told and not any(_bears_out(sought, motif, one, passage) for one in told):
            return True
    return False


def _bears_out(sought: Mention, motif: Passage, told: Mention, passage: Passage) -> bool:
    swapped = any(
        _filling(sought, ours, motif) & _filling(told, theirs, passage)
        for ours, theirs in (("agent", "patient"), ("patient", "agent"))
    )
    return told.negated == sought.negated and told.mode != "supposed" and not swapped


def _filling(mention: Mention, label: str, passage: Passage) -> set[str]:
    roles = [role for role in mention.roles if role.label == label]
    words = (w for w in passage.words for role in roles if role.start <= w.start < role.end)
    return {_lemma(word) for word in words if word.kind != "pronoun"}


def _lemma(word: Word) -> str:
    return word.lemma.casefold()
