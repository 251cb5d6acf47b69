"""References to any words of a passage: `ID@WORDS` and `ID@START-END`."""

import re
import unicodedata

from storystitch.corrections.references import References
from storystitch.model import PassageRef, Selection, Span
from storystitch.support.display import shorten
from storystitch.support.folding import plain, whole_words

_OFFSETS = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_EASILY_TYPED = re.compile(r"\w[\w -]{0,38}\w|\w")


class WordReferences(References):
    """Reads what follows `@` as words, whether or not they are a mention.

    >>> from storystitch.model import Fragment, Passage
    >>> story = WordReferences([Fragment("a", (Passage("a:1", "The shoe was a glass shoe."),))])
    >>> story.write(story.select("a:1@15-20")), story.write(story.select("a:1@4-8"))
    ('a:1@glass', 'a:1@4-8')
    """

    def _mentions_at(self, ref: PassageRef, at: str) -> list[Selection]:
        text = self.passage(ref).text
        if offsets := _OFFSETS.fullmatch(at):
            start, end = map(int, offsets.groups())
            spans = [(start, end)] if end <= len(text) and text[start:end].strip() else []
        else:
            forms = (unicodedata.normalize(form, plain(at)).split() for form in ("NFC", "NFD"))
            words = "|".join(r"\s+".join(map(re.escape, form)) for form in forms)
            found = whole_words(words, re.IGNORECASE).finditer(plain(text))
            spans = [one.span() for one in found if one[0]]
        return [Selection((ref,), Span(*ref, *span)) for span in spans]

    def _offsets(self, ref: Span) -> str:
        words = self.passage(ref.passage_ref).text[ref.start : ref.end]
        is_clear = self._mentions_at(ref.passage_ref, words) == [self.selection(ref)]
        return words if is_clear and _EASILY_TYPED.fullmatch(words) else f"{ref.start}-{ref.end}"

    def _not_in(self, typed: str, head: str, passages: list[PassageRef]) -> str:
        text = shorten(self.passage(passages[0]).text, 300)
        return f"{typed!r} names no words of passage {head!r}, which reads: {text}"
