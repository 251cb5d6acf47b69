"""Which of an article's times dates an event, and how sure the storyline says it is."""

from storystitch.export.date_wording import date_as_told

from .articles import article, event, stitched

WEDNESDAY = "2024-04-10"


def shown(word, *sentences):
    timeline = stitched(article("a", WEDNESDAY, *sentences))
    told = next(text for text in sentences if word in text)
    return date_as_told(event(timeline, word, told).development)


def test_a_date_from_an_earlier_sentence_is_shown_as_probable():
    sentences = "A storm struck Orlen on Tuesday.", "The wind destroyed a barn."
    assert shown("struck", *sentences) == "9 Apr 2024"
    assert shown("destroyed", *sentences) == "probably 9 Apr 2024"


def test_a_look_back_does_not_date_what_was_told_before_it():
    assert shown("freed", "Tugs have freed a stranded tanker.", "It grounded on 2 April.") == ""


def test_background_does_not_take_the_day_of_the_news():
    sentences = "A silo exploded on Tuesday.", "The owners had ignored two warnings."
    assert shown("ignored", *sentences) == ""


def test_a_quake_of_a_size_that_another_article_dates_is_that_quake():
    timeline = stitched(
        article("a", WEDNESDAY, "A strong earthquake struck Tarvia on Tuesday."),
        article(
            "b",
            WEDNESDAY,
            "An earthquake struck Tarvia on Tuesday.",
            "In 1990 a magnitude 8.2 earthquake destroyed the port.",
        ),
        article(
            "c",
            WEDNESDAY,
            "An earthquake struck Tarvia on Tuesday.",
            "The old port was destroyed by a magnitude 8.2 earthquake.",
        ),
    )
    assert event(timeline, "earthquake", "c2").development.date == "1990"


def test_reports_that_cite_different_people_do_not_differ_on_who(flood):
    assert {one.kind for one in flood.differences} == {"number"}
