"""Model folders made from the real default model, in its two published forms."""

import shutil

import pytest

from storystitch.learned import encoder
from storystitch.learned.encoder.model_files import ModelFiles

CHECKPOINT = "sentence-transformers/all-MiniLM-L6-v2"


def copied(model, files, folder):
    folder.mkdir()
    for file in files:
        shutil.copy(ModelFiles(model).require(file), folder)
    return folder


@pytest.fixture
def onnx_folder(tmp_path):
    return copied(encoder.DEFAULT, ["onnx/model.onnx", "tokenizer.json"], tmp_path / "onnx model")


@pytest.fixture
def checkpoint_folder(tmp_path):
    files = ["model.safetensors", "config.json", "tokenizer.json"]
    return copied(CHECKPOINT, files, tmp_path / "checkpoint")
