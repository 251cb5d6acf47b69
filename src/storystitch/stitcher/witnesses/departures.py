"""Where an account may leave the order of events, going by its own words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from storystitch.lang import en
from storystitch.model import Fragment, PassageRef
from storystitch.stitcher.witnesses.answers import turns

_AFTER_SUMMARY = 1, 2  # The places in an account at which its story may really start.


@dataclass(frozen=True)
class DepartureSettings:
    """All but the first two are chances that an account leaves its place before a passage."""

    long: int = 4  # Passages. An answer this long tells the story; a shorter one clears up a point.
    short_pace: float = 0.15
    announced: float = 0.9  # "I forgot to say"
    recalled: float = 0.7  # "You testified that ..."
    recap: float = 0.15  # "When I was hit, ...", of something told a while ago.
    follow_up: float = 0.1  # Any other question, once the witness has told the story.
    question: float = 0.01
    after_summary: float = 0.1
    resume: float = 0.5  # And that it takes up again where it left off,
    aside: int = 3  # at each of so many passages or questions.


class Step(NamedTuple):
    """How an account gets to a passage from the one before."""

    pace: float = 1
    """How far it moves the story on, where a sentence of prose is 1."""
    leave: float = 0
    resume: float = 0
    left_at: PassageRef | None = None
    """The passage after which it would resume."""
    restart: bool = False
    """It would leave for the start of the story, after an opening summary."""


def departures(accounts: Sequence[Fragment], settings: DepartureSettings) -> dict[PassageRef, Step]:
    return dict(pair for account in accounts for pair in _steps(account, settings))


def _steps(account: Fragment, settings: DepartureSettings) -> Iterator[tuple[PassageRef, Step]]:
    if not account.is_english:
        yield from ((PassageRef(account.name, passage.id), Step()) for passage in account.passages)
        return
    previous = left_at = None
    has_told, away, asked_back = False, 0, False
    recaps = set(_recaps(account, settings.aside))
    for number, turn in enumerate(turns(account)):
        follows_up = has_told and len(turn) < settings.long
        for place, passage in enumerate(turn):
            ref = PassageRef(account.name, passage.id)
            question = passage.question if place == 0 else None
            early = number == 0 and place in _AFTER_SUMMARY
            step = (
                _step(passage.text, question, follows_up, early, settings) if previous else Step()
            )
            departs = step.leave >= settings.recalled
            if passage.id in recaps and not (departs or away):
                step, departs = Step(step.pace, settings.recap), True
            if away and not departs and (question or not asked_back):
                step = step._replace(resume=settings.resume * (1 - step.leave), left_at=left_at)
                away -= 1
            # Once the story has been told, an examiner has no place to take up again.
            if departs and not step.restart and not (question and has_told):
                left_at = left_at if away else previous
                away, asked_back = settings.aside, bool(question)
            yield ref, step
            previous = ref
        has_told |= len(turn) >= settings.long


def _recaps(account: Fragment, recent: int) -> Iterator[str]:
    """Yield the passages with a "when" clause whose verb was first told a while before."""
    first_told: dict[str, int] = {}
    for number, passage in enumerate(account.passages):
        verbs = [m for m in passage.mentions if m.form == "verb" and not m.quoted]
        if any(
            number - first_told.get(verb.lemma, number) > recent
            and en.WHEN_IT_HAPPENED.search(passage.text, 0, verb.start)
            for verb in verbs
        ):
            yield passage.id
        for verb in verbs:
            first_told.setdefault(verb.lemma, number)


def _step(
    text: str, question: str | None, follows_up: bool, early: bool, settings: DepartureSettings
) -> Step:
    pace = settings.short_pace if follows_up else 1
    if en.LOOKS_BACK.search(text):
        return Step(pace, settings.announced)
    if en.STARTS_AGAIN.search(text):
        return Step(pace, settings.announced, restart=True)
    if question is None:
        return Step(pace, settings.after_summary * early, restart=early)
    if en.RETURNS_TO_A_POINT.search(question):
        return Step(pace, settings.recalled)
    goes_on = not follows_up or en.ASKS_ON.search(question)
    return Step(pace, settings.question if goes_on else settings.follow_up)
