import io
import multiprocessing
import os
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pytest

from fr_trajet import workers
from fr_trajet.batch import jobs
from fr_trajet.batch.readers import read_lines
from fr_trajet.files.lines import Lines
from fr_trajet.files.streams import Incoming

LINES = "".join(f"Je veux aller de Caen à Dijon, dossier {n}\n" for n in range(60))


@pytest.fixture
def pools(monkeypatch):
    """Make 60 lines a large input for two cores, and note the size of each pool."""
    sizes = []

    def pool(size, method="fork", **options):
        sizes.append(size)
        return ProcessPoolExecutor(size, multiprocessing.get_context(method), **options)

    monkeypatch.setattr(jobs, "BATCH_CHARACTERS", 200)
    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    return sizes


def test_a_small_input_stays_in_one_process(batch, pools):
    assert len(batch("a\nb\n").rows) == 2
    assert pools == []


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_large_input_gives_the_same_rows_on_all_cores(batch, pools, monkeypatch, method):
    monkeypatch.setattr(workers, "ProcessPoolExecutor", partial(workers.ProcessPoolExecutor, method=method))
    rows = batch(LINES).rows
    assert [row["id"] for row in rows] == list(range(1, 61))
    assert rows == batch(LINES, "--jobs", "1").rows
    assert pools == [2]


def test_a_worker_that_dies_is_reported(batch, pools, monkeypatch):
    monkeypatch.setattr(jobs.BatchJob, "__call__", lambda *_: os._exit(9))
    result = batch(LINES, "--jobs", "2")
    assert result.exit_code == 1 and "worker process was killed" in result.stderr


def test_long_texts_make_short_batches():
    rows = read_lines(["a" * 60_000] * 6)
    assert [len(batch.items) for batch in jobs.batches(rows)] == [2, 2, 2]


def test_a_huge_line_takes_no_memory():
    stream = io.BytesIO(b"a" * 40_000_000 + b"\nCaen\n")
    tracemalloc.start()
    huge, short = read_lines(Lines(Incoming(stream)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "longer than the limit" in huge.error and (short.line, short.text) == (2, "Caen")
    assert peak < 12_000_000


def test_new_words_do_not_stay_in_the_vocabulary(batch, command_nlp):
    assert batch("Je veux aller de Caen à Zqxwvutsr").exit_code == 0
    assert "Zqxwvutsr" not in command_nlp.vocab.strings


def test_the_output_replaces_the_old_file_only_when_whole(batch, tmp_path):
    output = tmp_path / "out.jsonl"
    output.write_text("old")
    output.chmod(0o600)
    assert batch("a,b\n", "--from", "csv", "-o", output).exit_code == 1
    assert output.read_text() == "old"
    assert batch("a\n", "-o", output).exit_code == 0
    assert output.read_text().startswith("{") and output.stat().st_mode & 0o777 == 0o600
    assert list(tmp_path.iterdir()) == [output]


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_the_output_is_never_the_input(batch, tmp_path, link):
    source = output = tmp_path / "in.txt"
    source.write_text("a")
    if link:
        link(source, output := tmp_path / "out.txt")
    result = batch("", "-o", output, file=source)
    assert result.exit_code == 1 and "is also an input" in result.stderr
    assert source.read_text() == "a"


def test_missing_paths_are_named(batch, tmp_path):
    assert "absent.txt: No such file" in batch("", file=tmp_path / "absent.txt").stderr
    assert "its folder does not exist" in batch("a", "-o", tmp_path / "absent" / "out.csv").stderr
    assert "Is a directory" in batch("a", "-o", tmp_path).stderr
