"""Sentence and word vectors, from a transformer on onnxruntime."""

from storystitch.encoder.encoded import Encoded, Vectors, unit
from storystitch.encoder.sources import DEFAULT
from storystitch.encoder.transformer import Encoder, load

__all__ = ["DEFAULT", "Encoded", "Encoder", "Vectors", "load", "unit"]
