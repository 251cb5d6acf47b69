import pytest
from cli.invoking import invoker


@pytest.fixture
def cli(monkeypatch, capfd, tmp_path):
    monkeypatch.delenv("NEO4J_URI", raising=False)
    monkeypatch.chdir(tmp_path)
    return invoker(monkeypatch, capfd)
