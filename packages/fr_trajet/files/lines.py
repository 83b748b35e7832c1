"""Cut a stream of bytes into lines of text, in constant memory."""

import codecs
import json
import re
from collections import deque
from collections.abc import Iterator
from io import BufferedIOBase, IncrementalNewlineDecoder
from select import select

from ..errors import TrajetError
from .decoding import decode

# Room for the longest text, even with every character escaped in JSON.
MAX_LINE_CHARACTERS = 2_000_000
BLOCK_BYTES = 2**16
IDLE_SECONDS = 0.05
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")
BINARY_FORMATS = {
    b"PK\x03\x04": "a workbook or a zip file",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"\x1f\x8b": "a gzip file",
    b"PAR1\x15": "a Parquet file",
    b"%PDF-": "a PDF file",
}


class BadLine(str):
    """What can be shown of a line that cannot be read."""

    problem: str

    @classmethod
    def of(cls, data: bytes, problem: str) -> "BadLine":
        line = cls(data[:200].decode(errors="replace"))
        line.problem = problem
        return line


class Lines:
    """The lines of a stream, with their ends. A stream cannot be read twice, so each line is decoded as it comes."""

    def __init__(self, stream: BufferedIOBase) -> None:
        self.bytes_read = 0
        self._stream = stream
        self._ready: deque[str] = deque()

    def __iter__(self) -> Iterator[str]:
        rest, end = "", ""
        for text in self._blocks():
            end = end or ("\n" if "\n" in text else "\r" if "\r" in text else "")
            *whole, rest = (rest + text).split(end or "\n")
            rest = rest[: MAX_LINE_CHARACTERS + 1]
            self._ready.extend(whole)
            while self._ready:
                yield _decoded(self._ready.popleft() + "\n")
        if rest:
            yield _decoded(rest)

    def is_idle(self) -> bool:
        """Whether the next line has yet to be typed or sent."""
        try:
            return not self._ready and not select([self._stream], [], [], IDLE_SECONDS)[0]
        except (OSError, ValueError):  # Not a stream that this system can wait on.
            return False

    def _blocks(self) -> Iterator[str]:
        """UTF-16 cannot be cut into lines as bytes. Bytes that are not UTF-8 pass through, for `decode` to read."""
        block = self._stream.read1(BLOCK_BYTES)
        for signature, kind in BINARY_FORMATS.items():
            if block.startswith(signature):
                raise TrajetError(f"The input is {kind}, not text. Save it as CSV.")
        encoding = json.detect_encoding(block)
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=False)
        while block:
            self.bytes_read += len(block)
            yield decoder.decode(block)
            block = self._stream.read1(BLOCK_BYTES)
        yield decoder.decode(b"", final=True)


def _decoded(line: str) -> str:
    if len(line) > MAX_LINE_CHARACTERS:
        return BadLine.of(_as_read(line), f"The line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters.")
    if not _NOT_UTF_8.search(line):
        return line.removeprefix("\ufeff")
    data = _as_read(line)
    try:
        return decode(data)
    except TrajetError as error:
        return BadLine.of(data, str(error))


def _as_read(line: str) -> bytes:
    return line.encode(errors="surrogateescape")


def without_end(line: str) -> str:
    return line.rstrip("\r\n")


def problem_of(line: str) -> str | None:
    return line.problem if isinstance(line, BadLine) else None
