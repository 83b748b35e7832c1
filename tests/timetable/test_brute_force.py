"""On random small feeds, the router agrees with a search that tries every sequence of rides."""

import random
from collections import namedtuple
from datetime import UTC, datetime, timedelta
from itertools import combinations, pairwise

import pytest

STOPS = "ABCDEFG"
MIDNIGHT = datetime(2025, 1, 14, 23, tzinfo=UTC)  # Opens 15 January in Paris. Times are minutes from it.
DAY = 1440
Call = namedtuple("Call", "stop arrival departure boards alights")
Ask = namedtuple("Ask", "origin destination via avoid min_change")


def random_feed(rng):
    """Lines whose trips overtake each other, loop, take no time, ban stops and run past midnight on some days."""
    trips, days = {}, {}
    for _ in range(rng.randint(5, 9)):
        stops = rng.sample(STOPS, rng.randint(2, 5))
        stops += stops[:1] * (rng.random() < 0.2)
        bans = [(rng.random() > 0.12, rng.random() > 0.12) for _ in stops]
        for _ in range(rng.randint(1, 3)):
            time, calls = rng.choice([480, 480, 1380]) + 5 * rng.randrange(40), []
            for stop, ban in zip(stops, bans, strict=True):
                calls.append(Call(stop, time, time := time + rng.choice([0, 0, 5]), *ban))
                time += rng.choice([0, 5, 10, 20, 60])
            days[str(len(trips))] = rng.sample(range(-2, 3), rng.randint(1, 3))
            trips[str(len(trips))] = calls
    transfers = {(rng.choice(STOPS), rng.choice(STOPS)): rng.choice([None, 5, 15]) for _ in range(rng.randint(0, 5))}
    return trips, days, transfers


def load_feed(load, trips, days, transfers):
    def call_text(call):
        times = [f"{time // 60}:{time % 60:02}" for time in (call.arrival, call.departure)]
        return " ".join([call.stop + "<" * (not call.boards) + ">" * (not call.alights), *times])

    dates = [f"{trip},202501{15 + day},1\n" for trip in trips for day in [-5, *days[trip], 5]]
    rules = [f"{a},{b},{2 if minutes else 3},{60 * (minutes or 0)}\n" for (a, b), minutes in transfers.items()]
    return load(
        {trip: ",".join(map(call_text, calls)) for trip, calls in trips.items()},
        trips="trip_id,route_id,service_id\n" + "".join(f"{trip},R,{trip}\n" for trip in trips),
        calendar=None,
        calendar_dates="service_id,date,exception_type\n" + "".join(dates),
        transfers="from_stop_id,to_stop_id,transfer_type,min_transfer_time\n" + "".join(rules),
    )


def all_rides(trips, days, first_day):
    """Trip, departure, arrival and stops, for the runs that move on `first_day` or start on the next."""
    rides = []
    for trip, calls in trips.items():
        for shift in (day * DAY for day in days[trip]):
            if calls[-1].arrival + shift >= first_day * DAY and calls[0].departure + shift < (first_day + 2) * DAY:
                for i, j in combinations(range(len(calls)), 2):
                    if calls[i].boards and calls[j].alights:
                        stops = [call.stop for call in calls[i : j + 1]]
                        rides.append((trip, calls[i].departure + shift, calls[j].arrival + shift, stops))
    return rides


def passed(ask, count, stops):
    for stop in stops:
        while count < len(ask.via) and ask.via[count] == stop:
            count += 1
    return count


def gap(transfers, a, b, min_change):
    minutes = transfers.get((a, b), 0 if a == b else None)
    return None if minutes is None else max(minutes, min_change)


def every_journey(rides, transfers, ask):
    """The departure, arrival and number of rides of every journey."""
    rides = [ride for ride in rides if not set(ride[3]) & set(ask.avoid)]
    states = set()
    for _, departure, arrival, stops in rides:
        walk = 0 if stops[0] == ask.origin else transfers.get((ask.origin, stops[0]))
        if walk is not None:
            states.add((departure - walk, arrival, stops[-1], passed(ask, 0, [ask.origin, *stops])))
    journeys, seen, count = set(), set(states), 1
    while states:
        following = set()
        for start, time, stop, via in states:
            walk = 0 if stop == ask.destination else transfers.get((stop, ask.destination))
            if walk is not None and passed(ask, via, [ask.destination]) == len(ask.via):
                journeys.add((start, time + walk, count))
            for _, departure, arrival, stops in rides:
                minutes = gap(transfers, stop, stops[0], ask.min_change)
                if minutes is not None and time + minutes <= departure:
                    following.add((start, arrival, stops[-1], passed(ask, via, stops)))
        states, count = following - seen, count + 1
        seen |= states
    return journeys


def trade_offs(journeys, start):
    best = []
    for journey in sorted((j for j in journeys if j[0] >= start), key=lambda j: (j[1], j[2], -j[0])):
        if not best or journey[2] < best[-1][2]:
            best.append(journey)
    return best


def mirrored(journeys):
    return [(-arrival, -departure, rides) for departure, arrival, rides in journeys]


def minutes(moment):
    return (moment - MIDNIGHT) // timedelta(minutes=1)


def checked(journey, rides, transfers, ask):
    """The journey's departure, arrival and rides, once sure that one can make it."""
    legs, stops = journey.legs, [ask.origin]
    assert (legs[0].origin.uic, legs[-1].destination.uic) == (ask.origin, ask.destination)
    assert all(a.destination == b.origin and a.arrival <= b.departure for a, b in pairwise(legs))
    for leg in legs:
        ends, times = (leg.origin.uic, leg.destination.uic), (minutes(leg.departure), minutes(leg.arrival))
        if leg.mode == "transfer":
            assert times[1] - times[0] == transfers[ends]
            stops += ends
        else:
            options = [r[3] for r in rides if r[:3] == (leg.trip_id, *times) and (r[3][0], r[3][-1]) == ends]
            stops += max(options, key=len)
    for a, b in pairwise(journey.rides):
        assert minutes(b.departure) - minutes(a.arrival) >= gap(
            transfers, a.destination.uic, b.origin.uic, ask.min_change
        )
    assert passed(ask, 0, stops) == len(ask.via)
    assert not set(stops) & set(ask.avoid)
    return minutes(journey.departure), minutes(journey.arrival), journey.changes + 1


@pytest.mark.parametrize("backwards", [False, True], ids=["depart", "arrive"])
@pytest.mark.parametrize(("via", "avoid"), [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1)])
def test_router_agrees_with_brute_force(load, backwards, via, avoid):
    with_changes = 0
    for seed in range(30):
        rng = random.Random(f"{seed} {via} {avoid}")
        trips, days, transfers = random_feed(rng)
        timetable, rides = load_feed(load, trips, days, transfers), all_rides(trips, days, -backwards)
        for _ in range(6):
            origin, destination, *others = rng.sample(STOPS, len(STOPS))
            if transfers.get((origin, destination)) and not via:
                continue  # Walking all the way has its own test.
            ask = Ask(origin, destination, rng.choices(others[1:], k=via), others[:avoid], rng.choice([0, 5, 10]))
            time = 5 * rng.randrange(DAY // 5)
            when = {"arrive" if backwards else "depart": MIDNIGHT + timedelta(minutes=time)}
            found = timetable.search(
                origin, destination, via=ask.via, avoid=ask.avoid, min_change=ask.min_change, **when
            )
            every = every_journey(rides, transfers, ask)
            expected = mirrored(trade_offs(mirrored(every), -time)) if backwards else trade_offs(every, time)
            assert [checked(journey, rides, transfers, ask) for journey in found] == expected, (seed, ask, time)
            with_changes += any(journey.changes for journey in found)
    assert with_changes > 20


def test_successive_departures_agree_with_brute_force(load):
    several = 0
    for seed in range(60):
        rng = random.Random(seed)
        trips, days, _ = random_feed(rng)
        ask = Ask(*rng.sample(STOPS, 2), [], [], 5)
        rides = all_rides(trips, days, 0)
        every, start, expected = every_journey(rides, {}, ask), 0, []
        while (best := trade_offs(every, start)) and best[0][0] <= 600:
            expected.append(best[0])
            start = best[0][0] + 1
        found = load_feed(load, trips, days, {}).search(
            ask.origin, ask.destination, depart=MIDNIGHT, until=MIDNIGHT + timedelta(minutes=600), count=50
        )
        found = [checked(journey, rides, {}, ask) for journey in found]
        assert set(expected) <= set(found), seed
        assert all(departure <= 600 for departure, _, _ in found)
        several += len(expected) > 1
    assert several > 5
