import io
from dataclasses import replace

import pytest
from rich.console import Console

from export import stories
from storystitch.errors import InputError
from storystitch.export import terminal
from storystitch.model import Correction, Suspended


def printed(timeline, show=terminal.show, width=200, **options):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    show(timeline, console, **options)
    return console.file.getvalue()


def flat(text):
    return " ".join(text.split())


def test_the_story_reads_in_order_and_cites_its_sources(ferry):
    assert (
        "3. Ashore The crew rowed the passengers to Hallam. [Clerk:4] ≠ Pilot:5 "
        "We rowed everyone to Dunmore. [Pilot:5] ≠ Clerk:4 "
        "4. The bell ? order guessed My son found the bell on the sand. [Widow:2]"
    ) in flat(printed(ferry))


def test_every_caveat_is_visible(ferry):
    stale = Correction("link", "Clerk:9", "Pilot:1")
    text = flat(
        printed(replace(ferry, corrections=(stale,), suspended=(Suspended(stale, "Gone."),)))
    )
    for caveat in (
        "Widow shares little with the others.",
        "“link Clerk:9 Pilot:1” is suspended: Gone.",
        "Number: twelve or nine 60% sure “…ferry left the quay with twelve passengers.” [Clerk:1]",
        "Clerk:2 and Pilot:4 tell the same moment in different places",
        "Not on the timeline: 1 event",
    ):
        assert caveat in text


def test_a_long_list_of_differences_is_cut_short_and_a_confirmed_one_is_ticked(ferry):
    number, place = ferry.differences
    many = (replace(place, kind="agent", confirmed=True), *[number] * 30)
    listing = flat(printed(replace(ferry, differences=many))).partition("tellings differ")[2]
    assert listing.startswith(" ≠ Who: Hallam or Dunmore ✓ ")
    assert listing.count("≠") == 10
    assert "and 21 more" in listing


def test_the_other_views(ferry):
    assert "2. The squall [Clerk:3, Pilot:3–4 and Widow:1]" in printed(ferry, view="outline")
    events = flat(printed(ferry, view="events"))
    assert "struck [Clerk:3@9 “struck”; Pilot:3@9 “hit”] 55%" in events
    assert "Not on the timeline · dreamed" in events
    with pytest.raises(InputError, match="story, outline, events"):
        printed(ferry, view="all")


def test_the_paper_method_prints_a_line_an_event():
    timeline = stories.timeline({"A": ["It {left:1.1}, and it {sank:2.1}."]})
    text = printed(replace(timeline, settings={"method": "paper"}))
    assert "1. It left, [A:1]\n   2. and it sank. [A:1]" in text


def test_a_narrow_terminal_loses_no_words(ferry):
    narrow = printed(ferry, width=40)
    assert max(map(len, narrow.splitlines())) <= 40
    assert flat(narrow) == flat(printed(ferry))


def test_the_storyline_has_the_main_events_and_counts_the_rest(flood):
    text = flat(printed(flood, view="story"))
    assert text.index("1998: Repairs (background)") < text.index("burst ★ climax")
    assert "14 people [Courier, 2 Mar 2021] · 22 people [Herald, 4 Mar 2021]" in text
    assert "because of “burst” led to “resigned” · resigned (reportedly)" in text
    assert text.count("waved") < 5
    assert "lesser events" in text


def test_what_no_single_telling_says(ferry, flood):
    text = flat(printed(ferry, terminal.show_gains))
    assert "None has both the beginning (Clerk and Pilot) and the end (Widow)." in text
    assert "Pilot tells 3 of the 4 episodes, and alone has: “I checked the ropes.”" in text
    assert "then “The mast broke.” [Widow:1; also Pilot:3] then “My son found" in text
    assert "It alone has “resigned”" in flat(printed(flood, terminal.show_gains))


@pytest.mark.parametrize("view", ["story", "outline", "events"])
def test_users_text_stays_text(hostile, view):
    text = printed(hostile, view=view, title="[red]\x1b[2J") + printed(hostile, terminal.show_gains)
    assert "[bold]loud[/bold]" in text
    assert "[red]␛[2J" in text
    assert text.replace("\n", "").isprintable()
