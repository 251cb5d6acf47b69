from collation.tellings import stitched

STORY = [
    "{0} lived with a miller by the river.",
    "{0} went to the well, and she met {1} there.",
    "{2} gave her a comb.",
    "{0} thanked {3} and ran home.",
    "The miller scolded {0}.",
]


def told(heroine, helper):
    named = f"a {helper}", f"The {helper}", f"the {helper}"
    return [sentence.format(heroine, *named) for sentence in STORY]


def parts(timeline):
    return {frozenset(a.called.lower() for a in c.appearances) for c in timeline.characters}


def test_characters_are_joined_by_the_part_that_they_play():
    assert parts(stitched(told("Greta", "fairy"), told("Maisie", "frog"))) == {
        frozenset({"greta", "maisie"}),
        frozenset({"fairy", "frog"}),
        frozenset({"miller"}),
    }


def test_a_pronoun_is_an_appearance_of_its_character():
    timeline = stitched(told("Greta", "fairy"), told("Greta", "fairy"))
    [greta] = (one for one in timeline.characters if one.name == "Greta")
    said = [timeline.words(one.at) for one in greta.appearances if one.at.fragment == "A"]
    assert said == ["Greta", "Greta", "she", "her", "Greta", "Greta"]


def test_things_are_no_characters():
    timeline = stitched(*[["The rain fell on the roof.", "The river rose over the road."]] * 2)
    assert timeline.characters == ()
