"""Choose among places: by area, by a town nearby or by a word of the name."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..errors import TrajetError
from ..gazetteer import Resolver
from ..gazetteer.distances import distance_km
from ..results import Place, Trip
from ..text.folding import fold
from ..trips.ends import as_typed
from ..trips.questions import OPEN_QUESTIONS, readings
from .fields import each_place, in_question, put
from .replies import UnclearReplyError

_POINTING = frozenset({"celui", "celle", "dans", "en", "departement"})
_LINKS = _POINTING | frozenset(
    "a au aux c ce choix d de des du est gare je l la le les prends qui situe situee sur svp veux ville".split()  # noqa: SIM905
)
_NEAR = re.compile(r"\b(?:pres|proche|a cote|banlieue) (?:de?|du|des) (?P<town>.+)")
_NO_DAY = re.compile(r"3[2-9]|[4-9]\d")
_MAX_KM_NEAR = 50


def choose(trip: Trip, chosen: Place) -> Trip:
    """Take one of the trip's choices or candidates."""
    for doubt in trip.doubts:
        if doubt.field in OPEN_QUESTIONS and chosen in doubt.choices:
            return put(trip, doubt.field, chosen)
    options = [(field, place, reading) for field, place in each_place(trip) for reading in readings(place)]
    # Both ends may have the same candidate: the offsets tell which is meant, and then the question does.
    options.sort(key=lambda option: (option[2] != chosen and option[1] != chosen, option[0] != trip.missing))
    for field, place, reading in options:
        if reading.id == chosen.id:
            return put(trip, field, reading, instead_of=place)
    raise TrajetError(f"{chosen.name!r} is not among the choices or the candidates of this trip.")


def narrow(trip: Trip, words: Sequence[str], resolver: Resolver) -> Trip | None:
    """Read "celui de la Drôme", "dans le 26", "Vienne en Autriche" or "sur Mer". None for any other words."""
    said, near = _content(words), _NEAR.search(" ".join(words))
    is_pointing = not _POINTING.isdisjoint(words) or bool(_NO_DAY.fullmatch(" ".join(said)))
    field = trip.missing
    if said and field in OPEN_QUESTIONS and trip.choices:
        asked = in_question(trip, field)
        is_of_namesakes = asked is not None and not any(doubt.field == field for doubt in trip.doubts)
        options = readings(asked) if asked and is_of_namesakes else trip.choices
        found = _in_area(asked, words, resolver) if asked and is_of_namesakes else []
        found = found or [option for option in options if _is_in(option, _codes(words, resolver))]
        if not found and near and "pas" not in words:
            town = resolver.resolve(near["town"])
            found = [option for option in options if distance_km(option, town) <= _MAX_KM_NEAR]
        elif not found and not (field == "arrival" and words[0] in ("de", "d")):
            found = [option for option in options if set(said) <= set(fold(f"{option.name} {option.text}").split())]
            found = found if len(found) == 1 else []
        if found:
            return put(trip, field, _among(found), instead_of=asked)
        if near or (is_pointing and _codes([word for word in words if word != "pas"], resolver)):
            raise UnclearReplyError("Je n'en connais pas à cet endroit." * ("pas" not in words))
    if not said or not is_pointing:
        return None
    # A name that was taken for granted can still be put right.
    matches = [
        (field, place, found) for field, place in each_place(trip) if (found := _in_area(place, words, resolver))
    ]
    if len(matches) > 1:
        matches = [match for match in matches if match[1].candidates]
    if len(matches) != 1:
        return None
    field, place, found = matches[0]
    return put(trip, field, _among(found), instead_of=place)


def _in_area(place: Place, words: Sequence[str], resolver: Resolver) -> list[Place]:
    name = fold(place.text).split()
    if _content(words) == _content(name):  # "Vienne" again is not the department.
        return []
    start = next((n + len(name) for n in range(len(words)) if list(words[n : n + len(name)]) == name), 0)
    area = _area(words[start:], resolver) or _area(words, resolver)
    if not area:
        return []
    codes = resolver.areas.codes_of(area)
    found = [reading for reading in readings(place) if _is_in(reading, codes)]
    # Only the likeliest namesakes are candidates.
    found = found or [as_typed(other, place) for other in resolver.resolve_in(area, place.text)]
    return [reading for reading in found if fold(reading.name) == fold(place.text)] or found


def _area(words: Sequence[str], resolver: Resolver) -> str:
    """The area that the words end with, after nothing but small words."""
    for start, word in enumerate(words):
        if (area := " ".join(words[start:]).removesuffix(" svp")) in resolver.areas:
            return area
        if word not in _LINKS:
            break
    return ""


def _codes(words: Sequence[str], resolver: Resolver) -> Sequence[str]:
    return resolver.areas.codes_of(_area(words, resolver))


def _is_in(place: Place, codes: Sequence[str]) -> bool:
    return place.country in codes or (place.insee or "").startswith(tuple(codes))


def _among(places: Sequence[Place]) -> Place:
    return places[0] if len(places) == 1 else replace(places[0], status="ambiguous", candidates=tuple(places[1:]))


def _content(words: Sequence[str]) -> list[str]:
    return [word for word in words if word not in _LINKS]
