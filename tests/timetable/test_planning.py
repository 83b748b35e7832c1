"""From a `Trip`, or from codes, to journeys and the board."""

from dataclasses import replace
from datetime import datetime

import pytest

from fr_trajet.errors import TrajetError
from fr_trajet.results import Doubt, Place
from fr_trajet.timetable import NotReadyError, OutsideFeedError, UnknownStationError, format_journeys

from .asking import at, codes, town, trip, when

NEIGHBOURS = "stop_id,stop_name,stop_lat,stop_lon\nA,A,44,2\nB,B,45,2\nC,C,45.004,2\nD,D,46,2\nE,E,45.1,2\n"


@pytest.fixture(scope="module")
def line(load):
    out = {f"out{hour}": f"A {hour}:00, B {hour}:20, C {hour}:50" for hour in range(6, 20, 2)}
    back = {f"back{hour}": f"C {hour}:00, B {hour}:20, A {hour}:50" for hour in range(7, 20, 2)}
    return load(out | back | {"x": "A 08:10, D 09:00", "y": "D 09:10, C 09:30", "night": "E 22:00, F 30:15"})


def hours(journeys):
    return [journey.departure.hour for journey in journeys if not journey.changes]


def test_the_next_departures(line):
    assert hours(line.plan(trip(arrival="B"))) == [8, 10, 12]
    assert hours(line.plan(trip(arrival="B"), count=1)) == [8]
    assert hours(line.plan(trip(when=None), now=at("16:00:30"))) == [18, 6, 8]


def test_windows(line):
    assert hours(line.plan(trip(when=when("10:00", "12:00")))) == [10, 12]
    assert hours(line.plan(trip(when=when("00:00", "23:59")), now=at("15:00"))) == [16, 18]
    assert hours(line.plan(trip(when=when("00:00", "09:00", "arrive")))) == [6, 8]
    assert hours(line.plan(trip(when=when("00:00", "09:00", "arrive")), now=at("07:00"))) == [8]


def test_an_empty_window_gives_the_trains_beside_it(line):
    asked = trip(when=when("12:30", "13:30"))
    assert hours(line.plan(asked)) == [14, 16, 18]
    assert format_journeys(line.plan(asked), asked.when).startswith(
        "No good journey leaves between 2025-01-15 12:30 and 13:30"
    )
    assert hours(line.plan(trip(when=when("13:00", "14:00", "arrive")))) == [10, 12]


def test_an_arrival_that_cannot_be_made_is_explained(line):
    asked, now = trip(when=when("00:00", "12:30", "arrive")), at("11:00")
    assert line.plan(asked, now=now) == []
    assert line.why_no_journey(asked, now=now).endswith("12:30. The next leaves at 2025-01-15 12:00.")


def test_a_station_named_after_the_town_is_its_own(line):
    [journey] = line.plan(trip(arrival=town("", town="Gare", id="X", latitude=45.01, longitude=2.0)), count=1)
    assert (journey.legs[-1].destination.uic, journey.nearest_stations) == ("C", ())


def test_a_journey_that_is_beaten_from_outside_the_window_is_not_offered(load, summary):
    runs = {"1": "A 08:00, B 09:00", "2": "A 08:20, B 09:20", "3": "A 10:00, B 11:00", "4": "B 11:30, C 12:00"}
    timetable = load(runs)
    journeys = timetable.plan(trip(when=when("07:30", "08:30")), count=1)
    assert (summary(journeys), codes(journeys)) == (["10:00 3+4 12:00"], ["outside_window"])
    assert summary(timetable.search("A", "C", depart=at("07:30"), until=at("08:30"))) == ["08:20 2+4 12:00"]


def test_trade_offs(load, summary):
    timetable = load({"1": "A 08:00, B 08:30", "2": "B 08:34, C 09:00", "slow": "A 07:50, C 10:00"})
    assert summary(timetable.search("A", "C", depart=at("07:00"))) == ["07:50 slow 10:00"]
    journeys = timetable.plan(trip(), min_change=4, count=1)
    assert summary(journeys) == ["07:50 slow 10:00", "08:00 1+2 09:00"]
    assert [station.name for station in journeys[1].steps] == ["Gare B"]


def test_towns_via_and_avoid(line, summary):
    assert summary(line.plan(trip("AB", "CD"), count=1)) == ["08:00 out8 08:50"]
    assert summary(line.plan(trip(via=(town("DH"),)), count=1)) == ["08:10 x+y 09:30"]
    assert summary(line.plan(trip(avoid=(town("B"),)), count=1)) == ["08:10 x+y 09:30"]
    assert summary(line.plan(trip("AB", "C", avoid=(town("B"),)), count=1)) == ["08:10 x+y 09:30"]
    assert line.plan(trip(avoid=(town("BD"),))) == []


def test_the_way_back_leaves_after_one_has_arrived(line):
    assert line.plan_return(trip()) == []
    back = line.plan_return(trip(return_when=when("00:00", "23:59")))
    assert hours(back) == [9, 11, 13]
    assert back[0].legs[0].origin.uic == "C"


def test_the_nearest_served_station_stands_in(line):
    village = town("G", town="Trifouilly", latitude=44.1, longitude=2.0)  # Nothing calls at G.
    journeys = line.plan(trip(village))
    assert journeys[0].to_dict()["nearest_stations"] == [
        {"place": "Trifouilly", "name": "Gare A", "uic": "A", "distance_km": 11.1}
    ]
    assert format_journeys(journeys).startswith("No train calls at Trifouilly: Gare A is 11.1 km away.")
    assert line.why_no_journey(trip(village, "A")) == "No journey: Gare A is the station for both Trifouilly and A."
    island = replace(village, latitude=42.0)
    assert line.plan(trip(island)) == []
    assert "no station within 60 km of Trifouilly" in line.why_no_journey(trip(island))


def test_the_next_nearest_stands_in_when_the_nearest_leads_nowhere(line):
    (journey,) = line.plan(trip("A", town("", town="Village", latitude=45.9, longitude=2.0)), count=1)
    assert [(near.uic, near.distance_km) for near in journey.nearest_stations] == [("D", 44.5)]


@pytest.mark.parametrize(("arrival", "used"), [("09:30", "C"), ("10:00", "B")])
def test_a_station_almost_as_near_stands_in_if_it_is_quicker(load, arrival, used):
    timetable = load({"slow": "B 08:00, D 10:00", "fast": f"C 08:00, D {arrival}"}, stops=NEIGHBOURS)
    village = town("", id="village", town="Village", latitude=44.9, longitude=2.0)
    (journey,) = timetable.plan(trip(village, "D"), count=1, city_links=False)
    assert journey.nearest_stations[0].uic == used


def test_a_station_of_the_feed_can_be_asked_for_by_name(line):
    asked = trip(arrival=Place("GARE-c", 5, 11))
    located = line.locate(asked)
    assert located.ready
    assert (located.arrival.station, located.arrival.start) == ("Gare C", 5)
    assert line.plan(asked) == line.plan(trip())


def test_a_name_that_two_served_towns_share_stays_in_doubt(line):
    doubtful = town("B", text="Gare C", status="ambiguous", candidates=(town("C"),))
    assert not line.locate(trip(arrival=doubtful)).ready
    assert line.locate(trip(arrival=replace(doubtful, stations=()))).arrival.town == "C"


def test_walks_between_neighbours(load, summary):
    timetable = load(
        {"1": "A 08:00, B 09:00, E 09:05", "2": "C 09:10, D 10:00", "3": "C 09:15, D 10:05"}, stops=NEIGHBOURS
    )
    assert summary(timetable.search("A", "D", depart=at("07:00"))) == ["08:00 1+walk+3 10:05"]
    assert timetable.search("A", "D", depart=at("07:00"), city_links=False) == []
    assert summary(timetable.search("B", "D", depart=at("07:00"))) == ["08:57 walk+2 10:00"]
    assert summary(timetable.search("B", "C", depart=at("07:00"))) == ["07:00 walk 07:13"]
    assert summary(timetable.search("B", "C", arrive=at("07:00"))) == ["06:47 walk 07:00"]


@pytest.mark.parametrize("first", ["A 08:00, B 09:00, C 09:01", "A 08:00, C 09:00, B 09:01"])
@pytest.mark.parametrize("second", ["B 10:00, D 11:00", "B 10:00, C 10:01, D 11:00", "C 10:00, B 10:01, D 11:00"])
def test_no_needless_walk(load, summary, first, second):
    timetable = load({"1": first, "2": second}, stops=NEIGHBOURS)
    assert summary(timetable.search("A", "D", depart=at("07:00"))) == ["08:00 1+2 11:00"]
    assert summary(timetable.search("A", "D", arrive=at("12:00"))) == ["08:00 1+2 11:00"]


def test_the_board(line):
    journeys = line.search("E", "F", depart=at("07:00")) + line.search("A", "C", depart=at("07:00"), via="D")
    assert format_journeys(journeys).splitlines() == [
        "Wednesday 15 January 2025",
        "",
        "08:10 → 09:30  1 h 20, 1 change",
        "  08:10  Gare A  09:00    Gare D  Rail x",
        "  09:10  Gare D  09:30    Gare C  Rail y, wait 10 min",
        "",
        "22:00 → 06:15+1  8 h 15, direct",
        "  22:00  Gare E  06:15+1  Gare F  Rail night",
    ]


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (None, "does not ask for a journey"),
        (trip(None), "D'où partez-vous"),
        (trip(arrival=Place("Denver", 0, 6)), "Denver"),
        (trip(doubts=(Doubt("when", "Quel jour ?"),)), "Quel jour"),
    ],
)
def test_a_trip_that_is_not_ready_asks_its_question(line, asked, message):
    with pytest.raises(NotReadyError, match=message):
        line.plan(asked)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"depart": datetime.max}, OutsideFeedError, "9999-12-31 is outside .* 2025-01-01 to 2026-01-01"),  # noqa: DTZ901
        ({"via": ["Z"]}, UnknownStationError, "'Z'"),
        ({"arrive": at("09:00")}, TrajetError, "not both"),
        ({"depart": "demain"}, TrajetError, "'demain'"),
        ({"until": at("06:00")}, TrajetError, "wrong way round"),
        ({"min_change": -1}, TrajetError, "min_change .* -1"),
        ({"count": 0}, TrajetError, "count .* 0"),
        ({"via": ["B", "D"] * 11}, TrajetError, "20 places at most"),
    ],
)
def test_bad_searches(line, options, error, message):
    with pytest.raises(error, match=message):
        line.search("A", "C", **{"depart": at("07:00")} | options)
