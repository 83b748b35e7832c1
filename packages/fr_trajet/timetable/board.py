"""Print journeys like a departure board."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import Any

from ..results import When
from .journeys import Journey, Leg
from .offers import Offer


def format_offer(offer: Offer[Any]) -> str:
    """The journeys out, back and of each part, or nothing if there are none."""
    blocks = []
    for number, part in enumerate(offer.offers, 1):
        if board := format_offer(part):
            ends = " to ".join(place.name for place in (part.trip.departure, part.trip.arrival) if place)
            blocks += [f"Journey {number}: {ends}", board]
    if offer.journeys:
        blocks.append(format_journeys(offer.journeys, offer.trip.when))
    if offer.return_journeys:
        blocks += ["Return", format_journeys(offer.return_journeys, offer.trip.return_when)]
    return "\n\n".join(blocks)


def format_journeys(journeys: Iterable[Journey], when: When | None = None) -> str:
    """The journeys in order of departure, under their date, and a note if all miss `when`. "+1" marks the next day."""
    journeys = sorted(journeys, key=lambda journey: (journey.departure, journey.arrival))
    if not journeys:
        return "No journey."
    stand_ins = dict.fromkeys(station for journey in journeys for station in journey.nearest_stations)
    notes = [f"No train calls at {near.place}: {near.name} is {near.distance_km:.1f} km away." for near in stand_ins]
    if when and when.start != when.end:
        verb, others = ("arrives", "last before") if when.mode == "arrive" else ("leaves", "next")
        moments = [journey.arrival if when.mode == "arrive" else journey.departure for journey in journeys]
        if not any(when.start <= moment <= when.end for moment in moments):
            span = f"{when.start:%Y-%m-%d %H:%M} and {_clock(when.end, when.start.date())}"
            notes.append(f"Nothing {verb} between {span}. These are the {others}.")
    blocks = ["\n".join(notes)] if notes else []

    tables = [[_cells(leg, journey.departure.date()) for leg in journey.legs] for journey in journeys]
    widths = [max(map(len, column)) for column in zip(*[row for table in tables for row in table], strict=True)]
    for day, group in groupby(zip(journeys, tables, strict=True), lambda pair: pair[0].departure.date()):
        blocks.append(f"{day:%A} {day.day} {day:%B %Y}")
        for journey, table in group:
            rows = ["  ".join(["", *map(str.ljust, row, widths)]).rstrip() for row in table]
            blocks.append("\n".join([_summary(journey), *rows]))
    return "\n\n".join(blocks)


def _summary(journey: Journey) -> str:
    changes = {0: "direct", 1: "1 change"}.get(journey.changes, f"{journey.changes} changes")
    arrival = _clock(journey.arrival, journey.departure.date())
    return f"{journey.departure:%H:%M} → {arrival}  {_duration(journey.duration)}, {changes}"


def _cells(leg: Leg, day: date) -> list[str]:
    if leg.mode == "transfer":
        means = f"transfer, {_duration(leg.arrival - leg.departure)}"
    else:
        means = " ".join(filter(None, [leg.brand, leg.number, "(coach)" if leg.mode == "coach" else None]))
    return [_clock(leg.departure, day), leg.origin.name, _clock(leg.arrival, day), leg.destination.name, means]


def _clock(moment: datetime, day: date) -> str:
    days = (moment.date() - day).days
    return f"{moment:%H:%M}{days:+}" if days else f"{moment:%H:%M}"


def _duration(duration: timedelta) -> str:
    hours, minutes = divmod(round(duration.total_seconds() / 60), 60)
    return f"{hours} h {minutes:02}" if hours else f"{minutes} min"
