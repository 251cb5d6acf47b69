"""Fixtures for every test folder."""

import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Idle BLAS threads spin, and would take the core of the other worker.
os.environ.setdefault("OMP_NUM_THREADS", "1")

# A shell's background job ignores Ctrl-C, and so would every process that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)

CORPORA = Path(os.environ.get("STORYSTITCH_CORPORA", Path(__file__).parents[2] / "shared" / "data"))


@pytest.fixture(scope="session")
def corpora():
    if not CORPORA.is_dir():
        pytest.skip("needs the labelled corpora: set STORYSTITCH_CORPORA to their folder")
    return CORPORA


@pytest.fixture(scope="session")
def unavailable():
    """Call this when a heavy extra or Chromium is missing: a skip for users, a failure in CI."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="module")
def chromium(unavailable):
    from playwright.sync_api import Error, sync_playwright

    installed = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=next(filter(None, installed), None)
            )
        except Error:
            unavailable("needs Chromium: put it on PATH, or run `playwright install chromium`")
        yield browser
        browser.close()
