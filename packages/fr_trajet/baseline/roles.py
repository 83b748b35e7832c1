"""Give each place its role from the words before it, and else from its order."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Span

from ..gazetteer.spots import LEAD, OF
from ..text.folding import fold

CONTEXT_TOKENS = 9
_STATION = rf"(?:(?:la |l )?(?:{LEAD}|ville {OF}?)|(?:l[ae]?|les) )?"
_AT = "(?:a|au|aux|sur|en|dans|de|d|du)"
_STOP = r"(?:arret\w*|escale|etape|halte|chang\w+|correspondance|pause|stop)"
# The first that matches the folded words before a place wins.
_STRONG_CUES = (
    ("AVOID", rf"(?:sans|pas|ni|evit\w+)(?: \w+)? (?:passer|{_STOP}) (?:par|{_AT})"),
    ("AVOID", r"evit\w+|contourn\w+|sans(?: traverser)?|(?:pas|ni|jamais|que) (?:par|via)|sauf(?: par)?"),
    ("VIA", rf"via|par|travers\w+|{_STOP} {_AT}"),
    ("LOC", rf"(?:pas|et non|plus|au lieu|plutot qu)(?: aller| partir)?(?: {_AT}| pour| depuis| vers)|pas|plus"),
    ("DEPARTURE", r"depuis|dep|origine|quitt\w+|entre|(?:depart|provenance)(?: de| d| du| a| est)?"),
    ("DEPARTURE", r"(?:j?part\w*|j?pars|venant) (?:de|d|du|des)|habite\w*(?: a)?"),
    ("DEPARTURE", rf"(?:j?suis?|chuis?|sommes|on est|etant|vis|trouve|bloque\w*|coince\w*|actuellement) {_AT}"),
    (
        "ARRIVAL",
        r"vers|pour|pr|jusqu (?:a|au|en)|(?:destination|direction|arrivee?)(?: a| est)?|destination (?:de?|du)",
    ),
    ("ARRIVAL", r"rejoin\w+|rallier|(?:re)?gagner|atteindre|visiter|cap sur|dest|terminus"),
    ("ARRIVAL", r"(?:all\w+|j?vais|rend\w+|arriv\w+|etre|rentr\w+|retour\w*|descend\w*|monter) (?:a|au|aux|sur|en)"),
)
_WEAK_CUES = (("DEPARTURE", r"(?<!gare )(?<!ville )(?:de|d|du|des|2)"), ("ARRIVAL", r"a|au|aux|sur"))
_CUES = [
    (label, cues is _WEAK_CUES, re.compile(rf"\b(?:{pattern}) {_STATION}$"))
    for cues in (_STRONG_CUES, _WEAK_CUES)
    for label, pattern in cues
]
_RETRACTION = re.compile(r"^(?:euh |ah |oups |enfin )*(?:non|pardon|plutot|je veux dire)\b")
_ALTERNATIVE = re.compile(rf"^(?:ou|ni)(?: bien| alors| sinon)?(?: {_AT})?$")


class Cue(NamedTuple):
    label: str | None
    weak: bool = True


def cue_before(place: Span) -> Cue:
    before = fold(place.doc[max(place.start - CONTEXT_TOKENS, 0) : place.start].text) + " "
    return next((Cue(label, weak) for label, weak, pattern in _CUES if pattern.search(before)), Cue(None))


def assign_roles(places: Sequence[Span]) -> tuple[list[str], int]:
    """A label for each place of a request, and how many of them are guesses."""
    cues = [cue_before(place) for place in places]
    for i in range(1, len(places)):
        between = fold(places[i].doc[places[i - 1].end : places[i].start].text)
        if _RETRACTION.match(between):
            cues[i - 1 : i + 1] = Cue("LOC", False), cues[i - 1] if cues[i].weak and cues[i - 1].label else cues[i]
        elif _ALTERNATIVE.match(between) or (between == "et" and cues[i - 1].label in {"VIA", "AVOID"}):
            cues[i] = cues[i - 1] = Cue(cues[i - 1].label, False)
        elif _is_pair(cues[i - 1], between, cues[i]):
            cues[i - 1 : i + 1] = Cue("DEPARTURE", False), Cue("ARRIVAL", False)
    labels = [cue.label for cue in cues]
    for end in ("DEPARTURE", "ARRIVAL"):
        # Of several places that claim an end, the strong cues keep it, or else one of the weak.
        claims = [i for i, cue in enumerate(cues) if cue.label == end]
        kept = [i for i in claims if not cues[i].weak] or claims[-1:]
        labels = [None if i in claims and i not in kept else label for i, label in enumerate(labels)]
    free = [i for i, label in enumerate(labels) if label is None]
    open_ends = [end for end in ("DEPARTURE", "ARRIVAL") if end not in labels]
    for i, end in zip(free, open_ends[-len(free) :], strict=False):
        labels[i] = end
    return [label or "LOC" for label in labels], len(free)


def _is_pair(first: Cue, between: str, second: Cue) -> bool:
    """Whether two places side by side are the ends: "de Metz à Lyon", "entre Metz et Lyon", "un Metz-Lyon"."""
    if first.label == "DEPARTURE" and between in {"a", "au", "aux", "et"}:
        return True
    return not between and not second.label and not first.label
