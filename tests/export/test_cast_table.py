from dataclasses import replace

from export import stories
from storystitch.export.cast_table import cast_table


def test_characters_go_down_and_tellings_across(ferry):
    assert cast_table(ferry) == [
        ["Character", "Sure", "Clerk", "Pilot", "Widow"],
        ["the pilot", "90%", "pilot", "I", "–"],
        ["the crew", "55%", "crew", "us, We", "–"],
        ["the son", "", "–", "–", "son"],
    ]


def test_the_commonest_name_comes_first_and_a_ruling_is_marked():
    story = stories.timeline({"A": ["A girl {came:1.1}.", "Ella {sat:1.2}.", "Ella {left:1.3}."]})
    ella = stories.character(story, "Ella", None, "A:1 girl", "A:2 Ella", "A:3 Ella")
    story = replace(story, characters=(replace(ella, confirmed=True),))
    assert cast_table(story)[1] == ["Ella", "confirmed", "Ella, girl"]
