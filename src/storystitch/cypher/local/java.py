"""A Java that Neo4j can run on: the user's own, or else one from conda-forge."""

import asyncio
import logging
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from storystitch.errors import SetupError
from storystitch.support.downloads.cache import cache_dir

log = logging.getLogger(__name__)

SUPPORTED = (17, 21)
NO_STATISTICS_FILE = "-XX:-UsePerfData"  # It would go in the system's temporary folder.
_PACKAGE = "openjdk 21.*"


def find() -> Path:
    """Return the path of a `java` command of a supported version."""
    folders = [os.environ.get("PATH", "")]
    if home := os.environ.get("JAVA_HOME"):
        folders.insert(0, str(Path(home, "bin")))
    for folder in folders:
        java = shutil.which("java", path=folder)
        if java and major_version(Path(java)) in SUPPORTED:
            return Path(java)
    return _from_conda_forge()


def major_version(java: Path) -> int | None:
    """Return the version that the command reports, or None if it does not run."""
    try:
        answer = subprocess.run(
            [java, NO_STATISTICS_FILE, "-version"], capture_output=True, timeout=60, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return None
    found = re.search(rb'version "(\d+)', answer.stderr)
    return int(found[1]) if found else None


def _from_conda_forge() -> Path:
    from storystitch.support.downloads.transport import downloading

    prefix = cache_dir() / "java"
    # A conda prefix cannot be moved into place, so a marker says that it is whole.
    marker = prefix / "installed"
    java = prefix / ("Library/lib/jvm/bin/java.exe" if os.name == "nt" else "lib/jvm/bin/java")

    def is_whole() -> bool:
        return marker.exists() and major_version(java) in SUPPORTED

    if is_whole():
        return java
    try:
        with downloading("Java", "conda-forge"):
            # Another process may have fetched it while we waited our turn.
            if not is_whole():
                log.info("Neo4j needs Java 17 or 21, and neither was found. Downloading Java 21.")
                shutil.rmtree(prefix, ignore_errors=True)
                # In its own thread, because a notebook's thread already runs an event loop.
                with ThreadPoolExecutor(1) as thread:
                    thread.submit(asyncio.run, _install(prefix)).result()
                marker.touch()
    except SetupError as error:
        raise SetupError(
            f"{error} Or install Java 17 or 21 and set JAVA_HOME, as you must behind a SOCKS proxy."
        ) from error
    return java


async def _install(prefix: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    downloads = cache_dir() / "conda"
    records = await solve(
        ["conda-forge"],
        [_PACKAGE],
        gateway=Gateway(cache_dir=downloads / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=downloads / "packages", execute_link_scripts=False)
