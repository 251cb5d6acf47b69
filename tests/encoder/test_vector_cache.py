"""The vectors on disk save time, and can never stop a run or change its result."""

import sqlite3
from contextlib import closing

import pytest

from encoder.support import TEXTS, assert_same
from storystitch.learned import encoder, kept


class Counting(encoder.Transformer):
    def __init__(self):
        super().__init__(encoder.DEFAULT)
        self.computed = []

    def compute(self, texts):
        self.computed += texts
        return encoder.load().compute(texts)


@pytest.fixture
def model(tmp_path, monkeypatch):
    """The default encoder, over an empty cache."""
    model = Counting()
    encoder.load().compute(TEXTS)
    monkeypatch.setenv("STORYSTITCH_CACHE", str(tmp_path))
    return model


@pytest.fixture
def file(model, tmp_path):
    """The cache's file, holding the first text."""
    model.encode(TEXTS[:1])
    model.computed.clear()
    kept._opened.cache_clear()  # As in a later run.
    [file] = tmp_path.glob("*/*")
    return file


def execute(file, sql):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(sql)


def test_only_new_text_is_encoded(model, file, caplog):
    assert_same(model.encode(TEXTS), encoder.load().compute(TEXTS))
    assert model.computed == TEXTS[1:]
    assert not caplog.text


def test_vectors_that_a_faulty_tokenizer_may_have_cut_short_are_dropped(model, file):
    released = file.parent.with_name(f"vectors-{model.digest}.sqlite")
    released.touch()
    model.encode(TEXTS)
    assert not released.exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_bytes(b"not a database" * 100),
        lambda file: file.write_bytes(file.read_bytes()[:5000]),
        lambda file: file.write_bytes(file.read_bytes().replace(b"TABLE", b"T\xff\xfeLE")),
        lambda file: execute(file, "UPDATE Cache SET value = zeroblob(length(value))"),
        lambda file: execute(file, "UPDATE Cache SET value = 'rot'"),
        lambda file: execute(file, "ALTER TABLE Cache DROP COLUMN mode"),
    ],
    ids=["overwritten", "cut short", "schema", "wrong numbers", "wrong types", "wrong columns"],
)
def test_a_damaged_file_is_made_anew(model, file, caplog, damage):
    damage(file)
    for _ in range(2):
        assert_same(model.encode(TEXTS), encoder.load().compute(TEXTS))
    assert model.computed == TEXTS
    assert caplog.messages == [
        f"The vectors kept in {file.parent} were damaged, and are made anew."
    ]


def test_a_read_only_file_is_passed_by(model, file, caplog):
    # Permissions do not bind root, but SQLite writes to no file of a later write version.
    content = file.read_bytes()
    file.write_bytes(content := content[:18] + b"\x03" + content[19:])
    for _ in range(2):
        assert_same(model.encode(TEXTS), encoder.load().compute(TEXTS))
    assert file.read_bytes() == content
    [warning] = caplog.messages
    assert f"{file.parent}: attempt to write a readonly database" in warning


def test_a_file_that_another_process_holds_is_passed_by(model, file, caplog, monkeypatch):
    monkeypatch.setattr(kept, "_LOCK_SECONDS", 0)
    model.encode(TEXTS[:1])
    with closing(sqlite3.connect(file)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert_same(model.encode(TEXTS), encoder.load().compute(TEXTS))
    assert file.exists()
    assert "locked" in caplog.text


def test_a_folder_that_cannot_be_made_is_passed_by(model, file, caplog, monkeypatch):
    monkeypatch.setenv("STORYSTITCH_CACHE", str(file / "cache"))
    assert_same(model.encode(TEXTS), encoder.load().compute(TEXTS))
    [warning] = caplog.messages
    assert "New vectors are not kept" in warning


@pytest.mark.parametrize("cores", [1, 3])
def test_what_is_encoded_meanwhile_is_kept_and_the_same(model, monkeypatch, cores):
    monkeypatch.setattr("storystitch.learned.encoder.runtime.allowed_cores", lambda: cores)
    with model.encoding_meanwhile(TEXTS):
        pass
    assert_same(model.encode(TEXTS), encoder.load().compute(TEXTS))
    assert not model.computed
