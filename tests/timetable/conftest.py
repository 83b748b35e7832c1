"""Small feeds written on the spot, and the real ones where they are at hand."""

import itertools
import zipfile

import pytest

from fr_trajet.timetable import Timetable

from .asking import CALENDAR


@pytest.fixture(scope="package")
def write_feed(tmp_path_factory):
    """Write trips such as {"1": "A 08:00, B 09:00 09:05, C 10:00"}, daily in 2025. Keywords replace whole files.

    The stops are 55 km apart from south to north, in alphabetical order. "B<" forbids boarding, "B>" alighting.
    """
    root, numbers = tmp_path_factory.mktemp("feeds"), itertools.count()

    def write(runs=None, /, zipped=False, **files):
        runs = runs or {"1": "A 08:00, B 09:00"}
        calls = []
        for trip, text in runs.items():
            for n, (stop, *times) in enumerate(call.split() for call in text.split(",")):
                times = [f"{time}:00" for time in times] or [""]
                bans = int("<" in stop), int(">" in stop)
                calls.append(f"{trip},{n},{stop.strip('<>')},{times[0]},{times[-1]},{bans[0]},{bans[1]}\n")
        tables = {
            "agency": "agency_name,agency_timezone\nRail,Europe/Paris\n",
            "routes": "route_id,route_type\nR,2\n",
            "calendar": CALENDAR + "S,1,1,1,1,1,1,1,20250101,20251231\n",
            "stops": "stop_id,stop_name,stop_lat,stop_lon\n"
            + "".join(f"{stop},Gare {stop},{44 + n / 2},2\n" for n, stop in enumerate("ABCDEFGH")),
            "trips": "trip_id,route_id,service_id,trip_short_name\n" + "".join(f"{t},R,S,{t}\n" for t in runs),
            "stop_times": "trip_id,stop_sequence,stop_id,arrival_time,departure_time,pickup_type,drop_off_type\n"
            + "".join(calls),
        } | files
        contents = {
            f"{name}.txt": text.encode() if isinstance(text, str) else text
            for name, text in tables.items()
            if text is not None
        }
        path = root / f"feed{next(numbers)}{'.zip' if zipped else ''}"
        if zipped:
            with zipfile.ZipFile(path, "w") as archive:
                for name, content in contents.items():
                    archive.writestr(f"export/{name}", content)
        else:
            path.mkdir()
            for name, content in contents.items():
                (path / name).write_bytes(content)
        return path

    return write


@pytest.fixture(scope="package")
def load(write_feed):
    return lambda *args, **files: Timetable.load(write_feed(*args, **files))


@pytest.fixture(scope="package")
def summary():
    """Each journey as "08:00 1+2 10:00": its departure, its trips or walks, and its arrival."""

    def summarise(journeys):
        trips = ["+".join(leg.trip_id or "walk" for leg in journey.legs) for journey in journeys]
        return [f"{j.departure:%H:%M} {ids} {j.arrival:%H:%M}" for j, ids in zip(journeys, trips, strict=True)]

    return summarise


@pytest.fixture(scope="package")
def shared_feeds(shared):
    return shared / "gtfs"
