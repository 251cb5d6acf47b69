"""Which stretches of a telling are a character's words rather than the narrator's."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from spacy.tokens import Doc

from storystitch.lang import en

Spans = list[tuple[int, int]]

_LONGEST_SPEECH = 60  # Passages. A mark left open for longer is a slip of the pen.
_OPENING = re.compile(r"""(?<![^\s(\[—:,])["'](?=\S)""")
_CLOSING = {
    '"': re.compile(r'(?<=\S)"(?!\w)'),
    "'": re.compile(r"(?<=[.,!?;—])'(?!\w)|(?<=[^\Ws])'(?!\w)"),
}


def find_speech(docs: Sequence[Doc], *, first_hand: bool = False) -> list[Spans]:
    """Return each passage's quoted spans. A quotation may run over several passages.

    A `first_hand` account that is printed as one long quotation is the witness's own narration.
    """
    texts = [doc.text for doc in docs]
    if first_hand:
        texts = next(filter(None, (_unquoted(texts, mark) for mark in _CLOSING)), texts)
    speech: list[Spans] = [[] for _ in docs]
    for (first, start), (last, end) in _quotations(texts):
        for index in range(first, last + 1):
            speech[index].append(
                (start if index == first else 0, end if index == last else len(texts[index]))
            )
    return [spans or list(_after_colons(doc)) for spans, doc in zip(speech, docs, strict=True)]


def within(spans: Spans, offset: int) -> bool:
    return any(start <= offset < end for start, end in spans)


def _unquoted(texts: Sequence[str], mark: str) -> list[str] | None:
    """Blank out a mark, if it encloses most of the words and most of the first persons."""
    whole = "\n".join(texts)
    opens = {found.start(): True for found in _OPENING.finditer(whole) if found[0] == mark}
    opens |= {found.start(): False for found in _CLOSING[mark].finditer(whole)}
    edges, letters = sorted(opens), list(whole)
    inside = " ".join(whole[a:b] for a, b in pairwise([*edges, len(whole)]) if opens[a])
    own, told = (len(en.FIRST_PERSON.findall(text)) for text in (inside, whole))
    if 2 * len(inside) <= len(whole) or 2 * own <= told:
        return None
    for at in edges:
        letters[at] = " "
    rest = iter(letters)
    return ["".join(islice(rest, len(text) + 1))[: len(text)] for text in texts]


def _quotations(texts: Sequence[str]) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    index = offset = 0
    while index < len(texts):
        opening = _OPENING.search(texts[index], offset)
        if opening is None:
            index, offset = index + 1, 0
            continue
        offset = opening.end()
        for last in range(index, min(index + _LONGEST_SPEECH, len(texts))):
            if closing := _CLOSING[opening[0]].search(texts[last], offset if last == index else 0):
                yield (index, opening.start()), (last, closing.end())
                index, offset = last, closing.end()
                break


def _after_colons(doc: Doc) -> Iterator[tuple[int, int]]:
    """Find speech set without quotation marks, as in `She said: Go home.`"""
    if ":" not in doc.text:
        return
    reported = False
    for token in doc:
        if reported and token.text.endswith(":"):  # The tokenizer takes "):" for a frown.
            end = en.END_OF_SPEECH.search(doc.text, token.idx)
            yield token.idx, end.end() if end else len(doc.text)
        verb = token.lemma_ in en.REPORTING_VERBS or token.lemma_ in en.SOMETIMES_REPORTING
        reported = verb or (reported and token.text[-1] not in ".!?:")
