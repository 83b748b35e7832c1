"""The layers of `crf_ner` above its encoder. This module needs torch, so it is imported only to build them."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from thinc.api import ArgsKwargs, Model, torch2xp, xp2torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from ..tagging.fused_adam import FusedAdamShim


class Head(nn.Module):
    def __init__(self, lstm_width: int | None, dropout: float) -> None:
        super().__init__()
        self.lstm_width = lstm_width
        self.dropout = nn.Dropout(dropout)

    def allocate(self, width: int, n_tags: int) -> None:
        """The sizes are known only once the encoder is loaded and the labels are read."""
        self.register_buffer("sizes", torch.tensor([width, n_tags]))
        self.lstm = nn.LSTM(width, self.lstm_width, bidirectional=True) if self.lstm_width else None
        self.projection = nn.Linear(2 * self.lstm_width if self.lstm_width else width, n_tags)
        # The last row scores the first tag of a sequence.
        self.transitions = nn.Parameter(torch.zeros(n_tags + 1, n_tags))

    def forward(self, vectors: Tensor, rows: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """`rows` picks each sequence's words out of `vectors`. `lengths` stays on the CPU, as packing requires."""
        states = self.dropout(vectors)[rows]
        if self.lstm is not None:
            # Thinc's optimizer rebinds each weight, and cuDNN wants them in one block.
            self.lstm.flatten_parameters()
            packed = pack_padded_sequence(states, lengths, batch_first=True, enforce_sorted=False)
            states = self.dropout(pad_packed_sequence(self.lstm(packed)[0], batch_first=True)[0])
        return self.projection(states), self.transitions.clone()


def build(tok2vec: Model, lstm_width: int | None, dropout: float, crf: bool) -> Model:
    """The model takes documents and the indices of their words, and gives tag and transition scores in NumPy."""
    head: Model = Model(
        "crf_head", _head_forward, shims=[FusedAdamShim(Head(lstm_width, dropout), deserialize_model=_load)]
    )
    return Model(
        "crf_ner",
        _forward,
        init=_init,
        layers=[tok2vec, head],
        refs={"tok2vec": tok2vec, "head": head},
        dims={"nO": None},
        attrs={"crf": crf},
    )


def _init(model: Model, X: list[Doc], Y: None = None) -> None:
    tok2vec, head = model.layers
    tok2vec.initialize(X=X)
    shim: Any = head.shims[0]
    device = shim.device
    shim._model.allocate(tok2vec.predict(X)[0].shape[1], model.get_dim("nO"))
    shim._model.to(device)


def _load(head: Head, data: bytes, device: torch.device) -> Head:
    if state := torch.load(BytesIO(data), map_location="cpu", weights_only=True):
        head.allocate(*state["sizes"].tolist())
        head.load_state_dict(state)
    return head.to(device)


def _forward(model: Model, inputs: tuple[list[Doc], list[np.ndarray]], is_train: bool) -> tuple[Any, Callable]:
    (docs, words), (tok2vec, head) = inputs, model.layers
    vectors, backprop_vectors = tok2vec(docs, is_train)
    bounds = np.cumsum([0, *map(len, docs)]).tolist()
    # A document with no words still takes one row, since an LSTM refuses an empty sequence.
    lengths = np.array([max(len(each), 1) for each in words], dtype=np.int64)
    rows = np.zeros((len(docs), lengths.max()), dtype=np.int64)
    for row, each, first in zip(rows, words, bounds, strict=False):
        row[: len(each)] = each + first
    joined = model.ops.xp.concatenate([each for each in vectors if len(each)])
    scores, backprop_head = head((joined, rows, lengths), is_train)

    def backprop(gradients: tuple[np.ndarray, np.ndarray]) -> Any:
        d_joined = backprop_head(gradients)
        return backprop_vectors([d_joined[first : first + len(doc)] for first, doc in zip(bounds, docs, strict=False)])

    return scores, backprop


def _head_forward(model: Model, inputs: tuple[Any, np.ndarray, np.ndarray], is_train: bool) -> tuple[Any, Callable]:
    (joined, rows, lengths), shim = inputs, model.shims[0]
    device = shim.device  # type: ignore[attr-defined]
    vectors = xp2torch(joined, requires_grad=is_train, device=device)
    arguments = (vectors, torch.from_numpy(rows).to(device), torch.from_numpy(lengths))
    outputs, backprop_shim = shim(ArgsKwargs(arguments, {}), is_train)

    def backprop(gradients: tuple[np.ndarray, np.ndarray]) -> Any:
        tensors = [torch.tensor(each, dtype=torch.float32, device=device) for each in gradients]
        return torch2xp(backprop_shim(ArgsKwargs((outputs,), {"grad_tensors": tensors})).args[0].contiguous())

    return tuple(output.detach().cpu().numpy() for output in outputs), backprop
