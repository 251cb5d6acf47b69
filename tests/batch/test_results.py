"""What a batch writes, skips and refuses."""

import os
import shutil
from pathlib import Path

import pytest
from cli.invoking import refusal

import storystitch
from batch.collection import results, work_here, write_collection, write_story
from storystitch import export
from storystitch.app.batch.into_files import format_and_suffix
from storystitch.learned import encoder, kept

TALES, OUT = Path("tales"), Path("out")


@pytest.fixture(autouse=True)
def tales(cli, monkeypatch):
    work_here(monkeypatch)
    write_collection(TALES, 2)


@pytest.mark.parametrize(
    ("name", "own", "shared"),
    [
        ("fox.json", "", ""),
        ("fox.json", "", "--kind testimony --alias it=Fox --threshold 0.9 --no-entailment"),
        ("fox.html", "--suffix html", "--lead ben --motifs motifs.txt --date 2020-01-02"),
        ("fox.csv", "", "--format motifs --corrections rulings.csv"),
    ],
)
def test_a_result_is_what_run_writes(cli, name, own, shared):
    Path("motifs.txt").write_text("stolen eggs\n")
    Path("rulings.csv").write_text("kind,a\nexclude,ben:3\n")
    (TALES / "fox" / "more").mkdir()
    (TALES / "fox" / "more" / "ann.txt").write_text("A fox stole the eggs.")
    assert cli("batch", TALES, "-o", OUT, *own.split(), *shared.split()).status == 0
    assert cli("run", TALES / "fox", "-o", name, *shared.split()).status == 0
    assert (OUT / name).read_bytes() == Path(name).read_bytes()


@pytest.mark.parametrize("format", export.FORMATS)
def test_every_format_has_a_suffix_that_suits_it(format):
    name, suffix = format_and_suffix(format, None)
    assert export.format_for(f"fox{suffix}", name) == format


def test_bad_stories_fail_alone_and_are_named(cli):
    (TALES / "empty").mkdir()
    write_story(TALES / "torn", "cat")
    (TALES / "torn" / "cy.json").write_text('{"fragment": ')
    write_story(TALES / "unwritable", "cat")
    (OUT / "unwritable.json").mkdir(parents=True)
    (TALES / "wolf" / "ben.txt").write_text("")
    (TALES / "notes.txt").write_text("Not a story.")
    status, out, err = cli("batch", TALES, "-o", OUT)
    assert status == 1
    summary, empty, torn, unwritable = out.splitlines()
    assert summary == "2 stitched, 0 skipped as unchanged, 3 failed"
    assert empty.startswith("  empty: tales/empty holds no file")
    assert torn.startswith("  torn: tales/torn/cy.json, line 1")
    assert unwritable.startswith("  unwritable: Cannot write out/unwritable.json")
    assert "Warning: wolf: tales/wolf/ben.txt is empty" in err
    assert "wolf: ann is the only fragment" in err
    assert "no subfolder: notes.txt" in err
    assert "[5/5]" in err
    assert results(OUT).keys() == {"fox.json", "wolf.json"}


def test_an_error_that_nobody_foresaw_fails_one_story(monkeypatch):
    def read(folder):
        return storystitch.read(folder) if folder.name == "fox" else 1 / 0

    monkeypatch.setattr("storystitch.app.batch.at_worker.read", read)
    report = storystitch.batch(TALES, OUT)
    assert report.stitched == ["fox"]
    assert "ZeroDivisionError" in report.failed["wolf"]


def test_a_second_run_does_only_what_changed(cli, monkeypatch):
    def redone(**options):
        report = storystitch.batch(TALES, OUT, **options)
        assert sorted(report.stitched + report.unchanged) == ["fox", "wolf"]
        return report.stitched

    assert cli("batch", TALES, "-o", OUT).status == 0
    os.utime(TALES / "fox" / "ann.txt", (0, 0))
    assert redone() == []
    (TALES / "fox" / "ann.txt").write_text("A fox crept into the barn.")
    assert redone() == ["fox"]
    (TALES / "wolf" / "ben.txt").rename(TALES / "wolf" / "bo.txt")
    assert redone() == ["wolf"]
    (OUT / "fox.json").unlink()
    (OUT / "wolf.json").write_text("{")
    assert redone() == ["fox", "wolf"]
    assert redone(format="markdown") == ["fox", "wolf"]
    assert redone() == []
    Path("rulings").mkdir()
    Path("rulings/wolf.csv").write_text("kind,a\nexclude,bo:3\n")
    assert redone(corrections="rulings") == ["wolf"]
    for options in ({"detail": 2}, {"encoding": "utf-8"}, {}):
        assert redone(**options) == ["fox", "wolf"]
    for module in ("batching", "at_worker"):
        monkeypatch.setattr(f"storystitch.app.batch.{module}.version", lambda _: "9")
    assert redone() == ["fox", "wolf"]


def test_a_worker_of_another_version_is_refused(monkeypatch):
    monkeypatch.setattr("storystitch.app.batch.at_worker.version", lambda _: "0.0.1")
    assert "A worker has storystitch 0.0.1" in storystitch.batch(TALES, OUT).failed["fox"]


@pytest.mark.parametrize("output", [TALES, TALES / "results"])
def test_results_may_lie_beside_the_stories(output):
    shutil.move(TALES / "wolf", TALES / "wolf #2, v1.0 é")
    assert storystitch.batch(TALES, output).stitched == ["fox", "wolf #2, v1.0 é"]
    again = storystitch.batch(TALES, output)
    assert (again.stitched, again.failed) == ([], {})
    assert results(output).keys() == {"fox.json", "wolf #2, v1.0 é.json"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("tales", "-o, or a server with NEO4J_URI"),
        ("tales --format html", "Add -o"),
        ("nowhere -o out", "Cannot read nowhere"),
        ("tales/fox -o out", "has no subfolder"),
        ("tales -o tales/fox", "part of the input"),
        ("tales -o tales/fox/out", "part of the input"),
        ("tales -o /dev/null/out", "Cannot write in"),
        ("tales -o out --workers 0", "1 or more"),
        ("tales -o out --workers 2 --scheduler tcp://127.0.0.1:1", "not both"),
        ("tales -o out --format digest", "Only news"),
        ("tales -o out --format motifs --suffix md", "Cannot write motifs"),
        ("tales -o out --suffix /../x.json", "--suffix takes"),
        ("tales -o out --threshold 7", "threshold must"),
        ("tales -o out --corrections none.csv", "none.csv"),
    ],
)
def test_a_mistake_is_refused_before_any_work(cli, words, message):
    assert message in refusal(cli("batch", *words.split()))
    assert not OUT.exists()


def test_a_worker_opens_no_store_and_remembers_one_story_back(monkeypatch):
    computed, compute = [], encoder.load().compute
    monkeypatch.setattr(kept, "_opened", lambda _: pytest.fail("SQLite was opened"))
    assert storystitch.batch(TALES, OUT).stitched == ["fox", "wolf"]
    monkeypatch.setattr(encoder.load(), "compute", lambda new: computed.extend(new) or compute(new))
    for texts in (["always", "seldom"], ["always"], ["always", "seldom"]):
        with kept.in_memory():
            encoder.load().encode(texts)
    assert sorted(computed) == ["always", "seldom", "seldom"]
