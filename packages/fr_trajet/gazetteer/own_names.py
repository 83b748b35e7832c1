"""The names that a user's list adds, which no tagger can know for places: "le siège", "usine Montoir"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..text.folding import fold
from .names import ARTICLE, ARTICLE_INSIDE, LINK_WORDS, key_of
from .spots import is_spot
from .table import DEFAULT_PATH, Gazetteer, Row

# How many words to each side may make a longer name: "Saint-Denis" in "Saint-Denis-de-Pile".
MAX_OTHER_WORDS = 4
_WORD = re.compile(r"(?:[^\W_][\u0300-\u036f]*)+")
_GAP_IN_NAME = re.compile(r"[^,;:!?\n]*")


class OwnNames:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self.aliases: dict[str, list[int]] = defaultdict(list)
        """The rows that each key among the user's aliases leads to."""
        self._names: dict[str, bool] = {}
        """Folded names, and as False the beginnings of longer ones."""
        for name, row, is_alias in _own_names(gazetteer):
            if is_alias:
                self.aliases[key_of(name)].append(row.number)
            self._names[name] = True
            while name := name.rpartition(" ")[0]:
                self._names.setdefault(name, False)

    def __bool__(self) -> bool:
        return bool(self._names)

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """The offsets of each. Of two that overlap, the longer wins. "Le siège" is the last word of "au siège"."""
        matches = list(_WORD.finditer(text))
        words = [fold(match[0]) for match in matches]
        found = [
            (first + (words[first] in ARTICLE_INSIDE and " ".join(words[first:last]) not in self._names), last)
            for first in range(len(words))
            if (last := self._end_of_name(text, matches, words, first)) > first
            and not self._is_in_longer_name(words, first, last)
        ]
        taken: set[int] = set()
        for first, last in sorted(found, key=lambda each: matches[each[0]].start() - matches[each[1] - 1].end()):
            if taken.isdisjoint(range(first, last)):
                taken.update(range(first, last))
                yield matches[first].start(), matches[last - 1].end()

    def _end_of_name(self, text: str, matches: Sequence[re.Match[str]], words: Sequence[str], first: int) -> int:
        longest = first
        for name in {words[first], ARTICLE_INSIDE.get(words[first], words[first])}:
            last = first + 1
            while (is_whole := self._names.get(name)) is not None:
                longest = max(longest, last) if is_whole else longest
                if last == len(words) or not _GAP_IN_NAME.fullmatch(
                    text, matches[last - 1].end(), matches[last].start()
                ):
                    break
                name, last = f"{name} {words[last]}", last + 1
        return longest

    def _is_in_longer_name(self, words: Sequence[str], first: int, last: int) -> bool:
        return any(
            key_of("".join(words[start:end])) in self._gazetteer
            for start in range(max(first - MAX_OTHER_WORDS, 0), first + 1)
            for end in range(last, min(last + MAX_OTHER_WORDS, len(words)) + 1)
            if not LINK_WORDS.issuperset([*words[start:first], *words[last:end]])
        )


def _own_names(gazetteer: Gazetteer) -> Iterator[tuple[str, Row, bool]]:
    """A list does not record which of its names were added, so it is compared with the built-in one."""
    if gazetteer.is_built_in:
        return
    # Not the shared copy, which would then stay in memory beside this list.
    base = Gazetteer(DEFAULT_PATH.read_bytes()) if gazetteer.departments else None
    for row in map(gazetteer.row, range(len(gazetteer))):
        if row.entry.kind == "station":
            own = fold(row.entry.name)
            names = dict.fromkeys([own] if _is_distinct(own, gazetteer.town_of(row)) else [], False)
            for name, is_alias in (names | dict.fromkeys(map(fold, row.entry.aliases), True)).items():
                if not LINK_WORDS.issuperset(name.split()) and not (base and _leads_to(base, name, row.entry.id)):
                    yield name, row, is_alias


def _is_distinct(name: str, town: Row) -> bool:
    """A stop called Albert, Rue or Mairie is left to the tagger, which tells it from the person or the word."""
    return " " in ARTICLE.sub("", name) if name == fold(town.entry.name) else not is_spot(name)


def _leads_to(gazetteer: Gazetteer, name: str, station: str) -> bool:
    rows = (row for row, _ in gazetteer.named(key_of(name)))
    return any(gazetteer.row(number).entry.id == station for row in rows for number in row.stations)
