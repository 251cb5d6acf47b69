"""Telling whoever waits for a long job which of its stages has begun."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Literal

Stage = Literal["analysing", "matching", "collating", "saving"]

listener: ContextVar[Callable[[Stage], None]] = ContextVar("listener", default=lambda _: None)


def begin(stage: Stage) -> None:
    listener.get()(stage)
