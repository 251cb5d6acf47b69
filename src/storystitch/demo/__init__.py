"""The bundled examples: fiction, written for this project."""

from pathlib import Path

from storystitch.model import Kind


def files(kind: Kind) -> list[Path]:
    return sorted(path for path in (Path(__file__).parent / kind).iterdir() if path.is_file())
