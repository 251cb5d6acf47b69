"""A Java that Neo4j can run on: the user's own, or else one from conda-forge."""

import asyncio
import logging
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from storystitch.downloads import cache_dir
from storystitch.errors import SetupError

log = logging.getLogger(__name__)

SUPPORTED = (17, 21)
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
        answer = subprocess.run([java, "-version"], capture_output=True, timeout=60, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    found = re.search(rb'version "(\d+)', answer.stderr)
    return int(found[1]) if found else None


def _from_conda_forge() -> Path:
    prefix = cache_dir() / "java"
    # A conda prefix cannot be moved into place, so a marker says that it is whole.
    marker = prefix / "installed"
    java = prefix / ("Library/lib/jvm/bin/java.exe" if os.name == "nt" else "lib/jvm/bin/java")
    with FileLock(cache_dir() / "java.lock"):
        if marker.exists() and major_version(java) in SUPPORTED:
            return java
        log.info("Neo4j needs Java 17 or 21, and neither was found. Downloading Java 21, once.")
        shutil.rmtree(prefix, ignore_errors=True)
        try:
            # In its own thread, because a notebook's thread already runs an event loop.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _install(prefix)).result()
        except Exception as error:  # rattler's errors share no narrower base.
            raise SetupError(
                f"Cannot download Java from conda-forge: {error}. Check the connection and run "
                "the command again, or install Java 17 or 21 and set JAVA_HOME."
            ) from error
        marker.touch()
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
