"""Expand a frame into labelled segments of good French."""

import re
from collections.abc import Mapping
from random import Random

from ..errors import TrajetError
from ..labels import ROLES
from ..text.french import contract
from .grammar import Choice, Grammar, Rule, Slot, Template
from .names import People, Places
from .sentences import Segment

# How often each kind of name fills a slot. A kind in brackets is a rule of the grammar.
TOWN_KINDS: dict[str, float] = {
    "city": 40,
    "town": 12,
    "served": 12,
    "village": 12,
    "long": 7,
    "abroad": 3,
    "made_up": 2,
    "alias": 1,
}
TOWN_KINDS |= {"<place_word>": 4, "<place_world>": 2}
PLACE_KINDS = TOWN_KINDS | {"station": 5, "city_station": 6, "shortened": 2, "qualified": 2, "elsewhere": 1}
PLACE_KINDS |= {"<place_fictional>": 0.5}
# Two names side by side are one place only where a word before them says so: "de Dives-Cabourg à Caen".
INTRODUCED_PLACE_KINDS = PLACE_KINDS | {"unlisted_station": 3}
PERSON_KINDS = {"first": 5, "full": 3, "<person_town>": 2}
STATION_LEADS = {"la gare de ": 12, "gare de ": 3, "la gare ": 1, "gare ": 1, "la ville de ": 1, "l'aéroport de ": 0.5}
LEAD_SHARE = 0.07
# People write "de Angers" and "à Le Mans" too.
CONTRACTION_SHARE = 0.75

_CONTRACTIBLE = re.compile(r"(?<![\w-])(de|à|(?:jus|puis)?que) $", re.IGNORECASE)
_INTRODUCTION = re.compile(r"\b(?:de|à|depuis|vers) $")
_SPACES = re.compile(r"(?<= ) +| +(?=[,.](?:\s|$))")


class Expander:
    def __init__(self, grammar: Grammar, places: Places, people: People, random: Random) -> None:
        self._rules, self._places, self._people, self._random = grammar.rules, places, people, random

    def __call__(self, template: Template, french: bool = True) -> list[Segment]:
        segments: list[Segment] = [Segment("")]
        self._expand(template, segments, {}, french)
        tidy = [Segment(_SPACES.sub("", text), label) for text, label in segments if text]
        return _with_dates_joined(tidy)

    def _expand(self, template: Template, segments: list[Segment], named: dict[str, str], french: bool) -> None:
        """The last segment is always unlabelled, and open to more text."""
        for part in template:
            if isinstance(part, str):
                segments[-1] = Segment(segments[-1].text + part)
            elif isinstance(part, Choice):
                self._expand(self._random.choice(part.options), segments, named, french)
            elif isinstance(part, Rule):
                if part.name not in self._rules:
                    raise TrajetError(f"The grammar has no rule <{part.name}>.")
                self._expand(self._random.choice(self._rules[part.name]), segments, named, french)
            else:
                before = segments[-1].text
                name = named.get(part.number or "") or self._fill(part, before)
                if part.number:
                    named[part.number] = name
                if french and part.label != "DATE":
                    before, name = self._joined(before + self._lead(part, before, name), name)
                segments[-1:] = [Segment(before), Segment(name, part.label), Segment("")]

    def _fill(self, slot: Slot, before: str) -> str:
        if slot.words is not None:
            return self._text(slot.words)
        if slot.label == "DATE":
            return self._text([Rule(f"date_{slot.kind}" if slot.kind else "date")])
        if slot.label == "PER":
            kind = slot.kind or self._pick(PERSON_KINDS)
            if kind in {"first", "last", "full"}:
                return self._people.draw(kind)
            return self._text([Rule(kind.strip("<>") if kind.startswith("<") else f"person_{kind}")])
        if slot.kind not in {None, "town"}:
            return self._text([Rule(f"place_{slot.kind}")])
        introduced = _INTRODUCTION.search(before[-8:])
        kind = self._pick(TOWN_KINDS if slot.kind else INTRODUCED_PLACE_KINDS if introduced else PLACE_KINDS)
        name = self._text([Rule(kind.strip("<>"))]) if kind.startswith("<") else self._places.draw(kind)
        return re.sub(r"\bSaint(e?)\b", r"St\1", name) if self._random.random() < 0.2 else name

    def _lead(self, slot: Slot, before: str, name: str) -> str:
        bare = slot.kind or slot.words or "gare" in (before[-15:] + name).lower()
        share = LEAD_SHARE if slot.label in ROLES else LEAD_SHARE / 3
        return "" if bare or slot.label == "PER" or self._random.random() > share else self._pick(STATION_LEADS)

    def _joined(self, before: str, name: str) -> tuple[str, str]:
        word = _CONTRACTIBLE.search(before, max(len(before) - 10, 0))
        if word is None or self._random.random() > CONTRACTION_SHARE:
            return before, name
        link, name = contract(word[1].lower(), name)
        return before[: word.start()] + (link.capitalize() if word[1][0].isupper() else link), name

    def _text(self, template: Template) -> str:
        segments = [Segment("")]
        self._expand(template, segments, {}, french=False)
        return " ".join("".join(segment.text for segment in segments).split())

    def _pick(self, weights: Mapping[str, float]) -> str:
        return self._random.choices(list(weights), list(weights.values()))[0]


def _with_dates_joined(segments: list[Segment]) -> list[Segment]:
    joined: list[Segment] = []
    for segment in segments:
        if segment.label == "DATE" and len(joined) > 1 and joined[-1] == (" ", None) and joined[-2].label == "DATE":
            joined[-2:] = [Segment(f"{joined[-2].text} {segment.text}", "DATE")]
        else:
            joined.append(segment)
    return joined
