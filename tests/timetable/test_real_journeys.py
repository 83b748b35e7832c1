"""Sentences against SNCF's feeds of January 2025."""

from dataclasses import replace
from itertools import pairwise

import pytest

from check_journeys import check_journeys, faults_of
from check_stop_names import check_stop_names
from fr_trajet.components.extensions import dated_doc, result_of
from fr_trajet.gazetteer import Gazetteer
from fr_trajet.gazetteer.resolver import Resolver
from fr_trajet.results import Trip, When, Wishes
from fr_trajet.trips.building import rivals

from .asking import at, codes

NOW = at("09:30", 27)


@pytest.fixture(scope="module")
def ask(nlp, sncf):
    return lambda text: sncf.offer(result_of(nlp(dated_doc(nlp, text, NOW))))


@pytest.fixture(scope="module")
def marked():
    """A trip from "de [Blois] - [Chambord] à [Paris]", cut as the tagger might."""
    resolver = Resolver(Gazetteer.default())

    def places(text):
        found, pieces = [], text.replace("]", "[").split("[")
        for n in range(1, len(pieces), 2):
            start = len("".join(pieces[:n]))
            found.append(replace(resolver.resolve(pieces[n]), start=start, end=start + len(pieces[n])))
        return "".join(pieces), found

    return places


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("de Toulouse à Nice demain", "Toulouse Matabiau", "Nice-Ville"),
        ("de Toulouse à Chamonix demain", "Toulouse Matabiau", "Chamonix-Mont-Blanc"),
        ("de Paris à Étretat demain à 6h30", "Paris Saint-Lazare", "Bréauté - Beuzeville"),
        ("de Paris à Saint-Tropez demain à 8h", "Paris Gare de Lyon Hall 1 - 2", "Saint-Raphaël Valescure"),
        ("de Chambéry à Tignes samedi", "Chambéry - Challes-les-Eaux", "Bourg-Saint-Maurice"),
        ("de Lyon à Roissy demain", "Lyon Part Dieu", "Aéroport Charles de Gaulle 2 TGV"),
        ("de Nantes à Orée d'Anjou demain", "Nantes", "Ancenis"),
        ("de Lille à Hellemmes demain", "Lille Flandres", "Hellemmes"),
    ],
)
def test_the_stations_that_a_clerk_would_use(ask, text, first, last):
    journey = ask(f"Je veux aller {text}").journeys[0]
    assert (journey.legs[0].origin.name, journey.legs[-1].destination.name) == (first, last)
    assert journey.changes == 0 or "Toulouse" in text


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("de Caen à Dijon demain soir", at("06:08", 29)),
        ("de Paris à Lyon demain entre 22h et 23h", at("06:20", 29)),
        ("de Paris à Lyon, arriver demain avant 7h", at("21:00", 27)),
    ],
)
def test_no_night_in_a_station_when_a_bed_will_do(ask, text, moment):
    journeys = ask(f"Je veux aller {text}").journeys
    assert codes(journeys) == ["outside_window"] and moment in [journey.departure for journey in journeys]


def test_the_last_day_offers_no_detour_for_want_of_the_next_mornings_trains(sncf, ask):
    trip = ask("Je veux aller de Paris à Lyon le 21 février").trip
    [last] = sncf.plan(replace(trip, wishes=Wishes(pick="last")))
    assert (last.changes, last.arrival.day) == (0, 21)


def test_journeys_are_by_departure_with_a_margin_across_paris(ask):
    journeys = ask("Je veux aller de Giverny à Dijon demain matin").journeys
    assert all(a.departure < b.departure for a, b in pairwise(journeys))
    assert [journey.legs[2].wait_minutes >= 10 for journey in journeys] == [True] * 3


@pytest.mark.parametrize("place", ["Marne-la-Vallée", "Évry", "Cergy", "Bruges en Belgique", "Ajaccio"])
def test_what_the_feeds_lack_is_not_routed_around(ask, place):
    offer = ask(f"Je veux aller de Paris à {place} demain")
    assert (offer.journeys, offer.reason.code) == ((), "not_covered")
    assert "this timetable does not cover" in offer.no_journey


def test_a_suburb_is_not_reached_by_going_past_it(ask):
    assert [journey.changes for journey in ask("Je veux aller de Paris à Melun demain").journeys] == [0] * 3


def test_a_feed_that_lacks_a_namesake_does_not_rule_it_out(ask):
    assert "Bruges (Belgique)" in ask("Je veux aller de Lille à Bruges samedi").trip.question


@pytest.mark.parametrize(
    ("text", "station"),
    [
        ("de [Paris Gare de Lyon] Hall 1 - 2 à [Dijon]", "87686006"),
        ("de [Welferding] Rue de France à [Metz]", "Welferding Rue de France"),
        ("de Welferding [Rue] de France à [Metz]", "Welferding Rue de France"),
        ("de [Blois] - [Chambord] à [Paris]", "87574004"),
        ("de [Bayel Église] à [Troyes]", "Bayel Église"),
        ("de [Delémont] à [Belfort]", "Delemont"),
    ],
)
def test_a_stop_is_found_whatever_the_span(sncf, marked, text, station):
    text, (*pieces, arrival) = marked(text)
    doubts = (rivals("departure", pieces),) if len(pieces) > 1 else ()
    trip = sncf.locate(Trip(text=text, departure=pieces[0], arrival=arrival, doubts=doubts))
    [stop] = sncf.stations_of(trip.departure)
    assert trip.ready and station in (stop.name, stop.uic) and sncf.locate(trip) == trip
    assert f"de {trip.departure.text} à {arrival.text}" == text


def test_two_towns_side_by_side_are_not_one_stop(sncf, marked):
    text, (departure, arrival) = marked("[Blois] [Chambord] demain")
    assert sncf.locate(Trip(text=text, departure=departure, arrival=arrival)).arrival.text == "Chambord"


def test_a_number_in_a_name_is_no_date(sncf, marked):
    text, (departure, arrival) = marked("de [Dijon] à [Paris Gare de Lyon] Hall 1 - 2 demain")
    misread = When("1 - 2 demain", NOW, NOW)
    located = sncf.locate(Trip(text=text, departure=departure, arrival=arrival, when=misread, now=NOW))
    assert (located.ready, located.when.start) == (True, at("00:00", 28))


def test_a_stop_with_a_towns_name_is_asked_about_once(sncf, marked):
    text, (departure, arrival) = marked("de [Dijon] à [Tannay]")
    trip = sncf.locate(Trip(text=text, departure=departure, arrival=arrival))
    assert trip.question == "Où allez-vous : Tannay (Suisse) ou Tannay (Nièvre) ?"
    for choice in trip.choices:
        located = sncf.locate(replace(trip, arrival=choice))
        assert located.ready and located.arrival.id == choice.id


@pytest.mark.parametrize("name", ["Tannay", "Hagenbach", "Courgenay", "Saint-Hilaire"])
def test_locating_again_answers_no_question(sncf, marked, name):
    text, (departure, arrival) = marked(f"de [Dijon] à [{name}]")
    trip = sncf.locate(Trip(text=text, departure=departure, arrival=arrival))
    assert not trip.ready and sncf.locate(trip) == trip


def test_seeded_requests_are_answered_without_fault(nlp, sncf):
    report = check_journeys(nlp, sncf, 60)
    assert report["faults"] == [] and report["outcomes"]["answered"] > 30


def test_that_check_can_fail(ask, sncf):
    trip = ask("Je veux aller de Caen à Dijon demain soir").trip
    [slow, *_] = sncf.search("87444000", "87713040", depart=at("19:00", 28), until=at("21:30", 28))
    assert {"unmarked night", "needless night", "ignored wish"} <= set(
        faults_of(slow, replace(trip, wishes=Wishes(max_changes=0)), sncf)
    )
    assert "beaten" in faults_of(replace(slow, arrival=at("20:00", 29)), trip, sncf)


def test_stop_names_can_be_typed_back(nlp, sncf):
    report = check_stop_names(nlp, sncf, 200)
    assert report["share"] >= 0.97 and report["silent"] == 0
