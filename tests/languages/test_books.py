"""Headings, apparatus and verse numbers, as books in other languages print them."""

import pytest

from storystitch.ingest.files import read


@pytest.fixture
def passages(tmp_path):
    def passages(text, **options):
        (tmp_path / "a.txt").write_text(text, encoding="utf-8")
        [fragment] = read(tmp_path / "a.txt", **options)
        return {passage.id: passage.text for passage in fragment.passages}

    return passages


@pytest.mark.parametrize(
    ("first", "second", "text"),
    [
        ("Erstes Kapitel.", "2. Kapitel: Das Wehr", "Der Kahn sank."),
        ("Chapitre premier", "CHAPITRE II", "La barque coula."),
        ("Capítulo uno", "Capítulo 2", "La barca se hundió."),
        ("Глава 1", "Глава вторая", "Лодка утонула."),
        ("Κεφάλαιο Α΄", "Κεφάλαιο Β΄", "Η βάρκα βούλιαξε."),
        ("الفصل الأول", "الفصل ٢", "غرق القارب."),
        ("פרק א", "פרק ב", "הסירה טבעה."),
        ("第一章 水闸", "第二章", "船沉了。"),
        ("第1話", "第二話 水門", "舟が沈んだ。"),
    ],
)
def test_chapters_are_headings_and_can_be_asked_for(passages, first, second, text):
    book = f"{first}\n\n{text}\n\n{text}\n\n{second}\n\n{text}"
    assert list(passages(book).values()) == [text] * 3
    assert list(passages(book, part="chapter 2").values()) == [text]


@pytest.mark.parametrize("line", ["Ein Buch.", "Zwei Kapitel.", "Kapitel 2 las er nie.", "Fine."])
def test_a_sentence_about_a_book_is_story(passages, line):
    assert passages(f"Was lag da?\n\n{line}")["a:2"] == line


def test_one_tale_of_a_german_anthology(passages):
    book = (
        "Anmerkungen zur Transkription: Fehler blieben stehen.\n\n\n\n\n"
        "Inhalt\n\nDer alte Kahn   3\nDie kluge Gans   9\n\n\n\n\n"
        "Der alte Kahn.\n\n\nDer Kahn sank.[1]\n\n[Abbildung: Das Wehr]\n\n"
        "[Fußnote 1: Bei Ulm.]\n\nAlle schwammen.\n\n\n\n\n"
        "Die kluge Gans.\n\n\nDie Gans flog fort.\n\nEnde."
    )
    tale = ["Der Kahn sank.", "Alle schwammen."]
    assert list(passages(book).values()) == [*tale, "Die Gans flog fort."]
    assert list(passages(book, part="Der alte Kahn").values()) == tale


@pytest.mark.parametrize(
    ("title", "text"), [("水門", "舟が沈んだ。"), ("قصة القارب", "غرق القارب.")]
)
def test_a_title_in_a_script_with_no_capitals(passages, title, text):
    assert passages(f"{title}\n\n{text}") == {"a:1": text}


@pytest.mark.parametrize(
    "text",
    [
        "Вода залила 20 м² и 3 км³.",
        "C'était au XVIIᵉ siècle.",
        "Er wohnte im Haus Nr.3 Am Wehr.",
        "1月，船沉了。2月，人走了。3月，水退了。",
        "40 Dänen segelten los. 2 Schweden blieben.",
    ],
)
def test_numbers_that_are_read_stay(passages, text):
    assert "".join(passages(text).values()).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize("mark", ["①", "※１", "［1］", "〔1〕"])
def test_east_asian_note_marks(passages, mark):
    assert list(passages(f"船沉了。{mark}人走了。").values()) == ["船沉了。", "人走了。"]


@pytest.mark.parametrize(
    ("layout", "verses"),
    [
        ("1{}2{}3{}", ["船沉了。", "人走了，", "水退了。"]),
        ("1 {}2 {}3 {}", ["船沉了。", "人走了。", "水退了。"]),
        ("\u200f1 {}\n\u200f2 {}\n\u200f3 {}", ["הסירה טבעה׃", "האיש שחה׃", "המים ירדו׃"]),
        ("{} ﴿١﴾ {} ﴿٢﴾\n{} ﴿٣﴾", ["غرق القارب", "وسبح الرجل", "ثم عاد"]),
        ("{} \u06dd١ {} \u06dd٢ {} \u06dd٣", ["غرق القارب", "وسبح الرجل", "ثم عاد"]),
    ],
)
def test_verse_numbers(passages, layout, verses):
    assert passages(layout.format(*verses)) == dict(zip("123", verses, strict=True))


def test_chapter_and_verse_parted_by_a_comma(passages):
    text = "Mk 3,1 Der Kahn sank.\nMk 3,2 Er schwamm. Sie auch.\nMk 3,3 Es tagte."
    assert passages(text, part="3:2") == {"Mk 3,2": "Er schwamm. Sie auch."}


def test_hebrew_acronyms_and_speech(passages):
    sentences = ['הוא גר בארה"ב.', '"לך!" אמר האיש.', "הוא הלך."]
    assert list(passages(" ".join(sentences)).values()) == sentences


def test_chinese_is_not_taken_for_japanese(tmp_path):
    (tmp_path / "a.txt").write_text("起初神创造天地。地是空虚混沌。神说要有光。", encoding="utf-8")
    assert read(tmp_path / "a.txt")[0].language == "zh"


def test_vowel_points_do_not_hide_a_language(tmp_path):
    (tmp_path / "a.txt").write_text("خَرَجَ الصَّيَّادُ إِلَى الْبَحْرِ وَرَمَى شَبَكَتَهُ فِي الْمَاءِ", encoding="utf-8")
    assert read(tmp_path / "a.txt")[0].language == "ar"


def test_other_speech_is_not_cut_at_english_words(passages):
    words = ["der Junge suchte den Frosch im Wald"] * 2 + ["and then he"] + ["rief ihn laut"] * 9
    lengths = [len(text.split()) for text in passages(" ".join(words), language="de").values()]
    assert lengths == [22, 22]


def test_glyphs_are_read_as_their_letters(passages):
    assert list(passages("\ufecf\ufeae\ufed5 \u2f54.").values()) == ["غرق 水."]
