"""Which language a fragment is taken to be in."""

import pytest

import storystitch
from languages.tellings import FERRY, saved, telling
from storystitch import InputError
from storystitch.ingest.analysis import analyse


def languages(*arguments, **options):
    return {one.name: one.language for one in storystitch.read(*arguments, **options)}


def test_a_few_sentences_are_enough(tmp_path):
    assert languages(saved(tmp_path, *FERRY)) == {code: code for code in FERRY}


def test_a_sure_guess_is_not_reported(tmp_path, caplog):
    languages(saved(tmp_path, "en", "de", "ru"))
    assert not caplog.text


def test_a_guess_on_a_short_text_is_reported(tmp_path, caplog):
    (file := tmp_path / "short.txt").write_text("Der Fuchs stahl die Gans.", encoding="utf-8")
    assert languages(file) == {"short": "de"}
    assert "short in German" in caplog.text
    assert "--language" in caplog.text


@pytest.mark.parametrize("text", ["Anna, 1912.", "OK."])
@pytest.mark.parametrize(("others", "taken"), [([], "en"), (["de"], "de")])
def test_a_text_too_short_to_tell_goes_with_the_others(tmp_path, text, others, taken):
    (file := tmp_path / "short.txt").write_text(text, encoding="utf-8")
    assert languages([file, *saved(tmp_path, *others)])["short"] == taken


def test_a_name_outranks_a_column_which_outranks_the_default(tmp_path):
    rows = "fragment,language,text\na,de-AT,Ja.\nb,German,Ja.\nc,,Ja.\n"
    (file := tmp_path / "rows.csv").write_text(rows, encoding="utf-8")
    assert languages(file, language=["nld", "b=sv"]) == {"a": "de", "b": "sv", "c": "nl"}


def test_a_given_language_splits_the_sentences(tmp_path):
    (file := tmp_path / "a.txt").write_text("Am 3. Mai.", encoding="utf-8")
    counts = [len(storystitch.read(file, language=code)[0].passages) for code in ("de", "en")]
    assert counts == [1, 2]


@pytest.mark.parametrize(
    ("stated", "taken", "said"), [("gd", "gd", "add --language a=en"), ("n/a", "en", "passed over")]
)
def test_a_file_that_misstates_its_language_is_doubted(tmp_path, caplog, stated, taken, said):
    text = f"---\nlanguage: {stated}\n---\n{FERRY['en'].replace('|', ' ')}"
    (file := tmp_path / "a.md").write_text(text, encoding="utf-8")
    assert languages(file) == {"a": taken}
    assert said in caplog.text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("elvish", "not a language"), (["de", "fr"], "two languages"), ("grimm=de", "'grimm'")],
)
def test_a_wrong_option_is_refused(tmp_path, typed, cause):
    with pytest.raises(InputError, match=cause):
        languages(saved(tmp_path, "de"), language=typed)


def test_fragments_made_in_python_get_theirs_too():
    told = analyse([telling("ru"), telling("zh", language="ZH-Hans")])
    assert [one.language for one in told] == ["ru", "zh"]
    with pytest.raises(InputError, match="Fragment 'ru': 'elvish' is not a language"):
        analyse([telling("ru", language="elvish")])
