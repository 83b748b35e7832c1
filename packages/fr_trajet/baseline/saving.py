"""A pipe whose whole state is plain data, so that it is saved as msgpack and never as a pickle."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import srsly
from spacy import util
from spacy.pipeline import Pipe

FILE_NAME = "state.msgpack"


class PlainDataPipe(Pipe):
    state: dict[str, Any]

    def __init__(self, name: str) -> None:
        self.name = name

    def set_state(self, state: dict[str, Any]) -> None:
        self.state = state

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self.state)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.set_state(srsly.msgpack_loads(bytes_data))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        util.to_disk(path, {FILE_NAME: lambda file: srsly.write_msgpack(file, self.state)}, exclude)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes((Path(path) / FILE_NAME).read_bytes())
