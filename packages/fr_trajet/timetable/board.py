"""Print journeys like a departure board."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import groupby, islice
from typing import Any

from ..results import When
from ..text.moments import hours_and_minutes
from .journeys import Journey, Leg
from .offers import BoardKind, Offer


def format_offer(offer: Offer[Any]) -> str:
    """The journeys out, back and of each part, or nothing if there are none."""
    if offer.board:
        return _station_board(offer.journeys, offer.board) if offer.journeys else ""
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
    heading = [f"No train calls at {near.place}: {near.name} is {near.distance_km:.1f} km away." for near in stand_ins]
    missed = list(_missed_window(journeys, when))
    notes = [
        [
            note.message
            for note in journey.notes
            if not (note.code == "outside_window" and missed)
            and not (note.code == "other_station" and any(near.name in note.message for near in stand_ins))
        ]
        for journey in journeys
    ]
    shared = [note for note in notes[0] if len(notes) > 1 and all(note in others for others in notes)]
    blocks = ["\n".join([*heading, *missed, *shared])] if heading or missed or shared else []

    rows = iter(_aligned([_cells(leg, journey.departure.date()) for journey in journeys for leg in journey.legs]))
    for day, group in groupby(zip(journeys, notes, strict=True), lambda pair: pair[0].departure.date()):
        blocks.append(_date(day))
        for journey, own_notes in group:
            lines = [_summary(journey), *islice(rows, len(journey.legs))]
            blocks.append("\n".join([*lines, *(f"  ! {note}" for note in own_notes if note not in shared)]))
    return "\n\n".join(blocks)


def _missed_window(journeys: list[Journey], when: When | None) -> Iterator[str]:
    if when and when.start != when.end:
        verb, others = ("arrives", "last before") if when.mode == "arrive" else ("leaves", "next")
        moments = [journey.arrival if when.mode == "arrive" else journey.departure for journey in journeys]
        if all(moment < when.start if when.mode == "arrive" else moment > when.end for moment in moments):
            span = f"{when.start:%Y-%m-%d %H:%M} and {_clock(when.end, when.start.date())}"
            yield f"No good journey {verb} between {span}. These are the {others}."


def _station_board(journeys: Sequence[Journey], kind: BoardKind) -> str:
    legs, arriving = [journey.legs[0] for journey in journeys], kind == "arrivals"
    moments = [leg.arrival if arriving else leg.departure for leg in legs]
    stations = [leg.destination.name if arriving else leg.origin.name for leg in legs]
    is_one = len(set(stations)) == 1
    cells = [
        [
            f"{moment:%H:%M}",
            *[station] * (not is_one),
            f"from {leg.origin.name}" if arriving else f"to {leg.destination.name}",
            _means(leg),
        ]
        for leg, moment, station in zip(legs, moments, stations, strict=True)
    ]
    blocks = [kind.capitalize() + (f" {'at' if arriving else 'from'} {stations[0]}" if is_one else "")]
    for day, group in groupby(zip(moments, _aligned(cells), strict=True), lambda pair: pair[0].date()):
        blocks += [_date(day), "\n".join(row for _, row in group)]
    return "\n\n".join(blocks)


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(["", *map(str.ljust, row, widths)]).rstrip() for row in rows]


def _date(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def _summary(journey: Journey) -> str:
    changes = {0: "direct", 1: "1 change"}.get(journey.changes, f"{journey.changes} changes")
    arrival = _clock(journey.arrival, journey.departure.date())
    return f"{journey.departure:%H:%M} → {arrival}  {hours_and_minutes(journey.duration)}, {changes}"


def _cells(leg: Leg, day: date) -> list[str]:
    wait = f"wait {hours_and_minutes(timedelta(minutes=leg.wait_minutes))}" if leg.wait_minutes else ""
    ends = _clock(leg.departure, day), leg.origin.name, _clock(leg.arrival, day), leg.destination.name
    return [*ends, ", ".join(filter(None, [_means(leg), wait]))]


def _means(leg: Leg) -> str:
    if leg.mode == "transfer":
        return f"transfer, {hours_and_minutes(leg.arrival - leg.departure)}"
    return " ".join(filter(None, [leg.brand, leg.number, None if leg.mode == "train" else f"({leg.mode})"]))


def _clock(moment: datetime, day: date) -> str:
    days = (moment.date() - day).days
    return f"{moment:%H:%M}{days:+}" if days else f"{moment:%H:%M}"
