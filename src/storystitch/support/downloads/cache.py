"""The folder that holds downloads and kept vectors."""

import hashlib
import os
from pathlib import Path

from platformdirs import user_cache_path

from storystitch.errors import SetupError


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


def sha256_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror or error}.") from error
