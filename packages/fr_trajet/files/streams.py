"""Read a file or a pipe as it comes, through gzip if it is packed."""

import gzip
import io
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from select import select
from typing import IO, Any

from ..errors import TrajetError

BLOCK_BYTES = 2**16
IDLE_SECONDS = 0.05
# One sentence repeated without end packs about 400 times, and a run of one byte 1,000 times.
MAX_PACKING = 600
BYTES_BEFORE_PACKING_COUNTS = 20_000_000


class _Counted(io.RawIOBase):
    """`first` is read at once, and `read1` gives it again."""

    def __init__(self, file: Any) -> None:
        self.first = self._held = file.read1(BLOCK_BYTES)
        self.count, self._file = 0, file

    def readable(self) -> bool:
        return True

    def read1(self, size: int) -> bytes:
        block, self._held = self._held[:size] or self._file.read1(size if self.first else 0), self._held[size:]
        self.count += len(block)
        return block

    def readinto(self, buffer: Any) -> int:
        block = self.read1(len(buffer))
        buffer[: len(block)] = block
        return len(block)


class Incoming:
    """Bytes that can be read once. `head` shows the first of them beforehand."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._counted, self._unpacked = file, _Counted(file), 0
        self._is_packed = self._counted.first.startswith(b"\x1f\x8b")
        self._stream: Any = self._counted
        if self._is_packed:
            self._stream = gzip.GzipFile(fileobj=io.BufferedReader(self._counted, BLOCK_BYTES), mode="rb")
        self.head = self._read()
        if self.head.startswith((b"ustar\x0000", b"ustar  \x00"), 257):
            raise TrajetError("This is a tar archive. Unpack it, and give its files or their folder.")

    @property
    def bytes_read(self) -> int:
        """Of the file itself, packed or not."""
        return self._counted.count

    def __iter__(self) -> Iterator[bytes]:
        block = self.head
        while block:
            yield block
            block = self._read()

    def is_idle(self) -> bool:
        """Whether what comes next has yet to be typed or sent."""
        try:
            return not self._is_packed and not select([self._file], [], [], IDLE_SECONDS)[0]
        except (OSError, ValueError):  # Not a stream that this system can wait on.
            return False

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """For a format whose index is at its end. A pipe is first copied to a temporary file."""
        if not self._is_packed and self._file.seekable():
            yield self._file
            return
        with tempfile.TemporaryFile() as copy:
            copy.writelines(self)
            yield copy

    def _read(self) -> bytes:
        try:
            block = self._stream.read1(BLOCK_BYTES)
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise TrajetError("The gzip file is damaged or cut short.") from None
        self._unpacked += len(block)
        if self._unpacked > max(BYTES_BEFORE_PACKING_COUNTS, MAX_PACKING * self.bytes_read):
            raise TrajetError(f"The gzip file unpacks to more than the limit of {MAX_PACKING} times its size.")
        return block
