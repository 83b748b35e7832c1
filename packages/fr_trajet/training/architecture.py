"""The torch network as a Thinc model, for `spacy train`."""

from collections.abc import Callable
from typing import Any

import torch
from thinc.api import ArgsKwargs, Model, Optimizer, PyTorchWrapper_v2
from torch import Tensor

from ..tagging.fused_adam import FusedAdamShim
from ..tagging.onnx_network import NetworkInput, NetworkOutput
from .network import TaggerNetwork

MUON_RATE_FACTOR = 2.0


def wrap_network(network: TaggerNetwork) -> Model[NetworkInput, NetworkOutput]:
    model = PyTorchWrapper_v2(network, convert_inputs=_to_torch, convert_outputs=_to_numpy)
    model.shims[0] = _MuonShim(network)
    return model


class _MuonShim(FusedAdamShim):
    """Muon steps the matrices of the layers, which then learn from far fewer sentences than with Adam."""

    half_precision = True

    def create_optimizers(self, parameters: list[Any], settings: Optimizer) -> list[tuple[Any, float]]:
        matrices = {each: None for each in self._model.layers.parameters() if each.ndim == 2}
        muon = torch.optim.Muon(list(matrices), weight_decay=settings.L2, adjust_lr_fn="match_rms_adamw")
        others = super().create_optimizers([each for each in parameters if each not in matrices], settings)
        return [(muon, MUON_RATE_FACTOR), *others]


def network_of(model: Model) -> TaggerNetwork:
    return model.shims[0]._model


def _to_torch(model: Model, windows: NetworkInput, is_train: bool) -> tuple[ArgsKwargs, Callable]:
    return ArgsKwargs(tuple(map(torch.tensor, windows)), {}), lambda gradients: None


def _to_numpy(model: Model, inputs_outputs: tuple[Any, tuple[Tensor, ...]], is_train: bool) -> tuple[Any, Callable]:
    _, outputs = inputs_outputs

    def backprop(gradients: NetworkOutput) -> ArgsKwargs:
        tensors = [torch.tensor(gradient, device=outputs[0].device) for gradient in gradients]
        return ArgsKwargs((outputs,), {"grad_tensors": tensors})

    return tuple(output.detach().cpu().numpy() for output in outputs), backprop
