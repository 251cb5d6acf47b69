"""Models from the Hugging Face hub, fetched a file at a time by the hub's own client."""

import hashlib
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from storystitch.support.atomic_writes import write_whole
from storystitch.support.downloads.cache import cache_dir, sha256_of
from storystitch.support.downloads.transport import ChecksumMismatch, downloading, patiently

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class HubModel:
    """One commit of a model. Once its files are here, the hub is never asked again."""

    name: str
    commit: str
    files: Mapping[str, str | None]
    """The SHA-256 of each large file, and git's id of each small one. A mirror may give neither."""

    @classmethod
    def named(cls, name: str) -> "HubModel":
        """Return the model as it was when it was first asked for."""
        listing = _listing(name)
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(listing.read_bytes(), type=cls)
        from huggingface_hub import model_info

        with _asking_the_hub(name):
            info = patiently(partial(model_info, name, files_metadata=True, timeout=60))
            files = {
                one.rfilename: one.lfs.sha256 if one.lfs else one.blob_id
                for one in info.siblings or ()
            }
            model = cls(name, str(info.sha), files)
            listing.parent.mkdir(exist_ok=True)
            write_whole(listing, msgspec.json.encode(model))
        return model

    def forget(self) -> None:
        """Have `named` ask the hub again."""
        with suppress(OSError):
            _listing(self.name).unlink()

    @property
    def folder(self) -> Path:
        return cache_dir() / "encoder" / self.commit

    def fetch(self, file: str) -> str | None:
        """Make a file whole in `folder`, and return its SHA-256: None if the model has no such."""
        if file not in self.files:
            return None
        if checksum := self._checksum_if_whole(file):
            return checksum
        from huggingface_hub import hf_hub_download

        with _asking_the_hub(self.name):
            # Another process may have fetched it while we waited our turn.
            if checksum := self._checksum_if_whole(file):
                return checksum
            log.info("Downloading %s of %s.", file, self.name)
            (self.folder / file).unlink(missing_ok=True)
            # Plain files, since onnxruntime will not follow a link to a model's external data.
            download = partial(hf_hub_download, self.name, file, revision=self.commit)
            patiently(partial(download, local_dir=self.folder, cache_dir=cache_dir() / "hub"))
            if checksum := self._checksum_if_whole(file):
                return checksum
            (self.folder / file).unlink()
            raise ChecksumMismatch(file)

    def _checksum_if_whole(self, file: str) -> str | None:
        path, expected = self.folder / file, self.files[file]
        if not path.is_file():
            return None
        checksum = sha256_of(path)
        return checksum if expected in (checksum, None) or expected == _git_id(path) else None


def _git_id(path: Path) -> str:
    header = hashlib.sha1(b"blob %d\0" % path.stat().st_size)
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: header).hexdigest()


def _listing(name: str) -> Path:
    return cache_dir() / "encoder" / f"{hashlib.sha256(name.encode()).hexdigest()}.json"


@contextmanager
def _asking_the_hub(name: str) -> Iterator[None]:
    """Quieten the client and keep it to plain HTTPS, for no longer than our own requests.

    Xet has its own ways with proxies and certificates. Both it and the client's telemetry write
    outside our folders.
    """
    from huggingface_hub import constants

    with downloading(f"the model {name}", constants.ENDPOINT):
        before = constants.HF_HUB_DISABLE_XET, constants.HF_HUB_DISABLE_TELEMETRY
        constants.HF_HUB_DISABLE_XET = constants.HF_HUB_DISABLE_TELEMETRY = True
        handlers = logging.getLogger("huggingface_hub").handlers
        for handler in handlers:
            handler.addFilter(_explains_a_wait)
        try:
            yield
        finally:
            constants.HF_HUB_DISABLE_XET, constants.HF_HUB_DISABLE_TELEMETRY = before
            for handler in handlers:
                handler.removeFilter(_explains_a_wait)


def _explains_a_wait(record: logging.LogRecord) -> bool:
    return record.getMessage().startswith("Rate limited")
