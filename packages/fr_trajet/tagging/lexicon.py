"""Tell the network where the gazetteer's names lie in a text, and how well known each is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, compress

from ..gazetteer import Entry, Gazetteer
from ..gazetteer.names import Match, key_of, names_of
from ..gazetteer.weights import NEIGHBOURS
from ..text.folding import fold

VILLAGE, SERVED, TOWN, CITY, STATION, ELSEWHERE = KINDS = range(1, 7)
N_KINDS = len(KINDS) + 1
UNLIKE, LIKE_TOWN, FAINTLY_LIKE_CITY, LIKE_CITY, CITY_WORD = LIKENESSES = range(5)
_PRIORITY = [0, VILLAGE, ELSEWHERE, STATION, SERVED, TOWN, CITY]
_KINDS_OF_ENTRIES = {"station": STATION, "site": STATION, "stop": VILLAGE, "district": VILLAGE, "elsewhere": ELSEWHERE}


class Lexicon:
    """Folded names and their kinds. The beginning of a longer name is listed too, with the kind 0."""

    def __init__(self, kinds: dict[str, int]) -> None:
        self._kinds = kinds
        large = [(name, kind) for name, kind in kinds.items() if kind in {TOWN, CITY}]
        towns = [name for name, kind in large if kind == TOWN and " " not in name and len(name) > 4]
        cities = [word for name, kind in large if kind == CITY for word in name.split() if len(word) > 3]
        # Two words are one slip apart when dropping at most a letter from each makes them equal.
        self._likenesses = {form: LIKE_TOWN for name in towns for form in (name, *_less_a_letter(name))}
        self._likenesses |= {form: LIKE_CITY for word in cities for form in _less_a_letter(word)}
        self._likenesses |= dict.fromkeys(cities, CITY_WORD)

    @classmethod
    def from_gazetteer(cls, gazetteer: Gazetteer) -> Lexicon:
        kinds: dict[str, int] = {}
        for row in map(gazetteer.row, range(len(gazetteer))):
            entry = row.entry
            if entry.kind == "town":
                kind = (
                    CITY if entry.population >= 40_000 else TOWN if entry.population >= 8_000 else VILLAGE + row.served
                )
            elif entry.kind == "stop" and not _is_likely_stop(entry, gazetteer):
                continue
            else:
                kind = _KINDS_OF_ENTRIES[entry.kind]
            for name, match in names_of(entry, gazetteer.row(row.town).entry, row.served):
                if name and not name.isdigit() and (match != Match.SHORT or kind > SERVED):
                    own = SERVED if match == Match.SHORT and kind != STATION else kind
                    kinds[name] = max(own, kinds.get(name, 0), key=_PRIORITY.index)
                    while name := name.rpartition(" ")[0]:
                        kinds.setdefault(name, 0)
        return cls(kinds)

    def begins_name(self, word: str) -> bool:
        return word in self._kinds

    def mark(self, words: Sequence[str], begins_name: Sequence[bool]) -> tuple[list[int], list[int], list[int]]:
        """For each folded word, the kind of the longest name that starts there, goes on there, and ends there."""
        starts, inside, ends = [0] * len(words), [0] * len(words), [0] * len(words)
        kinds, covered = self._kinds, 0
        for first, name in compress(enumerate(words), begins_name):
            last, longest = first, first
            while (kind := kinds.get(name)) is not None:
                if kind:
                    starts[first], longest = kind, last
                last += 1
                if last == len(words):
                    break
                name = f"{name} {words[last]}"
            if starts[first] and longest >= covered:
                inside[first + 1 : longest + 1] = [starts[first]] * (longest - first)
                ends[longest], covered = starts[first], longest + 1
        return starts, inside, ends

    def likeness(self, word: str) -> int:
        """How close a folded word is to a large town's name, which a typo would hide from `mark`."""
        found = self._likenesses.get(word, UNLIKE)
        if found < LIKE_CITY and len(word) > 3:
            for likeness in filter(None, map(self._likenesses.get, _less_a_letter(word))):
                found = max(found, likeness - 1, LIKE_TOWN)
        return found

    def to_dict(self) -> dict[str, str | bytes]:
        return {"names": "\n".join(self._kinds), "kinds": bytes(self._kinds.values())}

    @classmethod
    def from_dict(cls, data: dict) -> Lexicon:
        return cls(dict(zip(data["names"].split("\n"), data["kinds"], strict=True)))


def _is_likely_stop(stop: Entry, gazetteer: Gazetteer) -> bool:
    """Most of Europe's stops would only make the lexicon larger, and some are French words."""
    return stop.country in {"FR", *NEIGHBOURS} and key_of(fold(stop.name)) not in gazetteer.lookalikes


def _less_a_letter(word: str) -> Iterator[str]:
    return map("".join, combinations(word, len(word) - 1))
