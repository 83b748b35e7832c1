"""Cut a stream of bytes into lines of text, in constant memory."""

import codecs
import json
import re
from collections import deque
from collections.abc import Iterator
from io import BufferedIOBase, IncrementalNewlineDecoder
from select import select

from ..errors import TrajetError

# Room for the longest text, even with every character escaped in JSON.
MAX_LINE_CHARACTERS = 2_000_000
BLOCK_BYTES = 2**16
IDLE_SECONDS = 0.05
BINARY_FORMATS = {
    b"PK\x03\x04": "a workbook or a zip file",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"\x1f\x8b": "a gzip file",
    b"PAR1\x15": "a Parquet file",
    b"%PDF-": "a PDF file",
}
_UNDECODED = re.compile("[\udc80-\udcff]")
# French letters, typographic marks and emoji, as UTF-8 writes them. No French in Windows-1252 has these pairs.
_UTF8_PAIR = re.compile(rb"[\xc2\xc3\xc5\xcc][\x80-\xbf]|\xe2[\x80-\x9f]|\xf0\x9f")


class BadLine(str):
    """What can be shown of a line that cannot be read."""

    problem: str

    @classmethod
    def of(cls, text: str, problem: str) -> "BadLine":
        line = cls(_UNDECODED.sub("\ufffd", text[:200]))
        line.problem = problem
        return line


class Lines:
    """The lines of a stream, with their ends. A stream cannot be read twice, so each line is decoded as it comes."""

    def __init__(self, stream: BufferedIOBase) -> None:
        self.bytes_read = 0
        self._stream = stream
        self._ready: deque[str] = deque()
        self._seen_windows_1252 = False

    def __iter__(self) -> Iterator[str]:
        rest, end = "", ""
        for text in self._blocks():
            end = end or ("\n" if "\n" in text else "\r" if "\r" in text else "")
            *whole, rest = (rest + text).split(end or "\n")
            rest = rest[: MAX_LINE_CHARACTERS + 1]
            self._ready.extend(whole)
            while self._ready:
                yield self._checked(self._ready.popleft() + "\n")
        if rest:
            yield self._checked(rest)

    def is_idle(self) -> bool:
        """Whether the next line has yet to be typed or sent."""
        try:
            return not self._ready and not select([self._stream], [], [], IDLE_SECONDS)[0]
        except (OSError, ValueError):  # Not a stream that this system can wait on.
            return False

    def _blocks(self) -> Iterator[str]:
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

    def _checked(self, line: str) -> str:
        if len(line) > MAX_LINE_CHARACTERS:
            return BadLine.of(line, f"The line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters.")
        if line.isascii():
            return line
        line = line.removeprefix("\ufeff")  # Files joined end to end each bring their own.
        is_utf8 = not _UNDECODED.search(line)
        if is_utf8 and not self._seen_windows_1252:
            return line
        data = line.encode(errors="surrogateescape")
        if _UTF8_PAIR.search(data):
            return line if is_utf8 else BadLine.of(line, "The line mixes UTF-8 with another encoding.")
        try:
            decoded = data.decode("cp1252")
        except UnicodeDecodeError:
            return line if is_utf8 else BadLine.of(line, "The line is not in UTF-8, UTF-16 or Windows-1252.")
        self._seen_windows_1252 = True
        # In Windows-1252, "É" and a no-break space happen to make valid UTF-8, but a whole foreign word does not.
        return line if is_utf8 and len(data) - len(line) > 2 else decoded


def without_end(line: str) -> str:
    return line.rstrip("\r\n")


def problem_of(line: str) -> str | None:
    return line.problem if isinstance(line, BadLine) else None
