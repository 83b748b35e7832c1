"""How well each station is served, which tells a town's main stations from its halts."""

from collections.abc import Sequence

import numpy as np

from ...gazetteer.distances import distances_km
from ..brands import MAIN_LINE, ride_bits
from ..schedule import Floats
from .calendars import Service
from .stops import Stations
from .trips import FeedTrip

LONG_RUN_KM = 100


def daily_calls(
    stations: Stations,
    feeds: Sequence[tuple[dict[str, int], dict[str, FeedTrip]]],
    services: Sequence[Service],
    feed_days: Sequence[Sequence[int]],
) -> tuple[Floats, Floats]:
    """`Schedule.station_calls` and `Schedule.station_main_calls`."""
    shares = [service.share(*feed_days[service.zone]) for service in services]
    positions = np.array([stop.position for stop in stations.stops])
    every, main = [0.0] * len(positions), [0.0] * len(positions)
    is_long: dict[tuple[int, int], bool] = {}
    for stops, trips in feeds:
        for trip in trips.values():
            called = [stops[call.stop] for call in trip.calls]
            runs, ends = shares[trip.service] * len(trip.shifts()), (called[0], called[-1])
            if ends not in is_long:
                is_long[ends] = distances_km(positions[[ends[0]]], *positions[ends[1]])[0] >= LONG_RUN_KM
            for station in called:
                every[station] += runs
            mode, brand = trip.ride()
            termini = ends if is_long[ends] and mode == "train" else ()
            for station in called if ride_bits(mode, brand) & MAIN_LINE else termini:
                main[station] += runs
    return np.array(every), np.array(main)
