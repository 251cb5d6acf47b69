"""Where an encoder's files come from: the pinned default, a hub model, or a folder."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from storystitch.downloads import Download, cache_dir, fetch, hub_folder, sha256_of
from storystitch.errors import SetupError

DEFAULT = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_TOKENIZER = "tokenizer.json"
_NETWORKS = ("onnx/model.onnx", "model.onnx")
_SHA256 = {
    _NETWORKS[0]: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    _TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_NEEDS = f"An encoder needs {_TOKENIZER} and {' or '.join(_NETWORKS)}, as {DEFAULT} has."


class EncoderFiles(NamedTuple):
    network: Path
    tokenizer: Path
    digest: str
    """Of both files, so that vectors from two models are never mixed."""


def locate(name: str) -> EncoderFiles:
    """Return the files of the named encoder, downloading them on first use."""
    if name == DEFAULT:
        folder = _default_folder()
        return EncoderFiles(folder / _NETWORKS[0], folder / _TOKENIZER, _digest(*_SHA256.values()))
    folder = Path(name).expanduser()
    if not folder.is_dir():
        folder = hub_folder(name, [_TOKENIZER, *_NETWORKS])
    network = next((folder / path for path in _NETWORKS if (folder / path).is_file()), None)
    tokenizer = folder / _TOKENIZER
    if network is None or not tokenizer.is_file():
        raise SetupError(f"{name} cannot be the encoder. {_NEEDS}")
    return EncoderFiles(network, tokenizer, _digest(sha256_of(network), sha256_of(tokenizer)))


def _digest(*checksums: str) -> str:
    return hashlib.sha256("".join(checksums).encode()).hexdigest()[:16]


def _default_folder() -> Path:
    from huggingface_hub import hf_hub_url

    folder = cache_dir() / "encoder" / _REVISION
    downloads = [
        Download(hf_hub_url(DEFAULT, path, revision=_REVISION), folder / path, checksum)
        for path, checksum in _SHA256.items()
    ]
    fetch(downloads, "the sentence encoder")
    return folder
