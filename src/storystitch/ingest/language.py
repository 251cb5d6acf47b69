"""The spaCy pipeline, and parses whose offsets are those of the stored text."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from storystitch.downloads import conda_package
from storystitch.folding import plain

MODEL = "en_core_web_sm"
_VERSION = "3.8.0"
_PACKAGE = f"noarch/spacy-model-{MODEL}-{_VERSION}-pyhd8ed1ab_0.conda"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_BATCH = 64


@cache
def pipeline() -> Language:
    """Load the installed model, or else conda-forge's: its makers do not publish it on PyPI."""
    if find_spec(MODEL):
        return spacy.load(MODEL, exclude=["senter"])
    package = conda_package(_PACKAGE, _SHA256, "the spaCy model")
    return spacy.load(package / "site-packages" / MODEL / f"{MODEL}-{_VERSION}", exclude=["senter"])


def parse(texts: Sequence[str]) -> Iterator[Doc]:
    """Parse each text, reading curly quotes and unusual spaces as plain ones."""
    return pipeline().pipe(map(plain, texts), batch_size=_BATCH)
