"""Airports, resorts, landmarks, minor stops, and spots inside a town."""

from random import Random

import pytest

from fr_trajet.gazetteer.distances import distance_km
from fr_trajet.gazetteer.names import key_of
from fr_trajet.text.folding import fold


@pytest.mark.parametrize(
    ("marked", "kind", "town", "station"),
    [
        ("[Tignes]", "ski_resort", "Tignes", "Bourg-Saint-Maurice"),
        ("[La Plagne]", "ski_resort", "La Plagne Tarentaise", "Aime-la-Plagne"),
        ("[val thorens]", "ski_resort", "Les Belleville", "Moûtiers-Salins"),
        ("à l'[Alpe d'Huez]", "ski_resort", "Huez", "Grenoble"),
        ("[Étretat]", "sea_resort", "Étretat", "Bréauté-Beuzeville"),
        ("au [Stade de France]", "stadium", "Saint-Denis", "Paris Gare du Nord"),
        ("[la Défense]", "business_district", "Puteaux", "La Défense"),
        ("[Disneyland]", "park", "Chessy", "Marne-la-Vallée-Chessy"),
        ("[l'aéroport de Francfort]", "airport", "Francfort", "Frankfurt Flughafen Fernbf"),
        ("l'aéroport de [Toulouze]", "airport", "Blagnac", "Toulouse Matabiau"),
        ("[Genève Aéroport]", "airport", "Genève", "Genève Aéroport"),
        ("[Genève] aéroport", "airport", "Genève", "Genève Aéroport"),
        ("[Roissy terminal 2E]", "airport", "Tremblay-en-France", "Aéroport Paris Roissy Charles de Gaulle CDG T2"),
        ("[Paris Gare de Lyon Hall 1 - 2]", "station", "Paris", "Paris Gare de Lyon"),
        ("[Nice Pont Michel]", "station", "Nice", "Nice Pont Michel"),
        ("[Pont de Rungis]", "station", "Thiais", "Pont-de-Rungis-Aéroport-d'Orly"),
        ("[Welferding Rue de France]", "station", "Sarreguemines", "Welferding"),
        ("au [Locle]", "station", "Le Locle", "Le Locle"),
        ("de [D:Belfort] à [A:Delémont]", "station", "Delémont", "Delémont"),
        ("de [D:Genève] à [A:Renens]", "station", "Renens", "Renens VD"),
        ("de [D:Langres] à [A:Longeau]", "town", "Longeau-Percey", "Langres"),
        ("[Bayel Église]", "town", "Bayel", "Bar-sur-Aube"),
        ("[Polliat Mairie]", "town", "Polliat", "Polliat"),
        ("[Aulnay s/s Bois]", "town", "Aulnay-sous-Bois", "Aulnay-sous-Bois"),
        ("[Évry]", "town", "Évry-Courcouronnes", "Évry-Val-de-Seine"),
        ("[Annecy-le-Vieux]", "district", "Annecy", "Annecy"),
    ],
)
def test_a_place_has_its_kind_and_the_station_that_serves_it(read, marked, kind, town, station):
    place = read(marked)[-1]
    assert (place.status, place.kind, place.town) == ("resolved", kind, town)
    assert station in [each.name for each in place.stations[: 2 if kind == "town" else 1]]


@pytest.mark.parametrize(
    ("marked", "offered"),
    [
        ("aux [Arcs]", {"Les Arcs", "Bourg-Saint-Maurice"}),
        ("de [D:Paris] à [A:Renens]", {"Renens", "Rennes"}),
        ("l'aéroport de [Dijon]", {"Dijon"}),
        ("l'aéroport de [Paris]", {"Tremblay-en-France", "Paray-Vieille-Poste"}),
        ("[Igney Mairie]", {"Igney"}),
        ("[Palluau Mairie]", {"Palluau"}),
        ("au [rugby]", {"Rugby"}),
    ],
)
def test_a_name_with_two_meanings_is_asked_about(read, marked, offered):
    place = read(marked)[-1]
    assert (place.status, {each.town for each in (place, *place.candidates)}) == ("ambiguous", offered)


def test_every_site_is_offered_by_its_name_with_its_kind(resolver, entries):
    sites = [entry for entry in entries if entry.category]
    assert sum(site.category != "airport" for site in sites) >= 300
    for site in sites:
        place = resolver.resolve(site.name)
        offered = [place] if place.status == "resolved" else [place, *place.candidates]
        assert (site.category, site.latitude) in [(each.kind, each.latitude) for each in offered], site.name


def test_a_stop_is_not_corrected_to_a_distant_place(resolver, entries):
    near = [entry for entry in entries if entry.kind == "stop" and entry.country in {"FR", "BE", "CH", "LU"}]
    for stop in Random(0).sample(near, 1_500):
        place = resolver.resolve(stop.name)
        has_namesake = key_of(fold(stop.name)) in resolver.gazetteer
        assert place.status != "resolved" or has_namesake or distance_km(place, stop) < 15, stop.name
