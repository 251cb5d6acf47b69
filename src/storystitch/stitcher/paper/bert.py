"""BERT vectors through flair, set as in the paper: last layer, first subword."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from storystitch.errors import SetupError
from storystitch.model import Fragment, MentionRef
from storystitch.support.downloads.hub import HubModel
from storystitch.support.folding import plain
from storystitch.support.vectors import Vectors

BERT = "google-bert/bert-base-uncased"
_FILES = [
    "config.json",
    "model.safetensors",
    "tokenizer.json",
    "tokenizer_config.json",
    "vocab.txt",
]
_TOKEN = re.compile(r"[\w\u0300-\u036f]+|\S")
_BATCH = 16


def bert_vectors(fragments: Sequence[Fragment], mentions: Sequence[MentionRef]) -> Vectors:
    """Return the vector of each mention's first word, read in its own passage."""
    embeddings = _embeddings()
    from flair.data import Sentence

    texts = {(f.name, p.id): plain(p.text) for f in fragments for p in f.passages}
    rows_in = defaultdict(list)
    for row, ref in enumerate(mentions):
        rows_in[texts[ref.passage_ref]].append(row)
    by_length = sorted(rows_in, key=len)
    vectors = np.empty((len(mentions), embeddings.embedding_length), np.float32)
    for start in range(0, len(by_length), _BATCH):
        batch = by_length[start : start + _BATCH]
        tokens = [list(_TOKEN.finditer(text)) for text in batch]
        sentences = [Sentence([token[0] for token in some]) for some in tokens]
        embeddings.embed(sentences)
        for text, some, sentence in zip(batch, tokens, sentences, strict=True):
            ends = [token.end() for token in some[:-1]]
            for row in rows_in[text]:
                word = sentence[bisect_right(ends, mentions[row].start)]
                vectors[row] = word.embedding.cpu().numpy()
    return vectors


@cache
def _embeddings() -> Any:
    try:
        from flair.embeddings import TransformerWordEmbeddings
    except ImportError as error:
        raise SetupError(
            "The paper method's BERT vectors need flair. In your clone of storystitch, run "
            "`pip install '.[paper]'`; or use `--variant tfidf`, which needs nothing more."
        ) from error
    model = HubModel.named(BERT)
    for file in _FILES:
        model.fetch(file)
    return TransformerWordEmbeddings(str(model.folder), layers="-1", subtoken_pooling="first")
