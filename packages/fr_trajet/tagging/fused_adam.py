"""Train a torch module under `spacy train`, at a rate of its own."""

from typing import Any

import torch
from thinc.api import ArgsKwargs, Optimizer, PyTorchShim


class FusedAdamShim(PyTorchShim):
    """Takes the config's Adam settings, but steps with torch: Thinc's loop over each parameter is much slower."""

    rate_factor = 1.0
    """A pre-trained encoder needs smaller steps than the heads that start from random weights."""
    half_precision = False
    """Multiply in bfloat16 where the processor can, which is twice as fast."""

    def begin_update(self, inputs: ArgsKwargs) -> Any:
        with torch.autocast("cpu", enabled=self.half_precision and torch.cpu._is_avx512_bf16_supported()):
            return super().begin_update(inputs)

    def finish_update(self, optimizer: Optimizer) -> None:
        parameters = [each for each in self._model.parameters() if each.requires_grad]
        if self._optimizer is None:
            self._optimizer = self.create_optimizers(parameters, optimizer)
        if optimizer.grad_clip:
            torch.nn.utils.clip_grad_norm_(parameters, optimizer.grad_clip, foreach=True)
        for each, factor in self._optimizer:
            each.param_groups[0]["lr"] = optimizer.learn_rate * factor
            each.step()
            # Freeing the gradients would cost a fifth of a step, in memory pages to map again.
            each.zero_grad(set_to_none=False)

    def create_optimizers(self, parameters: list[Any], settings: Optimizer) -> list[tuple[Any, float]]:
        """Each with the multiple of the config's rate that it steps at."""
        adam = torch.optim.AdamW(parameters, betas=(settings.b1, settings.b2), weight_decay=settings.L2, fused=True)
        return [(adam, self.rate_factor)]
