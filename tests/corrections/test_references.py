import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storystitch.corrections import References
from storystitch.errors import InputError
from storystitch.model import Fragment, Mention, MentionRef, Passage, PassageRef, Selection


@pytest.mark.parametrize(
    ("reference", "fragment", "ids", "span"),
    [
        ("Mark 1:1", "Mark", ["Mark 1:1"], None),
        (" Mark\xa01:1 ", "Mark", ["Mark 1:1"], None),
        ("Luke#9", "Luke", ["9"], None),
        ("Mark 1:1@13", "Mark", ["Mark 1:1"], (13, 19)),
        ("Mark#Mark 1:1@Prayed", "Mark", ["Mark 1:1"], (13, 19)),
        ("7:1..7:2", "Luke", ["7:1", "7:2"], None),
        ("7:1 .. 9", "Luke", ["7:1", "7:2", "9"], None),
        ("Luke#7:2..Luke#9", "Luke", ["7:2", "9"], None),
        ("Luke 9", "Luke", ["9"], None),
        ("Luke:9", "Luke", ["9"], None),
        ("Luke 7:1–2", "Luke", ["7:1", "7:2"], None),
        ("Luke 7:2-9", "Luke", ["7:2", "9"], None),
        ("Mark 1:1..2", "Mark", ["Mark 1:1", "Mark 1:2"], None),
    ],
)
def test_forms(story, reference, fragment, ids, span):
    passages = tuple(PassageRef(fragment, id) for id in ids)
    assert References(story).select(reference) == Selection(
        passages, span and MentionRef(*passages[0], *span)
    )


@pytest.mark.parametrize(
    ("reference", "advice"),
    [
        ("9", "ambiguous. Write one of 'Mark#9', 'Luke#9'"),
        ("7:2@waited", "ambiguous. Write one of '7:2@5', '7:2@16'"),
        ("Mrak 1:2", "Did you mean 'Mark 1:2'"),
        ("mark 1:2", "Did you mean 'Mark 1:2'?"),
        ("Lucas 7:1", "Did you mean '7:1'"),
        ("Mrak 1:2@3", "Did you mean 'Mark 1:2'"),
        ("Mark 1:1@4", "'Mark 1:1@3' (rowed), 'Mark 1:1@13' (prayed)"),
        ("7:2..7:1", "backwards. Did you mean '7:1..7:2'?"),
        ("7:1..Mark 1:1", "in one fragment"),
        ("Luke", "write '7:1..9'"),
        ("", "FRAGMENT#ID"),
    ],
)
def test_a_bad_reference_gets_advice(story, reference, advice):
    with pytest.raises(InputError) as raised:
        References(story).select(reference)
    assert advice in str(raised.value)


def test_an_id_that_looks_like_a_mention_or_a_range_is_taken_whole(telling):
    story = [telling("A", dict.fromkeys(["1", "2", "1@0", "1..2"], "Rowed."))]
    assert References(story).select("1@0") == Selection((PassageRef("A", "1@0"),))
    assert References(story).select("1..2") == Selection((PassageRef("A", "1..2"),))
    assert References(story).select("1@0@0").mention == MentionRef("A", "1@0", 0, 5)


def test_the_fragment_is_written_only_where_it_is_needed(story):
    write = References(story).write
    assert write(PassageRef("Luke", "7:1")) == "7:1"
    assert write(PassageRef("Luke", "9")) == "Luke#9"
    assert write(MentionRef("Luke", "7:1", 5, 10), lasting=True) == "Luke#7:1@5"
    assert write(PassageRef("Mark", "Mark 1:1"), lasting=True) == "Mark 1:1"


names = st.lists(
    st.sampled_from(["a", "0", "#", "@", ".", "..", '"', "\\", " "]), min_size=1, max_size=3
)
ids = st.lists(names.map("".join), min_size=1, max_size=5, unique=True)


@settings(max_examples=300)
@given(st.dictionaries(names.map("".join), ids, min_size=1, max_size=3), st.booleans())
def test_whatever_the_ids_a_written_reference_names_its_target(story, lasting):
    mentions = (Mention(0, 3, "set"), Mention(0, 7, "set off"), Mention(4, 7, "off"))
    fragments = [
        Fragment(name, tuple(Passage(id, "set off", mentions) for id in ids))
        for name, ids in story.items()
    ]
    references = References(fragments)
    for fragment in fragments:
        refs = tuple(PassageRef(fragment.name, passage.id) for passage in fragment.passages)
        targets = [*refs, *(ref for ref, _ in fragment.mentions())]
        for selection in (Selection(refs), *map(references.selection, targets)):
            assert references.select(references.write(selection, lasting=lasting)) == selection


def test_a_citation_by_locator_is_a_reference():
    locators = "14:3–4", "14:6", "14:6"
    passages = (Passage(f"a:{n}", "It rose.", locator=at) for n, at in enumerate(locators, 1))
    story = References([Fragment("a", tuple(passages))])
    assert story.select("a 14:3–4") == story.select("a:1")
    with pytest.raises(InputError, match="Write one of 'a:2', 'a:3'"):
        story.select("a 14:6")
