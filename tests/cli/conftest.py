import pytest
from typer.testing import CliRunner

from fr_trajet.cli import app
from fr_trajet.components import loading

FEED = {
    "agency": "agency_name,agency_timezone\nRail,Europe/Paris",
    "stops": "stop_id,stop_name,stop_lat,stop_lon\nStopArea:OCE87444000,Caen,49.177,-0.348\n"
    "StopArea:OCE87396002,Le Mans,47.995,0.192\nStopArea:OCE87713040,Dijon,47.323,5.027",
    "routes": "route_id,route_type\nR,2",
    "trips": "trip_id,route_id,service_id,trip_short_name\nA,R,S,101\nB,R,S,202\nC,R,S,303",
    "calendar_dates": "service_id,date,exception_type\nS,20260210,1\nS,20260211,1\nS,20260213,1",
    "stop_times": """trip_id,stop_sequence,stop_id,arrival_time,departure_time
A,1,StopArea:OCE87444000,10:00:00,10:00:00
A,2,StopArea:OCE87396002,11:45:00,11:45:00
B,1,StopArea:OCE87396002,12:00:00,12:00:00
B,2,StopArea:OCE87713040,15:30:00,15:30:00
C,1,StopArea:OCE87396002,18:00:00,18:00:00
C,2,StopArea:OCE87444000,19:45:00,19:45:00""",
}


@pytest.fixture(autouse=True)
def loaded_pipeline(command_nlp, monkeypatch):
    monkeypatch.setattr(loading, "load", lambda: command_nlp)


@pytest.fixture
def trajet():
    return lambda *words, input=None: CliRunner().invoke(app, list(map(str, words)), input, catch_exceptions=False)


@pytest.fixture
def feed(tmp_path):
    """Caen to Dijon with a change at Le Mans, and Le Mans back to Caen, on 10, 11 and 13 February 2026."""
    for name, text in FEED.items():
        (tmp_path / f"{name}.txt").write_text(text)
    return tmp_path


@pytest.fixture
def trains(feed):
    return ["--gtfs", str(feed), "--now", "2026-02-10T09:30"]
