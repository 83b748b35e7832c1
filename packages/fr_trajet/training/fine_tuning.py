"""Fine-tune the encoder of `spacy-transformers` quickly on a processor."""

from collections.abc import Callable
from functools import partial
from typing import Any

import srsly
import torch
from spacy.language import Language
from spacy_transformers.layers.hf_shim import HFShim
from torch import Tensor
from transformers.modeling_outputs import BaseModelOutput

from ..tagging.fused_adam import FusedAdamShim
from .network import Attention

_SETTINGS = "tokenizer_config.json"


class _EncoderShim(FusedAdamShim, HFShim):
    """Saves as a plain `HFShim`, so the trained pipeline needs none of this."""

    def to_bytes(self) -> bytes:
        # transformers 5 has renamed the plain tokenizer. It still knows the old name, the only one that 4 does.
        saved = srsly.msgpack_loads(super().to_bytes())
        files = saved["tokenizer"]
        files[_SETTINGS] = files[_SETTINGS].replace(b'"TokenizersBackend"', b'"PreTrainedTokenizerFast"')
        return srsly.msgpack_dumps(saved)


def fine_tuning(rate_factor: float, frozen_layers: int) -> Callable[[Language], Language]:
    """For `initialize.after_init`. The embeddings and the `frozen_layers` lowest layers stay as they are."""

    def prepare(nlp: Language) -> Language:
        wrapper = nlp.get_pipe("transformer").model.layers[0]  # type: ignore[attr-defined]
        wrapper.shims[0] = shim = _EncoderShim(wrapper.shims[0]._hfmodel)
        shim.rate_factor, shim.half_precision = rate_factor, True
        encoder = shim._model
        for module in encoder.embeddings, *encoder.encoder.layer[:-1][:frozen_layers]:
            module.requires_grad_(False)
        encoder.forward = partial(_without_padding, encoder)
        return nlp

    return prepare


def _without_padding(encoder: Any, input_ids: Tensor, attention_mask: Tensor, **inputs: Tensor) -> BaseModelOutput:
    """As a BERT's own `forward`, with the texts end to end. A batch can then mix all lengths at no cost."""
    filled = attention_mask.bool()
    padded = encoder.embeddings(input_ids=input_ids, **inputs)
    states, width = padded[filled], filled.shape[1]
    attend = Attention(filled.sum(1).cpu(), states.new_zeros(1, width, width))
    for layer in encoder.encoder.layer:
        heads = layer.attention.self
        packed = torch.stack([heads.query(states), heads.key(states), heads.value(states)], 1)
        states = layer.attention.output(attend(packed.unflatten(2, (heads.num_attention_heads, -1))), states)
        states = layer.output(layer.intermediate(states), states)
    return BaseModelOutput(last_hidden_state=torch.zeros_like(padded).index_put((filled,), states.float()))
