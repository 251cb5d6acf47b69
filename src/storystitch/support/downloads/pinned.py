"""Files whose address and checksum ship with storystitch, fetched by pooch."""

import logging
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from filelock import FileLock

from storystitch.errors import SetupError
from storystitch.support.downloads.cache import cache_dir, sha256_of
from storystitch.support.downloads.transport import ChecksumMismatch, downloading, patiently

if TYPE_CHECKING:
    import requests

log = logging.getLogger(__name__)

_CONNECTIONS = 6
_TIMEOUTS = (15, 300)  # Seconds to connect, and then between bytes.


class Download(NamedTuple):
    path: str
    """Below the address of its source."""
    target: Path
    sha256: str

    def is_whole(self) -> bool:
        return self.target.is_file() and sha256_of(self.target) == self.sha256


def fetch(what: str, source: str, downloads: Sequence[Download]) -> None:
    """Make each target exist with its checksum, fetching those that are missing or damaged."""
    missing = [download for download in downloads if not download.is_whole()]
    if not missing:
        return
    import pooch
    import requests
    from tqdm import tqdm

    pooch.get_logger().setLevel(logging.WARNING)
    with downloading(what, source):
        log.info("Downloading %s.", what)
        for folder in {download.target.parent for download in missing}:
            for draft in folder.glob("tmp*"):  # pooch's, from a run that was killed.
                draft.unlink()
        with (
            requests.Session() as session,
            tqdm(unit="B", unit_scale=True, leave=False, disable=None) as progress,
            ThreadPoolExecutor(_CONNECTIONS) as pool,
        ):
            receiver = _Receiver(source, session, progress.update)
            try:
                list(pool.map(receiver.retrieve, missing))
            finally:
                receiver.given_up = True


@dataclass
class _Receiver:
    """A downloader for pooch. Unlike its own, it shares connections and stops at Ctrl-C."""

    source: str
    session: "requests.Session"
    count_bytes: Callable[[int], object]
    given_up: bool = False

    def retrieve(self, download: Download) -> None:
        import pooch
        import requests

        url, target = f"{self.source}/{download.path}", download.target
        request = partial(pooch.retrieve, url, download.sha256, target.name, target.parent)
        dropped = requests.ConnectionError, requests.exceptions.ChunkedEncodingError
        try:
            patiently(partial(request, downloader=self), also_after=dropped)
        except requests.RequestException:
            raise  # Some of these are ValueErrors too.
        except ValueError as error:
            raise ChecksumMismatch(target.name) from error

    def __call__(self, url: str, draft: str, _: object) -> None:
        Path(draft).unlink()  # pooch makes it private, and a cache may serve several users.
        with self.session.get(url, stream=True, timeout=_TIMEOUTS) as response:
            response.raise_for_status()
            with Path(draft).open("wb") as file:
                for chunk in response.iter_content(1 << 14):
                    if self.given_up:
                        raise CancelledError
                    self.count_bytes(file.write(chunk))


def conda_package(path: str, sha256: str, what: str) -> Path:
    """Return the folder that holds conda-forge's package at `path`, fetched and unpacked."""
    archive = cache_dir() / "packages" / Path(path).name
    folder = archive.with_suffix("")
    if folder.is_dir():
        return folder
    from rattler import Channel, package_streaming

    fetch(what, Channel("conda-forge").base_url.rstrip("/"), [Download(path, archive, sha256)])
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
