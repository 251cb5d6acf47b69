from dataclasses import replace

import pytest

import storystitch
from export import stories
from storystitch import Fragment, Passage
from storystitch.differences.neutral_wording import neutral
from storystitch.model import Correction


def titles(timeline):
    return [episode.title for episode in neutral(timeline).episodes]


def test_titles_and_labels_give_the_sides_and_nothing_else_changes(slipper):
    assert titles(slipper) == [
        "The girl went to the ball / church",
        "She lost a slipper",
        "The girl blinded / forgave her sisters",
    ]
    reworded = neutral(slipper)
    assert [e.label for e in reworded.events[-2:]] == ["searched", "forgave / blinded"]
    assert replace(reworded, episodes=slipper.episodes) == slipper


def test_the_same_words_in_another_episode_stay(slipper):
    *rest, last = slipper.episodes
    story = replace(slipper, episodes=(*rest, replace(last, title="After the ball")))
    assert titles(story)[-1] == "After the ball"


FAIRY = "agent", "[A fairy] {came:1.1}.", "[Calves] {came:1.1}."
MEN = "number", "[Two] men {took:1.1} three horses.", "[Three] men {took:1.1} horses."
COAT = "thing", "She {wore:1.1} [an old grey gown].", "She {wore:1.1} [a coat of rushes]."
BELL = "negation", "He {rang:1.1} the [bell].", "He [never] {rang:1.1} it, and {slept:1.2}."


@pytest.mark.parametrize(
    ("told", "title", "expected"),
    [
        (FAIRY, "A fairy came", "A fairy / calves came"),
        (FAIRY, "The wand of the Fairy", "The wand of the Fairy / calves"),
        (FAIRY, "A fairyland", "A fairyland"),
        (MEN, "Two men took three horses", "Two / three men took three horses"),
        (MEN, "Three horses ran", "Three horses ran"),
        (COAT, "Her grey gown", "Her grey gown / coat of rushes"),
        (COAT, "She wore an old grey…", "She wore an old grey / coat of rushes…"),
        (COAT, "The end of it", "The end of it"),
        (BELL, "He rang", "He rang (affirmed and denied)"),
        (BELL, "He never rang it", "He never rang it (affirmed and denied)"),
        (BELL, "He slept", "He slept"),
        (
            ("time", "It {sank:1.1} at [the third hour].", "It {sank:1.1} at [the sixth hour]."),
            "It sank at the third hour",
            "It sank at the third / sixth hour",
        ),
        (
            ("number", *(f"It {{killed:1.1}} [{n} people]." for n in ("1,400", 22, 30, 31))),
            "Flood killed 1,400 people",
            "Flood killed 1,400 / 22 / 30 / … people",
        ),
    ],
)
def test_only_the_disputed_words_are_reworded(told, title, expected):
    kind, *texts = told
    named = dict(zip("abcd", texts, strict=False))
    tellings = {name: [text.replace("[", "").replace("]", "")] for name, text in named.items()}
    sides = [[f"{name}:1 {text.split('[')[1].split(']')[0]}"] for name, text in named.items()]
    assert titles(stories.timeline(tellings, titles=[title], differ=[(kind, *sides)])) == [expected]


ROBBERY = [
    Fragment("ann", [Passage("1", "Two men robbed the bank.")]),
    Fragment("ben", [Passage("1", "Three men robbed the bank.")]),
]


def test_a_stitch_takes_no_side():
    timeline = storystitch.stitch(ROBBERY)
    for wording in timeline.episodes[0].title, timeline.events[0].label:
        assert {"two", "/", "three"} <= set(wording.lower().split())


def test_a_title_that_a_person_gave_stays():
    rename = Correction("rename", "ann:1", title="Two men robbed the bank")
    timeline = storystitch.stitch(ROBBERY, corrections=[rename])
    assert timeline.episodes[0].title == rename.title
