"""Real checkpoints of each family, against the libraries that they were made with."""

import json
from importlib.util import find_spec

import numpy as np
import pytest

from encoder.support import computed, write_json
from storystitch.learned.encoder.model_files import ModelFiles
from storystitch.learned.encoder.runtime import OnnxNetwork
from storystitch.support.vectors import unit

pytestmark = pytest.mark.extras

TEXTS = ["Ann sang.", "The smith quenched the blade.", "Die Brücke brach. 桥塌了。Мост рухнул."]


@pytest.fixture(autouse=True)
def references(unavailable):
    if not find_spec("sentence_transformers"):
        unavailable("needs the dev extra: pip install '.[dev]'")


def checkpoint_of(model, folder, *others):
    """Link the safetensors alone, so that an ONNX file on the hub cannot stand in for them."""
    files = ModelFiles(model)
    for name in (
        "config.json",
        "model.safetensors",
        "tokenizer.json",
        "tokenizer_config.json",
        *others,
    ):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).symlink_to(files.require(name))
    return str(folder)


def assert_as_sentence_transformers(folder):
    from sentence_transformers import SentenceTransformer

    expected = SentenceTransformer(str(folder), device="cpu").encode(TEXTS)
    found = [one.sentence for one in computed(folder, TEXTS)]
    np.testing.assert_allclose(found, unit(expected), atol=1e-5)


@pytest.mark.parametrize(
    "model",
    ["google-bert/bert-base-uncased", "FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base"],
)
def test_each_family_gives_transformers_own_output(model, tmp_path):
    import torch
    from transformers import AutoModel, PreTrainedTokenizerFast

    folder = checkpoint_of(model, tmp_path)
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=f"{folder}/tokenizer.json")
    texts = [*TEXTS, "the" + " rain" * 509]  # The last takes every position.
    ids = [np.array(tokenizer(text).input_ids) for text in texts]
    assert len(ids[-1]) == 512
    reference = AutoModel.from_pretrained(folder)
    outputs = OnnxNetwork(ModelFiles(folder)).run(ids)
    for some, output, encoded in zip(ids, outputs, computed(folder, texts), strict=True):
        with torch.no_grad():
            expected = reference(torch.tensor(some)[None]).last_hidden_state[0].numpy()
        np.testing.assert_allclose(output.states, expected, atol=2e-3)
        np.testing.assert_allclose(encoded.sentence, unit(expected.mean(axis=0)), atol=1e-5)


def test_the_multilingual_model_gives_sentence_transformers_own_output(tmp_path):
    model = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    stated = "modules.json", "sentence_bert_config.json", "1_Pooling/config.json"
    assert_as_sentence_transformers(checkpoint_of(model, tmp_path, *stated))
    english, german, other = computed(
        model, ["The bridge fell.", "Die Brücke stürzte ein.", "Ann sang."]
    )
    assert english.sentence @ german.sentence > 0.8 > 0.4 > english.sentence @ other.sentence


@pytest.mark.parametrize("include_prompt", [True, False])
@pytest.mark.parametrize(
    "mode", ["cls", "max", "mean", "weightedmean", "lasttoken", ("mean_sqrt_len_tokens", "cls")]
)
def test_each_pooling_with_a_prefix_and_a_dense_layer(
    checkpoint_folder, tmp_path, mode, include_prompt
):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer import modules

    pooling = modules.Pooling(384, mode, include_prompt=include_prompt)
    layers = [pooling, modules.Dense(pooling.pooling_output_dimension, 64), modules.Normalize()]
    SentenceTransformer(
        modules=[modules.Transformer(str(checkpoint_folder)), *layers],
        prompts={"query": "query: "},
        default_prompt_name="query",
    ).save(str(tmp_path / "saved"))
    assert_as_sentence_transformers(tmp_path / "saved")


@pytest.mark.parametrize("activation", ["gelu_new", "gelu_pytorch_tanh", "relu"])
def test_each_other_activation(checkpoint_folder, activation):
    path = checkpoint_folder / "config.json"
    write_json(path, json.loads(path.read_text()) | {"hidden_act": activation})
    assert_as_sentence_transformers(checkpoint_folder)
