"""Running the command line, in this process or as its own."""

import logging
import subprocess
import sys
from pathlib import Path
from shutil import which
from typing import NamedTuple

from storystitch.cli import main

PROGRAM = which("storystitch", path=Path(sys.executable).parent) or "storystitch"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def invoker(monkeypatch, capfd):
    """Return a function that runs a command here, where the models are already loaded."""
    logger = logging.getLogger("storystitch")

    def invoke(*words):
        capfd.readouterr()
        monkeypatch.setattr(sys, "argv", ["storystitch", *map(str, words)])
        try:
            main()
        except SystemExit as exit:
            return Outcome(exit.code, *capfd.readouterr())
        finally:
            logger.handlers.clear()
            logger.setLevel(logging.NOTSET)

    return invoke


def spawn(*words, **options):
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([PROGRAM, *map(str, words)], **piped | options)


def finish(process, seconds=300):
    try:
        out, err = process.communicate(timeout=seconds)
    finally:
        process.kill()
    return Outcome(process.returncode, out, err)


def refusal(outcome):
    """Return the message of a command that must have failed in the way a user's mistake does."""
    assert outcome.status != 0
    assert not outcome.out
    assert "Traceback" not in outcome.err
    assert len(outcome.err.splitlines()) <= 8
    return outcome.err
