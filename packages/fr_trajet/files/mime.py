"""Parse a message with the old interface of `email`, which is several times as fast as the new."""

import re
from email import message_from_bytes
from email.message import Message
from email.policy import Compat32
from functools import lru_cache
from typing import Any

# `email` is quadratic in a header's parameters.
MAX_CONTENT_HEADER = 1000
_FIELD = re.compile(r"([!-9;-~]++):[ \t]*+(.*+(?:\n[ \t].*+)*+)\n")
_HEAD = re.compile(rb"(?:[!-9;-~]++:.*+(?:\n[ \t].*+)*+\n)++(?=\r?\n)")


class _ShortParameters(Compat32):
    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value[:MAX_CONTENT_HEADER] if name.lower().startswith("content-") else value


_POLICY = _ShortParameters()


class _PlainMessage(Message):
    """One text, under headers that are looked up by name rather than searched."""

    def __init__(self, headers: list[tuple[str, str]], body: str) -> None:
        super().__init__(_POLICY)
        self._headers = headers
        self._named = {name.lower(): value for name, value in reversed(headers)}
        self.set_payload(body)

    def get(self, name: str, failobj: Any = None) -> Any:
        return self._named.get(name.lower(), failobj)


def parse_message(data: bytes | bytearray) -> Message:
    return _plain_message(data) or message_from_bytes(data, policy=_POLICY)


@lru_cache(64)
def text_format(content_type: str) -> tuple[str | None, str | None]:
    """The charset and, if the text is flowed, what joins its lines."""
    part = Message()
    part["content-type"] = content_type
    flowed, delsp = (str(part.get_param(name)).lower() for name in ("format", "delsp"))
    return part.get_content_charset(), None if flowed != "flowed" else "" if delsp == "yes" else " "


def _plain_message(data: bytes | bytearray) -> Message | None:
    """Well-formed headers above one text need no parser, which takes a third as long as the pipeline on a short one."""
    if not (head := _HEAD.match(data)) or head[0].count(b"\r") != head[0].count(b"\r\n"):
        return None
    headers = _FIELD.findall(head[0].replace(b"\r", b"").decode("ascii", "surrogateescape"))
    message = _PlainMessage(headers, data[data.index(b"\n", head.end()) + 1 :].decode("ascii", "surrogateescape"))
    is_text = message.get("content-type", "text/").lower().startswith("text/")
    is_tame = all(len(message.get(f"content-{name}", "")) <= MAX_CONTENT_HEADER for name in ("type", "disposition"))
    return message if is_text and is_tame else None
