"""ONNX folders, in the shapes that exporters give them."""

import shutil
from contextlib import contextmanager

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

import storystitch
from encoder.support import TEXTS, assert_same, computed, write_json
from storystitch import SetupError, demo
from storystitch.learned import encoder
from storystitch.support.vectors import unit


@contextmanager
def edited(folder, **saving):
    model = onnx.load(folder / "model.onnx")
    yield model.graph
    onnx.save(model, folder / "model.onnx", **saving)


def put_first(graph, name):
    """Give the model a first output that pools by taking the first subword."""
    zero = helper.make_node("Constant", [], ["zero"], value_int=0)
    graph.node.extend(
        [zero, helper.make_node("Gather", [graph.output[0].name, "zero"], [name], axis=1)]
    )
    graph.output.insert(0, helper.make_tensor_value_info(name, TensorProto.FLOAT, None))


def test_external_data_is_read_and_is_part_of_the_digest(onnx_folder, tmp_path):
    with edited(onnx_folder, save_as_external_data=True, location="weights.bin"):
        pass
    assert_same(computed(onnx_folder), computed(encoder.DEFAULT))
    other = shutil.copytree(onnx_folder, tmp_path / "other")
    (np.fromfile(other / "weights.bin", np.float32) * 0.9).tofile(other / "weights.bin")
    first, second = (encoder.Transformer(str(folder)) for folder in (onnx_folder, other))
    assert first.digest != second.digest
    assert first.encode(TEXTS)[0].sentence @ second.encode(TEXTS)[0].sentence < 0.999
    (other / "weights.bin").unlink()
    with pytest.raises(SetupError, match=r"other cannot be the encoder: it has no weights\.bin"):
        encoder.Transformer(str(other))


@pytest.mark.parametrize(("family", "first_position"), [("bert", 0), ("roberta", 2)])
def test_positions_are_given_to_a_model_that_asks(onnx_folder, family, first_position):
    write_json(onnx_folder / "config.json", {"model_type": family, "pad_token_id": 1})
    with edited(onnx_folder) as graph:
        [table] = [one for one in graph.initializer if "position_embeddings" in one.name]
        moved = np.roll(numpy_helper.to_array(table), first_position, axis=0)
        table.CopyFrom(numpy_helper.from_array(moved, table.name))
        [lookup] = [node for node in graph.node if table.name in node.input]
        lookup.input[1] = "position_ids"
        graph.input.append(helper.make_tensor_value_info("position_ids", TensorProto.INT32, None))
    assert_same(computed(onnx_folder), computed(encoder.DEFAULT))


@pytest.mark.parametrize(("name", "comes_first"), [("output", True), ("sentence_embedding", False)])
def test_a_models_own_pooled_output_is_the_sentence_vector(onnx_folder, name, comes_first):
    with edited(onnx_folder) as graph:
        put_first(graph, name)
        if not comes_first:
            graph.output.reverse()
    for found, usual in zip(computed(onnx_folder), computed(encoder.DEFAULT), strict=True):
        np.testing.assert_array_equal(found.tokens, usual.tokens)
        assert found.sentence @ unit(usual.tokens[0].astype(float)) > 0.99
        assert found.sentence @ usual.sentence < 0.9


@pytest.mark.parametrize(("name", "comes_first"), [("pooler_output", True), ("1607", False)])
def test_berts_pooler_is_not_the_sentence_vector(onnx_folder, name, comes_first):
    with edited(onnx_folder) as graph:
        put_first(graph, name)
        if not comes_first:
            graph.output.reverse()
    assert_same(computed(onnx_folder), computed(encoder.DEFAULT))


def test_a_model_with_only_a_pooled_output_stitches_with_a_warning(onnx_folder, caplog):
    with edited(onnx_folder) as graph:
        put_first(graph, "sentence_embedding")
        graph.output.pop()
    encoder.load(str(onnx_folder)).compute(TEXTS)
    fragments = storystitch.read(demo.files("narrative"))
    assert storystitch.stitch(fragments, encoder=str(onnx_folder)).parallels
    assert caplog.text.count("none for its words") == 1


def test_a_classifier_is_refused(onnx_folder):
    with edited(onnx_folder) as graph:
        put_first(graph, "logits")
        graph.output.pop()
    with pytest.raises(SetupError, match="gives no vectors"):
        computed(onnx_folder)


def test_an_input_that_we_cannot_give_is_named(onnx_folder):
    with edited(onnx_folder) as graph:
        graph.input.append(helper.make_tensor_value_info("pixels", TensorProto.FLOAT, None))
    with pytest.raises(SetupError, match=r"model\.onnx cannot be run.*pixels"):
        computed(onnx_folder)


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("model.onnx", "weights", r"model\.onnx is not an ONNX model"),
        ("model.onnx", "", r"model\.onnx cannot be loaded"),
        ("model.onnx", None, r"needs tokenizer\.json, and either model\.onnx"),
        ("tokenizer.json", "{}", r"tokenizer\.json is not a tokenizer"),
        ("tokenizer.json", None, r"it has no tokenizer\.json"),
    ],
)
def test_a_folder_that_is_no_encoder_is_explained(onnx_folder, file, content, message):
    (onnx_folder / file).unlink()
    if content is not None:
        (onnx_folder / file).write_text(content)
    with pytest.raises(SetupError, match=message):
        computed(onnx_folder)
