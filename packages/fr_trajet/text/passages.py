"""Tell the request in a message from its signature and from the earlier message that it quotes."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

Stretch = tuple[int, int]


class Passages(NamedTuple):
    """Offsets into a message, in order."""

    own: tuple[Stretch, ...]
    """What the writer wrote, without the signature."""
    quoted: Stretch | None
    """The body of the earlier message, quoted or forwarded."""
    request: tuple[Stretch, ...]
    """What to read: the writer's own words, and those of a message that they forward."""


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.MULTILINE)


_HEADER = (
    r"[ \t]*\*?(?:de|from|exp[ée]diteur|[àa]|to|pour|cc|cci|copie [àa]|date|envoy[ée](?: le)?|sent|objet|sujet|subject"
    r"|r[ée]pondre [àa]|reply-to|importance|pi[èe]ces? jointes?)[^\S\n]?:.*\n?"
)
_FORWARD = r"(?:d[ée]but du )?(?:message|mail|courriel|e-mail) (?:transf[ée]r[ée]|r[ée]exp[ée]di[ée])|forwarded message"
# Mail programs wrap this line after the date.
_WROTE = r"(?:le|on) (?=.{0,60}\d)(?:.{0,40}\d{4}.{0,120}\n(?!le |on ))?.{0,200}\b(?:a\s[ée]crit|wrote)\s?:[ \t\r]*"
_EARLIER = _pattern(
    rf"^[ \t]*(?:[-_=* ]{{0,40}}(?:(?P<forward>(?:begin )?(?:{_FORWARD}))|message d.origine|original message"
    rf"|(?:mail|message) original)[-_=*:\s]*$|{_WROTE}(?!\s*>)(?=\s*\S)|(?P<sender>\*?(?:de|from|exp[ée]diteur)\s?:))"
)
_HEADERS = _pattern(rf"\s*(?:{_HEADER})*")
_SUBJECT = _pattern(r"^[ \t]*\*?(?:objet|sujet|subject)\s?:\*?[ \t]*(?:(?:re|tr|fwd?)\s?: ?)*(.*)")
_POSTMARK = _pattern(r"\w@\w|^[ \t]*\*?(?:envoy[ée]|sent)\b")
_RECIPIENT = _pattern(r"^[ \t]*[àa]\s?:")
_QUOTED_LINES = _pattern(rf"^(?:[ \t]*{_WROTE}\s*)?(?P<lines>(?:[ \t]*>.*\n?)+)")
_QUOTE_MARK = _pattern(r"^([ \t]*)>")
_DASHES = _pattern(r"^[ \t]*(?:--|envoy[ée] (?:de|depuis) mon .{2,30})[ \t\r]*$")
_CLOSING = _pattern(
    r"^.{0,40}\b(?:cordialement|cdl?t|bien [àa] (?:vous|toi)|salutations(?: distingu[ée]es)?|sinc[èe]rement"
    r"|amicalement|respectueusement|bonne (?:fin de )?(?:journ[ée]e|soir[ée]e|r[ée]ception)|regards)[ \t\r,.!]*$"
)
# A bare "Merci" closes a message only above a name and a further line.
_THANKS = _pattern(
    r"^[ \t]*merci(?: beaucoup| d.avance| par avance)?[ \t\r,.!]*$(?=\s*(?-i:[A-ZÉ])[^\n\d:]{1,30}\n\s*\S)"
)
_STILL_ASKING = _pattern(r"\b(?:je|j'|j’|il (?:me|nous) faut|billets?|trains?|aller|retour|d[ée]part|arriv[ée]e)\b")
_POSTSCRIPT = _pattern(r"^[ \t]*(?:p\.? ?s|n\.? ?b)\b.*(?:\n.*\S.*)*")
_HANDS_ON = _pattern(
    r"\A\s*(?:objet\s?: ?)?(?:tr|fwd?)\s?:|\b(?:transf[èeé]r|transmet|fai[st] suivre|ci-dessous|ci-apr[èe]s|plus bas"
    r"|(?:pour|et) (?:traitement|action|suite)|[àa] traiter|(?:de|vous|tu) traiter|en (?:occuper|charger)|fyi\b)"
)
_CALLS_OFF = _pattern(
    r"\b(?:annul|ignore|(?:pas|plus) (?:en )?(?:tenir )?compte|plus (?:besoin|d.actualit|la peine|n[ée]cessaire)"
    r"|d[ée]j[àa] (?:r[ée]serv|trait|fait|pris)|c.est (?:fait|r[ée]serv|r[ée]gl)"
    r"|ne (?:rien|pas) r[ée]serv|laisse\w* tomber)"
)
_MAX_FORWARDS = 4
_SHORTEST_BODY = 5
_SHORTEST_REQUEST = 30


def is_within(offset: int, stretches: Sequence[Stretch]) -> bool:
    index = bisect_right(stretches, offset, key=itemgetter(0))
    return index > 0 and offset < stretches[index - 1][1]


def calls_off(note: str) -> bool:
    """Whether these words say not to act on the message below them."""
    return bool(_CALLS_OFF.search(note))


def passages(text: str) -> Passages:
    if "\n" not in text:
        whole = ((0, len(text)),)
        return Passages(whole, None, whole)
    return _message(text, 0, len(text), _MAX_FORWARDS)


def _message(text: str, start: int, end: int, forwards: int) -> Passages:
    mark, body = _earlier_message(text, start, end)
    top = mark.start() if mark else end
    quotes = list(_QUOTED_LINES.finditer(text, start, top))
    cuts = [start, *(cut for quote in quotes for cut in quote.span()), top]
    own = tuple(_unsigned(text, list(zip(cuts[::2], cuts[1::2], strict=True))))
    if not mark and not quotes:
        return Passages(own, None, own)
    quoted = (body, end) if mark else quotes[0].span("lines")
    note = "\n".join(text[slice(*stretch)] for stretch in own)
    is_forward = not note or (mark and mark["forward"]) or _HANDS_ON.search(note)
    if not is_forward or not forwards or calls_off(note):
        return Passages(own, quoted, own)
    if _QUOTE_MARK.match(text, quoted[0]):
        text = _QUOTE_MARK.sub(r"\1 ", text)  # The offsets stay as they were.
    subject = _SUBJECT.search(text, top, body) if mark else None
    handed_on = (*([subject.span(1)] if subject else []), *_message(text, *quoted, forwards - 1).request)
    return Passages(own, quoted, tuple(sorted(own + handed_on)))


def _earlier_message(text: str, start: int, end: int) -> tuple[re.Match[str] | None, int]:
    """The line that announces an earlier message, and where its body starts, past its headers."""
    while mark := _EARLIER.search(text, start, end):
        headers = _HEADERS.match(text, mark.start() if mark["sender"] else mark.end(), end)
        assert headers
        if not mark["sender"] or _is_of_a_mail(headers[0], text[headers.end() : min(headers.end() + 400, end)]):
            return mark, headers.end()
        start = max(headers.end(), mark.end())
    return None, end


def _is_of_a_mail(headers: str, body: str) -> bool:
    """A form has "De :", "À :" and even "Objet :" too, but no address and no message below."""
    if _POSTMARK.search(headers):
        return True
    words = _CLOSING.split(body)[0].split()
    return bool(_SUBJECT.search(headers)) and (len(words) >= _SHORTEST_BODY or not _RECIPIENT.search(headers))


def _unsigned(text: str, stretches: list[Stretch]) -> Iterator[Stretch]:
    """The stretches up to the signature, and a postscript below it."""
    for start, end in stretches:
        signature = _signature(text, start, end)
        if text[start:signature].strip():
            yield start, signature
        if signature < end:
            yield from (postscript.span() for postscript in _POSTSCRIPT.finditer(text, signature, end))


def _signature(text: str, start: int, end: int) -> int:
    if (dashes := _DASHES.search(text, start, end)) and text[start : dashes.start()].strip():
        end = dashes.start()
    *_, closing = None, *_CLOSING.finditer(text, start, end)
    closing = closing or _THANKS.search(text, start + _SHORTEST_REQUEST, end)
    if closing and not _STILL_ASKING.search(_POSTSCRIPT.sub("", text[closing.end() : end])):
        return closing.end() if text[start : closing.start()].strip() else end
    return end
