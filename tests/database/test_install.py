"""The demo, in this checkout and as installed by a user."""

import json
import shlex
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from cli.invoking import refusal

from database.support import telling

ROOT = Path(__file__).parents[2]


def run(*words, **options):
    done = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=900, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(("kind", "story"), [("narrative", "demo"), ("news", "demo-news")])
def test_the_demo_works_and_so_does_what_it_suggests(cli, kind, story):
    outcome = cli("demo", "--kind", kind)
    assert outcome.status == 0
    assert "<html" in Path(f"storystitch-{story}.html").read_text(encoding="utf-8")
    assert json.loads(cli("export", story).out)["episodes"]
    suggested = [
        shlex.split(line, comments=True)
        for line in outcome.out.split("to type next:\n")[1].splitlines()
    ]
    tried = [words[1:] for words in suggested if words[1] not in ("browse", "ingest", "db")]
    assert len(tried) == 3 + (kind == "news")
    for words in tried:
        assert cli(*words).status == 0
    assert cli("remove", story).status == 0


def test_the_demo_keeps_out_of_a_users_story(db, cli):
    db.ingest("demo", [telling("mine", "It rained.")])
    try:
        assert "story of your own" in refusal(cli("demo"))
    finally:
        db.remove("demo")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_the_demo(db, tmp_path, monkeypatch, unavailable, source):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        [requirement] = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists() and shutil.which("git"):
        requirement = f"git+{ROOT.as_uri()}"
    else:
        unavailable("needs git, and a clone to install from")
    venv.create(tmp_path / "env", symlinks=True)
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    python = shutil.which("python", path=scripts)
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", requirement)
    # The dependencies are borrowed, but not the link to this checkout that lies among them.
    [packages] = (tmp_path / "env").glob("**/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    where = run(python, "-c", "import storystitch; print(storystitch.__file__)", cwd=tmp_path)
    assert Path(where.strip()).is_relative_to(packages)
    assert "rang the bell" in run(scripts / "storystitch", "demo", cwd=tmp_path)
    assert (tmp_path / "storystitch-demo.html").exists()
    db.remove("demo")
