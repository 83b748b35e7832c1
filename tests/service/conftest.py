import pytest
import spacy

from fr_trajet import Timetable

from .helpers import write_feed

pytest.importorskip("fastapi_offline", reason="needs the serve extra")


@pytest.fixture(scope="package")
def feed(tmp_path_factory):
    return write_feed(tmp_path_factory.mktemp("feed"), range(20260210, 20260220))


@pytest.fixture(scope="package")
def own_nlp():
    """The service must be the only user of its pipeline."""
    return spacy.load("fr_trajet")


@pytest.fixture(scope="package")
def client(offline, own_nlp, feed):
    from fastapi.testclient import TestClient

    from fr_trajet.service import create_app

    with TestClient(create_app(own_nlp, Timetable.load(feed))) as client:
        yield client


@pytest.fixture(scope="package")
def server(offline, feed, tmp_path_factory):
    """The address of a real `trajet serve`, and the file that holds all its output."""
    from benchmarks.soak_service import running_service

    log = tmp_path_factory.mktemp("server") / "log"
    with running_service(["--gtfs", str(feed)], log) as (_, port):
        yield f"http://127.0.0.1:{port}", log
