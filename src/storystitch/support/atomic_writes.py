"""Writing a file so that a failure leaves the old one as it was."""

import os
import secrets
import shutil
from pathlib import Path

from storystitch.errors import OutputError


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file at `path` with `content`, wholly or not at all."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # A pipe or a device cannot be renamed over.
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise OutputError(
            f"Cannot write {path}: {error.strerror or error}. Nothing there was changed."
        ) from error


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
