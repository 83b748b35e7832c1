"""Start the embedded network from the first layers of a pre-trained encoder, pruned to its size."""

import json
from collections.abc import Callable
from typing import Any

import torch
from thinc.api import Model
from tokenizers import Tokenizer
from tokenizers.models import Unigram
from torch import Tensor

from ..errors import TrajetError
from ..gazetteer import Gazetteer
from ..tagging.features import OPENING, PADDING, Featurizer
from ..tagging.lexicon import Lexicon
from ..text.folding import strip_accents
from .architecture import network_of
from .encoders import fetch_encoder, position_vectors
from .network import MAX_ROWS, Layer, TaggerNetwork

UNKNOWN = 2


def pretrained_layers(encoder: str) -> Callable[[Model], Featurizer]:
    def start(model: Model) -> Featurizer:
        tokenizer, source = fetch_encoder(encoder, "student_encoder")
        network = network_of(model)
        _check_shape(network, source.config, encoder)
        vocab, rows = _caseless_pieces(tokenizer, network.pieces.num_embeddings)
        with torch.no_grad():
            axes = _main_axes(source.embeddings.word_embeddings.weight[rows], network.pieces.embedding_dim)
            _copy_embeddings(network, source.embeddings, rows, axes)
            for layer, original in zip(network.layers, source.encoder.layer, strict=False):
                _copy_layer(layer, original, source.config.num_attention_heads, axes)
        return Featurizer(Tokenizer(Unigram(vocab, UNKNOWN)), Lexicon.from_gazetteer(Gazetteer.default()))

    return start


def _check_shape(network: TaggerNetwork, config: Any, encoder: str) -> None:
    first = network.layers[0]
    assert isinstance(first, Layer)
    head_width = config.hidden_size // config.num_attention_heads
    if (
        first.mix.in_features != first.heads * head_width
        or first.mix.out_features > config.hidden_size
        or len(network.layers) > config.num_hidden_layers
        or first.heads > config.num_attention_heads
        or first.expand.out_features > config.intermediate_size
    ):
        raise TrajetError(
            f"{encoder} needs head_width = {head_width} in the config, and at most width = {config.hidden_size}, "
            f"depth = {config.num_hidden_layers}, heads = {config.num_attention_heads} "
            f"and hidden_width = {config.intermediate_size}."
        )


def _caseless_pieces(tokenizer: Any, size: int) -> tuple[list[tuple[str, float]], list[int]]:
    """Pieces in lower case, and the encoder's row for each: "▁marseille" inherits what it knew of "▁Marseille"."""
    spec = json.loads(tokenizer.backend_tokenizer.to_str())["model"]
    if spec["type"] != "Unigram":
        raise TrajetError(f"The embedded model needs an encoder with a Unigram vocabulary, not {spec['type']}.")
    special = set(tokenizer.all_special_ids)
    by_score = sorted((i for i in range(len(spec["vocab"])) if i not in special), key=lambda i: -spec["vocab"][i][1])
    found: dict[str, int] = {}
    for i in sorted(by_score, key=lambda i: not spec["vocab"][i][0].islower()):
        found.setdefault(spec["vocab"][i][0].lower(), i)
    for piece, i in list(found.items()):
        if piece.startswith("▁") and len(piece) > 4:
            found.setdefault(strip_accents(piece), i)
    kept = sorted(found, key=lambda piece: (len(piece) > 2, -spec["vocab"][found[piece]][1]))[: size - UNKNOWN - 1]
    reserved = {PADDING: tokenizer.pad_token_id, OPENING: tokenizer("").input_ids[0], UNKNOWN: tokenizer.unk_token_id}
    vocab = [(f"<{i}>", 0.0) for i in sorted(reserved)] + [(piece, spec["vocab"][found[piece]][1]) for piece in kept]
    return vocab, [reserved[i] for i in sorted(reserved)] + [found[piece] for piece in kept]


def _main_axes(vectors: Tensor, count: int) -> Tensor:
    """The directions in which the pieces differ most, as columns. A narrower network lives in these alone."""
    if count == vectors.shape[1]:
        return torch.eye(count)
    axes = torch.linalg.svd(vectors - vectors.mean(0), full_matrices=False).Vh[:count].T
    # Mixed at random, so that no one axis is large enough to waste the range of an 8-bit number.
    return axes @ torch.linalg.qr(torch.randn(count, count)).Q


def _copy_embeddings(network: TaggerNetwork, embeddings: Any, rows: list[int], axes: Tensor) -> None:
    network.pieces.weight.zero_()
    network.pieces.weight[1 : len(rows)] = embeddings.word_embeddings.weight[rows[1:]] @ axes
    network.positions.weight.copy_(position_vectors(embeddings)[:MAX_ROWS] @ axes)
    _copy_norm(network.input_norm, embeddings.LayerNorm, axes)


def _copy_layer(layer: Any, original: Any, original_heads: int, axes: Tensor) -> None:
    """Keep the heads and the hidden units whose weights in and out are largest."""
    attention, mix = original.attention.self, original.attention.output.dense
    strength = attention.value.weight.norm(dim=1) * mix.weight.norm(dim=0)
    heads = _largest(strength.view(original_heads, -1).sum(1), layer.heads)
    columns = torch.arange(len(strength)).view(original_heads, -1)[heads].flatten()
    projections = (attention.query, attention.key, attention.value)
    layer.query_key_value.weight.copy_(torch.cat([each.weight[columns] for each in projections]) @ axes)
    layer.query_key_value.bias.copy_(torch.cat([each.bias[columns] for each in projections]))
    layer.mix.load_state_dict({"weight": axes.T @ mix.weight[:, columns], "bias": mix.bias @ axes})
    _copy_norm(layer.attention_norm, original.attention.output.LayerNorm, axes)

    expand, reduce = original.intermediate.dense, original.output.dense
    units = _largest(expand.weight.norm(dim=1) * reduce.weight.norm(dim=0), layer.expand.out_features)
    layer.expand.load_state_dict({"weight": expand.weight[units] @ axes, "bias": expand.bias[units]})
    layer.reduce.load_state_dict({"weight": axes.T @ reduce.weight[:, units], "bias": reduce.bias @ axes})
    _copy_norm(layer.output_norm, original.output.LayerNorm, axes)


def _copy_norm(norm: Any, original: Any, axes: Tensor) -> None:
    norm.load_state_dict({"weight": original.weight @ axes**2, "bias": original.bias @ axes})


def _largest(values: Tensor, count: int) -> Tensor:
    return values.topk(count).indices.sort().values
