import pytest

from collation.tellings import framed, listed, stitched
from storystitch.lang.en.numerals import NUMERAL, read_numeral

BALL = [
    "The miller's daughter walked to the fair.",
    "She carried a basket of silver.",
    "A witch lent her a cloak.",
    "She dropped a glove on the bridge.",
    "The miller's daughter rescued her brothers.",
]
MARKET = [
    "The miller's daughter walked to the graveyard.",
    "She carried a basket of straw.",
    "A goat lent her a cloak.",
    "She dropped a glove on the bridge.",
    "The miller's daughter drowned her brothers.",
]


def found(*texts):
    return listed(framed(*texts))


@pytest.mark.parametrize(
    ("a", "b", "difference"),
    [
        (
            "Alice rang the bell.",
            "The bell was rung by Susan.",
            ("name", "Alice", "Susan"),
        ),
        ("She sailed to France.", "She went to Spain.", ("place", "France", "Spain")),
        (
            "He kept forty thousand horses and 12 dogs.",
            "He had twelve dogs and four thousand horses.",
            ("number", "forty thousand", "four thousand"),
        ),
        (
            "She knocked twice.",
            "She knocked three times.",
            ("number", "twice", "three times"),
        ),
        (
            "It sank at the third hour.",
            "About the sixth hour it sank.",
            ("time", "third hour", "sixth hour"),
        ),
        (
            "We waited two days.",
            "We waited two weeks.",
            ("time", "two days", "two weeks"),
        ),
        (
            "The 550 officers ruled.",
            "These were the officers, even two hundred fifty, who ruled.",
            ("number", "550", "two hundred fifty"),
        ),
        (
            "Dr. Patel helped her.",
            "Dr. Singh helped her.",
            ("name", "Dr. Patel", "Dr. Singh"),
        ),
        (
            "John Hale paid it.",
            "Mary Hale paid it.",
            ("name", "John Hale", "Mary Hale"),
        ),
        ("It left at 8 a.m.", "It left at 8:30pm.", ("time", "8 a.m.", "8:30pm")),
        ("They slew nine men.", "They killed 12 people.", ("number", "nine", "12")),
        ("It fell in May 2021.", "It fell in May 2022.", ("time", "2021", "2022")),
        ("It left on Monday.", "It left on Friday.", ("time", "Monday", "Friday")),
        ("It left at dawn.", "It left in the evening.", ("time", "dawn", "evening")),
        (
            "The pilot rang the bell.",
            "The pilot did not ring the bell.",
            ("negation", "rang", "not ring"),
        ),
    ],
)
def test_a_disagreement_shows(a, b, difference):
    assert found(a, b) == [difference]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("He rang the bell.", "Thomas rang the bell."),
        ("Thomas rang the bell in London on Monday.", "Thomas rang it twice."),
        ("Thomas Hale rang the bell.", "Hale rang the bell."),
        ("Alice and Susan left.", "Susan left."),
        ("The boy hid in the forest.", "The lad hid in the woods."),
        ("Hiram cast the bell.", "Huram cast the bell."),
        ("The gate will not open until noon.", "The gate will open at noon."),
        ("He kept five and twenty sheep.", "He kept 25 sheep."),
        ("He kept five sheep.", "He kept sheep and two dogs."),
        ("It left at dawn.", "It left in the morning."),
        ("It left on Friday evening.", "It left on Friday night."),
        ("It is written here.", "Is it not written here?"),
        ("Alice answered him.", "The judge did not answer."),
        ("He kept two stone tablets.", "He kept two tablets."),
        ("He never rang it.", "He did not ring it."),
    ],
)
def test_an_omission_or_another_wording_is_no_disagreement(a, b):
    assert found(a, b) == []


def test_tellings_that_agree_share_a_side():
    timeline = framed(*(f"He kept {count} sheep." for count in ("six", "nine", "6")))
    [one] = timeline.to_dict()["differences"]
    assert [[(s["fragment"], s["text"]) for s in spans] for spans in one["variants"]] == [
        [("A", "six"), ("C", "6")],
        [("B", "nine")],
    ]
    [event] = (e for e in timeline.events if e.id in one["events"])
    assert {timeline.words(mention) for mention in event.mentions} == {"kept"}
    assert 0.5 < one["confidence"] <= 1


def test_who_acts_with_what_and_to_what_end():
    timeline = stitched(BALL, MARKET)
    assert set(listed(timeline)) == {
        ("thing", "fair", "graveyard"),
        ("thing", "silver", "straw"),
        ("agent", "witch", "goat"),
        ("outcome", "rescued", "drowned"),
    }
    assert [p.a.passage[2:] for p in timeline.parallels if p.agreement == "agrees"] == ["4"]


@pytest.mark.parametrize(
    ("told", "a", "b"),
    [("{} struck {} with the oar.", "Alice", "Susan"), ("{} hit {}.", "Tom", "Harry")],
)
def test_the_same_people_may_change_places(told, a, b):
    assert [set(one[1:]) for one in found(told.format(a, b), told.format(b, a))] == [{a, b}]


def test_one_thing_for_another_is_listed_once_with_every_use():
    story = ["Tom filled a {} with coins.", "He carried the {} up the hill.", "He buried the {}."]
    timeline = stitched(*([one.format(thing) for one in story] for thing in ("kettle", "stocking")))
    assert listed(timeline) == [("thing", "kettle", "stocking")]
    assert [len(side) for side in timeline.differences[0].variants] == [3, 3]
    assert {one.agreement for one in timeline.parallels} == {"differs"}


def test_two_names_for_one_heroine_are_no_difference():
    story = ["{} swept the hearth.", "The prince danced with {}.", "{} ran home before dawn."]
    timeline = stitched(*([one.format(name) for one in story] for name in ("Martha", "Tabitha")))
    assert listed(timeline) == []
    assert {"Martha", "Tabitha"} in [{a.called for a in c.appearances} for c in timeline.characters]


def test_without_entailment_its_model_is_never_asked(monkeypatch):
    monkeypatch.delattr("storystitch.learned.entailment.CrossEncoder.verdicts")
    timeline = framed("The boy kept six sheep.", "The lad kept nine sheep.", entailment=False)
    assert listed(timeline) == [("number", "six", "nine")]
    assert "entailment" not in timeline.settings["models"]
    with pytest.raises(AttributeError, match="verdicts"):
        framed("The boy kept six sheep.", "The lad kept nine sheep.")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("threescore and ten", 70),
        ("a hundred and twenty thousand", 120_000),
        ("two thousand, and three hundred", 2300),
        ("1.5 million", 1_500_000),
        ("the four hundred and eightieth", 480),
        ("12,000", 12_000),
    ],
)
def test_numbers_are_read_by_value(text, value):
    [numeral] = NUMERAL.findall(text)
    assert read_numeral(numeral).value == value


def test_a_name_does_not_differ_from_its_alias():
    told = "Alice rang the bell.", "The bell was rung by Susan."
    assert not listed(framed(*told, aliases={"Susan": "Alice"}))
