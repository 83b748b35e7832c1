import pytest
import spacy

pytest.importorskip("fastapi")

FEED = {
    "agency": "agency_name,agency_timezone\nRail,Europe/Paris",
    "stops": "stop_id,stop_name,stop_lat,stop_lon\nStopArea:OCE87192039,Metz,49.1098,6.1772\n"
    "StopArea:OCE87723197,Lyon Part Dieu,45.7606,4.8594",
    "routes": "route_id,route_type\nR,2",
    "trips": "trip_id,route_id,service_id,trip_short_name\nOUT,R,S,2001\nBACK,R,S,2002",
    "calendar_dates": "service_id,date,exception_type\n" + "".join(f"S,202602{day},1\n" for day in range(10, 20)),
    "stop_times": "trip_id,stop_sequence,stop_id,arrival_time,departure_time\n"
    "OUT,1,StopArea:OCE87192039,,10:00:00\nOUT,2,StopArea:OCE87723197,14:25:00,\n"
    "BACK,1,StopArea:OCE87723197,,18:00:00\nBACK,2,StopArea:OCE87192039,22:30:00,",
}


@pytest.fixture(scope="package")
def feed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("feed")
    for name, text in FEED.items():
        (folder / f"{name}.txt").write_text(text)
    return folder


@pytest.fixture(scope="package")
def own_nlp():
    """The service must be the only user of its pipeline."""
    return spacy.load("fr_trajet")


@pytest.fixture(scope="package")
def server(offline, feed, tmp_path_factory):
    """The address of a real `trajet serve`, and the file that holds all its output."""
    from benchmarks.soak_service import running_service

    log = tmp_path_factory.mktemp("server") / "log"
    with running_service(["--gtfs", str(feed)], log) as (_, port):
        yield f"http://127.0.0.1:{port}", log
