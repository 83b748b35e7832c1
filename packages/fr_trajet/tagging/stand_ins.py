"""Give roles to places that the network would not know for places, by showing it a well-known town instead."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..labels import ROLES
from .reading import Tagging

TOWNS = ("Toulouse", "Dijon", "Bordeaux", "Grenoble", "Strasbourg", "Poitiers", "Montpellier", "Reims")
# A town takes no article: "à l'usine" is shown as "à Dijon", and "du siège" as "de Dijon".
_WORD_BEFORE = re.compile(
    r"(?<![\w-])(?:(?P<de>d['’]\s*|d(?:u|es)\s+)|(?P<to>aux?\s+)|l['’]\s*|(?:les?|la|[mts](?:on|a)|[nv]otre|leur)\s+)$",
    re.IGNORECASE,
)
_LONGEST_WORD_BEFORE = 10
_LEADS_TO_A_PLACE = re.compile(
    r"\b(?:[àa]|de|depuis|pour|vers|par|via|ou|et|puis|plut[oô]t|non|pardon)\W+$", re.IGNORECASE
)


class KnownSpan(NamedTuple):
    """An entity from before the network, in character offsets."""

    start: int
    end: int
    label: str
    is_place: bool
    is_alias: bool = False
    """Found by its words alone, which may have another meaning."""


class Disguise:
    """A text with towns in the place of its known places, and the way back."""

    def __init__(self, text: str, known: Sequence[KnownSpan]) -> None:
        """`known` are in order, and do not overlap."""
        self._known = known
        self._shown: list[tuple[int, int]] = []
        """Where each known span lies in `self.text`."""
        pieces: list[str] = []
        done = length = 0
        towns: dict[str, str] = {}
        for span in known:
            before, name = text[done : span.start], text[span.start : span.end]
            if span.is_place:
                name = towns.setdefault(name.casefold(), TOWNS[len(towns) % len(TOWNS)])
                before = _without_article(before)
            pieces += before, name
            done, length = span.end, length + len(before) + len(name)
            self._shown.append((length - len(name), length))
        self.text = "".join(pieces) + text[done:]

    def undo(self, tagging: Tagging) -> Tagging:
        """The known spans, each place with the role of its town, and the other entities at their true offsets."""
        known, shown = self._known, self._shown
        labels, spans, confidence = [span.label for span in known], [], tagging.role_confidence
        ends = [end for _, end in shown]
        for start, end, label in tagging.spans:
            first = last = bisect_right(ends, start)
            while last < len(shown) and shown[last][0] < end:
                if known[last].is_place and label in ROLES and labels[last] not in ROLES:
                    labels[last] = label
                last += 1
            if last == first:
                shift = known[first - 1].end - ends[first - 1] if first else 0
                spans.append((start + shift, end + shift, label))
            elif (start < shown[first][0] or end > ends[first]) and label not in {"LOC", "PER"}:
                confidence = 0.0  # Some words of a place, a time or a wish are lost, so the trip needs confirming.
        roles = Counter([*labels, *(label for _, _, label in spans)])
        wishes = {start: index for index, (start, _, label) in enumerate(spans) if label == "WISH"}
        for span, (start, _), label in zip(known, shown, labels, strict=True):
            is_spare = span.is_alias and (label not in ROLES or roles[label] > 1)
            wish = wishes.get(span.end + 1) if is_spare else None
            before = self.text[max(start - _LONGEST_WORD_BEFORE, 0) : start]
            if wish is None or _LEADS_TO_A_PLACE.search(before):
                spans.append((span.start, span.end, label))
            else:  # "De Paris à Lyon, le siège côté fenêtre" has its two ends without it.
                spans[wish] = (span.start, spans[wish][1], "WISH")
        return Tagging(tagging.intents, sorted(spans), confidence)


def _without_article(before: str) -> str:
    match = _WORD_BEFORE.search(before, max(len(before) - _LONGEST_WORD_BEFORE, 0))
    if match is None:
        return before
    return before[: match.start()] + ("de " if match["de"] else "à " if match["to"] else "")
