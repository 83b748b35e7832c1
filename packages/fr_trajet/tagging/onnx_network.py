"""The exported network as a Thinc model, run by onnxruntime."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from thinc.api import Model, Shim

from ..errors import TrajetError

# The rows of all the words of some windows, and how many rows each window has.
NetworkInput = tuple[np.ndarray, np.ndarray]
# Scores for the tags of each row, and for the intent of each window.
NetworkOutput = tuple[np.ndarray, np.ndarray]


class OnnxShim(Shim):
    """Holds the graph as bytes, so that it pickles, and opens a session on first use."""

    def __init__(self) -> None:
        super().__init__(b"")

    @cached_property
    def session(self) -> Any:
        # Otherwise it stores a device id in the home folder and reports to Microsoft. It reads this as it is imported.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # With no thread pool, a forked process has no dead threads to wait for.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        return onnxruntime.InferenceSession(self._model, options, providers=["CPUExecutionProvider"])

    def to_bytes(self) -> bytes:
        return self._model

    def from_bytes(self, data: bytes) -> OnnxShim:
        self._model = data
        self.__dict__.pop("session", None)
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "session"}


def build_onnx_network() -> Model[NetworkInput, NetworkOutput]:
    return Model("onnx_network", _forward, shims=[OnnxShim()])


def _forward(model: Model, windows: NetworkInput, is_train: bool) -> tuple[NetworkOutput, Callable]:
    """The windows are all of one length: with no padding, a text scores the same in any batch."""
    if is_train:
        raise TrajetError("The embedded model is frozen in 8 bits. Teach it your examples with `trajet tune`.")
    rows, lengths = windows
    shim = model.shims[0]
    assert isinstance(shim, OnnxShim)
    tags, intents = shim.session.run(None, {"rows": rows.reshape(len(lengths), -1, rows.shape[1])})
    return (tags.reshape(len(rows), -1), intents), lambda gradient: None
