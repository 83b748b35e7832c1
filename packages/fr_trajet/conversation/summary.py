"""Say a trip back in French."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from ..dates import in_paris
from ..results import Doubt, Party, Place, Trip, When, Wishes
from ..text.french import with_preposition
from ..text.moments import french_day, french_hour
from ..timetable.planning.wishes import BRAND_NAMES
from ..trips.questions import describe_place

_CARDS = {
    "avantage": "la carte Avantage",
    "liberte": "la carte Liberté",
    "max": "l'abonnement Max",
    "other": "une carte de réduction",
}
_BELONGINGS = {"bike": "un vélo", "pet": "un animal", "wheelchair": "un fauteuil roulant"}
_CLASSES = {1: "en première classe", 2: "en seconde classe"}
_PICKS = {
    "first": "par le premier train",
    "last": "par le dernier train",
    "fastest": "au plus rapide",
    "cheapest": "au moins cher",
}
_MODES = {"train": "en train", "coach": "en car", "plane": "en avion", "car": "en voiture", "boat": "en bateau"}
_FAR_AHEAD = timedelta(days=180)


def summary(trip: Trip, now: datetime) -> str:
    """All that is settled, as in "de Paris à Lyon, mardi 28 janvier à 8h00, pour 2 personnes"."""
    said = [" ".join(_route(trip)), *_times(trip, now), *_party(trip.party), *_wishes(trip.wishes)]
    return ", ".join(filter(None, said))


def day_of(moment: datetime, now: datetime) -> str:
    return french_day(moment) + f" {moment.year}" * (abs(moment - now) > _FAR_AHEAD)


def listed(words: Sequence[str], link: str = "et") -> str:
    return f"{', '.join(words[:-1])} {link} {words[-1]}" if len(words) > 1 else "".join(words)


def _route(trip: Trip) -> Iterator[str]:
    rivalled = {doubt.field for doubt in trip.doubts if doubt.kind == "rivals"}
    departure = _name(trip.departure) if "departure" not in rivalled else None
    arrival = _name(trip.arrival) if "arrival" not in rivalled else None
    if departure:
        yield with_preposition("de", departure) if arrival else f"au départ {with_preposition('de', departure)}"
    if arrival:
        yield with_preposition("à", arrival) if departure else f"à destination {with_preposition('de', arrival)}"
    for link, places in ("par", trip.via), ("en évitant", trip.avoid):
        if names := list(filter(None, map(_name, places))):
            yield f"{link} {listed(names)}"


def _name(place: Place | None) -> str | None:
    """With its area, unless it is a French town or station that trains call at."""
    if place is None or place.status != "resolved":
        return None
    is_served = any(not station.distance_km for station in place.stations)
    return place.name if place.site or (is_served and place.country in (None, "FR")) else describe_place(place)


def _times(trip: Trip, now: datetime) -> Iterator[str]:
    doubts = {doubt.field: doubt for doubt in trip.doubts}
    if trip.when:
        yield _when(trip.when, now)
    elif "when" in doubts:
        yield _known(doubts["when"])
    elif _name(trip.departure) and _name(trip.arrival):
        yield f"dès maintenant ({french_day(now)})"
    if trip.return_when:
        yield f"retour {_when(trip.return_when, now, is_back=True)}"
    elif trip.wishes.round_trip:
        yield "aller-retour"


def _known(doubt: Doubt) -> str:
    if not (doubt.known and doubt.known.days):
        return ""
    first, last = map(french_day, doubt.known.days)
    return first if first == last else f"entre {first} et {last}"


def _when(when: When, now: datetime, is_back: bool = False) -> str:
    start, end = in_paris(when.start), in_paris(when.end)
    opens, closes, arrives = f"{start:%H%M}" != "0000", f"{end:%H%M}" != "2359", when.mode == "arrive"
    day = day_of(start, now)
    if end - start >= timedelta(days=1) or (end.date() != start.date() and not (opens and closes)):
        first, last = day + f" à {french_hour(start)}" * opens, day_of(end, now) + f" à {french_hour(end)}" * closes
        said = f"entre {first} et {last}"
    elif start == end:
        said = f"{day} {'pour' if arrives else 'à'} {french_hour(start)}"
    elif when.depart_after:
        said = f"{day} avant {french_hour(end)}, en partant après {french_hour(in_paris(when.depart_after))}"
    elif opens and closes:
        said = f"{day} entre {french_hour(start)} et {french_hour(end)}"
    else:
        said = day + f" à partir de {french_hour(start)}" * opens + f" avant {french_hour(end)}" * closes
    if when.arrive_by:
        said += f", pour arriver avant {french_hour(in_paris(when.arrive_by))}"
    return f"{'avec une ' * is_back}arrivée {said}" if arrives and (opens or closes) else said


def _party(party: Party) -> Iterator[str]:
    children = f"{party.children} enfants" if party.children > 1 else "un enfant"
    if party.size and party.children < party.size:
        yield (
            f"pour {party.size} personnes" + f" dont {children}" * bool(party.children)
            if party.size > 1
            else "pour une personne"
        )
    elif party.children:
        yield f"{'pour' if party.size else 'avec'} {children}"
    if things := [_BELONGINGS[each] for each in party.brings] + [_CARDS[each] for each in party.cards]:
        yield f"avec {listed(things)}"


def _wishes(wishes: Wishes) -> Iterator[str]:
    yield _CLASSES.get(wishes.travel_class or 0, "")
    if (most := wishes.max_changes) is not None:
        yield f"avec au plus {most} correspondance{'s' * (most > 1)}" if most else "sans correspondance"
    yield _PICKS.get(wishes.pick or "", "")
    yield "de nuit" * wishes.night
    if wishes.only:
        yield listed([f"en {BRAND_NAMES[brand]}" for brand in wishes.only], "ou")
    if not (wishes.only and wishes.mode in ("train", "coach")):
        yield _MODES.get(wishes.mode or "", "")
    if wishes.exclude:
        yield f"sans {' ni '.join(BRAND_NAMES[brand] for brand in wishes.exclude)}"
