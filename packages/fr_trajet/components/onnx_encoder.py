"""An encoder in 8 bits on onnxruntime, as the model of `spacy-transformers`' own `transformer` pipe."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from spacy_transformers.data_classes import WordpieceBatch
from spacy_transformers.layers.transformer_model import TransformerModel
from thinc.api import Model, to_numpy, xp2torch
from tokenizers import Tokenizer
from transformers import PreTrainedTokenizerFast
from transformers.modeling_outputs import BaseModelOutput

from ..errors import TrajetError
from ..tagging.onnx_network import OnnxShim


class OnnxEncoder(TransformerModel):
    """Saves nothing in a format of `transformers`, so it opens under any version."""

    def __init__(self, get_spans: Callable) -> None:
        super().__init__("onnx_encoder", get_spans)
        self.layers[0] = Model("onnx_graph", _forward, shims=[OnnxShim()])
        self.attrs.update(has_transformer=True, pieces="", tokenizer_settings={})

    def fill(self, graph: bytes, width: int, tokenizer: Any) -> None:
        self.layers[0].shims[0].from_bytes(graph)
        self.set_dim("nO", width)
        self.attrs["pieces"] = tokenizer.backend_tokenizer.to_str()
        self.attrs["tokenizer_settings"] = tokenizer.special_tokens_map | {
            "model_max_length": tokenizer.model_max_length
        }

    @cached_property
    def tokenizer(self) -> Any:
        pieces = Tokenizer.from_str(self.attrs["pieces"])
        return PreTrainedTokenizerFast(tokenizer_object=pieces, **self.attrs["tokenizer_settings"])


def _forward(model: Model, batch: WordpieceBatch, is_train: bool) -> tuple[BaseModelOutput, Callable]:
    """One text at a time. Together they would be a quarter quicker, but a text's rounding would depend on its place."""
    if is_train:
        raise TrajetError("This encoder is frozen in 8 bits. Train from training/transformer/model-last.")
    shim = model.shims[0]
    assert isinstance(shim, OnnxShim)
    states = np.zeros((*batch.input_ids.shape, shim.session.get_outputs()[0].shape[-1]), dtype=np.float32)
    pieces, filled = to_numpy(batch.input_ids).astype(np.int32), to_numpy(batch.attention_mask)
    for row, length in enumerate(np.count_nonzero(filled, axis=1)):
        (states[row, :length],) = shim.session.run(None, {"pieces": pieces[row : row + 1, :length]})
    return BaseModelOutput(last_hidden_state=xp2torch(model.ops.asarray(states))), lambda gradient: None  # type: ignore[arg-type]
