"""The service's timetable: fetched, refreshed, failing, and against the clock."""

import os
import shutil
import threading
import time
from datetime import timedelta

import pytest
from fastapi.testclient import TestClient

from fr_trajet import Timetable
from fr_trajet.dates import read_now
from fr_trajet.service import create_app, timetables
from fr_trajet.timetable.loading.publishers import PUBLISHERS

from .helpers import NOW, REQUEST, leaving, post, write_feed

SECRET = "s3cret"


def days_around_today():
    return [f"{read_now(None) + timedelta(days=n):%Y%m%d}" for n in range(-10, 10)]


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Puts a feed with one train a day at the publisher's address, which holds a secret."""
    monkeypatch.setenv("TRAJET_GTFS_URL", (tmp_path / f"{SECRET}.zip").as_uri())
    monkeypatch.setenv("TRAJET_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(timetables, "RETRY_SECONDS", 0)

    def publish(hour):
        trains = {1: ("Metz", hour, "Lyon Part Dieu", "20:00")}
        draft = shutil.make_archive(
            tmp_path / "draft", "zip", write_feed(tmp_path / "feed", days_around_today(), trains)
        )
        shutil.move(draft, tmp_path / f"{SECRET}.zip")

    return publish


@pytest.fixture
def a_day_later(tmp_path, monkeypatch):
    """As far as the copy in the cache can tell."""
    monkeypatch.setattr(timetables, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(timetables, "REFRESH_SECONDS", 0.01)
    clock = time.time
    return lambda: monkeypatch.setattr(time, "time", lambda: clock() + 25 * 3600)


def hour_of_the_train(client):
    return leaving(post(client, "/route", text=REQUEST))[0][3:]


def test_a_failure_tells_the_client_no_secret_and_the_operator_its_cause(own_nlp, publish, tmp_path, caplog):
    with TestClient(create_app(own_nlp)) as client:
        assert client.get("/health").json()["timetable"] is None
        route, chat = client.post("/route", json={"text": REQUEST}), client.post("/chat", json={"message": REQUEST})
        health = client.get("/health")
        assert (route.status_code, health.json()["status"]) == (503, "degraded")
        assert chat.json()["turn"]["trip"]["ready"]
        for response in route, chat, health:
            assert "Cannot download" in response.text
            assert SECRET not in response.text and str(tmp_path) not in response.text
        assert "No such file" in caplog.text
        publish("10:00")
        assert hour_of_the_train(client) == "10:00"
        assert client.get("/health").json()["status"] == "ok"


def test_a_new_feed_is_taken_up_with_no_request_and_holds_none_up(own_nlp, publish, a_day_later, monkeypatch):
    found, go_on, refreshed = threading.Event(), threading.Event(), Timetable.refreshed

    def slowly(timetable):
        if (new := refreshed(timetable)) is not timetable:
            found.set()
            go_on.wait(60)
        return new

    monkeypatch.setattr(Timetable, "refreshed", slowly)
    publish("10:00")
    with TestClient(create_app(own_nlp)) as client:
        assert hour_of_the_train(client) == "10:00"
        publish("11:00")
        a_day_later()
        assert found.wait(60)
        assert hour_of_the_train(client) == "10:00"
        go_on.set()
        assert any(hour_of_the_train(client) == "11:00" for _ in range(1000))


def test_health_names_only_the_publishers_whose_feeds_are_in_use(own_nlp, publish, tmp_path, monkeypatch):
    def publishers(timetable):
        with TestClient(create_app(own_nlp, timetable)) as client:
            return client.get("/health").json()["publishers"]

    publish("10:00")
    assert publishers(Timetable.load()) == publishers(Timetable.load(tmp_path / "feed")) == []
    monkeypatch.setitem(PUBLISHERS, "SNCF", os.environ["TRAJET_GTFS_URL"])
    monkeypatch.delenv("TRAJET_GTFS_URL")
    assert publishers(Timetable.load()) == ["SNCF"]  # The others cannot be fetched.


def test_health_tells_the_age_of_an_old_copy(own_nlp, publish, tmp_path):
    publish("10:00")
    Timetable.load()
    (tmp_path / f"{SECRET}.zip").unlink()
    for path in (tmp_path / "cache").iterdir():
        os.utime(path, (time.time() - 3.5 * 86400,) * 2)
    with TestClient(create_app(own_nlp)) as client:
        assert hour_of_the_train(client) == "10:00"
        [warning] = client.get("/health").json()["warnings"]
        assert "3 days old" in warning


def test_health_tells_of_a_router_that_cannot_start(own_nlp, feed, monkeypatch, caplog):
    def crash(timetable):
        raise OSError(f"cannot write in /home/{SECRET}")

    monkeypatch.setattr(Timetable, "warm_up", crash)
    with TestClient(create_app(own_nlp, Timetable.load(feed))) as client:
        health, route = client.get("/health"), client.post("/route", json={"text": REQUEST, "now": NOW})
    assert (health.status_code, health.json()["status"], route.status_code) == (503, "broken", 503)
    assert SECRET in caplog.text and SECRET not in health.text + route.text


def test_health_tells_of_a_timetable_that_has_ended(own_nlp, tmp_path):
    client = TestClient(create_app(own_nlp, Timetable.load(write_feed(tmp_path, [20200101]))))
    health = client.get("/health").json()
    assert (health["status"], "ended on 2020-01-01" in health["warnings"][0]) == ("degraded", True)


def test_a_trip_parsed_days_ago_gets_no_train_that_has_left(client, own_nlp, tmp_path):
    trip = post(client, "/parse", text=REQUEST, now=NOW)
    assert leaving(post(client, "/route", trip=trip, now="2026-02-11T17:00"))[0] == "11T18:00"
    assert post(client, "/route", trip=trip, now="2026-02-16T08:00")["reason"]["code"] == "past"

    live = TestClient(create_app(own_nlp, Timetable.load(write_feed(tmp_path, days_around_today()))))
    trip = post(live, "/parse", text=REQUEST, now=(read_now(None) - timedelta(days=5)).isoformat())
    for stale in trip, trip | {"now": None}:
        routes = post(live, "/route", trip=stale)
        assert (routes["journeys"], routes["reason"]["code"]) == ([], "past")
