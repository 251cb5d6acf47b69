"""First-use downloads: verified, resumable, and moved into place only when whole."""

import hashlib
import os
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import httpx
from filelock import FileLock
from platformdirs import user_cache_path
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn

from storystitch.errors import SetupError
from storystitch.output import write_whole

_CONNECTIONS = 6
_ATTEMPTS = 3
_TIMEOUT = httpx.Timeout(300, connect=15)


class Download(NamedTuple):
    url: str
    target: Path
    sha256: str


def cache_dir() -> Path:
    """Return the folder for downloads and kept vectors, which is safe to delete."""
    chosen = os.environ.get("STORYSTITCH_CACHE")
    folder = Path(chosen).expanduser().absolute() if chosen else user_cache_path("storystitch")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(
            f"Cannot create {folder}: {error.strerror}. Set STORYSTITCH_CACHE to a writable folder."
        ) from error
    return folder


def progress_bar() -> Progress:
    """Return a byte-counting progress bar on standard error."""
    return Progress(
        TextColumn("{task.description}"),
        BarColumn(),
        DownloadColumn(),
        console=Console(stderr=True),
        redirect_stdout=False,
    )


def fetch(downloads: Sequence[Download], what: str) -> None:
    """Make each target exist with its checksum, fetching those that are missing or damaged."""
    if all(map(_is_whole, downloads)):
        return
    try:
        with FileLock(cache_dir() / "downloads.lock"):
            # Another process may have fetched them while we waited for the lock.
            if missing := [download for download in downloads if not _is_whole(download)]:
                _fetch_all(missing, what)
    except httpx.HTTPError as error:
        raise SetupError(
            f"Cannot download {what} from {error.request.url}: {_cause(error)}. It is needed once; "
            "check the connection and run the command again to carry on."
        ) from error
    except OSError as error:
        raise SetupError(
            f"Cannot store {what} in {cache_dir()}: {error.strerror or error}. "
            "Make room there, or set STORYSTITCH_CACHE to another folder."
        ) from error


def conda_package(path: str, sha256: str, what: str) -> Path:
    """Return the folder that holds conda-forge's package at `path`, fetched and unpacked."""
    archive = cache_dir() / "packages" / Path(path).name
    folder = archive.with_suffix("")
    if folder.is_dir():
        return folder
    from rattler import Channel, package_streaming

    fetch([Download(Channel("conda-forge").base_url + path, archive, sha256)], what)
    try:
        with FileLock(cache_dir() / "downloads.lock"):
            if not folder.is_dir():
                draft = archive.with_suffix(".unpacking")
                shutil.rmtree(draft, ignore_errors=True)
                package_streaming.extract(archive, draft)
                draft.rename(folder)
    except OSError as error:
        raise SetupError(f"Cannot unpack {what} in {folder}: {error}. Make room there.") from error
    return folder


def hub_folder(model: str, patterns: list[str]) -> Path:
    """Return a folder with the hub model's files that match, asking the hub only the first time."""
    from huggingface_hub import snapshot_download

    hub = cache_dir() / "hub"
    # The hub's own cache cannot tell a finished download from one that stopped between files.
    finished = hub / f"{hashlib.sha256(repr((model, patterns)).encode()).hexdigest()}.finished"
    if finished.is_file() and (folder := hub / finished.read_text("utf-8")).is_dir():
        return folder
    try:
        folder = Path(snapshot_download(model, allow_patterns=patterns, cache_dir=hub))
    except (OSError, ValueError, httpx.HTTPError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise SetupError(
            f"{model} is not a folder, and the model hub did not send it: {cause} "
            "Check the name and the connection."
        ) from error
    write_whole(finished, str(folder.relative_to(hub)).encode())
    return folder


def _is_whole(download: Download) -> bool:
    return download.target.is_file() and sha256_of(download.target) == download.sha256


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _cause(error: httpx.HTTPError) -> str:
    if isinstance(error, httpx.HTTPStatusError):
        return f"the server answered {error.response.status_code} {error.response.reason_phrase}"
    return str(error) or type(error).__name__


def _fetch_all(downloads: Sequence[Download], what: str) -> None:
    with (
        progress_bar() as progress,
        httpx.Client(follow_redirects=True, timeout=_TIMEOUT) as client,
        ThreadPoolExecutor(_CONNECTIONS) as pool,
    ):
        task = progress.add_task(f"Downloading {what}", total=None)
        sizes: dict[Download, int] = {}
        received: dict[Download, int] = {}

        def report(download: Download, so_far: int, size: int) -> None:
            received[download], sizes[download] = so_far, max(size, so_far)
            progress.update(task, completed=sum(received.values()), total=sum(sizes.values()))

        sizes.update(dict.fromkeys(downloads, 0))
        received.update(sizes)
        list(pool.map(lambda one: _fetch_one(client, one, partial(report, one)), downloads))


def _fetch_one(
    client: httpx.Client, download: Download, report: Callable[[int, int], None]
) -> None:
    download.target.parent.mkdir(parents=True, exist_ok=True)
    part = download.target.with_name(download.target.name + ".part")
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            _receive(client, download.url, part, report)
        except httpx.TransportError:
            if not attempts_left:
                raise
            continue
        if sha256_of(part) == download.sha256:
            part.replace(download.target)
            return
        part.unlink()
    raise SetupError(
        f"{download.url} does not match its checksum, so it was not kept. "
        "Run the command again; if this stays, check any proxy or mirror in between."
    )


def _receive(
    client: httpx.Client, url: str, part: Path, report: Callable[[int, int], None]
) -> None:
    kept = part.stat().st_size if part.exists() else 0
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={kept}-"} if kept else {})
    with client.stream("GET", url, headers=headers) as response:
        if kept and response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
            return  # Nothing is left to send, and the checksum decides.
        response.raise_for_status()
        with part.open(
            "ab" if response.status_code == httpx.codes.PARTIAL_CONTENT else "wb"
        ) as file:
            size = file.tell() + int(response.headers.get("Content-Length", 0))
            for chunk in response.iter_bytes():
                file.write(chunk)
                report(file.tell(), size)
