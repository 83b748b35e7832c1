"""Write a fine-tuned encoder of BERT's family as an ONNX graph with 8-bit weights.

A few axes of such an encoder are far larger than the others, so one scale for a whole vector would lose the rest.
Each block of a word's vector gets its own as it is multiplied, which also keeps a text apart from its neighbours.
"""

from typing import Any

import numpy as np
import torch
from onnx import TensorProto
from torch import nn

from ..errors import TrajetError
from .encoders import position_vectors
from .graphs import RUNTIME_DOMAIN, Graph, quantized_rows

BLOCK = 128


def export_encoder(encoder: Any) -> bytes:
    if encoder.config.hidden_act != "gelu":
        raise TrajetError(f"Only an encoder with GELU can be put in 8 bits, not one with {encoder.config.hidden_act}.")
    graph, embeddings, heads = Graph(encoder), encoder.embeddings, encoder.config.num_attention_heads
    table, scales = quantized_rows(embeddings.word_embeddings.weight, 127)
    vectors = graph.node("Cast", graph.node("Gather", table, "pieces"), to=TensorProto.FLOAT)
    words = graph.node("Mul", vectors, graph.node("Gather", scales[:, None], "pieces"))
    length = graph.node("Shape", "pieces", start=1, end=2)
    positions = graph.first_rows(graph.named("positions", position_vectors(embeddings)), [0], length)
    states = graph.norm(words, positions, embeddings.LayerNorm)
    for layer in encoder.encoder.layer:
        attention, mix = layer.attention.self, layer.attention.output
        projections = [_linear(graph, states, each) for each in (attention.query, attention.key, attention.value)]
        attended = graph.node("Attention", *projections, q_num_heads=heads, kv_num_heads=heads)
        states = graph.norm(states, _linear(graph, attended, mix.dense), mix.LayerNorm)
        hidden = graph.node("Gelu", _linear(graph, states, layer.intermediate.dense), domain=RUNTIME_DOMAIN)
        states = graph.norm(states, _linear(graph, hidden, layer.output.dense), layer.output.LayerNorm)
    return graph.to_bytes("pieces", ["texts", "length"], {states: ["texts", "length", encoder.config.hidden_size]})


def _linear(graph: Graph, states: str, layer: nn.Linear) -> str:
    outputs, inputs = layer.weight.shape
    blocks, scales = quantized_rows(nn.functional.pad(layer.weight, (0, -inputs % BLOCK)).reshape(-1, BLOCK), 127)
    unsigned = (blocks.to(torch.int16) + 128).numpy().astype(np.uint8).reshape(outputs, -1, BLOCK)
    # Level 4 multiplies in 8 bits too.
    settings = {"K": inputs, "N": outputs, "bits": 8, "block_size": BLOCK, "accuracy_level": 4}
    operands = states, unsigned, scales.view(outputs, -1), "", "", layer.bias
    return graph.node("MatMulNBits", *operands, domain=RUNTIME_DOMAIN, **settings)
