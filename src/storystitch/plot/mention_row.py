"""One mention, with what its article says around it."""

from dataclasses import dataclass

from storystitch.lang import en
from storystitch.model import Mention, MentionRef, Passage, Report, Time, Word
from storystitch.model.reports import ELIGIBLE

NAMES = ("name", "place", "pronoun")
"""The kinds of word whose lemma is a name."""


@dataclass(frozen=True, slots=True)
class Row:
    ref: MentionRef
    mention: Mention
    report: Report
    passage: Passage
    article: int
    sentence: int
    """Its passage's place among those of the article that hold mentions."""
    published: str | None
    date: str | None
    """The value of the time that contains it, or that bounds it as "before 1600" does."""
    time: Time | None = None
    """That time, which may be another sentence's."""

    @property
    def states_its_date(self) -> bool:
        return self.time in self.passage.times

    @property
    def eligible(self) -> bool:
        return self.report.event_class in ELIGIBLE

    @property
    def is_public_act(self) -> bool:
        """An announcement, ruling or settlement: made of words, and a happening all the same."""
        acts = en.ANNOUNCING_VERBS if self.mention.form == "verb" else en.PUBLIC_ACTS
        return self.mention.lemma in acts and self.mention.mode == "happens"

    @property
    def lemma(self) -> str:
        """The mention's own, but one word stands for all the ways to give a toll."""
        lemma = self.mention.lemma
        return en.TOLLS.get(lemma, lemma) if self.report.figures else lemma

    def words_in(self, *labels: str) -> list[Word]:
        """Return the content words of the roles with these labels, or of all roles."""
        roles = [role for role in self.mention.roles if not labels or role.label in labels]
        return [w for w in self.passage.words if any(r.start <= w.start < r.end for r in roles)]
