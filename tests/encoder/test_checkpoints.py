"""Safetensors checkpoints, against the same model's published ONNX file."""

import json
import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from encoder.support import assert_same, computed, write_json
from storystitch import SetupError
from storystitch.learned import encoder


def test_it_gives_the_vectors_of_the_onnx_file(checkpoint_folder):
    assert_same(computed(checkpoint_folder), computed(encoder.DEFAULT))


def test_it_needs_no_torch(checkpoint_folder):
    program = (
        "import sys; from storystitch.learned import encoder; "
        "encoder.load(sys.argv[1]).compute(['Oh.']); sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program, checkpoint_folder]).returncode == 0


def test_it_may_be_in_shards_under_a_tasks_head(checkpoint_folder):
    whole = checkpoint_folder / "model.safetensors"
    tensors = {f"bert.{name}": tensor for name, tensor in load_file(whole).items()}
    shard_of = {name: f"part-{n % 2}.safetensors" for n, name in enumerate(tensors)}
    for shard in set(shard_of.values()):
        save_file(
            {n: t for n, t in tensors.items() if shard_of[n] == shard}, whole.with_name(shard)
        )
    write_json(checkpoint_folder / "model.safetensors.index.json", {"weight_map": shard_of})
    whole.unlink()
    assert_same(computed(checkpoint_folder), computed(encoder.DEFAULT))


@pytest.mark.parametrize("precision", [np.float16, ml_dtypes.bfloat16])
def test_it_may_be_in_half_precision(checkpoint_folder, precision):
    path = checkpoint_folder / "model.safetensors"
    save_file({name: tensor.astype(precision) for name, tensor in load_file(path).items()}, path)
    for found, usual in zip(computed(checkpoint_folder), computed(encoder.DEFAULT), strict=True):
        assert found.sentence @ usual.sentence > 0.999


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model_type": "mpnet"}, "is of the type 'mpnet'"),
        ({"position_embedding_type": "relative_key"}, "position_embedding_type, relative_key"),
        ({"hidden_act": "swish"}, "hidden_act, swish"),
        ({"is_decoder": True}, "is_decoder"),
        ({"num_hidden_layers": 7}, r"model\.safetensors has no encoder\.layer\.6"),
        ({"hidden_size": "wide"}, r"config\.json.*hidden_size"),
    ],
)
def test_another_network_is_refused_and_not_run_as_bert(checkpoint_folder, change, message):
    path = checkpoint_folder / "config.json"
    write_json(path, json.loads(path.read_text()) | change)
    with pytest.raises(SetupError, match=message):
        computed(checkpoint_folder)


def test_weights_that_were_cut_short_are_named(checkpoint_folder):
    path = checkpoint_folder / "model.safetensors"
    path.write_bytes(path.read_bytes()[:1_000_000])
    with pytest.raises(SetupError, match=r"model\.safetensors is not a safetensors file"):
        computed(checkpoint_folder)
