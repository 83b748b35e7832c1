"""Cut a stream of bytes into lines of text, in constant memory."""

import codecs
import json
import re
from collections import deque
from collections.abc import Iterator
from operator import methodcaller

from ..errors import TrajetError
from .decoding import decode
from .streams import Incoming

# Room for the longest text, even with every character escaped in JSON.
MAX_LINE_CHARACTERS = 2_000_000
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")
# Windows makes "\r\r\n" of a line that already had its end.
_LINE = re.compile(r"[^\r\n]*+(?:\r\r?\n|[\r\n])")
BINARY_FORMATS = {
    b"PK\x03\x04": "a workbook, a Word document or a zip file",
    b"\xd0\xcf\x11\xe0": "an Office file (.xls, .doc or .msg)",
    b"!BDN": "an Outlook archive",
    b"PAR1\x15": "a Parquet file",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "an RTF document",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"\x1f\x8b": "a gzip file inside another",
    b"\xfd7zXZ": "an xz file",
    b"(\xb5/\xfd": "a Zstandard file",
    b"BZh91AY": "a bzip2 file",
}
_SIGNATURES = tuple(BINARY_FORMATS)
_as_read = methodcaller("encode", "utf-8", "surrogateescape")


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

    def __init__(self, stream: Incoming) -> None:
        if stream.head.startswith(_SIGNATURES):
            kind = next(kind for signature, kind in BINARY_FORMATS.items() if stream.head.startswith(signature))
            raise TrajetError(f"This is {kind}, not text. Save it as plain text, CSV or .eml.")
        self._stream = stream
        self._ready: deque[str] = deque()

    def __iter__(self) -> Iterator[str]:
        return map(_decoded, self._cut())

    def undecoded(self) -> Iterator[bytes]:
        """For a format that declares its own encodings."""
        return map(_as_read, self._cut())

    def is_idle(self) -> bool:
        return not self._ready and self._stream.is_idle()

    def _cut(self) -> Iterator[str]:
        rest = ""
        for text in self._blocks():
            end = max(text.rfind("\n"), text.rfind("\r")) + 1
            if lines := _LINE.findall(text, 0, end):
                lines[0], rest = rest + lines[0], ""
            if len(rest) <= MAX_LINE_CHARACTERS:
                rest += text[end:]
            self._ready.extend(lines)
            while self._ready:
                yield self._ready.popleft()
        if rest:
            yield rest

    def _blocks(self) -> Iterator[str]:
        """UTF-16 cannot be cut into lines as bytes. Bytes that are not UTF-8 pass through, for `decode` to read."""
        encoding = json.detect_encoding(self._stream.head)
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        held = ""
        for block in codecs.iterdecode(self._stream, encoding, errors):
            text = held + block
            # The next block may start with the rest of this line end.
            whole = len(text) - (2 if text.endswith("\r\r") else text.endswith("\r"))
            yield text[:whole]
            held = text[whole:]
        yield held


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


def without_end(line: str) -> str:
    return line.rstrip("\r\n")


def problem_of(line: str) -> str | None:
    return line.problem if isinstance(line, BadLine) else None
