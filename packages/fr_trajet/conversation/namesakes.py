"""Choose among places: by rank, by area, by a word of the name, or by the other end of the trip."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from ..errors import TrajetError
from ..gazetteer import Gazetteer, Mention, Resolver
from ..gazetteer.distances import distance_km
from ..results import Field, Place, Trip
from ..text.folding import fold
from ..trips.ends import as_typed
from ..trips.questions import OPEN_QUESTIONS, AnyTrip, places_in, readings
from .edits import ENDS, in_question, put
from .wording import Words, cue_of, line, split_name

_RANKS = {
    form: index
    for index, forms in [
        (0, "1 1er 1ere 1re premier premiere"),
        (1, "2 2e 2eme 2nd 2nde deuxieme second seconde"),
        (2, "3 3e 3eme troisieme"),
        (3, "4 4e 4eme quatrieme"),
        (-1, "dernier derniere"),
    ]
    for form in forms.split()
}
_POINTING = frozenset({"celui", "celle", "dans", "en", "departement"})
_LINKS = _POINTING | frozenset(
    "a au aux c ce choix cote d de des du est gare je l la le les numero prends qui situe situee sur veux ville".split()  # noqa: SIM905
)
_NUMBER = re.compile(r"(?:le )?\d\d?")
_NEAR = re.compile(r"\b(?:pres|proche|a cote) (?:de?|du|des) (?P<town>.+)")
_MAX_KM_NEAR = 50
_LONGEST_CHOICE = 16


def choose(trip: AnyTrip, chosen: Place) -> AnyTrip:
    """Take one of the trip's choices or candidates."""
    for doubt in trip.doubts:
        if doubt.field in OPEN_QUESTIONS and chosen in doubt.choices:
            return put(trip, doubt.field, chosen)
    options = [(field, place, reading) for field, place in _places(trip) for reading in readings(place)]
    # Both ends may have the same candidate: the offsets tell which is meant, and then the question does.
    options.sort(key=lambda option: (option[2] != chosen and option[1] != chosen, option[0] != trip.missing))
    for field, place, reading in options:
        if reading.id == chosen.id:
            return put(trip, field, reading, instead_of=place)
    raise TrajetError(f"{chosen.name!r} is not among the choices or the candidates of this trip.")


def points_at_a_choice(trip: Trip, words: Words, resolver: Resolver) -> bool:
    """Whether the words name an area, even one that holds no choice, and not a day or a new place."""
    forms = [word.form for word in words]
    if trip.choices and (_NUMBER.fullmatch(line(words)) or _NEAR.search(line(words))):
        return True
    said = _content_words(forms)
    areas = [said, said[1:]] if said[:1] == ["pas"] else [said]
    return not _POINTING.isdisjoint(forms) and any(_codes_of(area, resolver) for area in areas)


def select(trip: AnyTrip, words: Words, resolver: Resolver) -> AnyTrip | None:
    """Read "le premier", "celui de la Drôme", "dans le 26", "Vienne en Autriche" or "sur Mer"."""
    forms = [word.form for word in words]
    said = _content_words(forms)
    if not said or len(forms) > _LONGEST_CHOICE:
        return None
    field, choices = trip.missing, trip.choices
    if field in OPEN_QUESTIONS and choices:
        asked = in_question(trip, field)
        if len(said) == 1 and (rank := _RANKS.get(said[0], len(choices))) < len(choices):
            return put(trip, field, choices[rank], instead_of=asked)
        is_of_namesakes = asked is not None and not any(doubt.field == field for doubt in trip.doubts)
        options = readings(asked) if asked and is_of_namesakes else choices
        found = _in_area(asked, said, resolver) if asked and is_of_namesakes else []
        found = found or [option for option in options if _is_in(option, _codes_of(said, resolver))]
        if not found and "pas" not in forms and (near := _NEAR.search(line(words))):
            found = _near(options, resolver.resolve(near["town"]))
        elif not found and cue_of(split_name(words)[0]) in (None, field):
            found = [option for option in options if set(said) <= set(fold(f"{option.name} {option.text}").split())]
            found = found if len(found) == 1 else []
        if found:
            return put(trip, field, _among(found), instead_of=asked)
    # A name that was taken for granted can still be put right.
    if _POINTING.isdisjoint(forms):
        return None
    matches = [(field, place, found) for field, place in _places(trip) if (found := _in_area(place, said, resolver))]
    if len(matches) > 1:
        matches = [match for match in matches if match[1].candidates]
    if len(matches) != 1:
        return None
    field, place, found = matches[0]
    return put(trip, field, _among(found), instead_of=place)


def _places(trip: Trip) -> Iterator[tuple[Field, Place]]:
    return ((field, place) for field in (*ENDS, "via", "avoid") for place in places_in(trip, field))


def _in_area(place: Place, said: list[str], resolver: Resolver) -> list[Place]:
    name = _content_words(fold(place.text).split())
    if said == name:  # "Vienne" again is not the department.
        return []
    area = said[len(name) :] if said[: len(name)] == name else said
    codes = _codes_of(area, resolver)
    if found := [reading for reading in readings(place) if _is_in(reading, codes)]:
        return [reading for reading in found if fold(reading.name) == fold(place.text)] or found
    if not codes:
        return []
    # Only the likeliest namesakes are candidates.
    [other] = resolver(f"{place.text} ({' '.join(area)})", [Mention(0, len(place.text))])
    return [reading for reading in readings(as_typed(other, place)) if _is_in(reading, codes)]


def _near(options: Sequence[Place], town: Place) -> list[Place]:
    return [option for option in options if distance_km(option, town) <= _MAX_KM_NEAR]


def _codes_of(area: list[str], resolver: Resolver) -> Sequence[str]:
    return _areas(resolver.gazetteer).get(tuple(area), ())


@lru_cache(maxsize=4)
def _areas(gazetteer: Gazetteer) -> dict[tuple[str, ...], Sequence[str]]:
    """The departments or the country that each name of an area stands for."""
    departments = {name: [code] for code, title in gazetteer.departments.items() for name in (code, title)}
    return {
        tuple(_content_words(fold(name).split())): codes for name, codes in {**gazetteer.areas, **departments}.items()
    }


def _is_in(place: Place, codes: Sequence[str]) -> bool:
    return place.country in codes or (place.insee or "").startswith(tuple(codes))


def _among(places: Sequence[Place]) -> Place:
    return places[0] if len(places) == 1 else replace(places[0], status="ambiguous", candidates=tuple(places[1:]))


def _content_words(forms: Sequence[str]) -> list[str]:
    return [form for form in forms if form not in _LINKS]
