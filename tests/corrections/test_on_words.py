"""Corrections on characters and differences, over a cast and disputes that are made to order."""

import re
from dataclasses import replace

import pytest

from storystitch.cast.naming import with_names_pinned
from storystitch.cast.recasting import rule_on_cast
from storystitch.corrections import WordReferences, adopt, as_corrections, make, resolve, to_csv
from storystitch.differences.confirming import rule_on_differences
from storystitch.errors import InputError
from storystitch.model import (
    Appearance,
    Character,
    Correction,
    Difference,
    Event,
    Parallel,
    PassageRef,
    Span,
    TimelineData,
)

TEXTS = {
    "a": ["Ella dropped a glass shoe.", "The girl waved to Mary, and Mary smiled."],
    "b": ["Rushen dropped a gold shoe.", "The lass never waved to the King's cook."],
    "c": ["Ella dropped a fur shoe.", "The king waved."],
}
CAST = {"Ella": "Ella|girl|Rushen|lass", "Mary": "Mary", "cook": "King's cook", "king": "king"}


@pytest.fixture
def tale(telling):
    fragments = tuple(telling(*one) for one in TEXTS.items())

    def seen(pattern):
        return tuple(
            Appearance(Span(f.name, p.id, *found.span()), found[0])
            for f in fragments
            for p in f.passages
            for found in re.finditer(rf"\b(?:{pattern})\b", p.text)
        )

    shoes = tuple((one.at,) for one in seen("glass|gold|fur"))
    a, b, c = (PassageRef(name, f"{name}:1") for name in TEXTS)
    return TimelineData(
        kind="narrative",
        settings={},
        fragments=fragments,
        episodes=(),
        unplaced=tuple(
            Event(f"{r[1]} {m.text}", "", (r,)) for f in fragments for r, m in f.mentions()
        ),
        parallels=(
            Parallel(a, b, 0.9, agreement="differs"),
            Parallel(a, c, 0.9, agreement="differs"),
            Parallel(PassageRef("a", "a:2"), PassageRef("b", "b:2"), 0.9, agreement="agrees"),
        ),
        characters=tuple(
            Character(name, name, seen(pattern), 0.7 if name == "Ella" else None)
            for name, pattern in CAST.items()
        ),
        differences=(Difference("thing", shoes, (), 0.6),),
    )


def ruled(tale, *lines):
    given = [
        Correction(kind, a, title=b) if kind == "name" else Correction(kind, a, b)
        for kind, a, b in (line.split() for line in lines)
    ]
    made = adopt(with_names_pinned(given, lambda _: tale), tale.fragments)
    rulings, unresolved = resolve(made, tale.fragments)
    assert not unresolved
    return rule_on_differences(rule_on_cast(tale, rulings), rulings)


def cast(timeline):
    """Return the characters that a person has ruled on."""
    return {
        one.name: " ".join(f"{seen.at.fragment}#{seen.called}" for seen in one.appearances)
        for one in timeline.characters
        if one.confirmed
    }


def disputes(timeline):
    return [
        [" ".join(map(timeline.words, side)) for side in one.variants]
        for one in timeline.differences
    ]


def agreements(timeline):
    return [one.agreement for one in timeline.parallels]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["unite king Mary"], {"Mary": "a#Mary a#Mary c#king"}),
        (["part Ella Rushen"], {"Ella": "a#Ella a#girl c#Ella", "Rushen": "b#Rushen b#lass"}),
        (["part Rushen Ella"], {"Ella": "a#Ella a#girl c#Ella", "Rushen": "b#Rushen b#lass"}),
        (["part a#Ella a#girl"], {"Ella": "a#Ella b#Rushen b#lass c#Ella", "girl": "a#girl"}),
        (
            ["part a#Ella c#Ella", "name c#ella Other"],
            {"Ella": "a#Ella a#girl b#Rushen b#lass", "Other": "c#Ella"},
        ),
        (
            ["name a:2@28-32 Second", "part a:2@18-22 a:2@28-32"],
            {"Mary": "a#Mary", "Second": "a#Mary"},
        ),
        (["part Mary king"], {"Mary": "a#Mary a#Mary", "king": "c#king"}),
        (["name Mary One", "name king Two", "unite Mary king"], {"Two": "a#Mary a#Mary c#king"}),
        (["unite Mary king", "part Mary king"], {"Mary": "a#Mary a#Mary", "king": "c#king"}),
        (
            ["part Ella Rushen", "unite Ella Rushen"],
            {"Ella": "a#Ella a#girl b#Rushen b#lass c#Ella"},
        ),
        (
            ["unite Ella lass", "part Ella Rushen"],
            {"Ella": "a#Ella a#girl b#lass c#Ella", "Rushen": "b#Rushen"},
        ),
    ],
)
def test_the_cast_follows_the_rulings_and_the_newest_wins(tale, lines, expected):
    timeline = ruled(tale, *lines)
    assert cast(timeline) == expected
    assert len({one.id for one in timeline.characters}) == len(timeline.characters)
    assert not timeline.suspended


def test_only_a_join_of_tellings_has_a_confidence(tale):
    timeline = ruled(tale, "part Ella Rushen", "unite Mary king")
    sure = {one.name: one.confidence for one in timeline.characters}
    assert sure == {"Ella": 0.7, "Rushen": None, "Mary": 1.0, "cook": None}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("unite Ella a:1@shoe", "“shoe” in a:1 stands for no character"),
        ("part b:2@King b:2@cook", "the same words"),
        ("dismiss a:1@Ella b:1@Rushen", "not on two sides"),
    ],
)
def test_a_ruling_that_means_nothing_is_suspended(tale, line, reason):
    timeline = ruled(tale, line)
    assert reason in timeline.suspended[0].reason
    assert replace(timeline, suspended=()) == tale


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("name Rushn X", "Did you mean 'rushen'"),
        ("name b#Ela X", "b has no character called 'ela'"),
        ("name b#king X", "no character"),
        ("name a:1@slipper X", "which reads: Ella dropped"),
        ("name a:1@lass X", "names no words"),
        ("name a:1@20-99 X", "names no words"),
        ("name a:1@ X", "names no words"),
        ("name a:2@Mary X", "ambiguous. Write one of 'a:2@18-22', 'a:2@28-32'"),
        ("confirm a:1 b:1", "takes words"),
        ("confirm a:1@glass a:2@girl", "both in 'a'"),
        ("unite Mary Mary", "overlap"),
    ],
)
def test_a_mistyped_reference_gets_advice(tale, line, message):
    with pytest.raises(InputError, match=message):
        ruled(tale, line)


def test_a_name_that_two_characters_bear_needs_its_telling(tale):
    parted = ruled(tale, "part a#Ella c#Ella")
    with pytest.raises(InputError, match="one of 'a:1@Ella', 'c:1@Ella'"):
        ruled(parted, "name Ella X")


def test_a_character_answers_to_the_name_that_it_was_given(tale):
    named = ruled(tale, "name Mary Stepsister")
    assert cast(ruled(named, "name stepsister Sister")) == {"Sister": "a#Mary a#Mary"}


def test_a_dismissal_leaves_the_other_sides_of_a_dispute(tale):
    timeline = ruled(tale, "dismiss b:1@gold a:1@glass")
    assert disputes(timeline) == [["glass gold", "fur"]]
    assert agreements(timeline) == ["related", "differs", "agrees"]
    timeline = ruled(tale, "dismiss b:1@gold a:1@glass", "dismiss b:1@gold c:1@fur")
    assert (disputes(timeline), agreements(timeline)) == ([], ["related", "related", "agrees"])


def test_the_newest_ruling_on_a_difference_wins(tale):
    timeline = ruled(tale, "dismiss a:1@glass b:1@gold", "confirm b:1@gold a:1@glass")
    assert timeline.differences == (replace(tale.differences[0], confidence=1, confirmed=True),)
    timeline = ruled(tale, "confirm a:2@girl b:2@lass", "dismiss a:2@girl b:2@lass")
    assert (timeline.differences, timeline.suspended) == (tale.differences, ())


@pytest.mark.parametrize(
    ("words", "kind", "events"),
    [
        ("a:2@waved b:2@never", "negation", ("a:2 waved", "b:2 waved")),
        ("a:2@smiled b:2@waved", "outcome", ("a:2 smiled", "b:2 waved")),
        ("a:2@girl b:2@cook", "thing", ("a:2 waved", "b:2 waved")),
    ],
)
def test_confirming_other_words_adds_a_difference_at_the_top(tale, words, kind, events):
    timeline = ruled(tale, f"confirm {words}")
    added, found = timeline.differences
    assert (added.kind, added.events, added.confirmed) == (kind, events, True)
    assert found == tale.differences[0]
    assert agreements(timeline) == ["differs"] * 3


def test_it_travels_as_csv_and_follows_its_words_or_waits(tale, telling, tmp_path):
    made = make("confirm", "a:1@GLASS  shoe", "b:1@17-21", fragments=tale.fragments)
    assert str(made) == "confirm a:1@glass shoe b:1@gold"
    (tmp_path / "rulings.csv").write_text(to_csv([made]))
    read = as_corrections(tmp_path / "rulings.csv")
    moved = [telling("a", ["Once.", *TEXTS["a"]]), tale.fragments[1]]
    [ruling], _ = resolve(read, moved)
    assert WordReferences(moved).write(ruling.a) == "a:2@glass shoe"
    _, [waiting] = resolve(read, [telling("a", ["Ella broke a glass shoe."]), tale.fragments[1]])
    assert "has changed" in waiting.reason


def test_words_are_found_however_they_are_typeset(telling):
    story = WordReferences([telling("a", ["Zoe\u0308\u2019s\ncat had 12 lives."])])
    assert story.select("a:1@zo\u00eb's cat").mention[2:] == (0, 10)
    assert story.select("a:1@12").mention[2:] == (15, 17)
