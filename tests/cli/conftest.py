import pytest

from cli.invoking import invoker


@pytest.fixture
def cli(monkeypatch, capfd, tmp_path):
    """The command line, in an empty folder. None of these commands may start a database."""
    home = tmp_path / "home"
    monkeypatch.setenv("STORYSTITCH_HOME", str(home))
    monkeypatch.delenv("NEO4J_URI", raising=False)
    monkeypatch.chdir(tmp_path)
    yield invoker(monkeypatch, capfd)
    assert not home.exists()
