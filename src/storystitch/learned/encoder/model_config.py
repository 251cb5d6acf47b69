"""What a model's own files say about running it.

The fields are named as transformers and sentence-transformers write them, and each default is what
applies where the files are silent.
"""

import logging
from dataclasses import dataclass, field

from storystitch.errors import SetupError
from storystitch.learned.encoder.model_files import ModelFiles

log = logging.getLogger(__name__)

_USUAL_WINDOW = 256
_NO_LIMIT = 1e9  # Tokenizers with no window state a huge one.
_COUNT_FROM_PADDING = ("roberta", "xlm-roberta", "camembert", "mpnet")


@dataclass(frozen=True)
class Architecture:
    """config.json."""

    model_type: str = ""
    max_position_embeddings: int | None = None
    pad_token_id: int | None = None

    @property
    def first_position(self) -> int:
        if self.model_type not in _COUNT_FROM_PADDING:
            return 0
        return 1 + (1 if self.pad_token_id is None else self.pad_token_id)


@dataclass(frozen=True)
class Reading:
    """How a text is put to the network."""

    window: int
    """In subwords, counting the prefix and the special ones."""
    prefix: str
    lower_case: bool


@dataclass(frozen=True)
class _Sentences:
    max_seq_length: int | None = None
    do_lower_case: bool = False


@dataclass(frozen=True)
class _Tokenizer:
    model_max_length: float | None = None


@dataclass(frozen=True)
class _Prompts:
    prompts: dict[str, str | None] = field(default_factory=dict)
    default_prompt_name: str | None = None


def architecture(files: ModelFiles) -> Architecture:
    return files.read("config.json", Architecture, if_absent=Architecture())


def reading(files: ModelFiles) -> Reading:
    network = architecture(files)
    sentences = files.read("sentence_bert_config.json", _Sentences, if_absent=_Sentences())
    tokenizer = files.read("tokenizer_config.json", _Tokenizer, if_absent=_Tokenizer())
    positions = network.max_position_embeddings
    limits = (
        sentences.max_seq_length or tokenizer.model_max_length,
        positions and positions - network.first_position,
    )
    window = min((one for one in limits if one and one < _NO_LIMIT), default=_USUAL_WINDOW)
    return Reading(int(window), _prefix(files), sentences.do_lower_case)


def _prefix(files: ModelFiles) -> str:
    file = "config_sentence_transformers.json"
    stated = files.read(file, _Prompts, if_absent=_Prompts())
    if stated.default_prompt_name is None:
        if any(stated.prompts.values()):
            log.warning(
                "%s has prompts but no default, so it reads texts with no prefix. To choose one, "
                "use a folder with default_prompt_name set in its %s.",
                files.name,
                file,
            )
        return ""
    if stated.default_prompt_name not in stated.prompts:
        raise SetupError(
            f"{files.folder / file} has no prompt {stated.default_prompt_name!r}, its default."
        )
    return stated.prompts[stated.default_prompt_name] or ""
