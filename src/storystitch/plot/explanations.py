"""Which plot links may be shown as "because", which only as "related", and which not at all."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from storystitch.lang import en
from storystitch.model import MentionRef, PlotLink, Role
from storystitch.plot.causes_and_climax import step_of
from storystitch.plot.happenings import Happening
from storystitch.plot.mention_row import Row
from storystitch.plot.mention_table import MentionTable
from storystitch.plot.news_order import Step
from storystitch.plot.tolls import count_of
from storystitch.times import comparing


@dataclass(frozen=True)
class CauseSettings:
    because: float = 0.7  # The least confidence, within one sentence, of a link shown as a cause.
    synonymous: float = 0.7
    long_ago: int = 60  # Days. What is this much older explains nothing, unless a sentence says so.


class Explanations(NamedTuple):
    """Each is by event, the best supported first."""

    causes: dict[Happening, list[Happening]]
    consequences: dict[Happening, list[Happening]]
    related: dict[Happening, list[Happening]]


def explanations(
    story: MentionTable,
    steps: Iterable[Step],
    links: Sequence[PlotLink],
    event_of: Mapping[MentionRef, Happening],
    settings: CauseSettings = CauseSettings(),
) -> Explanations:
    """Sort the steps from cause to effect by how far the articles bear them out."""
    evidence = defaultdict(list)
    for link in links:
        if link.source.passage_ref == link.target.passage_ref:
            evidence[step_of(link, event_of)].append(link)
    found = Explanations(defaultdict(list), defaultdict(list), defaultdict(list))
    for step in steps:
        if any(map(_is_no_happening, step)) or _is_one_thing(story, *step, settings.synonymous):
            continue
        own = [link for link in evidence[step] if _is_asserted(story, link)]
        if _are_ages_apart(*step, settings.long_ago) and not any(link.explicit for link in own):
            continue
        cause, effect = step
        if any(_is_sure(story, link, effect, settings.because) for link in own):
            found.causes[effect].append(cause)
            found.consequences[cause].append(effect)
        else:
            found.related[effect].append(cause)
            found.related[cause].append(effect)
    return found


def _is_sure(story: MentionTable, link: PlotLink, effect: Happening, because: float) -> bool:
    first, second = story.ends_of(link)
    by, done = (first, second) if link.type == "rising" else (second, first)
    if done.lemma in en.TOLLS and any(map(count_of, effect.rows)):
        count = count_of(done)
        if count is None or count.partial != effect.figures[0].figure.partial:
            return False  # The landslide that "killed a man" did not kill all 24.
        if any(role.label == "agent" and _heads(by, role) for role in done.mention.roles):
            return True  # "The flood killed 14" says so outright.
    return link.confidence >= because


def _heads(row: Row, role: Role) -> bool:
    modifies = row.report.path and row.report.path[0].relation in ("compound", "amod", "pobj")
    return role.start <= row.mention.start < role.end and not modifies


def _is_no_happening(event: Happening) -> bool:
    """It is denied, or is only the word that joins a cause to its effect."""
    return event.mostly(*(_is_denied(row) or row.lemma in en.LINKING_VERBS for row in event.rows))


def _is_denied(row: Row) -> bool:
    none = row.report.gist.lower().partition(" ")[0] in en.NEGATIONS
    return none or row.mention.negated or row.report.hedge == en.DENIED


def _is_asserted(story: MentionTable, link: PlotLink) -> bool:
    """Neither end is denied, nor only possible, and nor is the verb between them."""
    rows = story.ends_of(link)
    above = {word.start for row in rows for word in row.report.path[1:3]}
    verbs = [
        one
        for one in rows[0].passage.mentions
        if one.start in above and one.lemma in en.LINKING_VERBS
    ]
    return not any(
        one.negated or one.mode in ("supposed", "foretold") or (one.report and one.report.hedge)
        for one in (*verbs, *(row.mention for row in rows))
    )


def _is_one_thing(story: MentionTable, a: Happening, b: Happening, synonymous: float) -> bool:
    """As are "the storm" and "the storm struck", or "the blaze" and "the fire"."""
    words = story.meanings.lemma
    if (words[list(a.members)] @ words[list(b.members)].T).mean() >= synonymous:
        return True
    return _only_occurs(a, b) or _only_occurs(b, a)


def _only_occurs(verb: Happening, noun: Happening) -> bool:
    light = en.TAKING_PLACE_VERBS | en.LEAVING_VERBS
    if not verb.mostly(*(row.lemma in light for row in verb.rows)):
        return False
    names = {row.lemma for row in noun.rows}
    subjects = (word for row in verb.rows for word in row.words_in("agent"))
    return any(word.lemma in names for word in subjects)


def _are_ages_apart(cause: Happening, effect: Happening, days: int) -> bool:
    """An undated effect is taken to be of the day when it was first reported."""
    if cause.date is None:
        return False
    told_together = effect.date is None and all(
        any(row.passage is other.passage for other in cause.rows) for row in effect.rows
    )
    reported = min((row.published for row in effect.rows if row.published), default=None)
    when = effect.date or reported
    return not told_together and when is not None and comparing.gap(cause.date, when) > days
