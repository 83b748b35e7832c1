"""The embedded network in torch: a few transformer layers over words, with heads for tags and intent."""

import torch
from torch import Tensor, nn

from ..labels import INTENTS, LABELS
from ..tagging.features import OPENING, PADDING, PIECES_PER_WORD, TRAIT_SIZES
from ..tagging.splitting import MAX_WINDOW_WORDS

MAX_ROWS = MAX_WINDOW_WORDS + 1
MAX_DISTANCE = 8
LENGTH_BANDS = (14, 28)
NORM_EPSILON = 1e-12
# Parameters that start from zero are scaled up, so that they learn faster than the pre-trained ones.
TRAIT_GAIN, DISTANCE_GAIN = 2.0, 30.0


class Attention:
    """Attention within each window. Windows of like length are padded together, which wastes little."""

    def __init__(self, lengths: Tensor, bias: Tensor) -> None:
        # Laid out on the processor, where finding the sizes does not make a GPU wait.
        starts, bands = lengths.cumsum(0) - lengths, torch.bucketize(lengths, torch.tensor(LENGTH_BANDS))
        self._bands = []
        self._order = torch.empty(int(lengths.sum()), dtype=torch.long)
        done = 0
        for band in bands.unique():
            filled = _filled(lengths[bands == band])
            width = filled.shape[1]
            rows = (starts[bands == band, None] + torch.arange(width)) * filled
            mask = torch.where(filled, 0.0, -1e4)[:, None, None].to(bias.device)
            self._bands.append((rows.to(bias.device), bias[:, :width, :width] + mask))
            self._order[rows[filled]] = done + filled.flatten().nonzero()[:, 0]
            done += filled.numel()
        self._order = self._order.to(bias.device)

    def __call__(self, packed: Tensor) -> Tensor:
        """From (rows, 3, heads, head width) to (rows, heads × head width)."""
        attended = []
        for rows, bias in self._bands:
            query, key, value = packed.index_select(0, rows.flatten()).unflatten(0, rows.shape).permute(2, 0, 3, 1, 4)
            weights = (query @ key.mT * query.shape[-1] ** -0.5 + bias).softmax(-1)
            attended.append((weights @ value).transpose(1, 2).reshape(rows.numel(), -1))
        return torch.cat(attended).index_select(0, self._order)


def _filled(lengths: Tensor) -> Tensor:
    return torch.arange(int(lengths.max())) < lengths[:, None]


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

    def forward(self, states: Tensor, attend: Attention) -> Tensor:
        mixed = self.mix(attend(self.query_key_value(states).unflatten(1, (3, self.heads, -1))))
        states = self.attention_norm(states + self.dropout(mixed))
        return self.output_norm(states + self.dropout(self.reduce(nn.functional.gelu(self.expand(states)))))


class TaggerNetwork(nn.Module):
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
        self.tags = nn.Linear(width, 2 * len(LABELS) + 1)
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
        device = self.traits.device
        attend = Attention(lengths, self.attention_bias())
        window, position = (each.to(device) for each in _filled(lengths).nonzero(as_tuple=True))
        rows, lengths = rows.to(device), lengths.to(device)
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
        means = states.new_zeros(len(lengths), states.shape[1]).index_add(0, window, states) / lengths[:, None]
        return self.tags(states).float(), self.intents(means).float()
