"""What must never be cited as support."""

import pytest

import storystitch
from collation.tellings import framed, listed, stitched
from storystitch.model import Fragment, Passage


def verdicts(timeline):
    return [one.agreement for one in timeline.parallels if one.a.passage.endswith(":2")]


@pytest.mark.parametrize("kind", ["narrative", "testimony"])
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("I deny that the lamp was lit.", "The lamp was lit."),
        ("I doubt that the lamp was lit.", "The lamp was lit."),
        ("Nobody saw the thief.", "Everybody saw the thief."),
        ("The driver braked before the crash.", "The driver braked after the crash."),
        ("The boy nearly drowned.", "The boy drowned."),
        ("Mr. Marsh rang the bell.", "Mrs. Marsh rang the bell."),
        ("No.", "Yes."),
    ],
)
def test_a_statement_that_is_turned_round_does_not_agree(a, b, kind):
    assert "agrees" not in verdicts(framed(a, b, kind=kind))


@pytest.mark.parametrize("kind", ["narrative", "testimony"])
@pytest.mark.parametrize("said", ["Nobody saw the thief.", "Mr. Marsh nearly drowned."])
def test_the_same_statement_does(said, kind):
    assert verdicts(framed(said, said, kind=kind)) == ["agrees"]


@pytest.mark.parametrize(
    ("asked", "answer", "agrees"),
    [
        ("Was the door open?", "Yes, sir.", True),
        ("Was the door open?", "I don't know.", False),
        ("Was the door closed?", "Yes.", False),
    ],
)
def test_answers_agree_only_on_one_question(asked, answer, agrees):
    def account(name, question, said):
        opening = Passage(f"{name}:1", "The ship struck a rock.", question="What happened?")
        return Fragment(name, (opening, Passage(f"{name}:2", said, question=question)))

    both = account("A", "Was the door open?", "Yes."), account("B", asked, answer)
    assert ("agrees" in verdicts(storystitch.stitch(both, kind="testimony"))) == agrees


def test_each_witness_has_their_own_wife():
    timeline = framed(*["My wife fell into the water."] * 2, kind="testimony")
    assert "agrees" not in verdicts(timeline)
    assert [one.confidence for one in timeline.characters if "wife" in one.name] == [None, None]


@pytest.mark.parametrize(
    ("story", "parts"),
    [
        (["Ann gave Tom three apples.", "Tom gave Ann two pears."], None),
        (["The second pig built a house of sticks.", "The third pig built a house of bricks."], 2),
        (["John Smith drove the van.", "Peter Smith sat in the back."], 2),
        (["Mr. Marsh rang the bell.", "Mrs. Marsh screamed."], 2),
    ],
)
def test_copies_have_no_differences_and_keep_their_people_apart(story, parts):
    timeline = stitched(story, story)
    assert listed(timeline) == []
    assert parts in (None, len(timeline.characters))
