"""The local server's life, on a home of its own, and servers of the user's own."""

import shutil
import socket
import stat
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs

import psutil
import pytest
from cli.invoking import finish, refusal, spawn

import storystitch
from database.support import paused_after, snapshot, web_server
from storystitch import demo
from storystitch.cypher import browsing
from storystitch.cypher.local import jars, java, server
from storystitch.cypher.local.home import Home
from storystitch.support.downloads.cache import cache_dir

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and scripts")


@pytest.fixture
def closed_port():
    """A port that the test holds, and that refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


class TestLife:
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def first_start(cls, tmp_path_factory):
        """The outcomes of two commands that start together where there has been no server."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("STORYSTITCH_HOME", str(tmp_path_factory.mktemp("another home")))
            try:
                yield [finish(command, 900) for command in [spawn("list"), spawn("list")]]
            finally:
                server.stop(Home.locate())

    def test_two_commands_get_one_server_and_one_says_how_to_stop_it(self, first_start):
        assert [outcome.status for outcome in first_start] == [0, 0]
        assert "".join(outcome.err for outcome in first_start).count("storystitch db stop") == 1
        flag = f"--home-dir={Home.locate().folder}"
        assert sum(flag in (p.info["cmdline"] or ()) for p in psutil.process_iter(["cmdline"])) == 1

    def test_it_listens_on_loopback_and_reports_to_no_one(self):
        sockets = server.find(Home.locate()).process.net_connections()
        listening = {s.laddr.ip.removeprefix("::ffff:") for s in sockets if s.status == "LISTEN"}
        assert listening == {"127.0.0.1"}
        with storystitch.connect() as db:
            rows = db.query("SHOW SETTINGS YIELD name, value WHERE name =~ '.*(usage_rep|telem).*'")
        assert [row["value"] for row in rows] == ["false"] * 3

    @posix
    def test_the_password_is_in_one_private_file_and_nowhere_else(self, cli, first_start):
        home = Home.locate()
        password = home.password()
        assert stat.S_IMODE(home.password_file.stat().st_mode) == 0o600
        outcomes = [*first_start, cli("db", "status"), cli("browse", "--no-open")]
        process = server.find(home).process
        assert password not in repr([outcomes, process.cmdline(), process.environ()])
        files = [file for file in home.folder.rglob("*") if file.is_file()]
        assert [f for f in files if password.encode() in f.read_bytes()] == [home.password_file]

    def test_it_is_killed_during_a_stitch_and_its_port_is_taken(self, cli):
        home = Home.locate()
        cli("ingest", "flood", *demo.files("narrative"))
        cli("stitch", "flood")
        with storystitch.connect() as db:
            before = snapshot(db, "flood")
        killed = server.find(home)
        with paused_after(
            "guarded_merges.merge", "stitch", "flood", "--threshold", "0.95"
        ) as client:
            killed.kill()
            print(file=client.stdin, flush=True)
            assert "Run the command again" in refusal(finish(client))
        assert "not running" in cli("db", "status").out
        with socket.create_server(("127.0.0.1", killed.ports.bolt)) as squatter:
            assert cli("check", "flood").status == 0
            squatter.setblocking(False)
            with pytest.raises(BlockingIOError):
                squatter.accept()
        with storystitch.connect() as db:
            assert snapshot(db, "flood") == before
        assert server.find(home).ports.http == killed.ports.http

    @pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
    def test_its_disk_fills_during_a_stitch(self, cli):
        cli("ingest", "full", *demo.files("narrative"))
        cli("stitch", "full")
        before = cli("export", "full").out
        server.find(Home.locate()).process.rlimit(psutil.RLIMIT_FSIZE, (1, 1))
        assert "disk" in refusal(cli("stitch", "full", "--threshold", "0.95"))
        assert cli("check", "full").status == 0
        assert cli("export", "full").out == before
        assert cli("stitch", "full", "--threshold", "0.95").status == 0

    @pytest.mark.skipif(sys.platform != "linux", reason="reads another process's memory map")
    def test_after_a_stop_it_starts_from_a_class_archive(self, cli):
        home = Home.locate()
        cli("check", "flood")
        server.stop(home)
        server.begin_starting(home)
        launched = server.find(home)
        assert not launched.is_listening()
        assert cli("list").status == 0
        mapped = {Path(one.path) for one in launched.process.memory_maps()}
        assert mapped & set(cache_dir().resolve().glob("classes-*.jsa"))

    def test_stop_ends_it_and_trusts_no_pid_file(self, cli):
        home = Home.locate()
        running = server.start(home)
        waiting = [sys.executable, "-c", "input()", f"--home-dir={home.folder}"]
        with subprocess.Popen(waiting, stdin=subprocess.PIPE) as bystander:
            (home.folder / "run").mkdir(exist_ok=True)
            (home.folder / "run" / "neo4j.pid").write_text(str(bystander.pid))
            assert "Stopped" in cli("db", "stop").out
            assert "not running" in cli("db", "stop").out
            assert not running.is_alive()
            assert bystander.poll() is None
            bystander.kill()

    def test_it_runs_when_browser_cannot_be_had(self, cli, monkeypatch, tmp_path, closed_port):
        server.stop(Home.locate())
        own_java, installed = java.find(), jars.server()
        shutil.copytree(installed, tmp_path / installed.name)
        monkeypatch.setenv("JAVA_HOME", str(own_java.resolve().parents[1]))
        monkeypatch.setenv("STORYSTITCH_CACHE", str(tmp_path))
        monkeypatch.setenv("STORYSTITCH_MAVEN_MIRROR", f"http://127.0.0.1:{closed_port}")
        outcome = cli("list")
        assert outcome.status == 0
        assert "without Browser" in outcome.err
        assert "Cannot download Neo4j Browser" in refusal(cli("browse", "--no-open"))


def test_a_damaged_jar_is_fetched_again_from_a_mirror(monkeypatch, tmp_path):
    [jar] = jars.browser().iterdir()
    mirrored = tmp_path / "mirror" / jars.BROWSER_LIST.read_text().split()[1]
    mirrored.parent.mkdir(parents=True)
    damaged = tmp_path / jar.parent.name / jar.name
    damaged.parent.mkdir()
    for file in (mirrored, damaged):
        file.write_bytes(jar.read_bytes()[:1000])
    monkeypatch.setenv("STORYSTITCH_CACHE", str(tmp_path))
    with web_server(tmp_path / "mirror") as (address, _):
        monkeypatch.setenv("STORYSTITCH_MAVEN_MIRROR", address)
        with pytest.raises(storystitch.SetupError, match="checksum"):
            jars.browser()
        shutil.copy(jar, mirrored)
        jars.browser()
    assert damaged.read_bytes() == jar.read_bytes()


@posix
def test_a_java_of_the_wrong_version_is_passed_over(monkeypatch, tmp_path):
    for folder, version in (("old", "1.8.0_402"), ("good", "21.0.2")):
        fake = tmp_path / folder / "bin" / "java"
        fake.parent.mkdir(parents=True)
        fake.write_text(f"#!/bin/sh\necho 'openjdk version \"{version}\"' >&2\n")
        fake.chmod(0o755)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "old"))
    monkeypatch.setenv("PATH", str(fake.parent))
    assert java.find() == fake


def test_compose_runs_the_same_version():
    compose = (Path(__file__).parents[2] / "docker-compose.yml").read_text()
    assert f"image: neo4j:{jars.VERSION}-community" in compose
    assert f"/neo4j-{jars.VERSION}.jar" in jars.SERVER_LIST.read_text()


@pytest.mark.parametrize(
    ("uri", "page"),
    [
        ("neo4j+s://4f2a9c1e.databases.neo4j.io", "https://browser.neo4j.io/"),
        ("neo4j+s://graph.example.org:7687", "https://graph.example.org:7473/browser/"),
        ("bolt://[::1]:7687", "http://[::1]:7474/browser/"),
    ],
)
def test_browser_is_looked_for_where_that_kind_of_server_has_it(monkeypatch, uri, page):
    monkeypatch.setenv("NEO4J_URI", uri)
    found, _, fields = browsing.visit("flood", "4f2a9c1e").url.partition("?")
    assert found == page
    assert parse_qs(fields)["db"] == ["4f2a9c1e"]


class TestOwnServer:
    @pytest.fixture(autouse=True)
    def own(self, home, monkeypatch, tmp_path):
        """Name the tests' server as the user's own. No local one may then appear."""
        monkeypatch.setenv("NEO4J_URI", server.start(home).uri.replace("bolt:", "neo4j:"))
        monkeypatch.setenv("NEO4J_PASSWORD", home.password())
        monkeypatch.setenv("STORYSTITCH_HOME", str(tmp_path / "unused"))
        yield
        assert not (tmp_path / "unused").exists()

    def test_it_is_used_and_never_stopped(self, cli, story):
        assert cli("ingest", story, *demo.files("narrative")).status == 0
        assert "left alone" in cli("db", "stop").err
        assert cli("stitch", story).status == 0
        assert "Your own Neo4j is running" in cli("db", "status").out
        address = cli("browse", story, "--no-open").out
        assert address.startswith("http://127.0.0.1:7474/browser/?")
        assert "&db=neo4j&" in address

    @pytest.mark.parametrize(
        ("name", "value", "message"),
        [
            ("NEO4J_PASSWORD", "hunter22", "Wrong user name or password"),
            ("NEO4J_PASSWORD", "", "NEO4J_PASSWORD"),
            ("NEO4J_DATABASE", "missing", "NEO4J_DATABASE"),
            ("NEO4J_URI", "neo4j://me:hunter22@127.0.0.1:{port}", "NEO4J_PASSWORD"),
            ("NEO4J_URI", "http://127.0.0.1:{port}", "not an address like"),
            ("NEO4J_URI", "127.0.0.1:{port}", "not an address like"),
            ("NEO4J_URI", "bolt://127.0.0.1:{port}", "Cannot reach"),
            ("NEO4J_URI", "neo4j://127.0.0.1:{port}", "Cannot reach"),
        ],
    )
    def test_a_wrong_setting_is_named(self, cli, monkeypatch, closed_port, name, value, message):
        monkeypatch.setenv(name, value.format(port=closed_port))
        said = refusal(cli("list"))
        assert message in said
        assert "hunter22" not in said

    def test_one_that_never_answers_is_given_up_on(self, monkeypatch):
        with socket.create_server(("127.0.0.1", 0)) as silent:
            monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{silent.getsockname()[1]}")
            assert "Cannot reach" in refusal(finish(spawn("list"), 60))
