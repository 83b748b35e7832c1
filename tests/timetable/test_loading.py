"""The caches, ours and Numba's, and the lazy import."""

import pickle
import re
import subprocess
import sys
from datetime import datetime

import pytest

from fr_trajet.timetable import FeedError, Timetable

at = datetime.fromisoformat
MORNING = at("2025-01-15T07:00")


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


@pytest.mark.parametrize("trouble", ["damaged", "full", "read-only"])
def test_a_function_compiles_whatever_the_state_of_numbas_cache(tmp_path, monkeypatch, trouble):
    from numba.core import caching, config

    from fr_trajet.timetable.routing.jit import compiled

    def refuse(*args):
        raise OSError(28, "No space left on device")

    def double(number):
        return 2 * number

    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))
    assert compiled(double)(1) == 2
    files = list(tmp_path.rglob("*.nb?"))
    assert len(files) == 2, "Numba no longer uses the cache that we give it"
    for file in files:
        file.write_bytes(file.read_bytes()[:20])
    if trouble == "full":
        monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", refuse)
    elif trouble == "read-only":
        monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    assert compiled(double)(2) == 4
    again = compiled(double)
    assert (again(3), bool(again.stats.cache_hits)) == (6, trouble == "damaged")


def test_a_terminal_is_told_of_a_slow_load(write_feed, tmp_path, capsys, monkeypatch):
    feed = write_feed()
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    Timetable.load(feed, cache_dir=tmp_path).warm_up()
    assert re.search("Reading the timetable.*Starting the router", capsys.readouterr().err)


def test_what_is_compiled_ahead_is_what_a_search_runs(write_feed, tmp_path):
    from fr_trajet.timetable.routing import ahead, rounds

    Timetable.load(write_feed(), cache_dir=tmp_path).warm_up()
    ahead.compile_search()
    assert len(rounds.run_rounds.signatures) == 1


def test_a_function_awaits_caching_until_it_has_run(tmp_path, monkeypatch):
    from numba.core import config

    from fr_trajet.timetable.routing.jit import awaits_caching, compiled

    def triple(number):
        return 3 * number

    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))
    assert awaits_caching(compiled(triple))
    assert compiled(triple)(1) == 3
    assert not awaits_caching(compiled(triple))


@pytest.mark.parametrize(
    ("row", "said"), [(b'X,"X\n', "line 2502: a stray quote"), (b"X,\xe9\n", "line 2502: the text")]
)
def test_a_flaw_far_down_a_file_has_its_line(write_feed, tmp_path, row, said):
    feed = write_feed()
    header, *rows = (feed / "stops.txt").read_bytes().splitlines(keepends=True)
    (feed / "stops.txt").write_bytes(b"".join([header, *(b"S%d,S\n" % n for n in range(2500)), row, *rows]))
    try:
        message = " ".join(Timetable.load(feed, cache_dir=tmp_path).warnings)
    except FeedError as error:
        message = str(error)
    assert said in message
