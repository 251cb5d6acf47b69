import pytest

from export import stories
from storystitch.differences import differences
from storystitch.lang.en.numerals import NUMERAL, read_numeral
from storystitch.model import Parallel


def found(*texts):
    """Compare one-sentence tellings, whose first two are parallel even with no event in common."""
    tellings = {name: [text] for name, text in zip("ABC", texts, strict=False)}
    parallel = Parallel(stories.at("A", 1), stories.at("B", 1), 0.9)
    timeline = stories.timeline(tellings, parallels=[parallel])
    return [(d.kind, *(v.text for v in d.variants)) for d in differences(timeline)]


@pytest.mark.parametrize(
    ("a", "b", "difference"),
    [
        (
            "They {led:1.1} him away to Robert first, who was a cousin of Edward.",
            "The guards {led:1.1} Thomas away to Edward the sheriff.",
            ("name", "Robert", "Edward"),
        ),
        (
            "Alice {rang:1.1} the bell.",
            "The bell was {rung:1.1} by Susan.",
            ("name", "Alice", "Susan"),
        ),
        ("She {sailed:1.1} to France.", "She {went:1.1} to Spain.", ("place", "France", "Spain")),
        (
            "He {kept:1.1} forty thousand horses and 12 dogs.",
            "He {had:1.2} twelve dogs and four thousand horses.",
            ("number", "forty thousand", "four thousand"),
        ),
        (
            "She {knocked:1.1} twice.",
            "She {knocked:1.1} three times.",
            ("number", "twice", "three"),
        ),
        (
            "It {sank:1.1} at the third hour.",
            "About the sixth hour it {sank:1.1}.",
            ("time", "third hour", "sixth hour"),
        ),
        (
            "We {waited:1.1} two days.",
            "We {waited:1.1} two weeks.",
            ("time", "two days", "two weeks"),
        ),
        (
            "The 550 officers {ruled:1.1}.",
            "These were the officers, even two hundred fifty, who {ruled:1.1}.",
            ("number", "550", "two hundred fifty"),
        ),
        (
            "Dr. Patel {helped:1.1} her.",
            "Dr. Singh {helped:1.1} her.",
            ("name", "Dr. Patel", "Dr. Singh"),
        ),
        (
            "John Hale {paid:1.1} it.",
            "Mary Hale {paid:1.1} it.",
            ("name", "John Hale", "Mary Hale"),
        ),
        ("It {left:1.1} at 8 a.m.", "It {left:1.1} at 8:30pm.", ("time", "8 a.m.", "8:30pm")),
        ("They {slew:1.1} nine men.", "They {killed:1.1} 12 people.", ("number", "nine", "12")),
        ("It {left:1.1} on Monday.", "It {left:1.1} on Friday.", ("time", "Monday", "Friday")),
        ("It {left:1.1} at dawn.", "It {left:1.1} in the evening.", ("time", "dawn", "evening")),
        (
            "The pilot {rang:1.1} the bell.",
            "The pilot did not {ring:1.2} the bell.",
            ("negation", "rang", "not ring"),
        ),
    ],
)
def test_a_disagreement_shows(a, b, difference):
    assert found(a, b) == [difference]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("He {rang:1.1} the bell.", "Thomas {rang:1.1} the bell."),
        ("Thomas {rang:1.1} the bell in London on Monday.", "Thomas {rang:1.1} it twice."),
        ("Thomas Hale {rang:1.1} the bell.", "Hale {rang:1.1} the bell."),
        ("Alice and Susan {left:1.1}.", "Susan {left:1.1}."),
        ("Alice {met:1.1} Susan.", "Susan {met:1.1} Alice."),
        ("He {kept:1.1} five and twenty sheep.", "He {kept:1.1} 25 sheep."),
        ("He {kept:1.1} five sheep.", "He {kept:1.1} sheep and two dogs."),
        ("It {left:1.1} at dawn.", "It {left:1.1} in the morning."),
        ("It is {written:1.1} here.", "Is it not {written:1.2} here?"),
        ("Alice {answered:1.1} him.", "The judge did not {answer:1.2}."),
        ("He {kept:1.1} two stone tablets.", "He {kept:1.1} two tablets."),
        ("He never {rang:1.1} it.", "He did not {ring:1.1} it."),
    ],
)
def test_an_omission_or_another_wording_is_no_disagreement(a, b):
    assert found(a, b) == []


def test_tellings_that_agree_share_a_variant():
    texts = [f"He {{kept:1.1}} {count} sheep." for count in ("six", "nine", "6")]
    timeline = stories.timeline({name: [text] for name, text in zip("ABC", texts, strict=True)})
    [listed] = timeline.to_dict()["differences"]
    assert listed["events"] == ["e1.1"]
    assert [[(s["fragment"], s["text"]) for s in spans] for spans in listed["variants"]] == [
        [("A", "six"), ("C", "6")],
        [("B", "nine")],
    ]


def test_a_rising_toll_is_a_difference(flood):
    [toll] = differences(flood)
    assert [variant.text for variant in toll.variants] == ["14 people", "22 people"]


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
