import csv
from datetime import datetime, timedelta

import pytest

from fr_trajet.timetable import OutsideFeedError, Timetable

CAEN, DIJON = "87444000", "87713040"
at = datetime.fromisoformat


def test_earliest_arrivals(sncf, shared_feeds):
    rows = list(csv.DictReader((shared_feeds / "earliest_arrivals.csv").read_text().splitlines()))
    assert len(rows) == 100
    for row in rows:
        ask = {"depart": at(row["depart"]), "min_change": 2}
        off, on = (
            [
                f"{j.arrival:%Y-%m-%dT%H:%M}"
                for j in sncf.search(row["origin_uic"], row["destination_uic"], city_links=links, **ask)
            ]
            for links in (False, True)
        )
        assert off[:1] == [row["arrive"]] if row["arrive"] else not off
        assert not off or on[0] <= off[0]


def test_crossing_paris(sncf):
    journey = sncf.search(CAEN, DIJON, depart=at("2025-01-28T07:00"))[0]
    assert journey.arrival == at("2025-01-28T11:57+01:00")
    assert [(leg.mode, leg.brand, leg.number) for leg in journey.legs] == [
        ("train", "Train TER", "3302"),
        ("transfer", None, None),
        ("train", "Lyria", "9211"),
    ]
    assert timedelta(minutes=30) <= journey.legs[1].arrival - journey.legs[1].departure <= timedelta(minutes=60)
    without = sncf.search(CAEN, DIJON, depart=at("2025-01-28T07:00"), city_links=False)[0]
    assert without.arrival == at("2025-01-28T15:58+01:00")


def test_a_date_that_one_feed_lacks_is_refused(sncf):
    with pytest.raises(OutsideFeedError, match=r"2025-01-22 to 2025-02-21.*ter_2025-01-22.zip covers .* 2025-04-22"):
        sncf.search(CAEN, DIJON, depart=at("2025-03-10T07:00"))


def test_the_specification_sample(shared_feeds, summary):
    timetable = Timetable.load(shared_feeds / "spec_sample.zip")
    journeys = timetable.search("STAGECOACH", "FUR_CREEK_RES", depart=at("2007-06-05T06:00-07:00"))
    assert summary(journeys) == ["07:30 STBA+AB1+BFC1 09:20"]
    assert journeys[0].to_dict()["departure"] == "2007-06-05T07:30:00-07:00"
    assert {leg.mode for leg in journeys[0].legs} == {"coach"}
    holiday = timetable.search("BEATTY_AIRPORT", "BULLFROG", depart=at("2007-06-04T06:00-07:00"))
    assert holiday[0].departure.day == 5
    assert not timetable.search("BEATTY_AIRPORT", "AMV", depart=at("2007-06-05T06:00-07:00"))


@pytest.mark.parametrize(
    ("name", "flaw"), [("porto_alegre", "starts again from 00:00"), ("sao_paulo", "defined twice")]
)
def test_real_feeds_with_flaws(shared_feeds, name, flaw):
    timetable = Timetable.load(shared_feeds / "others" / f"{name}.zip")
    assert len(timetable.stations) > 200 and flaw in " ".join(timetable.warnings)


def test_the_slow_ouigo_has_its_name(sncf):
    journeys = sncf.search("87271007", "88140010", depart=at("2025-01-28T07:00"))
    assert "OUIGO Train Classique" in [journey.legs[0].brand for journey in journeys]
