import re

import pytest

CZECH = "Řeka se v noci vylila z břehů a odnesla starý mlýn."
ENGLISH = "The miller’s wife paid José £5 for the boat, and rowed it to the café by the weir."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CZECH, "cp1250"),
        ("Rzeka wylała w nocy i zniszczyła młyn, choć nikt się nie zbudził.", "iso8859-2"),
        ("Лодка утонула ночью.", "cp1251"),
        ("Лодка утонула ночью.", "koi8-r"),
        ("Η βάρκα βυθίστηκε.", "cp1253"),
        ("Irmak gece taştı ve değirmeni yıktı.", "cp1254"),
        ("船が沈んだ。", "cp932"),
        ("Le fleuve a débordé près de l’église.", "cp1252"),
        (ENGLISH, "cp1252"),
        ("José paid £5.", "cp1252"),
        ("Zoë met Señor Muñoz at the fête.", "cp1252"),
        ("The boat sank at 5° north, ½ a mile out.", "cp1252"),
        ("Statek zatonął w nocy.", "cp1250"),
    ],
)
def test_a_code_page_is_guessed_and_the_guess_is_reported(texts, caplog, text, encoding):
    assert texts("a.txt", text.encode(encoding)) == [text]
    guess = re.search(r"a.txt: the encoding was guessed to be (\S+),", caplog.text)
    assert text.encode(guess[1]) == text.encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_needs_no_report(texts, caplog, encoding):
    assert texts("a.txt", ENGLISH.encode(encoding)) == [ENGLISH]
    assert not caplog.text


def test_the_whole_file_decides(texts):
    content = ("It rose.\n\n" + " " * 300_000 + ENGLISH).encode()
    assert texts("a.txt", content) == ["It rose.", ENGLISH]


def test_a_named_encoding_overrules_the_guess_but_not_a_mark(texts, caplog):
    assert texts("a.txt", ENGLISH.encode("mac-roman"), encoding="mac-roman") == [ENGLISH]
    assert texts("a.txt", ENGLISH.encode("utf-16"), encoding="mac-roman") == [ENGLISH]
    assert not caplog.text


def test_the_report_shows_what_a_guess_makes_of_damaged_text(texts, caplog):
    [first, _] = texts("a.txt", "José rowed.\n".encode() + b"He \xff sank.")
    assert f"which gives {first[:4]!r}"[:-1] in caplog.text


def test_text_that_is_not_in_the_named_encoding_is_refused(refusal):
    assert "line 2" in refusal("a.txt", f"Mlyn\n{CZECH}".encode("cp1250"), encoding="utf-8")


def test_a_control_character_does_not_make_text_binary(texts, refusal):
    assert texts("a.txt", b"It rose.\x1a") == ["It rose."]
    assert "binary" in refusal("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
