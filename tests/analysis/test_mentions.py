import unicodedata

import pytest

from storystitch import Fragment, InputError, Passage
from storystitch.ingest.analysis import analyse
from storystitch.model import Mention


def mentions(*texts, **options):
    passages = tuple(Passage(str(n), text) for n, text in enumerate(texts))
    [fragment] = analyse([Fragment("f", passages)], **options)
    return {mention.text: mention for _, mention in fragment.mentions()}


def roles(mention):
    return {role.label: role.referent or role.text for role in mention.roles}


def test_verbs_and_event_nouns_are_mentions_and_auxiliaries_are_not():
    found = mentions("The flood had destroyed the barn, which was old.")
    assert {text: mention.form for text, mention in found.items()} == {
        "flood": "noun",
        "destroyed": "verb",
    }


def test_a_past_tense_that_the_tagger_misses_is_found():
    assert mentions("Then the miller leapt, and the mill fell.")["leapt"].lemma == "leap"


def test_a_passage_with_no_event_is_spanned_whole():
    assert mentions("A cold, grey morning.")["A cold, grey morning."].form == "passage"


def test_reporting_verbs_are_marked():
    found = mentions('Ann said, "The roof leaks."', "The baby cried all night.")
    assert [text for text, mention in found.items() if mention.reporting] == ["said"]


@pytest.mark.parametrize(
    ("text", "verb", "expected"),
    [
        (
            "In the garden, Ann gave Bob a lamp.",
            "gave",
            {"agent": "Ann", "recipient": "Bob", "patient": "a lamp", "place": "the garden"},
        ),
        ("The gate was opened by Ann.", "opened", {"agent": "Ann", "patient": "The gate"}),
        ("Ann rose and locked the door.", "locked", {"agent": "Ann", "patient": "the door"}),
        ("Ann told Bob to leave.", "leave", {"agent": "Bob"}),
    ],
)
def test_roles(text, verb, expected):
    assert roles(mentions(text)[verb]) == expected


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("Ann did not sing.", True),
        ("Ann didn’t sing.", True),
        ("Nobody could sing.", True),
        ("Ann refused to sing.", True),
        ("Ann would not dance or sing.", True),
        ("Ann did not only sing.", False),
        ("Ann can sing.", False),
    ],
)
def test_negation(text, negated):
    assert mentions(text)["sing"].negated == negated


def test_a_pronoun_is_resolved_only_where_one_person_fits():
    assert roles(mentions("Maria entered the shop.", "She paid.")["paid"]) == {"agent": "Maria"}
    assert roles(mentions("Peter met John.", "He laughed.")["laughed"]) == {"agent": "He"}
    assert roles(mentions("Peter met a soldier.", "He laughed.")["laughed"]) == {"agent": "He"}
    assert roles(mentions("Peter greeted him.")["greeted"])["patient"] == "him"


def test_a_speaker_is_not_the_person_addressed():
    assert roles(mentions("Peter waited.", 'He said, "Come here, Peter."')["said"])["agent"] == "He"


def test_after_a_speech_he_may_be_the_listener():
    found = mentions('Peter said, "Show me a trick."', "He juggled.")
    assert roles(found["juggled"]) == {"agent": "He"}


def test_an_alias_covers_its_pronouns_other_forms_and_keeps_its_case():
    found = mentions(
        "Then We parted the sea.", "They thanked Us.", "So we crossed.", aliases={"We": "God"}
    )
    assert roles(found["parted"])["agent"] == roles(found["thanked"])["patient"] == "God"
    assert roles(found["crossed"])["agent"] == "we"
    with pytest.raises(InputError, match="both sides"):
        mentions("We left.", aliases={"We": " "})


def test_speech_runs_across_passages():
    found = mentions("Ann said, “I rowed all night.", "Then I slept.”", "Bob nodded.")
    assert [found[verb].mode for verb in ("rowed", "slept", "nodded")] == [
        "recalled",
        "recalled",
        "happens",
    ]


def test_older_english_is_understood_and_kept_as_written():
    mention = mentions("Thou hast not spoken, and he giveth thee bread.")["giveth"]
    assert (mention.lemma, roles(mention)["recipient"]) == ("give", "thee")


def test_offsets_count_code_points_of_the_stored_text():
    text = unicodedata.normalize("NFD", "🙂 Zoë\u00a0opened  the café.")
    mention = mentions(text)["opened"]
    assert text[mention.start : mention.end] == "opened"
    assert all(text[role.start : role.end] == role.text for role in mention.roles)


def test_given_mentions_replace_detection():
    passage = Passage("1", "Ann ran and Bob fell.", (Mention(16, 20, "fell"),), marked=True)
    [fragment] = analyse([Fragment("f", (passage,))])
    assert [(m.lemma, roles(m)) for _, m in fragment.mentions()] == [("fall", {"agent": "Bob"})]
