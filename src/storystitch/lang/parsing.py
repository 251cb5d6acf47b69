"""The spaCy pipelines, and parses whose offsets are those of the stored text."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from importlib.util import find_spec
from itertools import tee
from pathlib import Path
from typing import Any, cast

import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc, Token
from spacy.util import compile_infix_regex

from storystitch.lang import en
from storystitch.lang.en.old_spelling import modern
from storystitch.lang.languages import Grammar
from storystitch.support.downloads.pinned import conda_package
from storystitch.support.folding import plain

_VERSION = "3.8.0"  # Of every model.
_BATCH = 64
_ROUND = 24 * _BATCH  # Bounds the memory of the work that is done meanwhile.
_ANNOTATIONS: Any = ["TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE"]

Meanwhile = Callable[[Sequence[str]], AbstractContextManager[object]]
"""Other work on some texts, which is entered before they are parsed and left afterwards."""


@cache
def pipeline() -> Language:
    nlp = spacy.load(_model(en.SPACY_MODEL, en.SPACY_SHA256), exclude=["senter"])
    # Part words that a closing quotation mark has glued together, as in `done."Then`.
    infixes = [r"""[,.;:?!]['"]+—?(?=\w)""", *(nlp.Defaults.infixes or ())]
    cast("Tokenizer", nlp.tokenizer).infix_finditer = compile_infix_regex(infixes).finditer
    return nlp


@cache
def _pipeline_of(model: str, sha256: str) -> Language:
    return spacy.load(_model(model, sha256), exclude=["senter", "ner"])


def _model(name: str, sha256: str) -> str | Path:
    """Return the installed model, or else conda-forge's: its makers do not publish it on PyPI."""
    if find_spec(name):
        return name
    path = f"noarch/spacy-model-{name}-{_VERSION}-pyhd8ed1ab_0.conda"
    package = conda_package(path, sha256, f"the spaCy model {name}")
    return package / "site-packages" / name / f"{name}-{_VERSION}"


def parse_with(
    grammar: Grammar, texts: Sequence[str], meanwhile: Meanwhile = nullcontext
) -> Iterator[Doc]:
    """Parse texts of a language other than English."""
    nlp = _pipeline_of(grammar.model, grammar.sha256)
    return _in_rounds(lambda some: nlp.pipe(map(plain, some), batch_size=_BATCH), texts, meanwhile)


def parse(texts: Sequence[str], meanwhile: Meanwhile = nullcontext) -> Iterator[Doc]:
    """Parse each text. The model reads modern spellings, and the result keeps the text's own."""
    return _in_rounds(_parse_english, texts, meanwhile)


def _in_rounds(
    parser: Callable[[Sequence[str]], Iterator[Doc]], texts: Sequence[str], meanwhile: Meanwhile
) -> Iterator[Doc]:
    for start in range(0, len(texts), _ROUND):
        some = texts[start : start + _ROUND]
        with meanwhile(some):
            docs = list(parser(some))
        yield from docs


def _parse_english(texts: Sequence[str]) -> Iterator[Doc]:
    nlp = pipeline()
    written, to_read = tee(nlp.make_doc(plain(text)) for text in texts)
    for doc, read in zip(written, nlp.pipe(map(_respelt, to_read), batch_size=_BATCH), strict=True):
        if read is not doc:
            doc.from_array(_ANNOTATIONS, cast("Any", read.to_array(_ANNOTATIONS)))
        yield doc


def root_of(doc: Doc, start: int, end: int) -> Token:
    """Return the token that carries the meaning of some characters."""
    span = doc.char_span(start, end, alignment_mode="expand")
    return span.root if span else doc[0]


def _respelt(doc: Doc) -> Doc:
    written = [token.text for token in doc]
    words = [modern(word) for word in written]
    if words == written:
        return doc
    return Doc(doc.vocab, words=words, spaces=[bool(token.whitespace_) for token in doc])
