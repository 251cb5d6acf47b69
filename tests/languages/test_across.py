"""Stitching, comparing and correcting tellings that are not all English."""

import subprocess
import sys
from itertools import combinations

import pytest

import storystitch
from languages.tellings import FERRY, LOOSE_GERMAN, level, pairs, saved, telling
from storystitch import InputError, export
from storystitch.learned import encoder
from storystitch.model import Correction


@pytest.fixture(scope="module")
def polyglot():
    return storystitch.stitch(map(telling, FERRY))


def test_translations_line_up_sentence_by_sentence(polyglot):
    assert pairs(polyglot) == set().union(*(level(*two) for two in combinations(FERRY, 2)))
    assert polyglot.settings["models"]["encoder"] == encoder.MULTILINGUAL
    assert not polyglot.differences
    assert {one.agreement for one in polyglot.parallels} == {"related"}


def test_passages_join_the_event_that_the_parsed_tellings_name(polyglot):
    broke = next(one for one in polyglot.events if one.label == "A storm broke the oar")
    assert {ref.passage for ref in broke.mentions} == {f"{code}:4" for code in FERRY}


def test_a_whole_passage_never_ties_two_events_together():
    timeline = storystitch.stitch(
        [
            telling("en", FERRY["en"] + "|He painted it blue and sold the old one."),
            telling("de", FERRY["de"] + "|Er strich es blau an und verkaufte das alte."),
            telling("ru", FERRY["ru"] + "|Он покрасил её в синий цвет и продал старую."),
        ]
    )
    last = [[timeline.mention(m).text for m in e.mentions] for e in timeline.events[-2:]]
    assert [[word for word in told if " " not in word] for told in last] == [
        ["strich", "painted"],
        ["verkaufte", "sold"],
    ]
    assert sum(map(len, last)) == 5


def test_the_reader_is_told_what_was_not_done(polyglot):
    said = " ".join(polyglot.notices)
    assert "multilingual encoder" in said
    assert "no parser for Arabic, Hebrew, Russian and Chinese" in said
    assert "not calibrated" not in said
    assert all(one["language"] == one["name"] for one in polyglot.to_dict()["fragments"])


def test_two_tellings_in_one_other_language():
    timeline = storystitch.stitch([telling("de"), telling("loose", LOOSE_GERMAN)])
    assert pairs(timeline) >= {
        (f"de:{a}", f"loose:{b}") for a, b in ((2, 2), (4, 3), (5, 4), (6, 5))
    }


def test_a_sentence_that_a_translator_split_keeps_both_partners():
    joined = FERRY["de"].replace("Ruder.|Der", "Ruder, und der")
    found = pairs(storystitch.stitch([telling("de", joined), telling("en")]))
    assert found == {(f"de:{n - (n > 4)}", f"en:{n}") for n in range(1, 7)}


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_telling_with_no_words_matches_nothing():
    assert storystitch.stitch([telling("zh"), telling("stars", "***")]).parallels == ()


def test_unrelated_texts_share_nothing():
    other = (
        "Die Bank erhöhte am Montag die Zinsen.|Viele Firmen klagten über die Kosten.|"
        "Der Minister lehnte neue Steuern ab.|Das Parlament tagt wieder im Herbst."
    )
    assert not storystitch.stitch([telling("de", other), telling("en")]).parallels


@pytest.mark.parametrize(("lead", "voice"), [(None, "de"), ("en", "en"), ("zh", "zh")])
def test_titles_are_in_the_leads_language_or_the_commonest(lead, voice):
    story = [telling("en"), telling("zh"), telling("de"), telling("loose", LOOSE_GERMAN)]
    spoken = (FERRY[voice] + LOOSE_GERMAN * (voice == "de")).lower()
    for episode in storystitch.stitch(story, lead=lead).episodes:
        assert episode.title.lower() in spoken


@pytest.mark.parametrize(
    ("code", "twelve", "seven"),
    [("de", "zwölf", "sieben"), ("fr", "douze", "7"), ("ru", "двенадцатью", "семью")],
)
def test_a_number_that_differs_is_listed(code, twelve, seven):
    timeline = storystitch.stitch(
        [telling("en"), telling(code, FERRY[code].replace(twelve, seven))]
    )
    [difference] = timeline.differences
    assert difference.kind == "number"
    assert {timeline.words(side[0]) for side in difference.variants} == {"twelve", seven}
    assert [p.a.passage[-1] for p in timeline.parallels if p.agreement == "differs"] == ["3"]


@pytest.mark.parametrize(
    ("english", "german"),
    [
        ("The river was 100 feet wide.", "Der Fluss war 30 Meter breit."),
        ("He waited for two weeks.", "Er wartete vierzehn Tage."),
        ("He came home at three o'clock.", "Er kam um 15 Uhr nach Hause."),
        ("He sold two dozen eggs.", "Er verkaufte 24 Eier."),
        ("He took the half past 4 ferry home.", "Er nahm um halb fünf die Fähre nach Hause."),
        ("He earned 1,500 coins.", "Er verdiente 1.500 Münzen."),
        ("He owned two hundred and five books.", "Er besaß 205 Bücher."),
        ("Then John rode to Munich.", "Dann ritt Johannes nach München."),
    ],
)
def test_what_is_only_put_another_way_is_no_difference(english, german):
    story = [telling("en", f"{FERRY['en']}|{english}"), telling("de", f"{FERRY['de']}|{german}")]
    timeline = storystitch.stitch(story)
    assert ("de:7", "en:7") in pairs(timeline)
    assert not timeline.differences


def test_names_differ_where_both_tellings_spell_both_alike():
    english = "|Anna and Peter watched from the bridge.|Then Anna rang the church bell."
    german = "|Anna und Peter sahen von der Brücke aus zu.|Dann läutete Peter die Kirchenglocke."
    timeline = storystitch.stitch(
        [telling("en", FERRY["en"] + english), telling("de", FERRY["de"] + german)]
    )
    [difference] = timeline.differences
    said = {timeline.words(side[0]) for side in difference.variants}
    assert (difference.kind, said) == ("name", {"Anna", "Peter"})


def test_english_tellings_of_a_mixed_story_keep_their_cast_and_differences():
    other = telling("other", FERRY["en"].replace("twelve", "nine"))
    timeline = storystitch.stitch([telling("en"), other, telling("de")])
    [difference] = timeline.differences
    sides = [{timeline.words(span) for span in side} for side in difference.variants]
    assert sorted(sides, key=len) == [{"nine"}, {"twelve", "zwölf"}]
    seen = {one.at.fragment for part in timeline.characters for one in part.appearances}
    assert seen == {"en", "other"}


def test_corrections_hold():
    corrections = [
        Correction("unlink", "ru:2", "zh:2"),
        Correction("exclude", "zh:6"),
        Correction("rename", "ru:1", title="渡し守"),
        Correction("confirm", "ru:5@золотым", "zh:5@金"),
    ]
    timeline = storystitch.stitch(map(telling, ("ru", "zh")), corrections=corrections)
    assert pairs(timeline) == level("ru", "zh") - {("ru:2", "zh:2"), ("ru:6", "zh:6")}
    assert timeline.episodes[0].title == "渡し守"
    assert [one.confirmed for one in timeline.differences] == [True]


def test_a_retelling_is_compared_with_an_original_in_another_language():
    gappy = "|".join(FERRY["zh"].split("|")[n] for n in (0, 1, 4, 5))
    [scores] = storystitch.compare(telling("en"), [telling("zh", gappy)]).to_dict()["retellings"]
    assert (scores["omitted"], scores["added"]) == (["en:3", "en:4"], [])


@pytest.mark.parametrize("codes", [("de", "ru"), ("de", "en")])
@pytest.mark.parametrize("kind", ["testimony", "news"])
def test_other_kinds_say_what_they_cannot_do(kind, codes):
    dated = {"de": FERRY["de"] + "|Am 3. Mai 1912 um 10:30 sank das Boot."}
    timeline = storystitch.stitch([telling(code, dated.get(code)) for code in codes], kind=kind)
    assert timeline.kind == kind
    assert "read in English only" in " ".join(timeline.notices)
    assert "1912-05" not in str(timeline.to_dict())
    if (kind, codes) != ("news", ("de", "en")):
        assert len(pairs(timeline) & level(*codes)) > 3
    for format in ("html", "docx", "md", "digest" if kind == "news" else "chronology"):
        assert export.render(timeline, format)


def test_own_motifs_are_refused_rather_than_called_absent(polyglot, tmp_path):
    with pytest.raises(InputError, match="English only"):
        polyglot.export(tmp_path / "a.csv", format="motifs", motifs=["golden ring"])


def test_an_english_story_never_loads_the_multilingual_encoder(tmp_path):
    script = (
        "import sys, storystitch; from storystitch.learned.encoder import transformer\n"
        "timeline = storystitch.stitch(storystitch.read(sys.argv[1:]))\n"
        "print(transformer._load.cache_info().currsize, timeline.settings['models']['encoder'])"
    )
    run = subprocess.run(
        [sys.executable, "-c", script, *saved(tmp_path, "en")], capture_output=True
    )
    assert run.stdout.decode().split() == ["1", encoder.DEFAULT]


def test_the_published_scores_hold(corpora):
    from storystitch.evaluate.narrative.comparison import compare

    scores = compare(corpora / "languages" / "textberg", ["default"]).scores
    assert scores["textberg"]["default"]["link"] >= 0.92
