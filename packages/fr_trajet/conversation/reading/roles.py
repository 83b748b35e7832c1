"""What the small words before each name make of it."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ...labels import ROLES
from ...results import Field, Place
from ...text.french import RETURN_WORDS
from ...text.patterns import pattern
from ..edits import DropPlace, PlaceEdit, ReplacePlace, SetPlace
from .cues import CUES
from .utterance import Utterance
from .words import line

_FIELDS: dict[str | None, Field] = {
    "departure": "departure",
    "new_departure": "departure",
    "arrival": "arrival",
    "new_arrival": "arrival",
    "at": "arrival",
    "via": "via",
    "avoid": "avoid",
}
_LEAVING = ("refused", "replaced", "unstopped", "than", "misspoken")
_LONGEST_CUE = 10
# The "de" of "la gare de Metz" is no departure.
_STATION_OF = re.compile(r"\b(?:gare|ville|aeroport) (?:de?|du|des) (?:l[ae]?s? )?$")


class NamedPlace(NamedTuple):
    place: Place
    role: Field | None
    """As the model sees it."""
    cue: str | None
    words: range
    """The name with its cue."""

    @property
    def is_leaving(self) -> bool:
        return self.cue in _LEAVING


def named_places(utterance: Utterance) -> list[NamedPlace]:
    """The acts and the conditions that turn out to be part of a cue are taken out of `utterance`."""
    words = utterance.words
    found: list[NamedPlace] = []
    taken = {index for mark in utterance.marks if mark.place or mark.label == "DATE" for index in utterance.under(mark)}
    taken |= {index for act in utterance.acts if act.kind == "idle" for index in act.words}
    for mark in utterance.marks:
        if mark.place is None:
            continue
        name = utterance.under(mark)
        first = name.start
        while first and name.start - first < _LONGEST_CUE and first - 1 not in taken:
            if words[first - 1].clause != words[name.start].clause:
                break
            first -= 1
        lead = line(words[first : name.start])
        cue, station = pattern(CUES).search(lead), _STATION_OF.search(lead)
        if cue and ((station and cue.start() > station.start()) or (cue.lastgroup == "than" and not found)):
            cue = None
        role: Field | None = mark.label.lower() if mark.label in ROLES else None  # type: ignore[assignment]
        start = name.start - cue[0].count(" ") if cue else name.start
        found.append(NamedPlace(mark.place, role, cue and cue.lastgroup, range(start, name.stop)))
    if found and found[-1].cue == "misspoken":  # With no name after it, "j'ai dit Lyon" insists.
        found[-1] = found[-1]._replace(cue=None)
    cues = {index for each in found for index in each.words}
    utterance.acts = [act for act in utterance.acts if act.kind == "corrects" or not cues.issuperset(act.words)]
    utterance.statements = [each for each in utterance.statements if not cues.issuperset(utterance.under(each))]
    utterance.acts = [act for act in utterance.acts if act.kind not in ("no", "remove") or cues.isdisjoint(act.words)]
    return found


def place_edits(utterance: Utterance, named: Sequence[NamedPlace], wordy: set[int]) -> list[PlaceEdit]:
    """In the `wordy` clauses, which say more than the lexicon knows, the model's roles come before the cues."""
    turn = next(
        (index for index, word in enumerate(utterance.words) if _turns_back(utterance, index)), len(utterance.words)
    )
    if named and _ends_on_the_way_back(utterance):
        turn = -1
    elif any(word.form == "aller" for word in utterance.words[:turn]) and not any(each.cue for each in named):
        turn = len(utterance.words)  # "Aller le 5, retour le 9, Metz Paris" gives the ends of both.
    edits = list(_edits(utterance, named, wordy, turn))
    leaving = [each for each in edits if isinstance(each, DropPlace) and not each.or_avoid]
    coming = [each for each in edits if isinstance(each, SetPlace) and not (each.field and each.is_firm)]
    if len(leaving) == len(coming) == 1:
        pair = ReplacePlace(leaving[0].place, coming[0].place)
        return [pair, *(each for each in edits if each is not leaving[0] and each is not coming[0])]
    return edits


def _edits(utterance: Utterance, named: Sequence[NamedPlace], wordy: set[int], turn: int) -> Iterator[PlaceEdit]:
    last_cue, last_field = None, None
    roles = {each.role for each in named}
    for each, following in zip_longest(named, named[1:]):
        place, role, cue, words = each
        is_wordy = utterance.words[words.start].clause in wordy
        if last_cue == "replaced" and cue in ("via", "arrival"):
            cue = None  # "remplace Lyon par Nice"
        elif cue == "arrival" and role != "arrival" and following and not following.cue:
            cue = "departure" if following.words.start == words.stop else cue  # "pour Lille Nantes"
        field = _FIELDS.get(cue)
        if each.is_leaving or cue == "bypassed":
            yield DropPlace(place, or_avoid=cue == "bypassed")
        elif cue == "rival":
            yield SetPlace(place, last_field, is_rival=True)
        else:
            # Of "Metz Lyon" the model knows the order, but it can only guess at a lone "Metz".
            if role and (is_wordy or (not cue and len(roles) > 1 and not any(other.is_leaving for other in named))):
                field = role if cue != "avoid" else field
            elif not cue and last_field in ("via", "avoid") and utterance.words[words.start - 1].form in ("et", "ni"):
                field = last_field
            is_firm = cue != "at" or field != "arrival" or (len(named) > 1 and last_cue != "refused" and field == role)
            yield SetPlace(place, field, is_firm=is_firm, is_back=words.start > turn)
            last_field = field
        last_cue = cue


def _ends_on_the_way_back(utterance: Utterance) -> bool:
    """As "Lyon Paris dimanche pour le retour" does."""
    is_one_leg = sum(mark.label == "DATE" for mark in utterance.marks) < 2 and utterance.words[-1].clause == 0
    return is_one_leg and line(utterance.words[-3:]).endswith(("pour le retour ", "au retour "))


def _turns_back(utterance: Utterance, index: int) -> bool:
    before = [word.form for word in utterance.words[max(index - 2, 0) : index]]
    return utterance.words[index].form in RETURN_WORDS and "aller" not in before
