"""Write ONNX graphs node by node."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

RUNTIME_DOMAIN = "com.microsoft"


def quantized_rows(weight: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    """Whole numbers up to `limit`, and the scale of each row."""
    scales = weight.abs().amax(1).clamp(min=1e-8) / limit
    return (weight / scales[:, None]).round().to(torch.int8), scales


class Graph:
    """Its constants bear the names of the network's parameters, so that they can be read back."""

    def __init__(self, network: nn.Module) -> None:
        self.names = {module: name for name, module in network.named_modules()}
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []

    def nodes(self, operator: str, inputs: Iterable[Any], count: int, **attributes: Any) -> list[str]:
        """An input is the name of another node's output, or a constant."""
        outputs = [f"{operator}_{len(self._nodes)}_{i}" for i in range(count)]
        self._nodes.append(helper.make_node(operator, [self._name(each) for each in inputs], outputs, **attributes))
        return outputs

    def node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        return self.nodes(operator, inputs, 1, **attributes)[0]

    def norm(self, first: str, second: str, layer: nn.LayerNorm) -> str:
        total = self.node("Add", first, second)
        return self.node("LayerNormalization", total, *self.parameters(layer), epsilon=layer.eps)

    def first_rows(self, table: str, axes: list[int], ends: str) -> str:
        return self.node("Slice", table, np.zeros(len(axes), dtype=np.int64), ends, np.array(axes))

    def to_bytes(self, source: str, shape: list[Any], outputs: dict[str, list[Any] | None]) -> bytes:
        """`source` is the input, of whole numbers. Each output comes with its shape, if that matters."""
        given = helper.make_tensor_value_info(source, TensorProto.INT32, shape)
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, each) for name, each in outputs.items()]
        graph = helper.make_graph(self._nodes, "fr_trajet", [given], results, self._constants)
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=11).SerializeToString()

    def parameters(self, module: nn.Module) -> list[str]:
        return [self.named(name, value) for name, value in module.named_parameters(self.names[module])]

    def named(self, name: str, value: Tensor | np.ndarray) -> str:
        self._constants.append(
            numpy_helper.from_array(value.detach().numpy() if isinstance(value, Tensor) else value, name)
        )
        return name

    def _name(self, value: Any) -> str:
        return value if isinstance(value, str) else self.named(f"constant_{len(self._constants)}", value)
