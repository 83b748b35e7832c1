"""Feeds are read as the specification defines them, and broken ones are explained."""

import re
from datetime import date, datetime, timedelta

import pytest

from fr_trajet.timetable import FeedError, Timetable

from .asking import CALENDAR

at = datetime.fromisoformat
MORNING = at("2025-01-15T07:00")
STOPS = "stop_id,stop_name,stop_lat,stop_lon,parent_station\n"
TIMES = "trip_id,stop_sequence,stop_id,arrival_time,departure_time\n"
DATES = "service_id,date,exception_type\n"
PLATFORMS = STOPS + "A,A,44,2,\nB,B,45,2,\nB1,B,45,2,B\nB2,B,45,2,B\nC,C,46,2,\n"
CONNECTIONS = {"1": "A 08:00, B1 09:00", "2": "B2 09:02, C 10:00", "3": "B2 09:10, C 10:10", "4": "B1 09:30, C 10:30"}


@pytest.mark.parametrize("zipped", [False, True])
def test_files_as_people_save_them(write_feed, summary, zipped):
    header = "\ufeff\r\nTrip_ID, Stop_Sequence,stop_id,arrival_time,departure_time\r\n"
    times = header + '1,20, B ,9:00\r\n,,\r\n\r\n"1",3,A,,8:00:00,\r\n'
    timetable = Timetable.load(str(write_feed(zipped=zipped, stop_times=times)))
    assert summary(timetable.search("A", "B", depart=MORNING)) == ["08:00 1 09:00"]


def test_both_calendars(load):
    weekends = CALENDAR + "S,0,0,0,0,0,1,1,20250101,99991231\n"
    timetable = load(calendar=weekends, calendar_dates=DATES + "S,20250115,1\nS,20250118,2\n")
    journeys = timetable.search("A", "B", depart=at("2025-01-11"), until=at("2025-01-24"), count=9)
    assert [journey.departure.day for journey in journeys] == [11, 12, 15, 19]


def test_frequencies(load, summary):
    timetable = load(frequencies="trip_id,start_time,end_time,headway_secs\n1,10:00:00,11:00:00,1800\n")
    journeys = timetable.search("A", "B", depart=MORNING, until=at("2025-01-15T23:00"), count=9)
    assert summary(journeys) == ["10:00 1 11:00", "10:30 1 11:30"]


def test_stops_with_no_time_are_interpolated(load, summary):
    assert summary(load({"1": "A 08:00, B, C, D 09:00"}).search("B", "C", depart=MORNING)) == ["08:20 1 08:40"]


def test_the_last_night_runs_past_the_last_service_day(load):
    timetable = load({"1": "A 23:00, B 25:00, C 34:10"}, calendar=None, calendar_dates=DATES + "S,20250115,1\n")
    assert (timetable.first_day, timetable.last_day) == (date(2025, 1, 15), date(2025, 1, 16))
    assert timetable.search("B", "C", depart=at("2025-01-16T00:30"))[0].arrival == at("2025-01-16T10:10+01:00")


@pytest.mark.parametrize(("day", "offset"), [("2025-03-30", "+02:00"), ("2025-10-26", "+01:00")])
def test_clock_changes(load, day, offset):
    timetable = load({"1": "A 08:00, B 09:00", "night": "C 23:00, D 30:00"})
    assert timetable.search("A", "B", depart=at(day))[0].departure.isoformat() == f"{day}T08:00:00{offset}"
    night = timetable.search("C", "D", arrive=at(f"{day}T12:00"))[0]
    assert night.arrival - night.departure == timedelta(hours=7)


@pytest.mark.parametrize(
    ("rules", "second"),
    [
        ("", "3"),
        ("B,B,2,900", "4"),
        ("B,B,2,60", "3"),
        ("B,B,1", "2"),
        ("B1,B2,3", "4"),
        ("B2,B1,3", "3"),
        ("B,B,3", None),
        ("B,B,3\nB1,B1,0", "4"),
        ("B,B,3,,R,R", None),
        ("B,B,3,,other,R", "3"),
        ("B,B,3,,,,1,3", "4"),
        ("B,B,3,,R,R\n,,4,,,,1,2", "2"),
    ],
)
def test_transfer_rules(load, rules, second):
    header = "from_stop_id,to_stop_id,transfer_type,min_transfer_time,from_route_id,to_route_id,from_trip_id,to_trip_id"
    timetable = load(CONNECTIONS, stops=PLATFORMS, transfers=f"{header}\n{rules}\n")
    for journeys in (
        timetable.search("A", "C", depart=MORNING),
        timetable.search("A", "C", arrive=at("2025-01-15T11:00")),
    ):
        assert bool(journeys) == bool(second)
    assert [j.legs[1].trip_id for j in timetable.search("A", "C", depart=MORNING)] == ([second] if second else [])


def test_feeds_share_stations_but_not_services(write_feed, summary):
    first = write_feed({"1": "A 08:00, B 09:00"})
    second = write_feed(
        {"1": "B 09:30, C 10:00, A 11:00"},
        calendar=CALENDAR + "S,0,0,1,0,0,0,0,20250101,20251231\n",
        stops=STOPS + "A,Another A,50,2,\nB,Gare B,44.5,2,\nC,Gare C,45,2,\n",
    )
    timetable = Timetable.load([first, second])
    assert summary(timetable.search("A", "2:A", depart=MORNING)) == ["08:00 1+1 11:00"]
    assert not timetable.search("A", "C", depart=at("2025-01-16T07:00"))


def test_sncf_brands_and_coaches(load):
    points = ["StopPoint:OCECar_TER-87000001", "StopPoint:OCECar_TER-87000002"]
    areas = [f"StopArea:OCE8700000{n},Gare {n},4{n},2,\n{points[n - 1]},,,,StopArea:OCE8700000{n}\n" for n in (1, 2)]
    timetable = load(
        {"t": f"{points[0]} 08:00, {points[1]} 09:00"},
        stops=STOPS + "".join(areas),
        trips="trip_id,route_id,service_id,trip_headsign\nt,R,S,4242\n",
    )
    assert timetable.search("87000001", points[1], depart=MORNING)[0].to_dict() == {
        "departure": "2025-01-15T08:00:00+01:00",
        "arrival": "2025-01-15T09:00:00+01:00",
        "changes": 0,
        "notes": [],
        "legs": [
            {
                "mode": "coach",
                "from": {"name": "Gare 1", "uic": "87000001"},
                "to": {"name": "Gare 2", "uic": "87000002"},
                "departure": "2025-01-15T08:00:00+01:00",
                "arrival": "2025-01-15T09:00:00+01:00",
                "trip_id": "t",
                "number": "4242",
                "brand": "Car_TER",
                "wait_minutes": 0,
            }
        ],
    }


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"stops": None}, "has no stops.txt"),
        ({"calendar": None}, "neither calendar.txt nor calendar_dates.txt"),
        ({"stop_times": TIMES}, "no trip of trips.txt has both stop times"),
        ({"stops": "stop_id;stop_name\nA;A\n"}, "stops.txt, line 1: no column 'stop_id'.*comma"),
        ({"stops": (STOPS + "A,A\nB,Sète\n").encode("cp1252")}, "stops.txt, line 3: .*UTF-8"),
        ({"stops": STOPS + "A,A,44,5,2,1\n"}, "stops.txt, line 2: 6 values for 5 columns"),
        ({"stops": STOPS + "A,A,north,2\n"}, "stops.txt, line 2: invalid stop_lat 'north'"),
        ({"stops": STOPS + "A,A\nA,B\n"}, "stops.txt, line 3: stop_id 'A' is defined twice"),
        ({"agency": "agency_timezone\nEurope/Lutèce\n"}, "agency.txt, line 2: unknown time zone"),
        ({"trips": "trip_id,route_id,service_id\n1,R,X\n"}, "trips.txt, line 2: unknown service_id 'X'"),
        ({"stop_times": TIMES + "1,1,A,8:00\n1,2,B,8h61\n"}, "stop_times.txt, line 3: invalid time '8h61'"),
        ({"stop_times": TIMES + "1,1,A,8:00\n1,2,Z,9:00\n"}, "stop_times.txt, line 3: unknown stop_id 'Z'"),
        ({"stop_times": TIMES + "1,1,A,8:00\n1,2,B\n"}, "stop_times.txt, line 3: .*first and last"),
        ({"frequencies": "trip_id,start_time,end_time,headway_secs\n1,8:00,9:00,0\n"}, "line 2: invalid headway"),
    ],
)
def test_broken_feeds(load, files, message):
    with pytest.raises(FeedError, match=message):
        load(**files)


TWO_TRIPS = {"1": "A 08:00, B 09:00", "2": "A 10:00, B 11:00"}
GOOD_CALLS = TIMES + "1,1,A,8:00\n1,2,B,9:00\n"


@pytest.mark.parametrize(
    ("files", "report", "found"),
    [
        ({"stops": STOPS + 'A,""A" bis"\nB,"B\n'}, "mended 2 rows of stops.txt, such as line 2: a stray quote", "12"),
        ({"stops": STOPS + "A,A\nA,A\nB,B\n"}, "skipped 1 row of stops.txt.*'A' is defined twice", "12"),
        ({"stops": STOPS + "A,A,,,Z\nB,B,,,B\n"}, "mended 2 rows of stops.txt.*unknown parent_station 'Z'", "12"),
        ({"calendar_dates": DATES + "S,15/01/2025,1\n"}, "skipped 1 row of calendar_dates.txt.*invalid date", "12"),
        ({"stop_times": GOOD_CALLS + "2,1,A,23:00\n2,2,B,0:10\n"}, "mended 1 row of stop_times.txt.*24:00", "12"),
        ({"stop_times": GOOD_CALLS + "2,1,A,11:00\n2,2,B,10:00\n"}, "line 5: trip '2' runs back in time", "1"),
        ({"stop_times": GOOD_CALLS + "2,1,A,10:00\n2,2,Z,10:30\n2,3,B,11:00\n"}, "unknown stop_id 'Z'", "12"),
        ({"frequencies": "trip_id,start_time,end_time,headway_secs\n2,8:00,9:00,0\n"}, "invalid headway", "1"),
        ({"transfers": "from_stop_id,to_stop_id,transfer_type\nA,Z,2\n"}, "1 row of transfers.txt", "12"),
    ],
)
def test_a_few_bad_rows_are_reported_at_each_load(write_feed, caplog, files, report, found):
    feed = write_feed(TWO_TRIPS, **files)
    for timetable in Timetable.load(feed), Timetable.load(feed):
        [warning] = timetable.warnings
        assert re.search(report, warning) and str(feed) not in warning
    assert caplog.messages == [warning, warning]
    journeys = timetable.search("A", "B", depart=MORNING, until=at("2025-01-15T23:59"), count=9)
    assert "".join(journey.legs[0].trip_id for journey in journeys) == found


def test_a_cancellation_that_cannot_be_read_takes_its_trains_away(load):
    with pytest.raises(FeedError, match=r"calendar_dates\.txt, line 2: invalid date"):
        load(calendar_dates=DATES + "S,15/01/2025,2\n")


def test_route_types(load):
    modes = {2: "train", 109: "train", 700: "coach", 4: "boat", 1000: "boat", 6: "cable", 1100: "plane", 1500: "taxi"}
    timetable = load(
        {str(kind): f"A {8 + n}:00, B {8 + n}:30" for n, kind in enumerate(modes)},
        routes="route_id,route_type\n" + "".join(f"{kind},{kind}\n" for kind in modes),
        trips="trip_id,route_id,service_id\n" + "".join(f"{kind},{kind},S\n" for kind in modes),
    )
    journeys = timetable.search("A", "B", depart=MORNING, count=len(modes))
    assert [journey.legs[0].mode for journey in journeys] == list(modes.values())


def test_one_may_stay_seated_where_nobody_may_alight_or_board(load, summary):
    runs = {"1": "A 08:00, B> 09:00", "2": "B< 09:01, C 10:00", "3": "B 09:30, D 10:00", "4": "E 08:00, B 08:30"}
    timetable = load(runs, transfers="transfer_type,from_trip_id,to_trip_id\n4,1,2\n")
    assert summary(timetable.search("A", "C", depart=MORNING)) == ["08:00 1+2 10:00"]
    assert summary(timetable.search("A", "C", arrive=at("2025-01-15T11:00"))) == ["08:00 1+2 10:00"]
    assert not any(timetable.search(*ends, depart=MORNING) for ends in ("AB", "BC", "AD", "EC"))


def test_other_publishers_stations_are_joined_by_name_and_distance(write_feed, summary):
    north, east = "StopArea:OCE87271007", "StopArea:OCE87113001"
    first = write_feed(
        {"1": f"A 08:00, {north} 09:00", "2": f"A 08:00, {east} 09:00"},
        stops=STOPS + f"A,A,44,2\n{north},Paris Gare du Nord,48.8802,2.3551\n{east},Paris Est,48.8770,2.3590\n",
    )
    second = write_feed(
        {"e": "nord 09:20, london 11:00"}, stops=STOPS + "nord,Paris-Nord,48.8775,2.3580\nlondon,London,51.53,-0.12\n"
    )
    timetable = Timetable.load([first, second])
    assert summary(timetable.search("A", "london", depart=MORNING, city_links=False)) == ["08:00 1+e 11:00"]
    assert len(timetable.stations) == 4


def test_paths_that_are_no_feed(tmp_path):
    with pytest.raises(FeedError, match=r"no GTFS feed at .*absent\.zip"):
        Timetable.load(tmp_path / "absent.zip")
    (tmp_path / "page.zip").write_text("<html>")
    with pytest.raises(FeedError, match=r"page\.zip as a GTFS zip"):
        Timetable.load(tmp_path / "page.zip")
