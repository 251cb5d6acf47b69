"""Reading an answer through its question."""

from collections.abc import Iterator
from dataclasses import replace

from storystitch.lang import en
from storystitch.model import Fragment, Passage, Word


def turns(account: Fragment) -> list[list[Passage]]:
    """Cut an account where a question is put. Only an answer's first passage need carry it."""
    found: list[list[Passage]] = []
    for passage in account.passages:
        if not found or passage.question not in (None, found[-1][0].question):
            found.append([])
        found[-1].append(passage)
    return found


def understood(account: Fragment) -> Iterator[Passage]:
    """Yield the passages as they are matched: the first of each answer runs on into its question.

    The answer stays first, so its offsets hold. Nothing that is shown may quote the result.
    """
    for first, *rest in turns(account):
        question = first.question if account.is_english else None
        yield _with_question(first, question) if question else first
        yield from rest


def reply(passage: Passage) -> bool | None:
    """Return the yes or no of an answer that names no event of its own."""
    if not passage.question or passage.mentions[0].form != "passage":
        return None
    return False if en.DENIES.match(passage.text) else bool(en.AFFIRMS.match(passage.text)) or None


def _with_question(passage: Passage, question: str) -> Passage:
    own = en.SECOND_PERSON.sub(lambda you: en.AS_FIRST_PERSON[you[0].lower()], question)
    # Two answers are not alike for both being "Yes, sir".
    said = en.AFFIRMS.match(passage.text) or en.DENIES.match(passage.text)
    skipped = said.end() if said else 0
    text = f"{' ' * skipped}{passage.text[skipped:]} {own}"
    words = (word for word in passage.words if word.start >= skipped)
    asked = (
        Word(*word.span(), word[0].lower())
        for word in en.ASKED_WORD.finditer(text, len(passage.text))
    )
    return replace(passage, text=text, words=(*words, *asked))
