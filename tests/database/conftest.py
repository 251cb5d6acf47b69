"""One real Neo4j server for all of these tests, in a folder of its own."""

import itertools

import neo4j
import pytest
from cli.invoking import invoker

import storystitch
from storystitch import demo
from storystitch.app.planning import analyse_as
from storystitch.cypher.local import server
from storystitch.cypher.local.home import Home
from storystitch.ingest.analysis import analyse

_numbers = itertools.count()


@pytest.fixture(scope="package", autouse=True)
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("URI", "USERNAME", "PASSWORD", "DATABASE"):
            patch.delenv(f"NEO4J_{name}", raising=False)
        patch.setenv("STORYSTITCH_HOME", str(tmp_path_factory.mktemp("a home")))
        # Java starts in half the time without its optimising compiler.
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
        home = Home.locate()
        yield home
        server.stop(home)


@pytest.fixture(scope="module")
def db(home):
    with storystitch.connect() as db:
        yield db


@pytest.fixture(scope="module")
def driver(home):
    """A driver of the tests' own, which can write anything."""
    uri = server.start(home).uri
    auth = server.USER, home.password()
    with neo4j.GraphDatabase.driver(uri, auth=auth, notifications_min_severity="OFF") as driver:
        yield driver


@pytest.fixture
def story():
    """A name that no story has yet."""
    return f"story-{next(_numbers)}"


@pytest.fixture(scope="package")
def flood():
    return analyse(storystitch.read(demo.files("narrative")))


@pytest.fixture(scope="package")
def reports():
    return analyse_as(storystitch.read(demo.files("news")), "news")


@pytest.fixture
def stitched(db, story, flood):
    """The name of a story of the test's own that holds the flood, stitched."""
    db.ingest(story, flood)
    db.stitch(story)
    return story


@pytest.fixture
def cli(monkeypatch, capfd, tmp_path):
    monkeypatch.chdir(tmp_path)
    return invoker(monkeypatch, capfd)
