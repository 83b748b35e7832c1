"""The embedded network in torch: a few transformer layers over words, with heads for tags and intent."""

from collections.abc import Callable
from typing import Any

import torch
from spacy.util import registry
from thinc.api import ArgsKwargs, Model, Optimizer, PyTorchShim, PyTorchWrapper_v2
from torch import Tensor, nn

from ..labels import INTENTS
from ..tagging.features import OPENING, PADDING, PIECES_PER_WORD, TRAIT_SIZES
from ..tagging.onnx_network import NetworkInput, NetworkOutput
from ..tagging.reading import SCHEME
from ..tagging.windows import MAX_WINDOW_WORDS

MAX_ROWS = MAX_WINDOW_WORDS + 1
MAX_DISTANCE = 8
NORM_EPSILON = 1e-12
# Parameters that start from zero are scaled up, so that they learn faster than the pre-trained ones.
TRAIT_GAIN, DISTANCE_GAIN = 2.0, 30.0


class Layer(nn.Module):
    def __init__(self, width: int, heads: int, head_width: int, hidden_width: int, dropout: float) -> None:
        super().__init__()
        self.heads = heads
        self.query_key_value = nn.Linear(width, 3 * heads * head_width)
        self.mix = nn.Linear(heads * head_width, width)
        self.attention_norm = nn.LayerNorm(width, NORM_EPSILON)
        self.expand = nn.Linear(width, hidden_width)
        self.reduce = nn.Linear(hidden_width, width)
        self.output_norm = nn.LayerNorm(width, NORM_EPSILON)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, attend: Callable[[Tensor], Tensor]) -> Tensor:
        mixed = self.mix(attend(self.query_key_value(states).unflatten(1, (3, self.heads, -1))))
        states = self.attention_norm(states + self.dropout(mixed))
        return self.output_norm(states + self.dropout(self.reduce(nn.functional.gelu(self.expand(states)))))


class Network(nn.Module):
    def __init__(
        self,
        pieces: int,
        width: int,
        depth: int,
        heads: int,
        head_width: int,
        hidden_width: int,
        dropout: float,
        word_noise: float,
    ) -> None:
        super().__init__()
        self.word_noise = word_noise
        self.pieces = nn.Embedding(pieces, width, padding_idx=PADDING)
        self.traits = nn.Parameter(torch.zeros(sum(TRAIT_SIZES), width))
        self.positions = nn.Embedding(MAX_ROWS, width)
        self.distances = nn.Parameter(torch.zeros(heads, 2 * MAX_DISTANCE + 1))
        self.input_norm = nn.LayerNorm(width, NORM_EPSILON)
        self.dropout = nn.Dropout(dropout)
        self.layers = nn.ModuleList(Layer(width, heads, head_width, hidden_width, dropout) for _ in range(depth))
        self.tags = nn.Linear(width, len(SCHEME.tags))
        self.intents = nn.Linear(width, len(INTENTS))

    def attention_bias(self) -> Tensor:
        """How much each head prefers a word at each distance: (heads, rows, rows)."""
        steps = torch.arange(MAX_ROWS, device=self.distances.device)
        return (
            DISTANCE_GAIN
            * self.distances[:, (steps - steps[:, None]).clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE]
        )

    def forward(self, rows: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Windows lie end to end, so that only attention pays for padding."""
        filled = torch.arange(int(lengths.max())) < lengths[:, None]
        count, width = filled.shape
        # Laid out on the processor, where finding the sizes does not make a GPU wait.
        rows, lengths, filled, window, position = (
            each.to(self.traits.device) for each in (rows, lengths, filled, *filled.nonzero(as_tuple=True))
        )
        slots = window * width + position
        bias = self.attention_bias()[:, :width, :width] + torch.where(filled, 0.0, -1e4)[:, None, None]

        def attend(packed: Tensor) -> Tensor:
            padded = packed.new_zeros(count * width, *packed.shape[1:]).index_copy(0, slots, packed)
            query, key, value = padded.unflatten(0, (count, width)).permute(2, 0, 3, 1, 4)
            weights = (query @ key.mT * query.shape[-1] ** -0.5 + bias).softmax(-1)
            return (weights @ value).transpose(1, 2).reshape(count * width, -1).index_select(0, slots)

        pieces, traits = rows[:, :PIECES_PER_WORD], rows[:, PIECES_PER_WORD:]
        if self.training:
            # Some words become others at random, so that no answer hangs on one word or trips on a new one.
            swapped = (torch.rand(len(rows), 1, device=rows.device) < self.word_noise) & (pieces > OPENING)
            pieces = torch.where(swapped, torch.randint_like(pieces, OPENING + 1, self.pieces.num_embeddings), pieces)
        words = nn.functional.embedding_bag(pieces, self.pieces.weight, mode="sum", padding_idx=PADDING)
        words = words * (pieces != PADDING).sum(1, keepdim=True).rsqrt()
        words = words + TRAIT_GAIN * nn.functional.embedding_bag(traits, self.traits, mode="sum")
        states = self.dropout(self.input_norm(words + self.positions(position)))
        for layer in self.layers:
            states = layer(states, attend)
        means = states.new_zeros(count, states.shape[1]).index_add(0, window, states) / lengths[:, None]
        return self.tags(states), self.intents(means)


@registry.architectures("fr_trajet.TorchNetwork.v1")
def build_torch_network(
    pieces: int,
    width: int,
    depth: int,
    heads: int,
    head_width: int,
    hidden_width: int,
    dropout: float,
    word_noise: float,
) -> Model[NetworkInput, NetworkOutput]:
    network = Network(pieces, width, depth, heads, head_width, hidden_width, dropout, word_noise)
    model = PyTorchWrapper_v2(network, convert_inputs=_to_torch, convert_outputs=_to_numpy)
    model.shims[0] = FusedAdamShim(network)
    return model


class FusedAdamShim(PyTorchShim):
    """Takes the config's Adam settings, but steps with torch: Thinc's loop over each parameter is much slower."""

    def finish_update(self, optimizer: Optimizer) -> None:
        parameters = list(self._model.parameters())
        if self._optimizer is None:
            betas = optimizer.b1, optimizer.b2
            self._optimizer = torch.optim.AdamW(parameters, betas=betas, weight_decay=optimizer.L2, fused=True)
        self._optimizer.param_groups[0]["lr"] = optimizer.learn_rate
        nn.utils.clip_grad_norm_(parameters, optimizer.grad_clip)
        self._optimizer.step()
        self._optimizer.zero_grad()


def network_of(model: Model) -> Network:
    return model.shims[0]._model


def _to_torch(model: Model, windows: NetworkInput, is_train: bool) -> tuple[ArgsKwargs, Callable]:
    return ArgsKwargs(tuple(map(torch.tensor, windows)), {}), lambda gradients: None


def _to_numpy(model: Model, inputs_outputs: tuple[Any, tuple[Tensor, ...]], is_train: bool) -> tuple[Any, Callable]:
    _, outputs = inputs_outputs

    def backprop(gradients: NetworkOutput) -> ArgsKwargs:
        tensors = [torch.tensor(gradient, device=outputs[0].device) for gradient in gradients]
        return ArgsKwargs((outputs,), {"grad_tensors": tensors})

    return tuple(output.detach().cpu().numpy() for output in outputs), backprop
