"""What the stitcher makes of first-hand accounts."""

from itertools import pairwise

import pytest
from stitching.tellings import parallels, reading_order, share_an_event

import storystitch
from storystitch import InputError
from testimony.accounts import FIRE, account, event_of, out_of_order, own_order, stitched


def test_stated_times_order_witnesses_who_share_nothing():
    timeline = stitched(
        a="At 10 p.m. on Thursday a lamp fell.\nAt 3 a.m. the roof collapsed.",
        b="At 11 p.m. on Thursday we hitched the horses.\nOn Saturday the insurer paid.",
    )
    assert reading_order(timeline) == ["a1", "b1", "a2", "b2"]
    assert not any(event.guessed for event in timeline.events)


def test_two_clocks_that_disagree_give_one_event_and_no_time():
    timeline = stitched(
        a=FIRE.replace("fire.", "fire at 9.15 p.m."),
        b=FIRE.replace("fire.", "fire at ten minutes to ten."),
    )
    assert share_an_event(timeline, "a3", "b3")
    timing = event_of(timeline, "a3").timing
    assert (timing.date, timing.earliest, timing.latest) == (None, "T21:15", "T21:50")
    assert event_of(timeline, "b4").timing.earliest == "T21:15"


def test_own_acts_stay_apart_and_what_both_heard_is_one():
    told = "I heard an explosion in the cellar.\nI grabbed a bucket.\nThe roof caught fire."
    fragments = [account("a", told, "Ida Marsh"), account("b", told, "Tom Reed")]
    timeline = storystitch.stitch(fragments, kind="testimony")
    assert event_of(timeline, "a1", "heard").label == "Ida Marsh and Tom Reed heard an explosion"
    assert event_of(timeline, "a2").label == "Ida Marsh grabbed a bucket"
    assert event_of(timeline, "b2").label == "Tom Reed grabbed a bucket"
    assert parallels(timeline) == {("a1", "b1"), ("a3", "b3")}


def test_a_witness_s_act_is_one_with_another_s_report_of_it():
    told = "The roof caught fire.\n{} rang the alarm bell.\nThe north wall collapsed."
    fragments = [
        account("a", told.format("I"), "Ida Marsh"),
        account("b", told.format("Mrs. Marsh"), "Tom Reed"),
        account("c", told.format("The vicar"), "Eve Lowe"),
    ]
    for other, same in ((1, True), (2, False)):
        timeline = storystitch.stitch([fragments[0], fragments[other]], kind="testimony")
        assert share_an_event(timeline, "a2", "abc"[other] + "2") == same


def test_one_witness_s_two_statements_share_their_acts():
    told = "The roof caught fire.\nI grabbed a bucket."
    fragments = [account(name, told, "Ida Marsh") for name in "ab"]
    assert share_an_event(storystitch.stitch(fragments, kind="testimony"), "a2", "b2")


def test_an_answer_is_matched_through_its_question():
    timeline = stitched(
        a=FIRE,
        b="""Did a lamp fall into the straw? | No, sir.
            Did the roof catch fire? | Yes, sir.
            Did the north wall collapse? | It did.""",
    )
    assert parallels(timeline) == {("a2", "b1"), ("a3", "b2"), ("a5", "b3")}
    assert [share_an_event(timeline, *pair) for pair in sorted(parallels(timeline))] == [
        *(False, True, True)
    ]
    assert event_of(timeline, "b1").label == "Did a lamp fall into the straw? — No, sir."
    assert timeline.passage(event_of(timeline, "b1").mentions[0]).text == "No, sir."


@pytest.mark.parametrize(
    "aside",
    [
        "I forgot to mention that a lamp fell into the straw.",
        "Earlier, a lamp fell into the straw.",
        "Going back to the start, did a lamp fall into the straw? | Yes, it fell into the straw.",
    ],
)
def test_a_look_back_goes_where_it_happened(aside):
    opening, _, *rest, last = FIRE.strip().splitlines()
    timeline = stitched(a=FIRE, b="\n".join([opening, *rest, aside, f"And next? | {last}"]))
    assert own_order(timeline, "b") == ["b1", "b4", "b2", "b3", "b5"]
    assert out_of_order(timeline) == ["b4"]
    assert share_an_event(timeline, "a2", "b4")
    assert not parallels(timeline, conflict=True)


def test_a_look_back_is_placed_by_the_event_that_it_names():
    timeline = stitched(
        a="""The foreman came in.
            The roof collapsed.
            The brigade arrived.
            I should have said that, before the roof collapsed, a dog ran out."""
    )
    assert out_of_order(timeline) == ["a4"]
    assert event_of(timeline, "a4", "collapsed") == event_of(timeline, "a2")
    ran, collapsed = event_of(timeline, "a4", "ran"), event_of(timeline, "a2")
    assert (ran.id, collapsed.id) in timeline.order


def test_an_opening_summary_goes_where_it_happened():
    *early, last = FIRE.strip().splitlines()
    timeline = stitched(a=FIRE, b="\n".join([last, *early]))
    assert out_of_order(timeline) == ["b1"]
    assert share_an_event(timeline, "a5", "b1")


def test_a_witness_s_own_times_reorder_the_account():
    timeline = stitched(
        a="""At 8 p.m. we sat down to supper.
            At 11 p.m. the wall collapsed.
            At 9 p.m. a lamp fell.
            At midnight the brigade left."""
    )
    assert own_order(timeline, "a") == ["a1", "a3", "a2", "a4"]
    assert out_of_order(timeline) == ["a3"]


@pytest.mark.parametrize("mark", ['"', "'"])
def test_an_account_printed_as_a_quotation_is_the_witness_s_own(mark):
    told = """~At 9 p.m. the roof caught fire,~ said Mrs. Marsh.
        ~I grabbed a bucket.
        ~We left the yard at 11 p.m.~""".replace("~", mark)
    timeline = storystitch.stitch([account("a", told, "Ida Marsh")], kind="testimony")
    assert event_of(timeline, "a1", "caught").timing.date == "T21:00"
    assert event_of(timeline, "a2").label == "Ida Marsh grabbed a bucket"
    assert event_of(timeline, "a3").timing.date == "T23:00"


def test_what_a_witness_quotes_dates_nothing():
    timeline = stitched(a='I met the foreman in the yard.\nHe said, "I locked up at 9 p.m."')
    assert not any(event.timing for event in timeline.events)


def test_counted_happenings_order_witnesses():
    first, third = "The first blast broke a window.", "The third blast felled the chimney."
    for a, b in ((first, third), (third, first)):
        timeline = stitched(
            a=f"I fed the hens.\nThe kettle boiled.\n{a}\nA dog howled.\nRain fell.\nI wept.",
            b=f"The baker swore.\nA cart passed.\nI paid the rent.\n{b}\nThe vicar prayed.",
        )
        order = reading_order(timeline)
        assert (order.index("a3") < order.index("b4")) == (a == first)


def test_witnesses_who_count_one_happening_differently_are_parallel():
    told = "A lamp fell.\nThe {} blast felled the chimney of the mill.\nThe roof caught fire."
    assert ("a2", "b2") in parallels(stitched(a=told.format("second"), b=told.format("third")))


@pytest.mark.parametrize("heard", ["a whistle", "an explosion again"])
def test_hearing_something_else_or_once_more_is_another_event(heard):
    told = "A lamp fell into the straw.\nI heard {} in the cellar.\nThe roof caught fire."
    timeline = stitched(a=told.format("an explosion"), b=told.format(heard))
    assert event_of(timeline, "a2", "heard") != event_of(timeline, "b2", "heard")
    assert share_an_event(timeline, "a3", "b3")


def test_two_answers_are_not_alike_for_both_being_yes():
    timeline = stitched(a="Did the mare bolt? | Yes, sir.", b="Was the rent paid? | Yes, sir.")
    assert not parallels(timeline)


def test_a_later_day_waits_for_an_account_that_names_none():
    night = ["At 9 p.m. on Friday the roof caught fire.", *FIRE.strip().splitlines()[3:]]
    after = ["On Monday the insurer called.", "He counted the barrels.", "I signed a form."]
    timeline = stitched(a="\n".join([*night, "A cat yawned.", "Rain fell."]), b="\n".join(after))
    assert reading_order(timeline)[-3:] == ["b1", "b2", "b3"]


def test_times_hours_apart_are_not_of_one_happening():
    timeline = stitched(
        a="At 1 a.m. on Friday I felt a jolt.", b="The rescue occurred at 6 a.m. on Friday."
    )
    assert not share_an_event(timeline, "a1", "b1")


def test_a_real_disagreement_on_order_is_a_conflict():
    lines = FIRE.strip().splitlines()
    timeline = stitched(a=FIRE, b="\n".join([*lines[:3], lines[4], lines[3]]))
    assert parallels(timeline, conflict=True) in ({("a4", "b5")}, {("a5", "b4")})
    assert not timeline.out_of_order


def test_an_examination_in_order_stays_in_order():
    answers = [*FIRE.strip().splitlines(), "The foreman wept.", "The brigade went home."] * 3
    questions = (f"Tell us about point {n}. | {line.strip()}" for n, line in enumerate(answers))
    timeline = stitched(a="\n".join(questions), b="I woke.\nI saw a glow over the town.")
    assert not timeline.out_of_order


def test_names_decide_nothing():
    texts = FIRE, "I heard the lamp fall.\nThe roof caught fire at 9 p.m.\nThe wall collapsed."

    def words(timeline):
        return [sorted(timeline.passage(r).text for r in e.mentions) for e in timeline.events]

    assert words(stitched(a=texts[0], b=texts[1])) == words(stitched(b=texts[0], a=texts[1]))


@pytest.mark.parametrize("texts", [["Yes."], ["It fell.", "It fell."], ["Why? | No.", "At noon."]])
def test_the_smallest_accounts_are_stitched(texts):
    timeline = stitched(**dict(zip("ab", texts, strict=False)))
    assert len(reading_order(timeline)) == len(texts)
    assert all(a != b for a, b in pairwise(timeline.events))


def test_the_paper_method_refuses_testimony():
    with pytest.raises(InputError, match="cannot stitch testimony"):
        storystitch.stitch([account("a", FIRE)], kind="testimony", method="paper")
