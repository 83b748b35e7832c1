"""Tell a night in a station from a night on a train."""

from datetime import datetime, timedelta
from itertools import pairwise

from ..journeys import Journey, Leg

LONG_WAIT = timedelta(hours=2)
NIGHT_RIDE = timedelta(hours=5)
SMALL_HOURS = 1, 5
DEAD_OF_NIGHT = 3, 3


def night_in_station(journey: Journey) -> tuple[Leg, Leg] | None:
    """The rides on either side of a long wait that reaches into the small hours."""
    for before, after in pairwise(journey.rides):
        if after.departure - before.arrival >= LONG_WAIT and _overlaps(before.arrival, after.departure, SMALL_HOURS):
            return before, after
    return None


def takes_night_train(journey: Journey) -> bool:
    return any(
        ride.mode == "train"
        and ride.arrival - ride.departure >= NIGHT_RIDE
        and _overlaps(ride.departure, ride.arrival, DEAD_OF_NIGHT)
        for ride in journey.rides
    )


def _overlaps(start: datetime, end: datetime, hours: tuple[int, int]) -> bool:
    midnight = start.replace(hour=0, minute=0, second=0)
    return end > midnight + timedelta(days=start.hour >= hours[1], hours=hours[0])
