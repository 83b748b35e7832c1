"""Write the torch network as an ONNX graph of fused int8 operators.

The graph is written out here, not traced, because onnxruntime's optimizer fuses only the layouts it knows, and its
dynamic quantization takes its scale from the whole batch, so that a text's answer would depend on its neighbours.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, load_from_string, numpy_helper
from torch import Tensor, nn

from ..errors import TrajetError
from ..tagging.features import PIECES_PER_WORD, ROW_WIDTH, TRAIT_SIZES
from ..tagging.onnx_network import NetworkInput
from .graphs import RUNTIME_DOMAIN, Graph, quantized_rows
from .network import DISTANCE_GAIN, MAX_DISTANCE, TRAIT_GAIN, TaggerNetwork

# Without VNNI, x86 adds pairs of 8-bit products in 16 bits, which weights of more than 7 bits could overflow.
MAX_WEIGHT = 63


def export_network(network: TaggerNetwork, calibration: Iterable[NetworkInput]) -> bytes:
    """`calibration` gives typical inputs, from which each activation gets a fixed scale."""
    graph = _TaggerGraph(network, _input_ranges(network, calibration))
    length = graph.node("Shape", "rows", start=1, end=2)
    positions = graph.first_rows(graph.named("positions.weight", network.positions.weight[None]), [1], length)
    states = graph.norm(_embed(graph, network), positions, network.input_norm)
    biases = graph.named("attention_bias", network.attention_bias()[None])
    bias = graph.first_rows(biases, [2, 3], graph.node("Concat", length, length, axis=0))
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
    return graph.to_bytes("rows", ["windows", "rows", ROW_WIDTH], {tags: None, intents: None})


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


def _embed(graph: Graph, network: TaggerNetwork) -> str:
    """A word's pieces, summed and divided by the root of their count, plus its traits."""
    pieces, traits = graph.nodes("Split", ["rows", np.array([PIECES_PER_WORD, len(TRAIT_SIZES)])], 2, axis=2)
    quantized, row_scales = quantized_rows(network.pieces.weight, 127)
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


class _TaggerGraph(Graph):
    def __init__(self, network: TaggerNetwork, ranges: dict[nn.Module, tuple[float, float]]) -> None:
        super().__init__(network)
        self._ranges = ranges

    def linear(self, states: str, layer: nn.Linear) -> str:
        low, high = self._ranges[layer]
        scale = np.array((high - low) / 255, dtype=np.float32)
        zero = np.array(round(-low / float(scale)), dtype=np.uint8)
        name, (rows, row_scales) = self.names[layer], quantized_rows(layer.weight, MAX_WEIGHT)
        weight, scales = self.named(f"{name}.weight.T", rows.T), self.named(f"{name}.weight.scales", row_scales)
        bias = self.named(f"{name}.bias", layer.bias)
        # onnxruntime 1.23 lacks the standard operator at this opset.
        quantized = self.node("QuantizeLinear", states, scale, zero, domain=RUNTIME_DOMAIN)
        return self.node(
            "MatMulIntegerToFloat", quantized, weight, scale, scales, zero, "", bias, domain=RUNTIME_DOMAIN
        )
