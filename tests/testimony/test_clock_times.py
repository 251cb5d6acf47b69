"""Clock times as people say them."""

import pytest

from storystitch.times.finding import clock_times


def only(text):
    [(start, end, clock)] = clock_times(text)
    return text[start:end], clock


@pytest.mark.parametrize(
    ("text", "words", "value"),
    [
        ("It broke at ten minutes of nine.", "ten minutes of nine", "08:50?"),
        (
            "It broke at 25 minutes past 3 in the morning.",
            "25 minutes past 3 in the morning",
            "03:25",
        ),
        ("It broke at about 10.05 P. M. and we ran.", "10.05 P. M.", "22:05"),
        ("It broke at 8:30pm.", "8:30pm", "20:30"),
        ("It was half past two when it broke.", "half past two", "02:30?"),
        ("It broke at a quarter to one.", "a quarter to one", "00:45?"),
        ("At ten to six we left.", "ten to six", "05:50?"),
        ("It broke at five minutes to midnight.", "five minutes to midnight", "23:55"),
        ("It broke at ten minutes to 12 p.m.", "ten minutes to 12 p.m.", "11:50"),
        ("It broke at eleven forty-five that night.", "eleven forty-five that night", "23:45"),
        ("It broke at two o’clock at night.", "two o’clock at night", "02:00"),
        ("It broke at nine oh five a.m.", "nine oh five a.m.", "09:05"),
        ("At seven, I left.", "seven", "07:00?"),
        ("The log has it at 21:07.", "21:07", "21:07"),
        ("We sailed at 1130 hours.", "1130 hours", "11:30"),
        ("We ate at twelve noon.", "twelve noon", "12:00"),
    ],
)
def test_a_clock_time_is_read(text, words, value):
    found, clock = only(text)
    assert found == words
    assert f"{clock.hour:02}:{clock.minute:02}{'' if clock.half_known else '?'}" == value


@pytest.mark.parametrize(
    "text",
    [
        "We drove at 10 to 12 miles an hour.",
        "About ten to twelve people came.",
        "At one point I fell.",
        "He aimed at two of them.",
        "A quarter of ten thousand were lost.",
        "It sold at $3.50.",
        "See Mark 14:10 for that.",
        "It ran at 2.25 metres a second.",
        "It was ten minutes after two men left.",
        "She married at 21.",
        "They won by two.",
        "How many? It was three.",
    ],
)
def test_other_numbers_are_no_time(text):
    assert list(clock_times(text)) == []


@pytest.mark.parametrize(
    ("text", "early", "late"),
    [
        ("at 4 o'clock", 0, 0),
        ("at about 4 o'clock", 15, 15),
        ("shortly before 4 o'clock", 10, 0),
        ("just after 4 p.m.", 0, 10),
        ("between 3 and 4 o'clock", 60, 0),
        ("about 3.30 or 4 o'clock", 45, 15),
    ],
)
def test_a_hedge_widens_the_time(text, early, late):
    _, clock = only(text)
    assert (clock.hour % 12, clock.early, clock.late) == (4, early, late)


def test_a_time_with_no_half_of_the_day_equals_either():
    dial, night, morning = (only(t)[1] for t in ("a quarter past 9", "9.15 p.m.", "9.15 a.m."))
    assert {dial} == {night}
    assert dial == morning != night
