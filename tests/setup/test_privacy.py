"""Once everything is downloaded, a run keeps to our folders and to this machine."""

import ipaddress
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from cli.invoking import PROGRAM

import storystitch
from storystitch import demo
from storystitch.cypher.local import jars, java
from storystitch.support.downloads.cache import cache_dir

WRITES = "(creat|open|mkdir|rename|link|symlink)(at2?)?"
SENDS = "connect|sendto|sendm?msg"


@pytest.fixture
def environment(tmp_path):
    """A user's: every download is there, no vector is kept, and no variable asks for privacy."""
    storystitch.stitch(storystitch.read(demo.files("narrative")))
    jars.server(), jars.browser(), java.find()
    for name in ("home", "temporary", "ours/cache", "ours/work"):
        (tmp_path / name).mkdir(parents=True)
    for download in filter(Path.is_dir, cache_dir().iterdir()):
        if not download.name.startswith(("vectors-", "verdicts-", "stages-")):
            (tmp_path / "ours/cache" / download.name).symlink_to(download)
    kept = ("PATH", "JAVA_HOME", "SYSTEMROOT", "LD_LIBRARY_PATH")
    return {name: os.environ[name] for name in kept if name in os.environ} | {
        "HOME": str(tmp_path / "home"),
        "TMPDIR": str(tmp_path / "temporary"),
        "STORYSTITCH_CACHE": str(tmp_path / "ours/cache"),
        "STORYSTITCH_HOME": str(tmp_path / "ours/data"),
        "PYTHONDONTWRITEBYTECODE": "1",
        "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1",  # Only to start sooner.
    }


def test_the_library_leaves_nothing_in_the_home_or_temporary_folder(environment, tmp_path):
    program = "import storystitch, sys; storystitch.stitch(storystitch.read(sys.argv[1:]))"
    command = [sys.executable, "-c", program, *demo.files("narrative")]
    subprocess.run(command, env=environment, check=True)
    assert list((tmp_path / "ours/cache").glob("vectors-*"))
    assert [*(tmp_path / "home").rglob("*"), *(tmp_path / "temporary").rglob("*")] == []


def test_no_process_of_the_demo_writes_or_connects_elsewhere(environment, tmp_path, unavailable):
    """System calls are traced, since Python cannot see what onnxruntime and Java do."""
    if not shutil.which("strace"):
        unavailable("needs strace, on Linux")
    trace, program = tmp_path / "trace", shlex.quote(PROGRAM)
    strace = ["strace", "-f", "-y", "--seccomp-bpf", "-o", trace, "-e", f"/^({WRITES}|{SENDS})$"]
    script = f"{program} demo; status=$?; {program} db stop; exit $status"
    work = tmp_path / "ours/work"
    subprocess.run([*strace, "sh", "-c", script], env=environment, cwd=work, check=True)
    calls = trace.read_text().splitlines()

    written = {path for call in calls for path in paths_written(call, work)}
    assert {"neo4j.pid", "storystitch-demo.html"} <= {path.name for path in written}
    allowed = (tmp_path / "ours", "/dev", "/proc")
    # Making a folder that is there already changes nothing, and Java tries each parent.
    strays = {p for p in written - set(work.parents) if not any(map(p.is_relative_to, allowed))}
    assert not strays

    reached = set(re.findall(r'(?:inet_addr\(|AF_INET6, )"([^"]+)"', "\n".join(calls)))
    assert reached
    assert all(ipaddress.ip_address(one.removeprefix("::ffff:")).is_loopback for one in reached)


def paths_written(call, working_folder):
    name = re.match(rf"\d+ +{WRITES}\(", call)
    if not name:
        return []
    if name[1] == "open" and not re.search("O_WRONLY|O_RDWR|O_CREAT", call):
        return []
    named = re.findall(r'(?:<([^>]*)>, )?"([^"]*)"', call)
    return [Path(folder or working_folder, path) for folder, path in named]
