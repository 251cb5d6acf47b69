"""The choices that shape a stitch."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

from storystitch.errors import InputError

DateOrder = Literal["dmy", "mdy"]
Method = Literal["default", "paper"]
Variant = Literal["concat", "tfidf", "bert"]
Scaling = Literal["centred", "raw"]


@dataclass(frozen=True, slots=True)
class Options:
    method: Method = "default"
    threshold: float | None = None
    """The least confidence (in the paper method, similarity) of a match. None: the method's own."""
    detail: float = 1.0
    """Above 1 makes episodes finer, below 1 coarser."""
    lead: str | None = None
    """The fragment whose order wins where tellings disagree."""
    encoder: str | None = None
    """A hub model or a folder, in place of the default sentence encoder."""
    variant: Variant = "concat"
    """The paper method's vectors."""
    scaling: Scaling = "centred"
    """Whether the paper method centres and normalises BERT vectors before joining tf-idf."""
    entailment: bool = True
    """Whether an entailment model helps to find the cast and the differences."""

    def __post_init__(self) -> None:
        require_choice("method", self.method, Method)
        require_choice("variant", self.variant, Variant)
        require_choice("scaling", self.scaling, Scaling)
        if self.threshold is not None and not 0 < self.threshold <= 1:
            raise InputError(f"threshold must be above 0 and at most 1, not {self.threshold}.")
        if not 0 < self.detail < math.inf:
            raise InputError(f"detail must be a number above 0, not {self.detail}.")


def require_choice(option: str, value: str, choices: object) -> None:
    """Raise InputError unless `value` is one of the `Literal` type `choices`."""
    if value not in get_args(choices):
        raise InputError(f"{option} must be one of {', '.join(get_args(choices))}, not {value!r}.")
