"""The default method on stories that it was not trained on."""

import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import storystitch
from stitching.tellings import (
    assert_sound,
    merged_words,
    parallels,
    reading_order,
    share_an_event,
    telling,
)
from storystitch import InputError, demo, stitch
from storystitch.ingest.analysis import analyse


@pytest.fixture(scope="module")
def flood():
    return analyse(storystitch.read(demo.files("narrative")))


def test_partial_tellings_become_one_story(flood):
    timeline = stitch(flood)
    assert_sound(timeline)
    order = reading_order(timeline)
    assert (order[0], order[-1]) == ("shepherd:1", "miller:7")
    assert order.index("shepherd:7") < order.index("baker:6") < order.index("ferryman:3")
    assert not parallels(timeline, conflict=True)
    assert not timeline.notices


def test_a_verb_joins_its_synonym_and_not_the_verb_beside_it(flood):
    words = merged_words(stitch(flood))
    assert {"ferryman:4 threw", "miller:1 flung"} in words
    assert {"ferryman:4 tied", "miller:1 fastened"} in words


def test_a_verb_never_joins_its_own_negation():
    a = telling("a", "The guard saw the thief.\nThe guard rang the alarm.\nThe thief fled.")
    b = telling("b", "The guard saw the thief.\nThe guard did not ring the alarm.\nThe thief fled.")
    timeline = stitch([a, b])
    assert ("a2", "b2") in parallels(timeline)
    assert merged_words(timeline) == [{"a1 saw", "b1 saw"}, {"a3 fled", "b3 fled"}]


def test_the_same_words_at_another_time_stay_apart():
    whole = telling(
        "a",
        """Tilda practised alone in her grandfather's barn.
        She drew the bow and shot an apple off the post.
        Her grandfather gave her his silver arrow.
        In the autumn Tilda travelled to the duke's tournament.
        The other archers mocked her patched cloak.
        She drew the bow and shot an apple off the pole.
        The duke awarded her a purse of gold.""",
    )
    ending = telling(
        "b",
        """Tilda arrived at the tournament of the duke.
        The rival archers laughed at her shabby cloak.
        She drew the bow and shot an apple off the post.
        The duke handed her a purse full of gold.""",
    )
    timeline = stitch([whole, ending])
    assert share_an_event(timeline, "a6", "b3")
    assert not share_an_event(timeline, "a2", "b3")
    assert ("a2", "b3") not in parallels(timeline) | parallels(timeline, conflict=True)


def test_the_second_time_is_not_the_third():
    a = telling(
        "a",
        """A clerk offered the judge a ring.
        The judge refused the bribe.
        Then a banker offered him a horse.
        The judge refused the bribe again.
        At last the governor offered him a palace.
        The judge refused the bribe a third time.
        The governor threw him into prison.""",
    )
    b = telling(
        "b",
        """A banker promised the judge a fine horse.
        The judge refused it.
        Finally the governor promised him a palace.
        The judge refused it.
        So the governor put him in prison.""",
    )
    refusals = [
        words for words in merged_words(stitch([a, b])) if any("refused" in w for w in words)
    ]
    assert refusals == [{"a4 refused", "b2 refused"}, {"a6 refused", "b4 refused"}]


@pytest.mark.parametrize(
    "spoken",
    [
        'The witch said, "You will burn the ships."',
        'The admiral said, "Burn the ships!"',
        "The admiral ordered the sailors to burn the ships.",
        "Years later the cook remembered that the sailors burned the ships.",
    ],
)
def test_a_thing_spoken_of_is_not_its_happening(spoken):
    a = telling("a", f"The fleet landed on the island.\n{spoken}")
    b = telling("b", "The fleet landed on the island.\nThe sailors burned the ships.")
    assert merged_words(stitch([a, b])) == [{"a1 landed", "b1 landed"}]


def test_one_passage_can_answer_to_several():
    a = telling(
        "a",
        """A storm wrecked the trawler.
        The skipper swam to the rocks, lit a driftwood fire and waved his yellow coat.
        A helicopter rescued him.""",
    )
    b = telling(
        "b",
        """The trawler sank in a storm.
        The skipper swam to the rocks.
        He lit a fire of driftwood.
        He waved his yellow coat.
        He was rescued by a helicopter.""",
    )
    assert parallels(stitch([a, b])) >= {("a2", "b2"), ("a2", "b3"), ("a2", "b4")}


OPENING = "The circus came to town on a rainy Monday.\n"
LION = (
    "The lion escaped from its rusty cage.\nThe tamer lured the lion back with a leg of mutton.\n"
)
TENT = "A gale tore the striped tent from its pegs.\n"
ENDING = "The ringmaster refunded every ticket."


def test_the_better_supported_order_wins_and_the_other_match_is_a_conflict():
    a = telling("a", OPENING + LION + TENT + ENDING)
    b = telling("b", OPENING + TENT + LION + ENDING)
    timeline = stitch([a, b])
    assert_sound(timeline)
    assert parallels(timeline, conflict=True) == {("a4", "b2")}
    assert share_an_event(timeline, "a2", "b3")
    assert not share_an_event(timeline, "a4", "b2")


@pytest.mark.parametrize(("lead", "first", "then"), [("a", "a2", "b2"), ("b", "b2", "a2")])
def test_the_reader_meets_disputed_events_in_the_leads_order(lead, first, then):
    a = telling("a", OPENING + LION + TENT + ENDING)
    b = telling("b", OPENING + TENT + LION + ENDING)
    timeline = stitch([a, b], lead=lead)
    assert_sound(timeline)
    order = reading_order(timeline)
    assert order.index(first) < order.index(then)
    assert parallels(timeline, conflict=True)


def test_unordered_stretches_stay_whole_and_the_choice_is_marked():
    bakery = "A baker kneaded dough.\nHer oven overheated.\nForty loaves turned to charcoal.\n"
    chess = "Two monks played chess.\nThe younger monk lost his queen.\nHe resigned the game.\n"
    a, b = telling("a", OPENING + bakery + ENDING), telling("b", OPENING + chess + ENDING)
    timeline = stitch([a, b])
    middle = "".join(passage[0] for passage in reading_order(timeline)[2:-2])
    assert middle in ("aaabbb", "bbbaaa")
    guessed = [event.mentions[0].passage for event in timeline.events if event.guessed]
    assert guessed == [f"{middle[-1]}2"]


def test_an_unrelated_fragment_stays_unmerged_and_is_reported(flood):
    recipe = telling("r", "Peel the onions.\nFry them in butter.\nAdd the stock and stir.")
    timeline = stitch([*flood, recipe])
    assert not any("r" in (p.a.fragment, p.b.fragment) for p in timeline.parallels)
    assert reading_order(timeline)[-3:] == ["r1", "r2", "r3"]
    assert timeline.notices[0].startswith("r shares no event")


def test_fragments_that_share_nothing_are_explained():
    a = telling("a", "A knight rode north.\nHe slew a dragon.\nThe king thanked him.")
    b = telling("b", "The bank raised interest rates.\nShares tumbled.\nThe minister resigned.")
    timeline = stitch([a, b])
    assert not timeline.parallels
    assert "No two fragments" in timeline.notices[0]
    assert "only fragment" in stitch([a]).notices[0]


def test_identical_fragments_align_one_to_one_even_through_a_refrain():
    text = "The bell tolled.\n" * 6 + "Silence.\n" + "The bell tolled.\n" * 2
    timeline = stitch([telling("a", text), telling("b", text)])
    assert parallels(timeline) == {(f"a{n}", f"b{n}") for n in range(1, 10)}
    assert [len(event.mentions) for event in timeline.events] == [2] * 9


def test_neither_file_order_nor_names_decide_a_match(flood):
    timeline = stitch(flood)
    assert stitch(flood[::-1]) == timeline
    renamed = [replace(one, name=one.name[::-1]) for one in flood]
    assert sorted(map(sorted, merged_words(stitch(renamed)))) == sorted(
        map(sorted, merged_words(timeline))
    )


def test_another_process_gives_the_same_bytes():
    command = [
        sys.executable,
        "-m",
        "storystitch",
        "run",
        *demo.files("narrative"),
        "--format=json",
    ]
    first, second = (subprocess.run(command, capture_output=True, check=True) for _ in range(2))
    assert first.stdout == second.stdout != b""


def test_an_unchanged_event_keeps_its_id_when_a_fragment_is_added(flood):
    before = {event.mentions: event.id for event in stitch(flood[1:]).events}
    kept = [event for event in stitch(flood).events if event.mentions in before]
    assert kept
    assert all(event.id == before[event.mentions] for event in kept)


def test_a_higher_threshold_keeps_fewer_and_surer_matches(flood):
    loose, strict = stitch(flood, threshold=0.05), stitch(flood, threshold=0.9)
    assert len(strict.merges) < len(loose.merges)
    assert min(match.confidence for match in (*strict.merges, *strict.parallels)) >= 0.9


def test_detail_makes_episodes_finer_or_coarser(flood):
    counts = [len(stitch(flood, detail=detail).episodes) for detail in (0.2, 1, 5)]
    assert counts[0] < counts[1] < counts[2]


def test_titles_are_short_and_drawn_from_their_episode(flood):
    timeline = stitch(flood)
    for episode in timeline.episodes:
        text = " ".join(timeline.passage(m).text for e in episode.events for m in e.mentions)
        assert 0 < len(episode.title) <= 60
        assert all(word in text.lower() for word in episode.title.lower().split())


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Mara prided herself on her garden.", "Mara prided herself on her garden"),
        (
            "The farmer sorted the wheat from the chaff.",
            "The farmer sorted the wheat from the chaff",
        ),
        ("If the river floods the barley fields, the farmers leave.", "The farmers leave"),
        ("Dr. Roe opened the surgery at 6 a.m.", "Dr. Roe opened the surgery at 6 a.m."),
        ("He gave up. The captain burned the maps.", "The captain burned the maps"),
        ("The mayor paid 1,500 crowns for the bell.", "The mayor paid 1,500 crowns for the bell"),
        ("The guard did not open the gate, and slept.", "The guard did not open the gate"),
    ],
)
def test_a_title_is_a_whole_clause_that_the_text_asserts(text, title):
    assert [episode.title for episode in stitch([telling("a", text)]).episodes] == [title]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "best"}, "method must be one of default, paper"),
        ({"threshold": 1.5}, "at most 1"),
        ({"detail": 0}, "above 0"),
        ({"lead": "vicar"}, "Choose from: baker, ferryman"),
        ({"variant": "bert"}, "--method paper"),
        ({"kind": "poem"}, "narrative, testimony, news"),
    ],
)
def test_a_bad_option_is_named(flood, options, message):
    with pytest.raises(InputError, match=message):
        stitch(flood, **options)


def test_no_fragments_or_two_of_one_name_are_refused(flood):
    with pytest.raises(InputError, match="nothing to stitch"):
        stitch([])
    with pytest.raises(InputError, match="Two fragments are called 'baker'"):
        stitch([flood[0], flood[0]])


LINES = [
    *(OPENING + LION + TENT + ENDING).splitlines(),
    "The lion broke out of the cage and ate a hat.",
    "The lion did not escape.",
    'The clown said, "Run!"',
    "Silence.",
    "…",
    "獅子が逃げた。",
]


@settings(max_examples=60)
@given(
    st.lists(st.lists(st.sampled_from(LINES), min_size=1, max_size=7), min_size=1, max_size=4),
    st.sampled_from([None, "a"]),
)
def test_any_story_is_stitched_soundly_and_whole(stories, lead):
    fragments = [
        telling(name, "\n".join(some)) for name, some in zip("abcd", stories, strict=False)
    ]
    timeline = stitch(fragments, lead=lead)
    assert_sound(timeline)
    assert len(reading_order(timeline)) == sum(map(len, stories))
    assert not timeline.unplaced


def test_a_sentence_moved_from_end_to_start_is_a_conflict():
    a, b = telling("a", OPENING + LION + TENT), telling("b", TENT + OPENING + LION)
    assert parallels(stitch([a, b]), conflict=True) == {("a4", "b1")}


def test_a_label_keeps_the_word_that_joins_a_verb_to_its_object():
    [event] = stitch([telling("a", "The porter picked up the trunk.")]).events
    assert event.label == "The porter picked up the trunk"
