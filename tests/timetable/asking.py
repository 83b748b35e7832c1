"""Trips made by hand, for the feeds that `write_feed` makes."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from fr_trajet.results import Place, Station, Trip, When, Wishes

CALENDAR = "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\n"


def at(clock, day=15):
    return datetime.fromisoformat(f"2025-01-{day}T{clock}").replace(tzinfo=ZoneInfo("Europe/Paris"))


def when(start, end=None, mode="depart", **bounds):
    return When("", at(start), at(end or start), mode, **{name: at(clock) for name, clock in bounds.items()})


def town(codes, **fields):
    stations = tuple(Station(f"Gare {code}", code) for code in codes)
    return replace(Place(codes, 0, 1, "resolved", id=codes, town=codes, stations=stations), **fields)


def trip(departure="A", arrival="C", **fields):
    ends = [town(end) if isinstance(end, str) else end for end in (departure, arrival)]
    return Trip(departure=ends[0], arrival=ends[1], **{"when": when("07:00")} | fields)


def wishing(**wishes):
    return trip(when=when("00:00", "23:59"), wishes=Wishes(**wishes))


def codes(journeys):
    return sorted({note.code for journey in journeys for note in journey.notes})
