"""Read the messages of an .mbox, .eml or .emlx file, one at a time."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.errors import HeaderParseError, InvalidBase64LengthDefect
from email.header import decode_header
from email.message import Message
from email.utils import parsedate_to_datetime
from itertools import chain, dropwhile, pairwise
from typing import Any, NamedTuple

from ..errors import TrajetError
from .decoding import decode
from .markup import html_to_text
from .mime import parse_message, text_format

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
_ENCODED_WORDS = re.compile(r"(?:=\?[^?\s]+\?[bqBQ]\?[^?]*\?=(?: (?==\?))?)+")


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
    numbered = dropwhile(lambda entry: entry[1].isspace(), enumerate(lines, 1))
    start, first = next(numbered, (0, b""))
    is_box = first.startswith(b"From ")
    data = bytearray(b"" if is_box else first)
    for (number, line), (_, following) in pairwise(chain(numbered, [(0, b"")])):
        if is_box and b"From " in line:
            if line.startswith(b"From ") and (_POSTMARK.match(line) or _HEADER.match(following)):
                yield start, data
                start, data = number, bytearray()
                continue
            line = line[1:] if _ESCAPED_FROM.match(line) else line
        if len(data) <= MAX_MESSAGE_BYTES:
            data += line
    if start:
        yield start, data


def _read(data: bytearray) -> Mail:
    try:
        return _mail(parse_message(data.replace(b"\r\r\n", b"\r\n")))
    except Exception as error:  # Whatever one message does to the parser, the others are read.
        return Mail(problem=f"The message cannot be read ({type(error).__name__}).")


def _mail(message: Message) -> Mail:
    headers = {name.lower(): value for name, value in reversed(list(message.raw_items()))}
    if headers.keys().isdisjoint(("from", "subject", "date", "message-id")):
        return Mail(problem="This is not a message: it has no From, Subject or Date.")
    sender, subject, identifier, date = [
        _header_text(headers.get(name, "")) for name in ("from", "subject", "message-id", "date")
    ]
    kind = message.get_content_type()
    is_report = kind == "multipart/report"
    is_reply = is_report or "in-reply-to" in headers or headers.get("auto-submitted", "").startswith("auto-replied")
    texts, attached, problem = [], [], None
    try:
        for content in list(_contents(message, kind)):
            if isinstance(content, str):
                texts.append(content)
            elif not is_report:  # A notice of failed delivery attaches the message, but does not pass it on.
                attached.append(content)
        problem = attached[0].problem if attached else None
    except TrajetError as error:
        problem = str(error)
    return Mail(sender, subject, identifier, _moment(date), is_reply, "\n\n".join(texts), tuple(attached), problem)


def _moment(date: str) -> datetime | str | None:
    try:
        moment = parsedate_to_datetime(date)
    except (ValueError, OverflowError):
        return date or None
    return moment.replace(tzinfo=UTC) if "-0000" in date else moment


def _contents(part: Any, kind: str = "") -> Iterator[str | Mail]:
    """The texts that a reader sees, and the messages attached."""
    kind = kind or part.get_content_type()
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
        if text := _body_text(part, kind):
            yield text
    elif part.get_filename("").lower().endswith(".eml"):
        yield _mail(parse_message(part.get_payload(decode=True)))


def _body_text(part: Any, kind: str) -> str:
    data = part.get_payload(decode=True)
    if part.defects and any(isinstance(defect, InvalidBase64LengthDefect) for defect in part.defects):
        raise TrajetError("The message is damaged: its text is not valid base64.")
    charset, joint = text_format(str(part.get("content-type", "")))
    text = _decoded(data, charset).replace("\r\n", "\n").replace("\r", "\n")
    if kind == "text/html":
        return html_to_text(text)
    if joint is not None:
        text = _FLOWED.sub(rf"\1{joint}", text)
    return text.strip()


def _header_text(value: str) -> str:
    text = " ".join((value if value.isascii() else _decoded(value.encode(errors="surrogateescape"), None)).split())
    if "=?" in text:
        with suppress(HeaderParseError):
            return _ENCODED_WORDS.sub(_encoded_words, text)
    return text


def _encoded_words(match: re.Match[str]) -> str:
    return "".join(_decoded(data, charset) for data, charset in decode_header(match[0]))


def _decoded(data: bytes, charset: str | None) -> str:
    try:
        return data.decode("utf-8" if charset in _LOOSE_CHARSETS else str(charset)).removeprefix("\ufeff")
    except (LookupError, ValueError):
        return decode(data)
