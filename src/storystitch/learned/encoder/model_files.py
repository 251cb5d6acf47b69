"""Where an encoder's files come from: one of the two that are pinned, a hub model, or a folder."""

import hashlib
import json
from pathlib import Path
from typing import TypeVar

import msgspec

from storystitch.errors import SetupError
from storystitch.support.downloads.cache import sha256_of
from storystitch.support.downloads.hub import HubModel

T = TypeVar("T")

DEFAULT = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
NEEDS = (
    "An encoder needs tokenizer.json, and either model.onnx with its data or the config.json and "
    "model.safetensors of a BERT, RoBERTa or XLM-R"
)
_ENGLISH = HubModel(
    DEFAULT,
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
)
_MULTILINGUAL = HubModel(
    MULTILINGUAL,
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    {
        "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
        "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        "modules.json": "8f4b264b80206c830bebbdcae377e137925650a433b689343a63bdc9b3145460",
        "1_Pooling/config.json": "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23",
        "tokenizer_config.json": "5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b",
        "sentence_bert_config.json": (
            "70f4448f31320443fe3557cacea5abf2dcc4915dda8c80646bec9f3bb0aa5a1f"
        ),
        "config_sentence_transformers.json": (
            "b8c64b5cece00d8424b4896ea75b512b6008576088497609dfeb6bd63e6d36b8"
        ),
    },
)
_PINNED = {model.name: model for model in (_ENGLISH, _MULTILINGUAL)}


class ModelFiles:
    """A model's files, each fetched when it is first asked for."""

    def __init__(self, name: str, pinned: HubModel | None = None) -> None:
        self.name = name
        self._hub = pinned or _on_the_hub(name)
        self.folder = self._hub.folder if self._hub else Path(name).expanduser().absolute()
        self._checksums: dict[str, str] = {}

    @property
    def digest(self) -> str:
        """Of every file asked for so far, so that vectors from two models are never mixed."""
        return hashlib.sha256("".join(self._checksums.values()).encode()).hexdigest()[:16]

    def find(self, file: str) -> Path | None:
        path = self.folder / file
        if file not in self._checksums:
            checksum = self._hub.fetch(file) if self._hub else path.is_file() and sha256_of(path)
            if not checksum:
                return None
            self._checksums[file] = checksum
        return path

    def require(self, file: str) -> Path:
        if path := self.find(file):
            return path
        raise self.refusal(f"it has no {file}. {NEEDS}")

    def read(self, file: str, shape: type[T], if_absent: T | None = None) -> T:
        """Return a JSON file's content as a `shape`. Without `if_absent`, the file is required."""
        if if_absent is not None and not self.find(file):
            return if_absent
        try:
            return msgspec.convert(json.loads(self.require(file).read_bytes()), shape)
        except (ValueError, msgspec.ValidationError) as error:
            raise SetupError(f"Cannot read {self.folder / file}: {error}.") from error

    def refusal(self, reason: str) -> SetupError:
        if self._hub:
            self._hub.forget()  # Its makers may yet mend it.
        return SetupError(f"{self.name} cannot be the encoder: {reason}.")


def _on_the_hub(name: str) -> HubModel | None:
    if name in _PINNED:
        return _PINNED[name]
    if Path(name).expanduser().is_dir():
        return None
    from huggingface_hub.errors import HFValidationError
    from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

    try:
        validate_repo_id(name)
    except HFValidationError:
        raise SetupError(
            f"The encoder {name} is neither a folder nor the name of a hub model, like {DEFAULT}."
        ) from None
    return HubModel.named(name)
