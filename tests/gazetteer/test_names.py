"""Names that stand alone."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from fr_trajet.gazetteer.spelling import SpellingIndex
from fr_trajet.text.folding import fold, strip_accents

# fmt: off
TOWNS = {
    "Saint-Étienne": ["st etienne", "SAINTETIENNE", "St.-Étienne", "Sainté", "Sain-Etiene"],
    "Villeneuve-d'Ascq": ["villeneuve d’ascq", "Villeneuve dAscq"],
    "Mons-en-Barœul": ["mons en baroeul"],
    "Chalon-sur-Saône": ["Chalon s/ Saône"],
    "Saint-Dié-des-Vosges": ["St-Dié"],
    "Boulogne-sur-Mer": ["Boulogne"],
    "Chamonix-Mont-Blanc": ["Chamonix"],
    "Brive-la-Gaillarde": ["Brive"],
    "Cherbourg-en-Cotentin": ["Cherbourg", "Cherbourg-Octeville"],
    "Annecy": ["Annecy-le-Vieux"],
    "Paris": ["75015", "75015 Paris", "Paris 15", "Paris 15ème", "Paris XV", "15e arrondissement de Paris", "Pari"],
    "Lyon": ["Lyon 2", "Lyon 2e", "69002", "Lyon centre", "le Lyon", "Lion", "Lyno"],
    "Marseille": ["Marseille 8e arrondissement", "Marseile", "Marseilles"],
    "Bordeaux": ["Bordo", "Bordeau", "Bodreaux"],
    "Montpellier": ["Monpelier", "Montpelier"],
    "Épinal": ["d'Épinal", "depinal"],
    "Caen": ["deCaen", "versCaen", "àCaen"],
    "Le Mans": ["du Mans", "Mans", "à Le Mans", "Le Mens"],
    "Londres": ["London"],
}
NO_TOWN_OF_OURS = [
    "Denver", "Montréal", "Boston", "Saguenay", "Asheville", "Sienne", "Bretagne", "Saintonge",
    "Poudlard", "Gotham", "Mordor", "Pétaouchnok", "Yonville", "Trifouillis-les-Oies", "la Lune", "gare", "la gare",
    "demain", "aller", "parents", "maison", "soleil", "travail", "collier", "99999", "", "🚆", "x" * 10_000,
]
# fmt: on


@pytest.mark.parametrize(("typed", "town"), [(typed, town) for town, names in TOWNS.items() for typed in names])
def test_a_town_however_it_is_typed(resolver, typed, town):
    place = resolver.resolve(typed)
    assert (place.status, place.town) == ("resolved", town)


@pytest.mark.parametrize("typed", NO_TOWN_OF_OURS, ids=lambda typed: typed[:20])
def test_other_names_are_not_bent_into_a_french_place(resolver, typed):
    place = resolver.resolve(typed)
    assert (place.status, place.town, place.stations) == ("unknown", None, ())


@pytest.mark.parametrize("typed", ["stade", "la mer", "boulot", "blanc", "Marsais", "dangers", "Saint-Aubin", "Vienne"])
def test_a_doubtful_name_is_asked_about(resolver, typed):
    assert resolver.resolve(typed).status == "ambiguous"


def test_bruges_is_first_the_belgian_one(resolver):
    place = resolver.resolve("Bruges")
    assert (place.status, place.country, place.candidates[0].insee) == ("ambiguous", "BE", "33075")


@pytest.mark.parametrize(
    ("town", "station"),
    [
        ("Lyon", "Lyon Part-Dieu"),
        ("Marseille", "Marseille Saint-Charles"),
        ("Nice", "Nice Ville"),
        ("Saint-Étienne", "Saint-Étienne Châteaucreux"),
        ("Nevers", "Nevers"),
        ("Bruxelles", "Bruxelles-Midi"),
        ("Genève", "Genève Cornavin"),
        ("Gérone", "Girona"),
        ("Londres", "London Saint-Pancras"),
    ],
)
def test_the_main_station_comes_first(resolver, town, station):
    place = resolver.resolve(town)
    assert (place.station, place.stations[0].name) == (None, station)


def test_a_station_names_its_town(resolver):
    place = resolver.resolve("Port-Boulet")
    assert (place.station, place.town, len(place.stations)) == ("Port-Boulet", "Chouzé-sur-Loire", 1)


def test_a_town_with_no_station_gets_the_nearest(resolver):
    distances = [station.distance_km for station in resolver.resolve("Gordes").stations]
    assert len(distances) == 3
    assert 5 < distances[0] <= distances[1] <= distances[2] < 50


def test_a_station_is_found_by_its_own_name(resolver, entries):
    for entry in (entry for entry in entries if entry.kind == "station"):
        place = resolver.resolve(entry.name)
        offered = [place] if place.status == "resolved" else [place, *place.candidates]
        assert entry.code in {station.uic for each in offered for station in each.stations}, entry.name


def test_a_commune_is_found_by_its_own_name(resolver, entries):
    communes = Random(0).sample([entry for entry in entries if entry.department], 4_000)
    places = [(commune, resolver.resolve(commune.name)) for commune in communes]
    resolved = [fold(place.town) == fold(commune.name) for commune, place in places if place.status == "resolved"]
    assert len(resolved) > 0.85 * len(communes)
    assert sum(resolved) > 0.997 * len(resolved)


def test_a_mistyped_city_is_resolved_or_asked_about(resolver, entries):
    random, outcomes = Random(0), Counter()
    for city in (entry for entry in entries if entry.department and entry.population > 30_000):
        i = random.randrange(1, len(city.name))
        head, letter, tail = city.name[:i], city.name[i], city.name[i + 1 :]
        for typed in (head + tail, head + letter * 2 + tail, head + tail[:1] + letter + tail[1:]):
            place = resolver.resolve(typed)
            if place.status != "resolved":
                outcomes["asked"] += 1
            else:
                # A town or a station of the same name is a namesake, not a misreading.
                is_namesake = {fold(place.town), fold(place.name)} & {fold(city.name), fold(typed)}
                outcomes["right" if is_namesake else "wrong"] += 1
    assert outcomes["right"] > 0.85 * outcomes.total()
    assert outcomes["wrong"] < 0.005 * outcomes.total()


@given(data=st.data())
def test_case_accents_and_marks_change_nothing(resolver, entries, data):
    name = entries[data.draw(st.integers(0, len(entries) - 1))].name
    expected = resolver.resolve(name)
    for typed in (name.upper(), strip_accents(name).lower(), name.replace("-", " ").replace("'", "’")):
        place = resolver.resolve(typed)
        assert (place.status, place.id) == (expected.status, expected.id)


_WORDS = st.text("abcdé1", min_size=1, max_size=7)


@given(st.lists(_WORDS, min_size=1, unique=True), _WORDS, st.integers(1, 3))
def test_the_index_finds_what_a_scan_does(names, typed, edits):
    found = SpellingIndex(sorted(names, key=len)).near(typed, edits)
    assert {name for name, _ in found} == {name for name in names if OSA.distance(name, typed) <= edits}
