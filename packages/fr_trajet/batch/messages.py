"""Read the formats where a row is a whole message or a whole file: `mail` and `documents`."""

import re
from collections.abc import Iterator
from datetime import datetime

from ..dates import read_now
from ..errors import TrajetError
from ..files.lines import Lines, problem_of
from ..files.mail import Mail, read_mails
from ..files.markup import html_to_text
from ..files.streams import Incoming
from ..language import MAX_CHARACTERS
from ..text.passages import passages
from .headings import sent_at
from .rows import NEXT_NUMBER, InputRow, Table

MAX_DOCUMENT_CHARACTERS = 10_000_000
"""With its markup. What is left as text has the limit of any other."""
QUOTED_SUBJECT = "> Objet : "
_HEADERS = ("sender", "subject", "message_id")
_PREFIX = re.compile(
    r"\s*(?:\[[^\]]{0,40}\]\s*)?(?:(?P<forward>tr|fwd?|wg)|r[eé]p?|aw|r[ée]ponse automatique|automatic reply|lu|read"
    r"|accept[ée]e?|refus[ée]e?|annul[ée]e?|non remis|undeliverable)\s?(?:\[\d+\])?\s?:\s*",
    re.IGNORECASE,
)
_HTML = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)


def read_mailbox(stream: Incoming, name: str, *, as_document: bool = False) -> Table:
    """`as_document` gives a message the id and the columns of the other documents."""
    rows = _mail_rows(stream)
    if not stream.head and name.lower().endswith((".eml", ".emlx")):  # Unlike a mailbox, it should have held one.
        rows = iter([InputRow(None, NEXT_NUMBER, "", error="The file is empty.", origin=dict.fromkeys(_HEADERS, ""))])
    if as_document:
        return _documents((row._replace(id=name, origin={}, cells=()) for row in rows), name)
    return Table(rows, [("now", datetime), ("text", str)], origin=_file(name) | dict.fromkeys(_HEADERS, ""))


def read_document(stream: Incoming, name: str, *, is_html: bool) -> Table:
    def rows() -> Iterator[InputRow]:
        try:
            text = _whole_text(stream)
        except TrajetError as error:
            yield InputRow(None, name, "", error=str(error))
        else:
            text = html_to_text(text) if is_html or _HTML.match(text) else text
            sent = sent_at(text)
            yield InputRow(None, name, text, sent, is_mail=sent is not None)

    return _documents(rows(), name)


def _documents(rows: Iterator[InputRow], name: str) -> Table:
    return Table(rows, origin=_file(name), id_kind=str)


def _file(name: str) -> dict[str, str]:
    return {"file": "" if name == "-" else name}


def _whole_text(stream: Incoming) -> str:
    lines, size = [], 0
    for line in Lines(stream):
        if problem := problem_of(line):
            raise TrajetError(problem)
        if (size := size + len(line)) > MAX_DOCUMENT_CHARACTERS:
            raise TrajetError(f"The document is longer than the limit of {MAX_CHARACTERS:,} characters.")
        lines.append(line)
    return "".join(lines)


def _mail_rows(stream: Incoming) -> Iterator[InputRow]:
    for line, mail in read_mails(Lines(stream).undecoded()):
        now, problem = None, mail.problem
        try:
            now = read_now(mail.date) if mail.date else None
        except TrajetError:
            problem = problem or f"The message's Date, {str(mail.date)!r:.80}, cannot be read."
        text = _text_of(mail)
        origin = {header: getattr(mail, header) for header in _HEADERS}
        yield InputRow(line, NEXT_NUMBER, text, now, [now, text], problem, origin, is_mail=True)


def _text_of(mail: Mail) -> str:
    """The subject above the body, written so that the pipeline knows whose words it holds."""
    body = "\n\n".join(filter(None, [mail.body, *map(_as_forwarded, mail.attached)]))
    subject, first = mail.subject, _PREFIX.match(mail.subject)
    while prefix := _PREFIX.match(subject[:200]):
        subject = subject[prefix.end() : 1000]
    if len(body) > MAX_CHARACTERS:
        return body
    parts = passages(body)
    if (first and first["forward"]) or parts.request != parts.own:
        # The forwarded message has the subject too, and whoever passes it on may be calling it off.
        heading = f"Objet : TR: {'' if parts.quoted and subject in ' '.join(body.split()) else subject}".rstrip()
    elif first or mail.is_reply or parts.quoted:
        heading = subject and f"{QUOTED_SUBJECT}{subject}"
    else:
        heading = subject and f"Objet : {subject}"
    return "\n\n".join(filter(None, [heading, body]))


def _as_forwarded(mail: Mail) -> str:
    date = f"{mail.date:%Y-%m-%d %H:%M}" if isinstance(mail.date, datetime) else ""
    headers = f"---------- Message transféré ----------\nDe : {mail.sender}\nDate : {date}\nObjet : {mail.subject}"
    return "\n\n".join([headers, mail.body, *map(_as_forwarded, mail.attached)])
