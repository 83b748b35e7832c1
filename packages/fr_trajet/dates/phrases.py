"""Find the time phrases in and beside the tagger's spans. Nothing here depends on the current time."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .cues import speaks_of_return
from .grammar import first_rule
from .patterns import COUNTED
from .rules import Scope
from .slots import DATE, ONE_DAY, TIME, Slots, clash, has, merge
from .words import FILLERS, GLUE, NUMBERS, TIME_WORDS, TOKEN, TimeWord, cautious_spelling, plain, split_words

Spans = Sequence[tuple[int, int]]

_REACH = 40  # Characters to look at on each side of a span
_LONGEST = 300  # A longer span is no time phrase
RANGE_WORDS = frozenset({"a", "au", "-", ">"})
_COUNTS = re.compile(rf"\W*(?:{COUNTED}|allers?)\b|\s*€")
_LAST_NUMBER = re.compile(r"(?<!\ble)(?<![ad]u)\s(?:\d|deux|trois|quatre)$|\s(?:une?|premier|1er)$", re.IGNORECASE)
_LABEL = re.compile(r"(?<!\d)(?<!\d )(?:heure|jour)\b[^:\n\d]{0,25}:", re.IGNORECASE)  # In a form
_TRAIN = re.compile(r"\s(?:train|tgv|ter|ouigo|depart|car|bus)\b")
# Station names that start or end with time words.
_NAME_BEFORE = re.compile(r"(?:(?:bruxelles|brussels?|gare du|canal du)\W+midi|cinq\W+mars)$", re.IGNORECASE)
_NAME_AFTER = re.compile(r"cinq-mars|cinq mars la pile", re.IGNORECASE)
_CONTENT = DATE | TIME | {"soonest", "some_day", "some_hour", "unreadable"}


class Phrase(NamedTuple):
    start: int
    end: int
    slots: Slots
    glue: tuple[str, ...] = ()
    """The small words that it starts with."""


def hide_names(text: str, names: Spans, spans: Spans) -> str:
    """Cross out the other entities, whose words are theirs, but for a round trip and what a span covers too."""
    if not names:
        return text
    shown = list(text)
    for start, end in names:
        name = text[max(start, 0) : end]
        if len(name) > _REACH or not speaks_of_return(name):
            shown[max(start, 0) : end] = "X".ljust(len(name), "x")[: len(name)]
    for start, end in spans:
        shown[max(start, 0) : end] = text[max(start, 0) : end]
    return "".join(shown)


def find_phrases(text: str, spans: Spans) -> list[Phrase]:
    if text.strip(" .!").isdecimal() and len(digits := text.strip(" .!")) <= 2 and spans:  # An answer to "quel jour ?"
        return [Phrase(text.index(digits), text.index(digits) + len(digits), Slots(number=int(digits)))]
    regions: list[list[int]] = []  # Start, start of the tagged part, its end, end
    for start, end in sorted(spans):
        start, end = max(start, 0), min(end, len(text))
        if start >= end:
            continue
        end = _without_count(text, start, end)
        left, right = _reach_left(text, start), _reach_right(text, end)
        if regions and left <= regions[-1][3] + 1:
            regions[-1][2:] = max(end, regions[-1][2]), max(right, regions[-1][3])
        else:
            regions.append([left, start, end, right])
    phrases = []
    for left, start, end, right in regions:
        if end - start > _LONGEST:
            phrases.append(Phrase(start, end, Slots(unreadable=True)))
        else:
            for first, last, slots, glue in _parse(text[left:right], start - left, end - left):
                phrases.append(Phrase(left + first, left + last, slots, glue))
    return phrases


def _without_count(text: str, start: int, end: int) -> int:
    """Where a span ends without a number that counts what follows: "demain 2" adultes, "le premier" train."""
    if number := _LAST_NUMBER.search(text[start:end]):
        rest = plain(text[end : end + 20])
        if _COUNTS.match(rest) or (_TRAIN.match(rest) and not number[0][-1].isdigit()):
            return start + number.start()
    return end


@lru_cache(maxsize=4096)
def _carries_on(token: str) -> bool:
    return token.isdigit() or plain(token) in TIME_WORDS or cautious_spelling(token) in TIME_WORDS


def _reach_left(text: str, start: int) -> int:
    edge, floor = start, max(start - _REACH, 0)
    floor = max(floor, text.rfind("\n", floor, start) + 1)
    while edge > floor and text[edge - 1].isalnum() and text[edge : edge + 1].isalnum():
        edge -= 1
    for token in reversed(TOKEN.findall(text, floor, edge)):
        if not _carries_on(token):
            break
        found = text.rindex(token, floor, edge)
        if _LABEL.match(text, found) or _NAME_BEFORE.search(text, max(found - _REACH, 0), found + len(token)):
            break
        edge = found
    return edge


def _reach_right(text: str, end: int) -> int:
    edge, ceiling = end, min(end + _REACH, len(text))
    while edge < ceiling and text[edge - 1].isalnum() and text[edge].isalnum():
        edge += 1
    for token in TOKEN.finditer(text, edge, ceiling):
        if not _carries_on(token[0]) or _NAME_AFTER.match(text, token.start()):
            break
        if "\n" in text[edge : token.start()] or _LABEL.match(text, token.start()):
            break
        word = plain(token[0])
        rest = plain(text[token.end() : token.end() + 20])
        if word in ("premier", "dernier", "er") and _TRAIN.match(rest):
            break
        if len(word) == 1 and word.isdigit() and text[edge - 1] in "hH":
            break  # Minutes have two digits: "vers 7h 2) Metz" goes on with a list.
        is_article = word in ("un", "une") and not rest.lstrip().startswith("heure")
        if is_article or ((word.isdigit() or word in NUMBERS) and _COUNTS.match(rest)):
            break  # "mardi 2 adultes", "mardi un train"
        edge = token.end()
    return edge


@lru_cache(maxsize=4096)
def _parse(text: str, start: int, end: int) -> tuple[Phrase, ...]:
    """The phrases of a stretch of text, of which `start` to `end` was tagged."""
    phrases: list[Phrase] = []
    for piece, adjoins in _pieces(text, start, end):
        if adjoins and phrases and _continues(phrases[-1].slots, piece):
            phrases[-1] = phrases[-1]._replace(end=piece.end, slots=merge(phrases[-1].slots, piece.slots))
        else:
            phrases.append(piece)
    kept = []
    for phrase in phrases:
        if has(phrase.slots, _CONTENT):
            kept.append(phrase)
        elif phrase.slots and phrase.start < end and phrase.end > start:
            kept.append(phrase._replace(slots=Slots(unreadable=True)))
    if not kept or any("unreadable" in phrase.slots for phrase in kept):
        return (Phrase(start, end, Slots(unreadable=True)),)
    return tuple(kept)


def _continues(slots: Slots, piece: Phrase) -> bool:
    if "side" in piece.slots and has(slots, _CONTENT):
        # "lundi au plus tard" ends its phrase, but "lundi jusqu'à jeudi" starts another.
        return piece.slots["side"] == "by" and "side" not in slots
    if "some_hour" in slots and "de" in piece.glue:
        return False  # "après le match de 21h" gives the hour of the match.
    if ("some_day" in slots) != ("some_day" in piece.slots) and {"de", "du", "des", "d"}.isdisjoint(piece.glue):
        return False  # "samedi pour les vacances" has its day, unlike "le premier samedi des vacances".
    if has(slots, ONE_DAY) and has(piece.slots, ONE_DAY) and not RANGE_WORDS.isdisjoint(piece.glue):
        return False
    return not clash(slots, piece.slots) and not ("weekday" in slots and "weekday" in piece.slots)


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[Phrase, bool]]:
    """What each rule matched, and whether only small words part it from the match before."""
    words = [TimeWord(form, word.start, word.end) for word in split_words(text) for form in word.form.split()]
    line = "".join([f"{word.form} " for word in words])
    glue: list[TimeWord] = []
    index = position = 0
    adjoins = False
    while index < len(words):
        word = words[index]
        slots, length = _match(line, position, words, index, start, end)
        if slots is not None:
            forms = tuple(small.form for small in glue)
            first = next((small for small in glue if small.form not in ("-", ">")), word)
            if first.form in ("de", "d") and first.end <= start:
                first = glue[1] if len(glue) > 1 else word  # "le train de 8h"
            yield Phrase(first.start, words[index + length - 1].end, slots, forms), adjoins
            glue, adjoins = [], True
        elif word.form in GLUE:
            glue.append(word)
        else:
            # A span that runs over a town's name is still clear, but "le 3 Brumaire" is not.
            is_name = text[word.start : word.end].istitle() and not (index and words[index - 1].form.isdigit())
            if word.form not in FILLERS and word.start < end and word.end > start and not is_name:
                yield Phrase(word.start, word.end, Slots(unreadable=True)), False
            if word.form not in ("tres", "assez", "tout", "toute", "juste", "meme"):
                glue, adjoins = [], False
        position += sum(len(word.form) + 1 for word in words[index : index + length])
        index += length


def _match(
    line: str, position: int, words: list[TimeWord], index: int, start: int, end: int
) -> tuple[Slots | None, int]:
    """The meaning of the first rule that matches at a word, and how many words it takes."""
    if (found := first_rule(line, position)) is None:
        return None, 1
    rule, taken, groups = found
    length = taken.count(" ")
    is_tagged = words[index].start < end and words[index + length - 1].end > start
    return rule.read(groups) if is_tagged or rule.scope is not Scope.TAGGED else None, length
