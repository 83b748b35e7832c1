"""Find the time phrases in and beside the tagger's spans. Nothing here depends on the current time."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .grammar import rules
from .slots import DATE, ONE_DAY, TIME, Slots, clash, has, merge
from .words import FILLERS, GLUE, NUMBERS, TIME_WORDS, TOKEN, TimeWord, plain, split_words

_REACH = 40  # Characters to look at on each side of a span
_LONGEST = 300  # A longer span is no time phrase
RANGE_WORDS = frozenset({"a", "au", "-", ">"})
_COUNTED = re.compile(r"\W*(?:adulte|enfant|pers|passager|voyageur|billet|place|classe|euro|valise|velo|aller)|\s*€")
# Station names that start or end with time words.
_NAME_BEFORE = re.compile(r"(?:(?:bruxelles|brussels?|gare du|canal du)\W+midi|cinq\W+mars)$", re.IGNORECASE)
_NAME_AFTER = re.compile(r"cinq-mars|cinq mars la pile", re.IGNORECASE)
_CONTENT = DATE | TIME | {"soonest", "unreadable"}


class Phrase(NamedTuple):
    start: int
    end: int
    slots: Slots
    glue: tuple[str, ...] = ()
    """The small words that it starts with."""


def find_phrases(text: str, spans: Sequence[tuple[int, int]], names: Sequence[tuple[int, int]] = ()) -> list[Phrase]:
    """`names` are the other entities, whose words are theirs unless a span covers them too."""
    regions: list[list[int]] = []  # Start, start of the tagged part, its end, end
    for start, end in sorted(spans):
        start, end = max(start, 0), min(end, len(text))
        if start >= end:
            continue
        floor = max([start - _REACH, 0, *(min(last, start) for first, last in names if first < start)])
        ceiling = min([end + _REACH, len(text), *(max(first, end) for first, last in names if last > end)])
        left, right = _reach_left(text, start, floor), _reach_right(text, end, ceiling)
        if regions and left <= regions[-1][3] + 1:
            regions[-1][2:] = max(end, regions[-1][2]), max(right, regions[-1][3])
        else:
            regions.append([left, start, end, right])
    phrases = []
    for left, start, end, right in regions:
        if end - start > _LONGEST:
            phrases.append(Phrase(start, end, Slots(unreadable="day")))
        else:
            for first, last, slots, glue in _parse(text[left:right], start - left, end - left):
                phrases.append(Phrase(left + first, left + last, slots, glue))
    return phrases


@lru_cache(maxsize=4096)
def _carries_on(token: str) -> bool:
    return token.isdigit() or plain(token) in TIME_WORDS


def _reach_left(text: str, start: int, floor: int) -> int:
    edge = start
    while edge > floor and text[edge - 1].isalnum() and text[edge : edge + 1].isalnum():
        edge -= 1
    for token in reversed(TOKEN.findall(text, floor, edge)):
        if not _carries_on(token):
            break
        found = text.rindex(token, floor, edge)
        if _NAME_BEFORE.search(text, max(found - _REACH, 0), found + len(token)):
            break
        edge = found
    return edge


def _reach_right(text: str, end: int, ceiling: int) -> int:
    edge = end
    while edge < ceiling and text[edge - 1].isalnum() and text[edge].isalnum():
        edge += 1
    for token in TOKEN.finditer(text, edge, ceiling):
        if not _carries_on(token[0]) or _NAME_AFTER.match(text, token.start()):
            break
        word = plain(token[0])
        if word.isdigit() or word in NUMBERS:
            rest = plain(text[token.end() : token.end() + 16])
            if _COUNTED.match(rest) or (word in ("un", "une") and not rest.lstrip().startswith("heure")):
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
            kept.append(phrase._replace(slots=Slots(unreadable="day")))
    if not kept or any("unreadable" in phrase.slots for phrase in kept):
        return (Phrase(start, end, Slots(unreadable="day")),)
    return tuple(kept)


def _continues(slots: Slots, piece: Phrase) -> bool:
    if "side" in piece.slots and has(slots, _CONTENT):
        # "lundi au plus tard" ends its phrase, but "lundi jusqu'à jeudi" starts another.
        return piece.slots["side"] == "by" and "side" not in slots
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
                yield Phrase(word.start, word.end, Slots(unreadable="day")), False
            if word.form not in ("tres", "assez", "tout", "toute", "juste", "meme"):
                glue, adjoins = [], False
        position += sum(len(word.form) + 1 for word in words[index : index + length])
        index += length


def _match(
    line: str, position: int, words: list[TimeWord], index: int, start: int, end: int
) -> tuple[Slots | None, int]:
    """The meaning of the first rule that matches at a word, and how many words it takes."""
    for rule in rules():
        if match := rule.pattern.match(line, position):
            length = match[0].count(" ")
            is_tagged = words[index].start < end and words[index + length - 1].end > start
            return rule.read(match) if is_tagged or not rule.needs_tag else None, length
    return None, 1
