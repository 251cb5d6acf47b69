"""Small collections, and ways to watch a batch."""

import time
from concurrent.futures import Future
from contextlib import contextmanager

import storystitch
from storystitch.app.batch.at_worker import stitch_story
from storystitch.app.batch.jobs import Workers

BEASTS = ("fox", "wolf", "cat", "hare", "goat", "bear", "mole", "stoat", "rat", "dog")


def write_story(folder, beast):
    folder.mkdir(parents=True)
    (folder / "ann.txt").write_text(
        f"A {beast} crept into the barn. The {beast} stole three eggs. The farmer chased it away."
    )
    (folder / "ben.txt").write_text(
        f"The {beast} crept into a barn. The {beast} stole four eggs. Then the farmer chased it."
    )


def write_collection(folder, stories):
    for beast in BEASTS[:stories]:
        write_story(folder / beast, beast)
    return folder


def results(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def as_run_writes(collection, scratch):
    scratch.mkdir()
    for story in collection.iterdir():
        timeline = storystitch.stitch(storystitch.read(story), entailment=False)
        timeline.export(scratch / f"{story.name}.json")
    return results(scratch)


def until(happened, seconds=240):
    deadline = time.monotonic() + seconds
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def work_here(monkeypatch):
    """Do the workers' part in this process, whose models are already loaded."""

    def submit(job):
        (future := Future()).set_result(stitch_story(job))
        return future

    @contextmanager
    def here(_):
        yield Workers(submit, lambda: 1, died=ChildProcessError)

    monkeypatch.setattr("storystitch.app.batch.batching.local_workers", here)
