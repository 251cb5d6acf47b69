"""BERT's network as an ONNX graph. RoBERTa and XLM-R have the same one."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from onnx import TensorProto, helper

from storystitch.support.vectors import Vectors

ACTIVATIONS: dict[str, tuple[str, dict[str, str]]] = {
    "gelu": ("Gelu", {}),
    "gelu_new": ("Gelu", {"approximate": "tanh"}),
    "gelu_pytorch_tanh": ("Gelu", {"approximate": "tanh"}),
    "relu": ("Relu", {}),
}
WORDS = "embeddings.word_embeddings.weight"
_OPSET = 20


@dataclass(frozen=True)
class BertConfig:
    num_hidden_layers: int
    num_attention_heads: int
    hidden_size: int
    hidden_act: str = "gelu"
    layer_norm_eps: float = 1e-12
    position_embedding_type: str = "absolute"
    is_decoder: bool = False


class BertGraph:
    """The encoder of Devlin et al. (2019). It takes no mask, since batches are never padded.

    The table of WORDS is an input, so that only the rows in use need be read. It is most of a
    multilingual model.
    """

    def __init__(self, config: BertConfig, tensors: dict[str, Vectors]) -> None:
        self._config, self._tensors = config, tensors
        self._nodes: list[Any] = []
        self.weights: dict[str, Vectors] = {}
        states = self._embeddings()
        for layer in range(config.num_hidden_layers):
            states = self._attention(states, f"encoder.layer.{layer}.attention")
            states = self._feed_forward(states, f"encoder.layer.{layer}")
        self._output = states

    def serialised(self) -> bytes:
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, ["batch", "length"])
            for name in ("input_ids", "token_type_ids", "position_ids")
        ]
        inputs.append(
            helper.make_tensor_value_info(
                WORDS, TensorProto.FLOAT, ["rows", self._config.hidden_size]
            )
        )
        output = helper.make_tensor_value_info(self._output, TensorProto.FLOAT, None)
        # The weights stay outside the graph, which could not hold more than 2 GB.
        stubs = [
            TensorProto(
                name=name,
                dims=weight.shape,
                data_type=TensorProto.FLOAT,
                data_location=TensorProto.EXTERNAL,
                external_data=[{"key": "location", "value": name}],
            )
            for name, weight in self.weights.items()
        ]
        graph = helper.make_graph(self._nodes, "encoder", inputs, [output], stubs)
        opsets = [helper.make_opsetid("", _OPSET)]
        model: bytes = helper.make_model_gen_version(
            graph, opset_imports=opsets
        ).SerializeToString()
        return model

    def _embeddings(self) -> str:
        word = self._op("Gather", WORDS, "input_ids")
        kind, position = (
            self._op("Gather", self._weight(f"embeddings.{table}_embeddings.weight"), ids)
            for table, ids in (("token_type", "token_type_ids"), ("position", "position_ids"))
        )
        return self._add_and_norm(self._op("Add", word, kind), position, "embeddings")

    def _attention(self, states: str, name: str) -> str:
        heads = self._config.num_attention_heads

        def by_head(part: str, order: list[int]) -> str:
            parted = self._reshape(self._dense(states, f"{name}.self.{part}"), [0, 0, heads, -1])
            return self._op("Transpose", parted, perm=order)

        scores = self._op("MatMul", by_head("query", [0, 2, 1, 3]), by_head("key", [0, 2, 3, 1]))
        scale = self._op("Constant", value_float=(self._config.hidden_size / heads) ** -0.5)
        shares = self._op("Softmax", self._op("Mul", scores, scale))
        mixed = self._op("MatMul", shares, by_head("value", [0, 2, 1, 3]))
        joined = self._reshape(self._op("Transpose", mixed, perm=[0, 2, 1, 3]), [0, 0, -1])
        output = self._dense(joined, f"{name}.output.dense")
        return self._add_and_norm(output, states, f"{name}.output")

    def _feed_forward(self, states: str, name: str) -> str:
        activation, attributes = ACTIVATIONS[self._config.hidden_act]
        wide = self._op(activation, self._dense(states, f"{name}.intermediate.dense"), **attributes)
        output = self._dense(wide, f"{name}.output.dense")
        return self._add_and_norm(output, states, f"{name}.output")

    def _dense(self, states: str, name: str) -> str:
        product = self._op("MatMul", states, self._weight(f"{name}.weight", transposed=True))
        return self._op("Add", product, self._weight(f"{name}.bias"))

    def _add_and_norm(self, a: str, b: str, name: str) -> str:
        scale, shift = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        total, epsilon = self._op("Add", a, b), self._config.layer_norm_eps
        return self._op("LayerNormalization", total, scale, shift, epsilon=epsilon)

    def _reshape(self, states: str, shape: list[int]) -> str:
        return self._op("Reshape", states, self._op("Constant", value_ints=shape))

    def _weight(self, name: str, *, transposed: bool = False) -> str:
        tensor = self._tensors.pop(name)
        self.weights[name] = np.ascontiguousarray(tensor.T if transposed else tensor)
        return name

    def _op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f"{kind}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output
