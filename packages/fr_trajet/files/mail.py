"""Read the messages of an .mbox, .eml or .emlx file, one at a time."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email import message_from_bytes
from email.errors import HeaderParseError, InvalidBase64LengthDefect
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from email.utils import parsedate_to_datetime
from functools import partial
from itertools import chain, dropwhile, pairwise
from typing import Any, NamedTuple

from ..errors import TrajetError
from .decoding import decode
from .markup import html_to_text

# Mail servers stop at 25 to 35 MB.
MAX_MESSAGE_BYTES = 50_000_000
_HEADER_BYTES = 2**16
_KNOWN_HEADER = (
    rb"(?:from|to|date|subject|received|return-path|delivered-to|message-id|mime-version|content-type|x-[\w-]+):"
)
_HEADER = re.compile(_KNOWN_HEADER, re.IGNORECASE)
_POSTMARK = re.compile(rb"From \S* +\w{3},? [\w ]{4,12} \d\d?:\d\d")
_HEADER_BLOCK = re.compile(rb"(?:\xef\xbb\xbf)?\s*+((?:[\w-]+:.*\n|[ \t].*\n|From .*\n)*+)")
# Apple Mail's .emlx gives the length of the message on its first line, and has data of its own after it.
_APPLE_LENGTH = re.compile(rb"(\d{1,10}) *\r?\n")
_ESCAPED_FROM = re.compile(rb">+From ")
# Programs write these names whatever they send, UTF-8 included.
_LOOSE_CHARSETS = (None, "us-ascii", "iso-8859-1", "latin1", "latin-1", "windows-1252", "cp1252")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
# A line that ends in a space goes on, unless it is the "-- " above a signature (RFC 3676).
_FLOWED = re.compile(r"^(?!-- $)([^>\n].*) \n(?=[^>\n])", re.MULTILINE)


class _ShortParameters(Compat32):
    """The old interface of `email` is several times as fast as the new, but quadratic in a header's parameters."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value[:1000] if name.lower().startswith("content-") else value


_parse = partial(message_from_bytes, policy=_ShortParameters())


class Mail(NamedTuple):
    sender: str = ""
    subject: str = ""
    message_id: str = ""
    date: datetime | str | None = None
    """As written, if it cannot be read."""
    is_reply: bool = False
    body: str = ""
    attached: tuple["Mail", ...] = ()
    problem: str | None = None


def looks_like_mail(head: bytes) -> bool:
    block = _HEADER_BLOCK.match(head)
    lines = block[1].splitlines() if block else []
    names = {match[0].lower() for line in lines if (match := _HEADER.match(line))}
    has_address = any(b"@" in line for line in lines)
    return bool(lines and _POSTMARK.match(lines[0])) or (b"from:" in names and len(names) > 1 and has_address)


def read_mails(lines: Iterable[bytes]) -> Iterator[tuple[int, Mail]]:
    """Each message with the number of its first line. One that cannot be read has a `problem`."""
    for line, data in _cut(lines):
        if length := _APPLE_LENGTH.match(data):
            data = data[length.end() :][: int(length[1])]
        if len(data) > MAX_MESSAGE_BYTES:
            problem = f"The message is larger than the limit of {MAX_MESSAGE_BYTES // 10**6} MB."
            yield line, _read(data[:_HEADER_BYTES])._replace(body="", attached=(), problem=problem)
        else:
            yield line, _read(data)


def _cut(lines: Iterable[bytes]) -> Iterator[tuple[int, bytearray]]:
    """The `mailbox` module would need a file that can seek, and cuts at any line that starts with "From "."""
    numbered = dropwhile(lambda entry: entry[1].isspace(), enumerate(chain(lines, [b""]), 1))
    start, data, is_box = 0, bytearray(), False
    for (number, line), (_, following) in pairwise(numbered):
        if not start:
            is_box = line.startswith(b"From ")
        if not start or (is_box and line.startswith(b"From ") and (_POSTMARK.match(line) or _HEADER.match(following))):
            if start:
                yield start, data
            start, data = number, bytearray(b"" if is_box else line)
        elif len(data) <= MAX_MESSAGE_BYTES:
            data += line[1:] if is_box and _ESCAPED_FROM.match(line) else line
    if start:
        yield start, data


def _read(data: bytearray) -> Mail:
    try:
        return _mail(_parse(data.replace(b"\r\r\n", b"\r\n")))
    except Exception as error:  # Whatever one message does to the parser, the others are read.
        return Mail(problem=f"The message cannot be read ({type(error).__name__}).")


def _mail(message: Message) -> Mail:
    headers = {name.lower(): value for name, value in reversed(list(message.raw_items()))}
    if headers.keys().isdisjoint(("from", "subject", "date", "message-id")):
        return Mail(problem="This is not a message: it has no From, Subject or Date.")
    sender, subject, identifier, date = (
        _header_text(headers.get(name, "")) for name in ("from", "subject", "message-id", "date")
    )
    is_report = message.get_content_type() == "multipart/report"
    is_reply = is_report or "in-reply-to" in headers or headers.get("auto-submitted", "").startswith("auto-replied")
    mail = Mail(sender, subject, identifier, _moment(date), is_reply)
    try:
        contents = list(_contents(message))
    except TrajetError as error:
        return mail._replace(problem=str(error))
    return mail._replace(
        body="\n\n".join(text for text in contents if isinstance(text, str)),
        # A notice of failed delivery attaches the message, but does not pass it on.
        attached=tuple(inner for inner in contents if isinstance(inner, Mail) and not is_report),
        problem=next((inner.problem for inner in contents if isinstance(inner, Mail) and not is_report), None),
    )


def _moment(date: str) -> datetime | str | None:
    try:
        moment = parsedate_to_datetime(date)
    except (ValueError, OverflowError):
        return date or None
    return moment.replace(tzinfo=UTC) if "-0000" in date else moment


def _contents(part: Any) -> Iterator[str | Mail]:
    """The texts that a reader sees, and the messages attached."""
    kind = part.get_content_type()
    if kind in _ENCRYPTED:
        raise TrajetError("The message is encrypted.")
    if kind == "message/rfc822":
        yield from map(_mail, part.get_payload())
    elif kind.startswith("multipart/"):
        if not part.is_multipart():
            raise TrajetError("The message is damaged: its parts cannot be found.")
        if kind == "multipart/alternative":
            # HTML first: the plain text beside it may be a stub, and is cut into short lines.
            choices = sorted(part.get_payload(), key=lambda choice: choice.get_content_type() == "text/plain")
            yield from next(filter(None, (list(_contents(choice)) for choice in choices)), [])
        else:
            yield from chain.from_iterable(map(_contents, part.get_payload()))
    elif kind in ("text/plain", "text/html") and part.get_content_disposition() != "attachment":
        yield from filter(None, [_body_text(part)])
    elif part.get_filename("").lower().endswith(".eml"):
        yield _mail(_parse(part.get_payload(decode=True)))


def _body_text(part: Any) -> str:
    data = part.get_payload(decode=True)
    if any(isinstance(defect, InvalidBase64LengthDefect) for defect in part.defects):
        raise TrajetError("The message is damaged: its text is not valid base64.")
    text = _decoded(data, part.get_content_charset()).replace("\r\n", "\n").replace("\r", "\n")
    if part.get_content_subtype() == "html":
        return html_to_text(text)
    if " \n" in text and str(part.get_param("format")).lower() == "flowed":
        text = _FLOWED.sub(r"\1" if str(part.get_param("delsp")).lower() == "yes" else r"\1 ", text)
    return text.strip()


def _header_text(value: str) -> str:
    text = " ".join(_decoded(value.encode(errors="surrogateescape"), None).split())
    with suppress(HeaderParseError):
        return re.sub(r"(?:=\?[^?\s]+\?[bqBQ]\?[^?]*\?=(?: (?==\?))?)+", _encoded_words, text)
    return text


def _encoded_words(match: re.Match[str]) -> str:
    return "".join(_decoded(data, charset) for data, charset in decode_header(match[0]))


def _decoded(data: bytes, charset: str | None) -> str:
    try:
        return data.decode("utf-8" if charset in _LOOSE_CHARSETS else str(charset)).removeprefix("\ufeff")
    except (LookupError, ValueError):
        return decode(data)
