"""What corrections do to a stitch, with no database."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stitching.tellings import (
    assert_sound,
    merged_words,
    parallels,
    reading_order,
    share_an_event,
    telling,
)
from storystitch import CorrectionError, demo, read, stitch
from storystitch.app.explanation import explain
from storystitch.app.planning import analyse_as, plan
from storystitch.corrections import References
from storystitch.graph.event_labels import path_lines
from storystitch.ingest.analysis import analyse
from storystitch.model import Correction, Options


@pytest.fixture(scope="module")
def story():
    a = """A fox crept into the henhouse.
        The hens squawked and the farmer woke.
        The farmer fired his gun.
        The fox escaped through the hedge."""
    b = """The fox sneaked into the henhouse.
        An owl watched from the barn.
        A shot rang out.
        The fox slipped away through the hedge."""
    c = """The postman delivered a parcel.
        It contained wire netting."""
    return analyse([telling("a", a), telling("b", b), telling("c", c)])


def corrected(story, *rows):
    timeline = stitch(story, corrections=[Correction(*row) for row in rows])
    assert_sound(timeline)
    return timeline


def test_a_link_between_mentions_outranks_the_scores(story):
    timeline = corrected(story, ("link", "a2@woke", "c1@delivered"))
    [event] = [event for event in timeline.events if event.confirmed]
    assert {timeline.mention(ref).text for ref in event.mentions} == {"woke", "delivered"}


def test_a_link_between_ranges_gives_every_passage_a_confirmed_partner(story):
    timeline = corrected(story, ("link", "a2..a3", "c1..c2"))
    confirmed = {(p.a.passage, p.b.passage) for p in timeline.parallels if p.confirmed}
    assert confirmed == {("a2", "c1"), ("a3", "c2")}


@pytest.mark.parametrize("kind", ["narrative", "testimony", "news"])
def test_a_parallel_is_confirmed_or_added_and_nothing_moves(story, kind):
    pairs = [("a1", "b1"), ("a1", "b4"), ("a4", "b1")]
    plain = stitch(story, kind=kind)
    ruled = stitch(story, kind=kind, corrections=[Correction("parallel", *one) for one in pairs])
    confirmed = {(p.a.passage, p.b.passage): p.conflict for p in ruled.parallels if p.confirmed}
    assert confirmed == dict(zip(pairs, [False, kind != "news", kind != "news"], strict=True))
    assert [e.mentions for e in ruled.events] == [e.mentions for e in plain.events]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("link", "a1", "b4"), ("link", "a4", "b1")),
        (("link", "a1@crept", "b4@slipped"), ("link", "a4@escaped", "b1@sneaked")),
        (("before", "a4", "b1"), ("link", "a1", "b4")),
        (("unlink", "a1", "b1"), ("parallel", "b1", "a1")),
        (("parallel", "a1", "b1"), ("unlink", "a1..a2", "b1")),
    ],
)
def test_a_clash_names_both_corrections_and_no_bystander(story, first, second):
    with pytest.raises(CorrectionError) as refusal:
        corrected(story, ("before", "c1", "a1"), first, second)
    assert re.findall("`(.*?)`", str(refusal.value)) == [" ".join(second), " ".join(first)]


def test_an_unlink_removes_the_parallel_and_its_merges(story):
    assert share_an_event(corrected(story), "a1", "b1")
    timeline = corrected(story, ("unlink", "a1", "b1"))
    assert ("a1", "b1") not in parallels(timeline)
    assert not share_an_event(timeline, "a1", "b1")


def test_before_moves_a_passage_and_the_step_is_no_guess(story):
    timeline = corrected(story, ("before", "c2", "a1"), ("before", "c2", "b1"))
    assert reading_order(timeline)[:2] == ["c1", "c2"]
    assert not timeline.events[2].guessed


def test_an_excluded_passage_leaves_the_timeline_but_not_the_story(story):
    timeline = corrected(story, ("exclude", "b2"), ("link", "b2", "a2"))
    assert "b2" not in reading_order(timeline)
    assert [event.mentions[0].passage for event in timeline.unplaced] == ["b2"]
    assert "b2 is excluded" in timeline.suspended[0].reason


def test_episodes_are_joined_split_and_renamed(story):
    timeline = corrected(
        story, ("join", "a1", "c2"), ("split", "a4"), ("rename", "b4", "", "The getaway")
    )
    first, second = timeline.episodes
    assert second.title == "The getaway" != first.title
    assert {ref.passage for ref in second.events[0].mentions} == {"a4", "b4"}


@pytest.mark.parametrize("kind", ["narrative", "testimony", "news"])
def test_cutting_episodes_changes_nothing_else(kind):
    tellings = analyse_as(read(demo.files(kind)), kind)
    drawn = plan(tellings, kind=kind, options=Options()).timeline
    write = References(tellings).write
    starts = [write(one.events[0].mentions[0]) for one in drawn.episodes]
    join, splits = (
        Correction("join", starts[0], starts[-1]),
        [Correction("split", s) for s in starts],
    )

    def cut(*corrections):
        timeline = plan(tellings, kind=kind, options=Options(), corrections=corrections).timeline
        assert replace(timeline, episodes=drawn.episodes, corrections=()) == drawn
        assert timeline.events == drawn.events
        return [one.title for one in timeline.episodes]

    assert len(cut(join)) == 1 < len(starts)
    assert cut(join, *splits) == [one.title for one in drawn.episodes]


def test_of_two_rulings_on_one_episode_the_later_wins(story):
    split, join = ("split", "a4"), ("join", "a1", "c2")
    titles = [("rename", "a1", "", title) for title in ("First", "Second")]
    assert [one.title for one in corrected(story, split, join, *titles).episodes] == ["Second"]


def test_an_impossible_correction_is_refused_with_its_path(story):
    with pytest.raises(CorrectionError) as refusal:
        corrected(story, ("link", "a1@crept", "b4@slipped"), ("link", "a4", "b1"))
    lines = str(refusal.value).splitlines()
    assert lines[0].startswith("`link a4 b1` is impossible")
    assert "(b b1)" in lines[1]
    assert any("(a a1)" in line and "(b b4)" in line for line in lines)
    assert "(a a4)" in lines[-1]


def test_a_link_that_contradicts_an_unlink_names_it(story):
    with pytest.raises(CorrectionError, match="contradicts `unlink a1 b1`"):
        corrected(story, ("unlink", "a1", "b1"), ("link", "b1", "a1"))


@pytest.mark.parametrize("row", [("link", "a2@woke", "b3"), ("exclude", "a2@woke")])
def test_a_mention_is_never_quietly_taken_for_its_passage(story, row):
    with pytest.raises(CorrectionError, match="@"):
        corrected(story, row)


def no_path(sources, targets):
    return []


def test_explain_gives_a_correction_as_the_only_reason(story):
    reasons = explain(corrected(story, ("unlink", "a1", "b1")), "a1", "b1", no_path).reasons
    assert [reason.split()[-3:] for reason in reasons] == [["unlink", "a1", "b1"]]


def test_explain_tells_the_machines_merge_from_a_persons_in_one_event(story):
    timeline = corrected(story, ("link", "a1@crept", "c1@delivered"))
    assert explain(timeline, "a1", "c1", no_path).reasons[0].endswith("confirmed")
    assert "confidence" in explain(timeline, "a1", "b1", no_path).reasons[0]


def test_the_paper_method_reports_the_corrections_it_does_not_apply(story):
    options = {"method": "paper", "variant": "tfidf"}
    timeline = stitch(story, corrections=[Correction("unlink", "a1", "b1")], **options)
    assert "without corrections" in timeline.suspended[0].reason
    assert merged_words(timeline) == merged_words(stitch(story, **options))


REFERENCES = ["a1", "a2", "a2@woke", "a3@fired", "a4", "b1", "b1@sneaked", "b2@watched", "b4", "c1"]
reference = st.sampled_from(REFERENCES)


@settings(max_examples=80)
@given(
    st.lists(
        st.tuples(st.sampled_from(["link", "unlink", "before"]), reference, reference), max_size=5
    )
)
def test_every_correction_holds_or_is_reported(story, rows):
    corrections = [Correction(*row) for row in dict.fromkeys(rows) if row[1][0] != row[2][0]]
    timeline = plan(story, kind="narrative", options=Options(), corrections=corrections).timeline
    assert_sound(timeline)

    def places(reference):
        passage, _, word = reference.partition("@")
        return [
            position
            for position, event in enumerate(timeline.events)
            for ref in event.mentions
            if ref.passage == passage and word in ("", timeline.mention(ref).text)
        ]

    for one in set(corrections) - {suspended.correction for suspended in timeline.suspended}:
        a, b = places(one.a), places(one.b)
        if one.kind == "before":
            assert max(a) < min(b)
        elif one.kind == "unlink":
            assert not set(a) & set(b)
        elif "@" in one.a and "@" in one.b:
            assert a == b
        else:
            assert tuple(sorted((one.a[:2], one.b[:2]))) in parallels(timeline)


def test_a_long_path_is_cut_short():
    lines = path_lines([[f"{n}a", f"{n}b"] for n in range(500)]).splitlines()
    assert (len(lines), lines[8], lines[-1]) == (17, "  → … 484 more", "  → 499a = 499b")
