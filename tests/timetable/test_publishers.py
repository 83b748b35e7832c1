"""The default feeds, from stand-ins on loopback."""

import hashlib
import os
import threading
import time
from contextlib import suppress
from datetime import date, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from fr_trajet.results import Station
from fr_trajet.timetable import DownloadError, Timetable
from fr_trajet.timetable.loading import publishers

from .asking import CALENDAR, at, town, trip

NOW = "2025-01-15T07:00"
SECRET = "s3cret"


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        server, name = self.server, self.path[1:].split("?")[0]
        body = server.feeds.get(name, b"")
        tag = hashlib.sha256(body).hexdigest()
        status = server.status or (404 if not body else 304 if self.headers["If-None-Match"] == tag else 200)
        server.answers.append((name, status))
        self.send_response(status)
        self.send_header("ETag", tag)
        self.send_header("Content-Length", str(len(body) + server.missing))
        with suppress(OSError):
            while server.drip == "headers" and not server.done.wait(0.02):
                self.send_header("Padding", "-")
                self.flush_headers()
            self.end_headers()
            while server.drip == "body" and not server.done.wait(0.02):
                self.wfile.write(b"-")
            self.wfile.write(body if status == 200 else b"")

    def log_message(self, *args):
        pass


@pytest.fixture
def server(write_feed, tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.feeds, server.answers = {"SNCF": write_feed(zipped=True).read_bytes()}, []
        server.status, server.missing, server.drip, server.done = None, 0, None, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        for name in publishers.PUBLISHERS:
            monkeypatch.setitem(publishers.PUBLISHERS, name, f"{server.url}/{name}")
        monkeypatch.setenv("TRAJET_GTFS_URL", f"{server.url}/SNCF?key={SECRET}")
        monkeypatch.setenv("TRAJET_CACHE_DIR", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.done.set()
        server.shutdown()


@pytest.fixture
def age(tmp_path):
    def by(hours):
        for path in tmp_path.iterdir():
            os.utime(path, (path.stat().st_mtime - hours * 3600,) * 2)

    return by


@pytest.fixture
def moved(write_feed):
    return write_feed({"1": "A 08:30, B 09:30"}, zipped=True).read_bytes()


def leaves(timetable):
    return f"{timetable.search('A', 'B', depart=at('07:00'))[0].departure:%H:%M}"


def test_the_publisher_is_asked_once_a_day_and_no_other(server, age, moved):
    assert leaves(Timetable.load(now=NOW)) == "08:00"
    age(23)
    Timetable.load(now=NOW)
    age(2)
    Timetable.load(now=NOW)
    server.feeds["SNCF"] = moved
    assert leaves(Timetable.load(now=NOW)) == "08:00"
    assert server.answers == [("SNCF", 200), ("SNCF", 304)]
    age(25)
    assert leaves(Timetable.load(now=NOW)) == "08:30"


def test_refresh_asks_at_once(server, moved):
    Timetable.load(now=NOW)
    server.feeds["SNCF"] = moved
    assert leaves(Timetable.load(now=NOW, refresh=True)) == "08:30"


def test_a_feed_that_has_run_out_is_checked_hourly(server, write_feed, age):
    Timetable.load(now=NOW)
    later = "service_id,date,exception_type\nS,20260301,1\n"
    server.feeds["SNCF"] = write_feed(zipped=True, calendar_dates=later).read_bytes()
    assert Timetable.load(now="2026-01-01").last_day == date(2025, 12, 31)
    age(2)
    assert Timetable.load(now=datetime.fromisoformat("2026-01-01")).last_day == date(2026, 3, 1)


@pytest.mark.parametrize(
    "fault",
    [
        {"status": 503},
        {"feeds": {"SNCF": b"<html>"}},
        {"missing": 10},
        {"drip": "body", "missing": 10**6},
        {"drip": "headers"},
        "another year",
    ],
    ids=str,
)
def test_a_failure_leaves_the_old_copy_and_tells_its_age(server, write_feed, age, moved, caplog, monkeypatch, fault):
    Timetable.load(now=NOW)
    age(73)
    server.feeds["SNCF"] = moved
    if fault == "another year":
        calendar = CALENDAR + "S,1,1,1,1,1,1,1,20240101,20241231\n"
        fault = {"feeds": {"SNCF": write_feed(zipped=True, calendar=calendar).read_bytes()}}
    vars(server).update(fault)
    monkeypatch.setenv("TRAJET_DOWNLOAD_SECONDS", "0.3" if "drip" in fault else "60")
    for timetable in Timetable.load(now=NOW), Timetable.load(now=NOW):
        assert leaves(timetable) == "08:00"
        assert timetable.warnings == ("The main timetable could not be updated. The copy in use is 3 days old.",)
    assert len(server.answers) <= 2, "a publisher that has just failed is left alone"
    assert "Cause: " in caplog.text and SECRET not in caplog.text


def test_an_error_keeps_its_cause_for_the_operator(server, age, tmp_path):
    Timetable.load(now=NOW)
    age(2)
    server.status = 503
    for options in {"now": "2026-01-01"}, {"cache_dir": tmp_path / "empty"}:
        with pytest.raises(DownloadError, match="Pass a GTFS file instead: --gtfs") as caught:
            Timetable.load(**options)
        assert caught.value.cause == "HTTP 503"
        assert not any(word in str(caught.value) for word in (SECRET, "127.0.0.1", str(tmp_path)))


def test_a_damaged_copy_is_fetched_whole_again(server, tmp_path):
    Timetable.load(now=NOW)
    [copy] = tmp_path.glob("*.zip")
    copy.write_bytes(copy.read_bytes()[:100])
    assert leaves(Timetable.load(now=NOW)) == "08:00"
    assert server.answers == [("SNCF", 200)] * 2


def test_a_running_program_refreshes_even_with_no_cache(server, tmp_path, moved, monkeypatch):
    (tmp_path / "file").touch()
    timetable = Timetable.load(now=NOW, cache_dir=tmp_path / "file")
    server.feeds["SNCF"] = moved
    assert timetable.refreshed(now=NOW) is timetable and len(server.answers) == 1
    tomorrow = time.time() + 90_000
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    newer = timetable.refreshed(now=NOW)
    assert (leaves(timetable), leaves(newer)) == ("08:00", "08:30")
    server.status = 500
    assert newer.refreshed(now=NOW, force=True) is newer and newer.warnings


def test_the_other_publishers_are_optional(server, write_feed, monkeypatch, summary):
    monkeypatch.delenv("TRAJET_GTFS_URL")
    server.feeds["Eurostar"] = b"<html>"
    server.feeds["Transilien"] = write_feed(
        {"rer": "IDFM:1 09:10, IDFM:2 09:40"},
        zipped=True,
        stops="stop_id,stop_name,stop_lat,stop_lon\nIDFM:1,Gare de B,44.501,2\nIDFM:2,Le Bras de Fer,44.8,2.5\n",
        feed_info="feed_start_date,feed_end_date\n20250101,20250131\n",
    ).read_bytes()
    timetable = Timetable.load(now=NOW)
    assert sorted(server.answers) == [("Eurostar", 200), ("SNCF", 200), ("Transilien", 200), ("Trenitalia", 404)]
    assert [warning.split()[1] for warning in timetable.warnings] == ["Eurostar", "Trenitalia"]
    assert timetable.last_day == date(2025, 12, 31)
    suburb = town("", id="Évry", town="Évry", latitude=44.81, longitude=2.5, stations=(Station("Bras de Fer", "8768"),))
    assert summary(timetable.plan(trip("A", suburb), count=1)) == ["08:00 1+rer 09:40"]


def test_a_publisher_may_be_named_beside_an_address(server, monkeypatch):
    monkeypatch.setenv("TRAJET_GTFS_URL", f"{server.url}/SNCF eurostar")
    Timetable.load(now=NOW)
    assert sorted(name for name, _ in server.answers) == ["Eurostar", "SNCF"]
