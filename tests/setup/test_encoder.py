import shutil

import numpy as np
import pytest

import storystitch
from storystitch import SetupError, demo, encoder
from storystitch.encoder.sources import locate


@pytest.fixture
def folder(tmp_path):
    files = locate(encoder.DEFAULT)
    shutil.copy(files.tokenizer, tmp_path)
    shutil.copy(files.network, tmp_path)
    return tmp_path


def test_a_vector_does_not_depend_on_its_batch():
    texts = ["Ann sang.", "Bob danced.", "The band played until the sun came up."]
    together, [alone] = encoder.load().compute(texts), encoder.load().compute(texts[:1])
    assert together[0].sentence == pytest.approx(alone.sentence, abs=1e-6)


def test_a_long_passage_is_read_to_its_end():
    filler = "The road went on. " * 200
    volcano, wedding = encoder.load().compute([filler + "Lava erupted.", filler + "They married."])
    [query] = encoder.load().compute(["Lava erupted."])
    ending = (len(filler), len(filler) + 12)
    assert volcano.span(*ending) @ query.sentence > wedding.span(*ending) @ query.sentence + 0.2
    assert not np.allclose(volcano.sentence, wedding.sentence)


def test_only_new_text_is_encoded(tmp_path, monkeypatch):
    model, computed = encoder.Encoder(encoder.DEFAULT), []
    compute = model.compute
    monkeypatch.setattr(model, "compute", lambda texts: computed.extend(texts) or compute(texts))
    monkeypatch.setenv("STORYSTITCH_CACHE", str(tmp_path))
    [fresh] = model.encode(["Ann sang."])
    kept, _ = model.encode(["Ann sang.", "Bob danced."])
    assert computed == ["Ann sang.", "Bob danced."]
    assert np.array_equal(fresh.span(4, 8), kept.span(4, 8))


def test_a_story_records_the_folder_that_encoded_it(folder):
    fragments = storystitch.read(demo.files("narrative"))
    timeline = storystitch.stitch(fragments, encoder=str(folder))
    assert timeline.settings["models"]["encoder"] == str(folder)
    assert timeline.events == storystitch.stitch(fragments).events


def test_a_folder_that_is_no_encoder_is_explained(folder):
    (folder / "model.onnx").write_text("weights")
    with pytest.raises(SetupError, match=r"model\.onnx is not an ONNX model"):
        encoder.Encoder(str(folder)).compute(["Ann sang."])
    (folder / "model.onnx").unlink()
    with pytest.raises(SetupError, match=r"needs tokenizer\.json"):
        encoder.Encoder(str(folder))
