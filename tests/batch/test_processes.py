"""Real worker processes, local and on Dask, and their deaths."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from tempfile import mkdtemp

import psutil
import pytest
from cli.invoking import finish, refusal, spawn

import storystitch
from batch.collection import as_run_writes, results, until, write_collection
from storystitch.app.batch.jobs import Outcome, Workers


@pytest.fixture(scope="module")
def tales(tmp_path_factory):
    return write_collection(tmp_path_factory.mktemp("tales"), 10)


@pytest.fixture(scope="module")
def expected(tales, tmp_path_factory):
    return as_run_writes(tales, tmp_path_factory.mktemp("run") / "out")


def under_way(out):
    until(lambda: any(out.glob("*.json")))


def workers_of(process):
    return [p for p in psutil.Process(process.pid).children() if "LokyProcess" in str(p.cmdline())]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_killed_local_worker_loses_nothing(tales, expected, tmp_path):
    batch = spawn("batch", tales, "-o", tmp_path, "--workers", 2, "--no-entailment")
    under_way(tmp_path)
    victim, _ = workers_of(batch)
    victim.kill()
    status, out, err = finish(batch)
    assert (status, out) == (0, "10 stitched, 0 skipped as unchanged, 0 failed\n")
    assert err.count("its worker died") == 1
    assert results(tmp_path) == expected


@pytest.mark.parametrize("how", ["Ctrl-C", "killed"])
def test_a_stopped_batch_leaves_whole_files_and_no_worker(tales, tmp_path, how):
    out, scratch = tmp_path / "out", tmp_path / "scratch"
    scratch.mkdir()
    words = "batch", tales, "-o", out, "--workers", 1, "--no-entailment"
    batch = spawn(*words, start_new_session=True, env=os.environ | {"TMPDIR": str(scratch)})
    under_way(out)
    [worker] = workers_of(batch)
    if how == "killed":
        batch.kill()
    else:
        os.killpg(batch.pid, signal.SIGINT)
    status, _, err = finish(batch)
    until(lambda: has_ended(worker), seconds=30)
    if how == "Ctrl-C":
        assert status == 130
        assert "Traceback" not in err
        assert not [*out.rglob("*.part"), *scratch.glob("storystitch-*")]
    written = [json.loads(path.read_text()) for path in out.glob("*.json")]
    assert 0 < len(written) < 10


def test_a_story_that_kills_workers_takes_no_other_with_it(tales, tmp_path, monkeypatch):
    tried = []

    def submit(job):
        future = Future()
        if job.story == "cat" or (job.story == "dog" and "dog" not in tried):
            future.set_exception(ChildProcessError())
        else:
            future.set_result(Outcome(b"{}"))
        tried.append(job.story)
        return future

    @contextmanager
    def dying(_):
        yield Workers(submit, lambda: 2, died=ChildProcessError)

    monkeypatch.setattr("storystitch.app.batch.batching.local_workers", dying)
    report = storystitch.batch(tales, tmp_path)
    assert (len(report.stitched), list(report.failed), tried.count("cat")) == (9, ["cat"], 2)
    assert "more memory" in report.failed["cat"]


def test_a_scheduler_needs_the_extra(cli, tales, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "[dask]" in refusal(cli("batch", tales, "-o", "out", "--scheduler", "127.0.0.1:1"))


@pytest.fixture
def dask(unavailable, tmp_path):
    """Starts a scheduler or a worker, on loopback, with no dashboard, in a folder of its own."""
    if not find_spec("distributed"):
        unavailable("needs the dask extra: pip install '.[dask]'")
    with ExitStack() as stack:

        def start(*words):
            private = [
                "--host",
                "127.0.0.1",
                "--no-dashboard",
                "--dashboard-address",
                "127.0.0.1:0",
            ]
            meeting = ["--scheduler-file", tmp_path / "scheduler.json"]
            folder = mkdtemp(dir=tmp_path)
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *words, *private, *meeting],
                cwd=folder,
                env=os.environ | {"TMPDIR": folder},
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


def address_in(folder):
    file = folder / "scheduler.json"
    until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
    return json.loads(file.read_text())["address"]


@pytest.mark.extras
def test_a_killed_dask_worker_loses_nothing(dask, tales, expected, tmp_path):
    from distributed import Client

    dask("scheduler", "--port", "0")
    address, out = address_in(tmp_path), tmp_path / "out"
    workers = [dask("worker", "--no-nanny", "--nthreads", "1", "--name", name) for name in "01"]
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=240)
        names = {at: one["name"] for at, one in client.scheduler_info()["workers"].items()}
        # The path is relative, so no worker could find the files by it.
        words = "batch", tales.name, "-o", out, "--scheduler", address, "--no-entailment"
        batch = spawn(*words, cwd=tales.parent)
        under_way(out)
        busy, _ = max(client.processing().items(), key=lambda its: len(its[1]))
        workers[int(names[busy])].kill()
        assert len(results(out)) < 10
    assert finish(batch)[:2] == (0, "10 stitched, 0 skipped as unchanged, 0 failed\n")
    assert results(out) == expected


@pytest.mark.extras
def test_a_lost_scheduler_is_said_to_be(dask, cli, tales, tmp_path, monkeypatch):
    scheduler = dask("scheduler", "--port", "0")
    words = "batch", tales, "-o", tmp_path / "out", "--scheduler", address_in(tmp_path)
    batch = spawn(*words)
    assert "Waiting for workers" in batch.stderr.readline()
    scheduler.kill()
    status, _, err = finish(batch)
    assert status == 1
    assert err.splitlines()[-1].startswith("Error: Lost the Dask scheduler")  # After Dask's log.
    monkeypatch.setattr("storystitch.app.batch.dask_workers._CONNECT_SECONDS", 1)
    assert "Cannot reach a Dask scheduler" in refusal(cli(*words))
    assert "not an address" in refusal(cli(*words[:-1], "tcp://127.0.0.1:port"))
