"""Fine-tune the encoder of `spacy-transformers` quickly on a processor."""

from collections.abc import Callable

import srsly
from spacy.language import Language
from spacy_transformers.layers.hf_shim import HFShim

from ..tagging.fused_adam import FusedAdamShim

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
        if pooler := getattr(encoder, "pooler", None):
            # No head reads it, but spaCy hands it to NumPy, which has no bfloat16.
            pooler.register_forward_hook(lambda module, inputs, output: output.float())
        return nlp

    return prepare
