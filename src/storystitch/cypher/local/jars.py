"""Neo4j's jars, fetched from a Maven repository against the checksums listed beside this file."""

import os
from pathlib import Path

from storystitch.support.downloads.cache import cache_dir

VERSION = "5.26.30"
BROWSER_VERSION = "5.24.0"
BROWSER_FOLDER = f"neo4j-browser-{BROWSER_VERSION}"
SERVER_LIST = Path(__file__).with_name("server.sha256")
BROWSER_LIST = Path(__file__).with_name("browser.sha256")


def server() -> Path:
    """Return the folder of the server's jars, each of them verified."""
    return _fetch(SERVER_LIST, f"neo4j-{VERSION}", f"Neo4j {VERSION}")


def browser() -> Path:
    """Return the folder of Neo4j Browser's jar, verified."""
    return _fetch(BROWSER_LIST, BROWSER_FOLDER, "Neo4j Browser")


def _fetch(listing: Path, folder_name: str, what: str) -> Path:
    from storystitch.support.downloads.pinned import Download, fetch

    folder = cache_dir() / folder_name
    jars = [line.split() for line in listing.read_text().splitlines()]
    downloads = [Download(path, folder / Path(path).name, sha) for sha, path in jars]
    fetch(what, _repository(), downloads)
    return folder


def _repository() -> str:
    if mirror := os.environ.get("STORYSTITCH_MAVEN_MIRROR"):
        return mirror.rstrip("/")
    from jgo.constants import MAVEN_CENTRAL_URL

    return MAVEN_CENTRAL_URL
