"""Put stops in the order of travel, which is not always that of the text."""

import re
from collections.abc import Iterable
from itertools import pairwise

from ...results import Place
from ...text.folding import fold

_COMES_EARLIER = re.compile(
    r"(?<!\bet )(?<!\bpuis )\bapres\b(?! (?:quoi|ca|cela|midi|demain|\d))|\bd abord\b|\bauparavant\b|\bmais avant\b"
)
_COMES_LATER = re.compile(r"\bavant(?: de? (?:\w+ ){0,3}\w+)?$")
_REACH = 60


def in_travel_order(text: str, stops: Iterable[Place]) -> list[Place]:
    """As in "par Dijon, après être passé par Nancy" and "avant Dijon, par Nancy"."""
    written = sorted(stops, key=lambda stop: stop.start)
    ordered = written[:1]
    for previous, stop in pairwise(written):
        lead = fold(text[max(previous.end, stop.start - _REACH) : stop.start])
        opening = fold(text[max(previous.start - _REACH, 0) : previous.start]) if previous is written[0] else ""
        is_earlier = _COMES_EARLIER.search(lead) or _COMES_LATER.search(opening)
        ordered.insert(
            ordered.index(previous, max(len(ordered) - 8, 0))
            if is_earlier and previous in ordered[-8:]
            else len(ordered),
            stop,
        )
    return ordered
