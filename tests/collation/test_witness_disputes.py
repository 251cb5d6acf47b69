import pytest

import storystitch
from collation.tellings import framed, listed
from storystitch.model import Fragment, Passage


def examined(**answers):
    questions = "How many bells did you hear?", "Did the gate open?"
    return storystitch.stitch(
        [
            Fragment(
                name,
                tuple(
                    Passage(f"{name}:{n}", said, speaker=name, question=asked)
                    for n, (asked, said) in enumerate(zip(questions, own, strict=True))
                ),
            )
            for name, own in answers.items()
        ],
        kind="testimony",
    )


@pytest.mark.parametrize(("yes", "no"), [("Yes, sir.", "No, sir."), ("Yes.", "No.")])
def test_bare_answers_disagree_through_their_questions(yes, no):
    timeline = examined(Ames=("Four.", yes), Boyd=("Six.", no))
    assert set(listed(timeline)) == {("number", "Four", "Six"), ("negation", "Yes", "No")}
    assert {one.agreement for one in timeline.parallels} == {"differs"}


@pytest.mark.parametrize(
    ("a", "b", "found"),
    [
        ("at 9.15 P. M.", "at ten minutes of ten", [("time", "9.15 P. M.", "ten minutes of ten")]),
        ("at 9.50 P. M.", "at ten minutes of ten", []),
        ("at about 9.40 P. M.", "at ten minutes of ten", []),
        ("to the north", "to the west", [("place", "north", "west")]),
    ],
)
def test_clocks_and_directions_are_compared_by_value(a, b, found):
    timeline = framed(*(f"The tower fell {one}" for one in (a, b)), kind="testimony")
    assert listed(timeline) == found


def test_a_witness_is_whom_the_others_name_and_nobody_else():
    accounts = {
        "Mr. Ames": ["I rang the bell.", "I ran to the gate.", "Mrs. Ames fainted."],
        "Boyd": ["Mr. Ames rang the bell.", "Carter ran to the gate.", "I saw Mrs. Ames faint."],
    }
    fragments = [
        Fragment(name, tuple(Passage(f"{name}:{n}", text) for n, text in enumerate(texts)))
        for name, texts in accounts.items()
    ]
    timeline = storystitch.stitch(fragments, kind="testimony")
    said = {c.name: [timeline.words(a.at) for a in c.appearances] for c in timeline.characters}
    assert sorted(said["Mr. Ames"]) == ["I", "I", "Mr. Ames"]
    assert said["Boyd"] == ["I"]
