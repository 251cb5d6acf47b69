"""Sentence and word vectors, from a transformer on onnxruntime."""

from storystitch.learned.encoder.model_files import DEFAULT, MULTILINGUAL
from storystitch.learned.encoder.transformer import Transformer, load

__all__ = ["DEFAULT", "MULTILINGUAL", "Transformer", "load"]
