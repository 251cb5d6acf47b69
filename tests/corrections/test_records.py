from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storystitch.corrections import References, adopt, make, resolve
from storystitch.errors import InputError
from storystitch.model import Correction, MentionRef, PassageRef, Ruling

LOG = ["It rained.", "He rowed.", "He prayed.", "It cleared."]


def ruled_on(correction, story):
    """Return the reference to which a correction now applies, or why it does not."""
    rulings, suspended = resolve([correction], story)
    return References(story).write(rulings[0].a) if rulings else suspended[0].reason


def test_a_correction_resolves_to_what_was_named(story):
    correction = make("unlink", "Mark 1:1@rowed", "7:1..7:2", fragments=story)
    assert (correction.a, correction.b) == ("Mark 1:1@3", "Luke#7:1..7:2")
    ruling = Ruling(
        correction, References(story).select("Mark 1:1@3"), References(story).select("7:1..7:2")
    )
    assert resolve([correction], story) == ([ruling], [])


def test_addresses_serve_as_references(story):
    a, b = MentionRef("Mark", "Mark 1:1", 3, 8), PassageRef("Luke", "9")
    assert make("unlink", a, b, fragments=References(story)) == make(
        "unlink", "Mark 1:1@3", "Luke#9", fragments=story
    )


@pytest.mark.parametrize(
    ("kind", "a", "b", "title", "cause"),
    [
        ("merge", "7:1", "Mark 1:1", "", "not a kind"),
        ("link", "7:1", "", "", "two references"),
        ("exclude", "7:1", "7:2", "", "one reference"),
        ("rename", "7:1", "", " ", "takes a title"),
        ("split", "7:1", "", "Rain", "takes no title"),
        ("link", "7:1", "7:2", "", "both in 'Luke'"),
        ("unlink", "7:1", "7:2", "", "both in 'Luke'"),
        ("parallel", "7:1", "7:2", "", "both in 'Luke'"),
        ("parallel", "Mark 1:1", "7:1..7:2", "", "two whole passages"),
        ("parallel", "Mark 1:1@3", "7:2@5", "", "two whole passages"),
        ("before", "7:1..7:2", "7:2@5", "", "overlap"),
    ],
)
def test_a_malformed_correction_is_refused_or_suspended(story, kind, a, b, title, cause):
    with pytest.raises(InputError, match=cause):
        make(kind, a, b, title=title, fragments=story)
    rulings, [suspended] = resolve([Correction(kind, a, b, title)], story)
    assert not rulings
    assert cause in suspended.reason


def test_in_news_a_link_may_stay_within_one_article(telling):
    story = [replace(telling("log", LOG), analysed_as="news")]
    assert ruled_on(make("link", "log:1@3", "log:4@3", fragments=story), story) == "log:1@3"
    with pytest.raises(InputError, match="overlap"):
        make("unlink", "log:1", "log:1@3", fragments=story)


def test_it_survives_a_fragment_that_repeats_its_ids_and_words(story):
    correction = make("link", "Mark 1:1", "7:1", fragments=story)
    copies = [replace(fragment, name=f"Copy of {fragment.name}") for fragment in story]
    assert resolve([correction], copies + story) == resolve([correction], story)


@pytest.mark.parametrize(
    ("reference", "edited", "outcome"),
    [
        ("log:2", ["Night came.", *LOG], "log:3"),
        ("log:4@3", LOG[1:], "log:3@3"),
        ("log:2..log:3", ["Night came.", *LOG], "log:3..log:4"),
        ("log:2", ["It poured.", *LOG[1:]], "log:2"),
        ("log:2", ["It rained.", "He sailed.", *LOG[2:]], "'log:2' has changed"),
        ("log:2", [LOG[0], *LOG[2:]], "'log:2' has changed"),
        ("log:2", [LOG[0], "He rowed.", *LOG[1:]], "'log:2' has changed"),
        ("log:2..log:3", [*LOG[:2], "He wept.", *LOG[2:]], "'log:2..log:3' has changed"),
        ("log:4", LOG[:3], "'log:4' is not in the story"),
    ],
)
def test_after_an_edit_it_follows_its_words_or_waits(telling, reference, edited, outcome):
    correction = make("split", reference, fragments=[telling("log", LOG)])
    assert (
        ruled_on(correction, [telling("log", edited)]).split(" since")[0].split(". ")[0] == outcome
    )


def test_a_move_is_reported(telling, caplog):
    correction = make("exclude", "log:2", fragments=[telling("log", LOG)])
    resolve([correction], [telling("log", LOG)])
    assert not caplog.text
    resolve([correction], [telling("log", LOG[1:])])
    assert "have moved: 'log:2' to 'log:1'" in caplog.text


def test_a_suspended_correction_is_not_said_to_apply(telling, caplog):
    story = [telling("log", LOG), telling("song", ["Row."])]
    correction = make("link", "log:2", "song:1", fragments=story)
    assert "has changed" in ruled_on(
        correction, [telling("log", LOG[1:]), telling("song", ["Oh."])]
    )
    assert not caplog.text


def test_it_does_not_follow_a_refrain_to_another_verse(telling):
    correction = make("exclude", "1", fragments=[telling("A", {"1": "Row.", "2": "Oh."})])
    assert "has changed" in ruled_on(correction, [telling("A", {"1": "Sail.", "2": "Row."})])


def test_it_waits_when_its_mention_is_no_longer_found(telling):
    fragment = telling("log", LOG)
    correction = make("split", "log:1@3", fragments=[fragment])
    bare = replace(fragment, passages=tuple(replace(p, mentions=()) for p in fragment.passages))
    assert "not in the story" in ruled_on(correction, [bare])


sentences = st.lists(st.sampled_from([*LOG, "Oh.", "Ah."]), min_size=1, max_size=6)


@given(sentences, sentences, st.data())
def test_it_never_lands_on_other_words(telling, before, after, data):
    number = data.draw(st.integers(1, len(before)))
    correction = make("exclude", f"log:{number}", fragments=[telling("log", before)])
    assert ruled_on(correction, [telling("log", before)]) == f"log:{number}"
    story = References([telling("log", after)])
    rulings, suspended = resolve([correction], story)
    assert len(rulings) + len(suspended) == 1
    assert all(story.passage(r.a.passages[0]).text == before[number - 1] for r in rulings)


def test_a_retyped_reference_outranks_what_was_seen(story):
    retyped = replace(make("link", "Mark 1:1", "7:1", fragments=story), a="Mark 1:2")
    assert ruled_on(retyped, story) == "Mark 1:2"
    assert adopt([retyped], story) == [make("link", "Mark 1:2", "7:1", fragments=story)]


def test_a_damaged_record_of_what_was_seen_suspends(story):
    assert "damaged" in ruled_on(Correction("exclude", "7:1", seen="#NAME?"), story)


def test_adopting_completes_typed_corrections_and_keeps_waiting_ones(story, telling):
    made = make("exclude", "7:1", fragments=story)
    waiting = make("exclude", "log:1", fragments=[telling("log", LOG)])
    assert adopt([Correction("exclude", "7:1"), waiting, made], story) == [waiting, made]
    with pytest.raises(InputError, match="Did you mean '7:1'"):
        adopt([Correction("exclude", "7:11")], story)


def test_adopting_frees_the_number_that_a_moved_correction_had(telling):
    old = make("exclude", "log:2", fragments=[telling("log", LOG)])
    story = [telling("log", ["Night came.", *LOG])]
    new = make("exclude", "log:2", fragments=story)
    assert [correction.a for correction in adopt([old, new], story)] == ["log:3", "log:2"]
