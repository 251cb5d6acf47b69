"""A model's own pooling, window and prefix."""

import json

import numpy as np
import pytest
from safetensors.numpy import save_file

from encoder.support import TEXTS, assert_same, computed, write_json
from storystitch import SetupError
from storystitch.learned import encoder
from storystitch.support.vectors import unit

PROMPTS = {"prompts": {"query": "query: ", "document": "passage: "}}


def windows(encoded):
    """Return the length of each window, which two special subwords in a row divide."""
    special = (encoded.offsets == 0).all(axis=1)
    starts = np.flatnonzero(special[:-1] & special[1:]) + 1
    return np.diff([0, *starts, len(special)]).tolist()


@pytest.mark.parametrize("stated", [{"pooling_mode_cls_token": True}, {"pooling_mode": "cls"}])
def test_pooling(onnx_folder, stated):
    write_json(onnx_folder / "1_Pooling" / "config.json", stated)
    [found], [usual] = computed(onnx_folder, TEXTS[1:]), computed(encoder.DEFAULT, TEXTS[1:])
    assert found.sentence @ unit(usual.tokens[0].astype(float)) > 0.99
    assert found.sentence @ usual.sentence < 0.9
    assert encoder.Transformer(str(onnx_folder)).digest != encoder.load().digest


@pytest.mark.parametrize(
    ("sentences", "tokenizer", "network", "window"),
    [
        ({}, {}, {}, 256),
        ({"max_seq_length": 16}, {"model_max_length": 512}, {"max_position_embeddings": 512}, 16),
        ({}, {"model_max_length": 300}, {"max_position_embeddings": 512}, 300),
        ({}, {"model_max_length": 10**30}, {"max_position_embeddings": 512}, 512),
        ({"max_seq_length": 999}, {}, {"model_type": "roberta", "max_position_embeddings": 66}, 64),
    ],
)
def test_window(onnx_folder, sentences, tokenizer, network, window):
    write_json(onnx_folder / "sentence_bert_config.json", sentences)
    write_json(onnx_folder / "tokenizer_config.json", tokenizer)
    write_json(onnx_folder / "config.json", network)
    [found] = computed(onnx_folder, ["rain " * 600])
    assert max(windows(found)) == window
    assert set(found.offsets[:, 1]) == {0, *range(4, 3000, 5)}


def test_a_prefix_is_read_but_offsets_stay_those_of_the_text(onnx_folder):
    stated = PROMPTS | {"default_prompt_name": "query"}
    write_json(onnx_folder / "config_sentence_transformers.json", stated)
    [found], [usual] = (
        computed(onnx_folder, TEXTS[:1]),
        computed(encoder.DEFAULT, ["query: Ann sang."]),
    )
    assert found.sentence == pytest.approx(usual.sentence, abs=1e-6)
    assert found.spans([(0, 3)])[0] == pytest.approx(usual.spans([(7, 10)])[0], abs=1e-6)


def test_every_window_has_the_prefix(onnx_folder):
    stated = PROMPTS | {"default_prompt_name": "query"}
    write_json(onnx_folder / "config_sentence_transformers.json", stated)
    write_json(onnx_folder / "sentence_bert_config.json", {"max_seq_length": 8})
    [found] = computed(onnx_folder, ["rain fell on the old roof"])
    [last] = computed(encoder.DEFAULT, ["query: on the old roof"])
    np.testing.assert_allclose(found.tokens[8:], last.tokens.astype(int), atol=1)


def test_prompts_with_no_default_are_reported_and_not_guessed_at(onnx_folder, caplog):
    write_json(onnx_folder / "config_sentence_transformers.json", PROMPTS)
    assert_same(computed(onnx_folder), computed(encoder.DEFAULT))
    assert "default_prompt_name set" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_edited_on_windows_is_read(onnx_folder, encoding):
    stated = json.dumps({"max_seq_length": 16}, indent=2)
    (onnx_folder / "sentence_bert_config.json").write_text(stated, encoding, newline="\r\n")
    assert max(windows(computed(onnx_folder, ["rain " * 30])[0])) == 16


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("1_Pooling/config.json", {"pooling_mode": "median"}, "unknown pooling 'median'"),
        ("modules.json", [{"type": "models.LSTM", "path": "1"}], r"has a models\.LSTM"),
        ("sentence_bert_config.json", {"max_seq_length": "long"}, r"bert_config\.json.*max_seq"),
        ("sentence_bert_config.json", {"max_seq_length": 2}, "no room for the text"),
        ("config_sentence_transformers.json", {"default_prompt_name": "q"}, "no prompt 'q'"),
    ],
)
def test_what_cannot_be_obeyed_is_refused(onnx_folder, file, content, message):
    write_json(onnx_folder / file, content)
    with pytest.raises(SetupError, match=message):
        computed(onnx_folder)


def test_a_dense_layer_is_run_or_else_reported(onnx_folder, caplog):
    write_json(onnx_folder / "modules.json", [{"type": "models.Dense", "path": "2"}])
    write_json(onnx_folder / "2" / "config.json", {"activation_function": "nn.Identity"})
    [usual] = computed(encoder.DEFAULT, TEXTS[:1])
    assert_same(computed(onnx_folder, TEXTS[:1]), [usual])
    assert "no 2/model.safetensors, so that layer is left out" in caplog.text

    weights = onnx_folder / "2" / "model.safetensors"
    save_file({"linear.weight": np.eye(8, 384, dtype=np.float32)}, weights)
    for _ in ("computed", "kept"):
        [found] = encoder.Transformer(str(onnx_folder)).encode(TEXTS[:1])
        assert found.sentence == pytest.approx(unit(usual.sentence[:8]), abs=1e-5)
        np.testing.assert_array_equal(found.tokens, usual.tokens)

    save_file({"linear.weight": np.eye(8, dtype=np.float32)}, weights)
    with pytest.raises(SetupError, match="not a dense layer for vectors of size 384"):
        computed(onnx_folder)


def test_lower_case(onnx_folder):
    path = onnx_folder / "tokenizer.json"
    cased = json.loads(path.read_bytes())
    cased["normalizer"]["lowercase"] = False
    write_json(path, cased)
    assert computed(onnx_folder)[0].sentence @ computed(encoder.DEFAULT)[0].sentence < 0.9
    write_json(onnx_folder / "sentence_bert_config.json", {"do_lower_case": True})
    assert_same(computed(onnx_folder), computed(encoder.DEFAULT))
