"""What `plan` offers of all that the router finds: windows, nights, wishes, pages and boards."""

import json
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from fr_trajet.dates import PARIS
from fr_trajet.results import Result, When, Wishes, adapter
from fr_trajet.timetable import Journey, Page, format_offer

from .asking import CALENDAR, at, codes, town, trip, when, wishing

RUNS = {
    "TER:early": "A 06:00, B 06:40, C 08:30",
    "OUIGO:low": "A 08:00, C 09:10",
    "TGV INOUI:quick": "A 10:00, C 11:00",
    "TER:feeder": "A 12:00, B 12:40",
    "Car TER:bus": "B 12:45, C 13:40",
    "TGV INOUI:late": "A 19:00, C 20:05",
    "INTERCITES de nuit:sleeper": "A 21:00, D 31:00",
    "TER:dusk": "A 22:00, B 22:40",
    "TER:dawn": "B 05:00, C 06:00, E 06:30",
    "TGV INOUI:day": "A 09:00, D 14:00",
    "TGV INOUI:back": "C 10:30, A 11:30",
    "TER:home": "C 18:00, A 20:00",
}


@pytest.fixture(scope="module")
def line(load):
    trips = [name.split(":") for name in RUNS]
    brands = sorted({brand for brand, _ in trips})
    return load(
        {name.split(":")[1]: calls for name, calls in RUNS.items()},
        agency="agency_id,agency_name,agency_timezone\n" + "".join(f"{b},{b},Europe/Paris\n" for b in brands),
        routes="route_id,agency_id,route_type\n" + "".join(f"{b},{b},{3 if 'Car' in b else 2}\n" for b in brands),
        trips="trip_id,route_id,service_id\n" + "".join(f"{name},{brand},S\n" for brand, name in trips),
    )


def rides(journeys):
    return " ".join("+".join(ride.trip_id for ride in journey.rides) for journey in journeys)


def test_a_night_in_a_station_is_the_last_resort_and_is_marked(line):
    evening = when("21:30", "23:00")
    next_day = line.plan(trip(when=evening))
    assert (rides(next_day), codes(next_day)) == ("early low quick", ["outside_window"])
    [only] = line.plan(trip(arrival="E", when=evening))
    assert [note.message for note in only.notes] == ["Il faut passer la nuit à Gare B, de 22h40 à 5h00."]


def test_an_early_arrival_is_made_the_evening_before(line):
    asked = trip(when=when("00:00", "07:00", "arrive"))
    assert rides(line.plan(asked)) == "quick feeder+bus late"
    assert codes(line.plan(asked, now=at("20:00", 14))) == ["overnight"]


@pytest.mark.parametrize(
    ("asked", "offered", "notes"),
    [
        (when("07:00", "12:00", "arrive", depart_after="07:00"), "low quick", []),
        (when("07:00", "13:00", arrive_by="10:00"), "low", []),
        (
            when("09:00", "10:30", "arrive", depart_after="09:00"),
            "quick feeder+bus late",
            ["outside_window", "tight_change"],
        ),
    ],
)
def test_both_bounds_hold(line, asked, offered, notes):
    journeys = line.plan(trip(when=asked))
    assert (rides(journeys), codes(journeys)) == (offered, notes)


@pytest.mark.parametrize(
    ("wishes", "offered"),
    [
        ({"pick": "first"}, "early"),
        ({"pick": "last"}, "late"),
        ({"pick": "fastest"}, "quick"),
        ({"pick": "last", "only": ("ter",)}, "feeder+bus"),
        ({"only": ("tgv",)}, "low quick late"),
        ({"only": ("ouigo",)}, "low"),
        ({"exclude": ("ouigo", "coach")}, "early quick late"),
        ({"exclude": ("tgv",), "mode": "train"}, "early"),
        ({"exclude": ("tgv",)}, "early feeder+bus"),
        ({"exclude": ("tgv",), "max_changes": 0}, "early"),
    ],
)
def test_wishes_are_obeyed(line, wishes, offered):
    journeys = line.plan(wishing(**wishes))
    assert rides(journeys) == offered and "wish_unmet" not in codes(journeys)


def test_first_and_last_of_a_window_to_arrive_in(line):
    asked = [trip(when=when("09:00", "14:00", "arrive"), wishes=Wishes(pick=pick)) for pick in ("first", "last")]
    assert [rides(line.plan(each)) for each in asked] == ["low", "feeder+bus"]


def test_a_night_train(line):
    assert rides(line.plan(replace(wishing(night=True), arrival=town("D")))) == "sleeper"


@pytest.mark.parametrize(
    ("wishes", "words"),
    [
        ({"max_changes": 0}, "de train direct"),
        ({"only": ("intercites",)}, "entièrement en Intercités"),
        ({"night": True}, "de train de nuit"),
        ({"pick": "cheapest"}, "les prix"),
        ({"mode": "plane"}, "les vols"),
    ],
)
def test_a_wish_that_cannot_be_met_is_a_note(line, wishes, words):
    [journey] = line.plan(trip(when=when("11:00", "13:00"), wishes=Wishes(**wishes)))
    [note] = [note for note in journey.notes if note.code == "wish_unmet"]
    assert words in note.message


def test_the_last_train_back_leaves_the_way_out_alone(line):
    text = "aller-retour de A à C demain, je rentre par le dernier train"
    offer = line.offer(replace(wishing(pick="last"), text=text, return_when=when("00:00", "23:59")))
    assert (rides(offer.journeys), rides(offer.return_journeys)) == ("early low quick", "home")


def test_pages_miss_nothing_and_stop_at_the_present(line):
    asked = trip(when=when("09:00", "11:00"), now=at("07:00"))
    first = line.plan(asked)
    later = line.offer(asked, page=Page.later(first)).journeys
    earlier = line.offer(asked, page=Page.earlier(later)).journeys
    assert list(map(rides, (first, later, earlier))) == ["quick", "feeder+bus late early", "low quick"]
    assert line.offer(asked, page=Page.earlier(earlier)).reason.french == "Je ne trouve pas de train plus tôt."


def test_a_trip_keeps_its_own_now_unless_a_later_one_is_given(line):
    asked = trip(when=None, now=at("09:00"))
    assert rides(line.plan(asked, count=1)) == "quick"
    assert rides(line.plan(asked, count=1, now="2025-01-15T13:00")) == "late"
    assert rides(line.plan(trip(now=at("06:00")), count=1, now="2025-01-15T13:00")) == "late"
    for mode in "depart", "arrive":
        offer = line.offer(trip(when=when("00:00", "23:59", mode), now=at("06:00")), now="2025-01-24T08:00")
        assert (offer.journeys, offer.reason.code) == ((), "past")


def test_the_clock_counts_in_a_timetable_of_today(load):
    timetable = load(calendar=CALENDAR + "S,1,1,1,1,1,1,1,20250101,21000101\n")
    last_week = datetime.now(PARIS) - timedelta(days=7)
    assert timetable.offer(trip(arrival="B", when=When("", last_week, last_week))).reason.code == "past"


def test_each_part_has_its_offer_and_leaves_once_one_is_there(line):
    parts = trip(when=when("10:00")), trip("C", "A", when=when("00:00", "23:59"))
    offer = line.offer(trip(parts=parts))
    assert (offer.journeys, offer.reason.code) == ((), "several")
    assert [rides(part.journeys) for part in offer.offers] == ["quick feeder+bus late", "home"]
    assert "Journey 2: C to A" in format_offer(offer)


def test_an_offer_is_json_and_a_journey_reads_back(line):
    offer = line.offer(Result(id=7, departure=town("A"), arrival=town("C"), when=when("12:00", "12:30")))
    data = json.loads(json.dumps(offer.to_dict()))
    assert (data["trip"]["id"], data["no_journey"]) == (7, None)
    assert data["journeys"][0]["legs"][1]["wait_minutes"] == 5
    assert adapter(Journey).validate_python(data["journeys"][0]) == offer.journeys[0]


def board(line, text, end="departure", **fields):
    place = replace(town("B"), start=text.index("B"))
    return line.offer(replace(trip(None, None, text=text, when=when("05:00", "13:00"), **fields), **{end: place}))


def test_the_board_of_a_station(line):
    departures, arrivals = board(line, "départs de B"), board(line, "les arrivées à B", "arrival")
    assert (departures.board, rides(departures.journeys)) == ("departures", "dawn early bus")
    assert (arrivals.board, rides(arrivals.journeys)) == ("arrivals", "early feeder")
    assert "  05:00  to Gare E  TER" in format_offer(departures)
    assert "  06:40  from Gare A  TER" in format_offer(arrivals)
    assert rides(board(line, "départs de B", wishes=Wishes(exclude=("coach",))).journeys) == "dawn early"
    assert rides(line.plan(departures.trip, page=Page.later(departures.journeys))).startswith("dawn early bus")


@pytest.mark.parametrize(
    ("text", "end"), [("un train au départ de B", "departure"), ("les prochains départs pour B", "arrival")]
)
def test_a_trip_that_lacks_an_end_is_no_board(line, text, end):
    offer = board(line, text, end)
    assert (offer.board, offer.reason.code) == (None, "not_ready")


@pytest.mark.parametrize("moment", [when("07:00"), when("12:00", mode="arrive")])
@pytest.mark.parametrize(
    ("onward", "expected", "notes"),
    [
        ("A 09:30, D 11:30", "08:00 out+onward 11:30", []),
        ("A 09:30, D 13:00", "08:00 out+back+on 11:00", ["Ce trajet passe deux fois à B."]),
    ],
)
def test_a_via_place_does_not_send_one_back_through_the_origin_for_little(
    load, summary, moment, onward, expected, notes
):
    runs = {"out": "B 08:00, A 08:30", "back": "A 09:00, B 09:30", "on": "B 10:00, D 11:00", "onward": onward}
    journeys = load(runs).plan(trip("B", "D", via=(town("A"),), when=moment), count=1)
    assert (summary(journeys[:1]), [note.message for note in journeys[0].notes]) == ([expected], notes)
