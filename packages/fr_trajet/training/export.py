"""Write the torch network as an ONNX graph of fused int8 operators.

The graph is written out here, not traced, because onnxruntime's optimizer fuses only the layouts it knows, and its
dynamic quantization takes its scale from the whole batch, so that a text's answer would depend on its neighbours.
Its constants bear the names of the network's parameters, so that tuning can read them back.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, load_from_string, numpy_helper
from torch import Tensor, nn

from ..errors import TrajetError
from ..tagging.features import PIECES_PER_WORD, ROW_WIDTH, TRAIT_SIZES
from ..tagging.onnx_network import NetworkInput
from .network import DISTANCE_GAIN, MAX_DISTANCE, NORM_EPSILON, TRAIT_GAIN, TaggerNetwork

RUNTIME_DOMAIN = "com.microsoft"
# Without VNNI, x86 adds pairs of 8-bit products in 16 bits, which weights of more than 7 bits could overflow.
MAX_WEIGHT = 63


def export_network(network: TaggerNetwork, calibration: Iterable[NetworkInput]) -> bytes:
    """`calibration` gives typical inputs, from which each activation gets a fixed scale."""
    graph = _Graph(_input_ranges(network, calibration), {module: name for name, module in network.named_modules()})
    length = graph.node("Shape", "rows", start=1, end=2)
    positions = _first_rows(graph, graph.named("positions.weight", network.positions.weight[None]), [1], length)
    states = graph.norm(_embed(graph, network), positions, network.input_norm)
    biases = graph.named("attention_bias", network.attention_bias()[None])
    bias = _first_rows(graph, biases, [2, 3], graph.node("Concat", length, length, axis=0))
    for layer in network.layers:
        layer_: Any = layer
        query, key, value = graph.nodes(
            "Split", [graph.linear(states, layer_.query_key_value)], 3, axis=2, num_outputs=3
        )
        attended = graph.node("Attention", query, key, value, bias, q_num_heads=layer_.heads, kv_num_heads=layer_.heads)
        states = graph.norm(states, graph.linear(attended, layer_.mix), layer_.attention_norm)
        hidden = graph.node("Gelu", graph.linear(states, layer_.expand), domain=RUNTIME_DOMAIN)
        states = graph.norm(states, graph.linear(hidden, layer_.reduce), layer_.output_norm)
    tag_weight, tag_bias = (
        graph.named("tags.weight.T", network.tags.weight.T),
        graph.named("tags.bias", network.tags.bias),
    )
    tags = graph.node("Add", graph.node("MatMul", states, tag_weight), tag_bias)
    means = graph.node("ReduceMean", states, np.array([1]), keepdims=0)
    intents = graph.node("Gemm", means, *graph.parameters(network.intents), transB=1)
    return graph.to_bytes([tags, intents])


def import_network(data: bytes, dropout: float, word_noise: float) -> TaggerNetwork:
    """The network that a graph was written from, as far as 8 bits keep it."""
    saved = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in load_from_string(data).graph.initializer}
    if "attention_bias" not in saved:
        raise TrajetError("This model is from an earlier release, and cannot be tuned. Start from fr_trajet.")
    saved |= {name.removesuffix(".T"): tensor.T for name, tensor in saved.items() if name.endswith(".T")}
    saved |= {name: saved[name] * saved[f"{name}.scales"][:, None] for name in saved if f"{name}.scales" in saved}
    saved["traits"] = saved["gained_traits"] / TRAIT_GAIN
    saved["distances"] = saved["attention_bias"][0, :, MAX_DISTANCE, : 2 * MAX_DISTANCE + 1] / DISTANCE_GAIN
    saved["positions.weight"] = saved["positions.weight"][0]
    (pieces, width), heads = saved["pieces.weight"].shape, len(saved["distances"])
    depth, hidden_width = sum(name.endswith(".mix.bias") for name in saved), len(saved["layers.0.expand.bias"])
    head_width = saved["layers.0.mix.weight"].shape[1] // heads
    network = TaggerNetwork(pieces, width, depth, heads, head_width, hidden_width, dropout, word_noise)
    network.load_state_dict({name: saved[name] for name in network.state_dict()})
    return network


def _embed(graph: "_Graph", network: TaggerNetwork) -> str:
    """A word's pieces, summed and divided by the root of their count, plus its traits."""
    pieces, traits = graph.nodes("Split", ["rows", np.array([PIECES_PER_WORD, len(TRAIT_SIZES)])], 2, axis=2)
    quantized, row_scales = _quantized(network.pieces.weight, 127)
    table, scales = graph.named("pieces.weight", quantized), graph.named("pieces.weight.scales", row_scales)
    counts = np.arange(sum(TRAIT_SIZES)) - TRAIT_SIZES[0]
    factors = graph.node(
        "Gather",
        (np.maximum(counts, 1) ** -0.5).astype(np.float32),
        graph.node("Gather", traits, np.array([1]), axis=2),
    )
    weights = graph.node("Mul", graph.node("Gather", scales, pieces), factors)
    vectors = graph.node("Cast", graph.node("Gather", table, pieces), to=TensorProto.FLOAT)
    words = graph.node("MatMul", graph.node("Unsqueeze", weights, np.array([2])), vectors)
    ones = np.ones((1, len(TRAIT_SIZES)), dtype=np.float32)
    gained = graph.named("gained_traits", TRAIT_GAIN * network.traits)
    described = graph.node("MatMul", ones, graph.node("Gather", gained, traits))
    return graph.node("Squeeze", graph.node("Add", words, described), np.array([2]))


def _first_rows(graph: "_Graph", table: str, axes: list[int], ends: str) -> str:
    return graph.node("Slice", table, np.zeros(len(axes), dtype=np.int64), ends, np.array(axes))


def _quantized(weight: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    scales = weight.abs().amax(1).clamp(min=1e-8) / limit
    return (weight / scales[:, None]).round().to(torch.int8), scales


def _input_ranges(network: TaggerNetwork, calibration: Iterable[NetworkInput]) -> dict[nn.Module, tuple[float, float]]:
    ranges: dict[nn.Module, tuple[float, float]] = {}

    def record(module: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        low, high = ranges.get(module, (0.0, 1e-6))
        ranges[module] = min(low, float(inputs[0].min())), max(high, float(inputs[0].max()))

    hooks = [each.register_forward_pre_hook(record) for each in network.modules() if isinstance(each, nn.Linear)]
    with torch.no_grad():
        for arrays in calibration:
            network.eval()(*map(torch.tensor, arrays))
    for hook in hooks:
        hook.remove()
    return ranges


class _Graph:
    def __init__(self, ranges: dict[nn.Module, tuple[float, float]], names: dict[nn.Module, str]) -> None:
        self._ranges, self._names = ranges, names
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []

    def nodes(self, operator: str, inputs: Iterable[Any], count: int, **attributes: Any) -> list[str]:
        """An input is the name of another node's output, or a constant."""
        outputs = [f"{operator}_{len(self._nodes)}_{i}" for i in range(count)]
        self._nodes.append(helper.make_node(operator, [self._name(each) for each in inputs], outputs, **attributes))
        return outputs

    def node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        return self.nodes(operator, inputs, 1, **attributes)[0]

    def linear(self, states: str, layer: nn.Linear) -> str:
        low, high = self._ranges[layer]
        scale = np.array((high - low) / 255, dtype=np.float32)
        zero = np.array(round(-low / float(scale)), dtype=np.uint8)
        name, (rows, row_scales) = self._names[layer], _quantized(layer.weight, MAX_WEIGHT)
        weight, scales = self.named(f"{name}.weight.T", rows.T), self.named(f"{name}.weight.scales", row_scales)
        bias = self.named(f"{name}.bias", layer.bias)
        # onnxruntime 1.23 lacks the standard operator at this opset.
        quantized = self.node("QuantizeLinear", states, scale, zero, domain=RUNTIME_DOMAIN)
        return self.node(
            "MatMulIntegerToFloat", quantized, weight, scale, scales, zero, "", bias, domain=RUNTIME_DOMAIN
        )

    def norm(self, first: str, second: str, layer: nn.LayerNorm) -> str:
        return self.node(
            "LayerNormalization", self.node("Add", first, second), *self.parameters(layer), epsilon=NORM_EPSILON
        )

    def to_bytes(self, outputs: list[str]) -> bytes:
        rows = helper.make_tensor_value_info("rows", TensorProto.INT32, ["windows", "rows", ROW_WIDTH])
        scores = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "trip_tagger", [rows], scores, self._constants)
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=11).SerializeToString()

    def parameters(self, module: nn.Module) -> list[str]:
        return [self.named(name, value) for name, value in module.named_parameters(self._names[module])]

    def named(self, name: str, value: Tensor | np.ndarray) -> str:
        self._constants.append(
            numpy_helper.from_array(value.detach().numpy() if isinstance(value, Tensor) else value, name)
        )
        return name

    def _name(self, value: Any) -> str:
        return value if isinstance(value, str) else self.named(f"constant_{len(self._constants)}", value)
