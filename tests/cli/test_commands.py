"""The commands that need no database."""

import io
import json
import os
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import storystitch
from cli.invoking import finish, refusal, spawn
from storystitch import demo

ROOT = Path(__file__).parents[2]
FLOOD = demo.files("narrative")


def test_the_reference_is_up_to_date():
    script = runpy.run_path(str(ROOT / "scripts" / "write_commands.py"))
    written = script["PAGE"].read_text(encoding="utf-8")
    assert written == script["reference"](), "Run: python scripts/write_commands.py"


@pytest.mark.parametrize("module", ["cli", "ingest.news.datelines_and_boilerplate"])
def test_help_and_the_news_hint_load_nothing_heavy(module):
    code = f"import sys, storystitch.{module}; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"spacy", "neo4j", "onnxruntime", "sklearn", "scipy", "torch"}.intersection(
        loaded.stdout.split()
    )


def test_the_database_commands_start_without_readers_or_languages():
    code = "import sys, storystitch.cli, storystitch.app.database; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"chardet", "dateutil", "fasttext", "iso639", "storystitch.lang.en"} & set(loaded)


def test_run_writes_what_the_library_returns(cli):
    options = {"threshold": 0.8, "detail": 2.0, "lead": "baker"}
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    outcome = cli("run", *FLOOD, "--alias", "Wren=Jenny", *flags, "-o", "flood.json")
    expected = storystitch.stitch(storystitch.read(FLOOD), aliases={"Wren": "Jenny"}, **options)
    assert (outcome.status, outcome.out) == (0, "")
    assert json.loads(Path("flood.json").read_bytes()) == expected.to_dict()


@pytest.mark.parametrize("given", ["statements", "statements/driver.csv"])
def test_run_does_not_overwrite_its_input(cli, given):
    Path("statements").mkdir()
    statement, text = Path("statements/driver.csv"), "id,text\n1,I drove down the hill.\n"
    statement.write_text(text)
    assert "part of the input" in refusal(cli("run", given, "-o", statement))
    assert statement.read_text() == text


@pytest.mark.parametrize("suffix", ["html", "md", "csv", "xlsx", "docx", "json"])
def test_an_export_beside_the_tellings_is_not_read_as_one(cli, suffix):
    shutil.copytree(FLOOD[0].parent, "tellings")
    clean = cli("run", "tellings").out
    for _ in range(2):
        assert cli("run", "tellings", "-o", f"tellings/flood.{suffix}").status == 0
    again = cli("run", "tellings")
    assert again.out == clean
    assert f"flood.{suffix}: skipped, since storystitch wrote it" in again.err


def test_run_writes_a_motif_table_that_is_not_read_as_a_telling(cli, tmp_path):
    shutil.copytree(FLOOD[0].parent, "tellings")
    (tmp_path / "mine.txt").write_text("ringing the bell\n")
    table = "run", "tellings", "--format", "motifs", "--motifs", "mine.txt"
    assert cli(*table, "-o", "tellings/motifs.csv").status == 0
    again = cli(*table)
    assert "motifs.csv: skipped, since storystitch wrote it" in again.err
    assert "rang the bell" in again.out.splitlines()[1]


def test_dated_tellings_draw_a_hint_unless_their_kind_is_given(cli):
    articles = demo.files("news")
    assert "--kind news" in cli("run", *articles).err
    assert "--kind news" not in cli("run", *articles, "--kind", "narrative").err
    assert "--kind news" not in cli("run", *FLOOD).err


def test_run_shows_and_writes_the_digest_of_news(cli):
    news = "run", *demo.files("news"), "--kind", "news", "--top", 2
    shown = cli(*news).out
    assert "2 developments from 4 articles" in shown
    assert "add --view story" in shown
    assert cli(*news, "--format", "digest", "-o", "digest.md").status == 0
    written = Path("digest.md").read_text(encoding="utf-8")
    assert written.count("\n- **") == 2
    assert "[Harbour Courier](https://harbour-courier.example/kessary-flood)" in written


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--view digest", "Only news has a digest"),
        ("--top 3", "Only news has a digest"),
        ("--format digest -o a.md", "Only news has a digest"),
        ("--kind news --top 0", "1 or more"),
        ("--kind news --top few", "--top"),
        ("--kind news --top 3 --view events", "no effect"),
        ("--kind news --top 3 -o a.md", "Add --format digest"),
        ("--kind news --format digest -o a.pdf", ".md, .csv"),
    ],
)
def test_a_digest_that_cannot_be_is_refused_before_anything_is_read(cli, options, cause):
    assert cause in refusal(cli("run", "absent.txt", *options.split()))


def test_run_shows_the_story_unless_a_format_is_asked_for(cli):
    assert "rang the bell" in cli("run", *FLOOD).out
    paper = "--method", "paper", "--variant", "tfidf"
    printed = json.loads(cli("run", *FLOOD, *paper, "--format", "json").out)
    assert printed["settings"]["variant"] == "tfidf"


def test_run_reads_standard_input_and_corrections(cli, monkeypatch):
    rows = "who;line;words\na;1;The bell rang.\nb;2;The dam broke.\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(rows.encode())))
    Path("rulings.csv").write_text("kind,a,b\nbefore,2,1\n")
    columns = "--fragment-column", "who", "--id-column", "line", "--text-column", "words"
    outcome = cli(
        "run", "-", "--input-format", "csv", *columns, "--corrections", "rulings.csv", "-o", "-"
    )
    events = [event for one in json.loads(outcome.out)["episodes"] for event in one["events"]]
    assert [event["mentions"][0]["text"] for event in events] == ["broke", "rang"]


def test_a_lone_fragment_is_explained(cli):
    outcome = cli("run", FLOOD[0], "-o", "alone.json")
    assert outcome.status == 0
    assert "Note:" in outcome.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["run", "nowhere.txt"], "nowhere.txt"),
        (["ingest", "story", "nowhere.txt"], "nowhere.txt"),
        (["run", *FLOOD, "--alias", "We"], "WORD=NAME"),
        (["run", *FLOOD, "--alias", "We=A", "--alias", "We=B"], "twice"),
        (["run", *FLOOD, "--threshold", "7"], "threshold"),
        (["run", *FLOOD, "--method", "best"], "paper"),
        (["run", *FLOOD, "-o", "out.xyz"], "--format"),
        (["export", "story", "-o", "no/folder/out.json"], "no folder"),
        (["query", "RETURN $n", "--param", "n:={"], "JSON"),
        (["cookbook", "pth"], "path"),
        (["corrections", "story", "--replace"], "--import"),
        (["link", "story", "one"], "Missing argument"),
        (["stich"], "stitch"),
    ],
)
def test_a_mistake_gets_a_short_message(cli, words, message):
    assert message in refusal(cli(*words))


def test_a_message_quotes_markup_and_escape_codes_as_text(cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    message = refusal(cli("run", "[bold]\x1b[2J:smile:.txt"))
    assert "[bold]" in message and ":smile:" in message
    assert "\x1b" not in message


def test_a_terminal_that_lacks_a_letter_still_gets_the_rest():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    outcome = finish(spawn("cookbook", "path", "--story", "Noël", env=ascii_only))
    assert (outcome.status, outcome.err) == (0, "")
    assert r"No\xebl" in outcome.out


@pytest.mark.parametrize("words", [["cookbook"], ["cookbook", "path"]])
def test_a_closed_pipe_is_quiet(words):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed:
        assert finish(spawn(*words, stdout=closed)).err == ""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_behind_standard_output_is_reported():
    with Path("/dev/full").open("w") as full:
        assert "No space left" in refusal(finish(spawn("cookbook", stdout=full)))


def test_status_and_stop_start_nothing(cli):
    assert "not running" in cli("db", "status").out
    assert "not running" in cli("db", "stop").out


def test_favourites_are_a_zip_of_the_cookbook(cli):
    assert cli("cookbook", "--story", "flood", "-o", "favourites.zip").status == 0
    with zipfile.ZipFile("favourites.zip") as favourites:
        assert "{story: 'flood'}" in favourites.read("storystitch/path.cypher").decode()
