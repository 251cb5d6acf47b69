import pytest

import storystitch
from storystitch.ingest.files.running_text.sentences import split_sentences

# A bar marks each break, and takes the place of a space where the script has any.
SPACED = [
    ("de", "Dr. Brandt kam am 3. Mai z. B. nach St. Gallen.|Sie blieb bis 1890.|Er ging."),
    ("de", "Im 19. Jahrhundert sank es.|Es waren 12.|Keiner starb."),
    ("de", "»Wer ist da? Komm herein!« rief sie.|Er sagte: »Geh. Nimm das Boot!«|Dann ging er."),
    ("de", "„Nein.“|Er ging.|„Warum?“ fragte sie."),
    (
        "fr",
        "M. Dupont arriva.|« Qui est là ? » dit-elle.|Il cria : « C’est moi. Ouvre ! »|Elle rit.",
    ),
    ("fr", "Mme. Roux et J. Verne vinrent, etc. et partirent…|Puis rien."),
    ("es", "El Sr. García llegó.|¿Quién es? —preguntó ella.|¡Soy yo!|Entró."),
    ("ru", "В 1812 г. пришёл А. С. Петров, т. е. купец.|«Кто там?» — спросила она.|Он вошёл."),
    ("ru", "— Это я! — сказал волк.|— Входи.|Он вошёл."),
    ("el", "Ποιος είναι;|Ο κ. Νίκος ήρθε· έφυγε π.χ. νωρίς.|Τι θέλεις; ρώτησε.|Τίποτα."),
    ("grc", "τίς εἶ;|Ὁ δὲ ναύτης εἶπεν· ἐγώ εἰμι.|καὶ ἀπῆλθεν."),
    ("la", "M. Tullius venit.|et navis periit."),
    ("ar", "غرق القارب، وصاح الناس.|هل نجا أحد؟|نعم.|جاء د. أحمد إلى البيت."),
    ("he", "וַתִּטְבַּע הַסְּפִינָה׃|מי שם?|ד״ר כהן בא.|הוא הלך."),
    ("ko", "배가 가라앉았다.|누구세요?|그녀는 문을 열었다."),
    ("hi", "नाव डूब गई।|सब बच गए।"),
    ("cs", "Přišel 3. května do Prahy, tj. domů.|Pak odešel."),
    ("sw", "Mashua ilizama.|Wote waliokolewa."),
]
UNSPACED = [
    ("zh", "船沉了。|她问：“谁啊？”|他说：“是我。开门！”|她开了门！|鱼卖3.5元.|然后走了……他哭了"),
    ("zh", "船沉了。|3个人得救了。|“好！”|Ann说。"),
    ("ja", "船が沈んだ。|「誰ですか？」と彼女は聞いた。|「私だ。開けて。」|彼女は開けた。"),
    ("ar", "غرق القارب.|ونجا الجميع!"),
]


@pytest.mark.parametrize(("code", "marked"), SPACED)
def test_breaks(code, marked):
    assert split_sentences(marked.replace("|", " "), code) == marked.split("|")


@pytest.mark.parametrize(("code", "marked"), UNSPACED)
def test_no_space_is_assumed(code, marked):
    assert split_sentences(marked.replace("|", ""), code) == marked.split("|")


def test_a_long_speech_is_split_and_the_next_short_one_is_not():
    speech = " ".join(["Wir ruderten die ganze Nacht gegen den Wind."] * 9)
    sentences = split_sentences(f"»{speech}« Er saß da. Sie sagte: »Ruh dich aus. Iss.«", "de")
    assert sentences[9:] == ["Er saß da.", "Sie sagte: »Ruh dich aus. Iss.«"]


@pytest.mark.parametrize(
    ("typed", "passages"),
    [
        ("暴风雨在夜里来了，小船\n在港口外面沉没了。大家\n都得救了。\n", 2),
        ("Der Fischer kam am 3. Mai mit der alten Groß-\nmutter an die Haus-\nund Hoftür.\n", 1),
    ],
)
def test_wrapped_lines_are_joined_as_the_language_has_it(tmp_path, typed, passages):
    (file := tmp_path / "a.txt").write_text(typed, encoding="utf-8")
    texts = [passage.text for passage in storystitch.read(file)[0].passages]
    whole = typed.replace("Groß-", "Groß").replace("Haus-", "Haus- ").replace("\n", "")
    assert ("".join(texts), len(texts)) == (whole, passages)
