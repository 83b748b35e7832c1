"""Expand a frame into labelled segments of good French."""

import re
from random import Random

from ..errors import TrajetError
from ..labels import ROLES
from ..text.french import contract
from .grammar import CONDITION_LABELS, PHRASE_LABELS, Choice, Grammar, Rule, Slot, Template
from .names import People, Places
from .sentences import Segment
from .weighted import Weighted

# How often each kind of name fills a slot. A kind in brackets is a rule of the grammar.
TOWN_KINDS = Weighted(
    {"city": 40, "town": 12, "served": 12, "village": 12, "long": 7, "abroad": 3, "made_up": 2, "alias": 1}
    | {"<place_word>": 4, "<place_world>": 2}
)
PLACE_KINDS = TOWN_KINDS | {"station": 5, "city_station": 8, "compound_station": 8, "stop": 8, "shortened": 2}
PLACE_KINDS |= {"qualified": 2, "elsewhere": 1, "<place_venue>": 3, "<place_foreign_station>": 1.5}
PLACE_KINDS |= {"city": 50, "<place_fictional>": 0.5}
# Two names side by side are one place only where a word before them says so: "de Dives-Cabourg à Caen".
INTRODUCED_PLACE_KINDS = PLACE_KINDS | {"unlisted_station": 9}
UPPER_CASE_SHARE = 0.015
PERSON_KINDS = Weighted({"first": 5, "full": 3, "<person_town>": 2})
STATION_LEADS = Weighted(
    {"la gare de ": 12, "gare de ": 3, "la gare ": 1, "gare ": 1, "la ville de ": 1, "l'aéroport de ": 0.5}
)
STOP_LINKS = Weighted({" ": 8, " - ": 1, "-": 0.5})
SHORT_SAINTS = Weighted({r"St\1\2": 6, r"St\1 ": 3, r"St\1. ": 1})
LEAD_SHARE = 0.07
# People write "de Angers" and "à Le Mans" too.
CONTRACTION_SHARE = 0.75

_CONTRACTIBLE = re.compile(r"(?<![\w-])(de|à|(?:jus|puis)?que) $", re.IGNORECASE)
_INTRODUCTION = re.compile(r"\b(?:de|à|depuis|vers) $")
_PREPOSITION = re.compile(r"\b(?:pour|vers|depuis|par|via|entre|et|rejoindre|quitter?) $")
_SAINT = re.compile(r"\bSaint(e?)([- ])")
_ARTICLE = re.compile(r"l(?:es? |a |')")
_SPACES = re.compile(r"(?<= ) +| +(?=[,.](?:\s|$))")
# What may stand between two spans of a label that make one.
_GAPS = {"DATE": {" "}, "PARTY": {" ", ", ", " et ", ", et ", " + "}}


class Expander:
    def __init__(self, grammar: Grammar, places: Places, people: People, random: Random) -> None:
        self._rules, self._places, self._people, self._random = grammar.rules, places, people, random

    def __call__(self, template: Template, french: bool = True) -> list[Segment]:
        segments: list[Segment] = []
        segments.append(Segment(self._expand(template, "", segments, {}, french)))
        return joined(segments)

    def _expand(
        self, template: Template, text: str, segments: list[Segment], named: dict[str, str], french: bool
    ) -> str:
        """`text` is the unlabelled text since the last of the `segments`; the same is returned."""
        for part in template:
            if isinstance(part, str):
                text += part
            elif isinstance(part, Slot):
                name = named.get(part.number or "") or self._fill(part, text)
                if part.number:
                    named[part.number] = name
                if (part.words is None or part.kind == "venue") and (article := _ARTICLE.match(name)):
                    text, name = _with_article(text, article[0]), name[article.end() :]
                elif french and part.label not in PHRASE_LABELS:
                    text, name = self._contracted(text + self._lead(part, text, name), name)
                segments += Segment(text), Segment(name, part.label)
                text = ""
            else:
                options = part.options if isinstance(part, Choice) else self._rule(part.name)
                text = self._expand(options[int(self._random.random() * len(options))], text, segments, named, french)
        return text

    def _rule(self, name: str) -> list[Template]:
        if name not in self._rules:
            raise TrajetError(f"The grammar has no rule <{name}>.")
        return self._rules[name]

    def _fill(self, slot: Slot, before: str) -> str:
        if slot.words is not None:
            return self._text(slot.words)
        if slot.label == "PER":
            return self._name(slot.kind or PERSON_KINDS.draw(self._random), self._people)
        introduced = _INTRODUCTION.search(before[-8:])
        kinds = TOWN_KINDS if slot.kind else INTRODUCED_PLACE_KINDS if introduced else PLACE_KINDS
        kind = kinds.draw(self._random)
        if kind == "stop":
            town = self._places.draw(self._random.choice(["village", "served", "town"]))
            name = town + STOP_LINKS.draw(self._random) + self._text([Rule("place_stop")])
        else:
            name = self._name(kind, self._places)
        if "Saint" in name and self._random.random() < 0.25:
            name = _SAINT.sub(SHORT_SAINTS.draw(self._random), name)
        return name.upper() if self._random.random() < UPPER_CASE_SHARE and not _ARTICLE.match(name) else name

    def _name(self, kind: str, names: People | Places) -> str:
        return self._text([Rule(kind[1:-1])]) if kind[0] == "<" else names.draw(kind)

    def _lead(self, slot: Slot, before: str, name: str) -> str:
        share = LEAD_SHARE if slot.label in ROLES else LEAD_SHARE / 3
        if slot.kind or slot.words or slot.label == "PER" or self._random.random() > share:
            return ""
        return "" if "gare" in (before[-15:] + name).lower() else STATION_LEADS.draw(self._random)

    def _contracted(self, before: str, name: str) -> tuple[str, str]:
        word = _CONTRACTIBLE.search(before, max(len(before) - 10, 0))
        if word is None or self._random.random() > CONTRACTION_SHARE:
            return before, name
        link, name = contract(word[1].lower(), name)
        return before[: word.start()] + (link.capitalize() if word[1][0].isupper() else link), name

    def _text(self, template: Template) -> str:
        segments: list[Segment] = []
        last = self._expand(template, "", segments, {}, french=False)
        return " ".join(("".join([segment.text for segment in segments]) + last).split())


def _with_article(before: str, article: str) -> str:
    """The text before a name such as "le Stade de France". With no preposition, the article is left out."""
    if word := _CONTRACTIBLE.search(before):
        link, rest = contract(word[1].lower(), f"{article}_")
        return before[: word.start()] + link + rest[:-1]
    return before + article if _PREPOSITION.search(before) else before


def capitalized(segments: list[Segment]) -> list[Segment]:
    """As at the start of a sentence. Names and dates keep their case."""
    text, label = segments[0]
    if label and label not in CONDITION_LABELS:
        return segments
    return [Segment(text[:1].upper() + text[1:], label), *segments[1:]]


def joined(segments: list[Segment]) -> list[Segment]:
    """With tidy spaces, and one segment for each stretch of plain text, each date and each party."""
    result: list[Segment] = []
    for segment in segments:
        text, label = segment
        if not text:
            continue
        if label is None:
            if result and result[-1].label is None:
                text = result.pop().text + text
            segment = Segment(_SPACES.sub("", text) if "  " in text or " ," in text or " ." in text else text)
        elif len(result) > 1 and result[-2].label == label and result[-1].text in _GAPS.get(label, ()):
            gap = result.pop()
            segment = Segment(result.pop().text + gap.text + text, label)
        result.append(segment)
    return result
