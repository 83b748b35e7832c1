"""The cache, the download and the lazy import."""

import os
import pickle
import subprocess
import sys
import threading
from datetime import date, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from fr_trajet.timetable import DownloadError, Timetable

at = datetime.fromisoformat
MORNING = at("2025-01-15T07:00")


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(self.server.body) + self.server.missing))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(write_feed, tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.body, server.status, server.missing, server.requests = write_feed(zipped=True).read_bytes(), 200, 0, 0
        monkeypatch.setenv("TRAJET_GTFS_URL", f"http://127.0.0.1:{server.server_port}/feed.zip")
        monkeypatch.setenv("TRAJET_CACHE_DIR", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def age(folder):
    for path in folder.glob("*.zip"):
        os.utime(path, (0, 0))


def test_the_feed_is_downloaded_once(server, tmp_path, capsys):
    assert Timetable.load(now=MORNING).search("A", "B", depart=MORNING)
    assert "100%" in capsys.readouterr().err
    age(tmp_path)
    assert Timetable.load([], now=MORNING).last_day == date(2025, 12, 31)
    assert server.requests == 1
    Timetable.load(now=MORNING, refresh=True)
    assert server.requests == 2


def test_a_feed_that_has_run_out_is_refreshed_at_most_hourly(server, write_feed, tmp_path):
    Timetable.load(now=MORNING)
    server.body = write_feed(zipped=True, calendar_dates="service_id,date,exception_type\nS,20260301,1\n").read_bytes()
    assert Timetable.load(now=at("2026-01-01")).last_day == date(2025, 12, 31)
    age(tmp_path)
    assert Timetable.load(now=at("2026-01-01")).last_day == date(2026, 3, 1)


@pytest.mark.parametrize("fault", [{"status": 503}, {"body": b"<html>"}, {"missing": 10}])
def test_a_failed_refresh_keeps_the_old_copy(server, tmp_path, fault):
    Timetable.load(now=MORNING)
    age(tmp_path)
    vars(server).update(fault)
    with pytest.raises(DownloadError, match=r"ends on 2025-12-31.*--gtfs"):
        Timetable.load(now=at("2026-01-01"))
    assert Timetable.load(now=MORNING).search("A", "B", depart=MORNING)
    assert not list(tmp_path.glob("*.part"))


def test_offline(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(DownloadError, match=r"Pass a GTFS file instead: --gtfs"):
        Timetable.load()


def test_the_cache_follows_the_content(write_feed, tmp_path, summary):
    feed = write_feed()
    Timetable.load(feed, cache_dir=tmp_path)
    Timetable.load(write_feed(), cache_dir=tmp_path)
    assert len(list(tmp_path.iterdir())) == 1
    times = feed / "stop_times.txt"
    times.write_text(times.read_text().replace("09:00", "09:30"))
    assert summary(Timetable.load(feed, cache_dir=tmp_path).search("A", "B", depart=MORNING)) == ["08:00 1 09:30"]


@pytest.mark.parametrize("kept", [0, 100, -100])
def test_a_damaged_cache_is_rebuilt(write_feed, tmp_path, kept):
    feed = write_feed()
    Timetable.load(feed, cache_dir=tmp_path)
    (compiled,) = tmp_path.iterdir()
    compiled.write_bytes(compiled.read_bytes()[:kept])
    assert Timetable.load(feed, cache_dir=tmp_path).search("A", "B", depart=MORNING)


def test_a_cache_that_cannot_be_written_is_done_without(write_feed, tmp_path):
    (tmp_path / "file").touch()
    assert Timetable.load(write_feed(), cache_dir=tmp_path / "file").search("A", "B", depart=MORNING)


def test_a_used_timetable_pickles(load):
    timetable = load()
    journeys = timetable.search("A", "B", depart=MORNING)
    assert pickle.loads(pickle.dumps(timetable)).search("A", "B", depart=MORNING) == journeys


def test_loading_does_not_import_numba(write_feed):
    code = "import sys; from fr_trajet.timetable import Timetable; Timetable.load(sys.argv[1]); print(*sys.modules)"
    feed = write_feed({"new": "A 08:00, B 09:00"})
    modules = subprocess.run([sys.executable, "-c", code, feed], capture_output=True, text=True, check=True).stdout
    assert "numba" not in modules.split()


def test_another_gazetteer_compiles_the_feed_again(write_feed, tmp_path, monkeypatch):
    feed = write_feed()
    Timetable.load(feed, cache_dir=tmp_path)
    (tmp_path / "places.bin").write_bytes(b"other places")
    monkeypatch.setattr("fr_trajet.gazetteer.table.DEFAULT_PATH", tmp_path / "places.bin")
    Timetable.load(feed, cache_dir=tmp_path)
    assert len(list(tmp_path.glob("schedule-*.npz"))) == 2
