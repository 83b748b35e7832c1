"""What only a process of its own shows: signals, pipes, devices and terminals."""

import json
import multiprocessing
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from fr_trajet.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, terminals and /dev/full")
COMMAND = [sys.executable, "-m", "fr_trajet.cli"]
LINE = "Je veux aller de Caen à Dijon\n".encode()


@pytest.fixture
def start(tmp_path):
    """Fork the command, which is quicker than importing spaCy again. Its messages go to `errors.log` by default."""
    processes = []

    def child(words, descriptors, before):
        os.setsid()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for name, mode, descriptor in zip(["stdin", "stdout", "stderr"], "rww", descriptors, strict=True):
            setattr(sys, name, os.fdopen(os.dup(descriptor), mode))
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        sys.argv = ["trajet", *map(str, words)]
        before()
        main()

    def start(*words, stdin=None, stdout=None, stderr=None, before=bool):
        with Path(os.devnull).open("r+") as null, (tmp_path / "errors.log").open("w") as log:
            descriptors = [stdin or null.fileno(), stdout or null.fileno(), stderr or log.fileno()]
            processes.append(
                multiprocessing.get_context("fork").Process(target=child, args=(words, descriptors, before))
            )
            processes[-1].start()
        return processes[-1]

    yield start
    for process in processes:
        process.kill()


def status(process):
    process.join(60)
    return process.exitcode


def until(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def read_up_to(descriptor, end):
    data = b""
    while end.encode() not in data:
        assert select.select([descriptor], [], [], 60)[0], data
        data += os.read(descriptor, 2**16)
    return data.decode()


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(("name", "expected"), [("SIGINT", 130), ("SIGHUP", 129), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_signal_leaves_no_output_and_no_worker(start, tmp_path, name, expected):
    number = getattr(signal, name)
    source, sender = os.pipe()
    os.write(sender, LINE)
    process = start("batch", "-", "--jobs", 2, "-o", tmp_path / "out.jsonl", stdin=source)
    until(lambda: any(draft.stat().st_size for draft in tmp_path.glob("*.part")))
    workers = psutil.Process(process.pid).children()
    (os.killpg if name in ("SIGINT", "SIGHUP") else os.kill)(process.pid, number)
    assert (status(process), len(workers)) == (expected, 2)
    until(lambda: all(map(is_gone, workers)))
    assert not (tmp_path / "out.jsonl").exists() and (tmp_path / "errors.log").read_text() == ""
    assert number == signal.SIGKILL or not list(tmp_path.glob("*.part"))


def test_each_line_of_a_slow_pipe_is_answered_before_the_next(start):
    (source, sender), (receiver, sink) = os.pipe(), os.pipe()
    start("batch", "-", stdin=source, stdout=sink)
    for number in 1, 2:
        os.write(sender, LINE)
        assert json.loads(read_up_to(receiver, "\n"))["id"] == number


def test_a_disk_that_fills_leaves_no_file(start, tmp_path):
    import resource

    (tmp_path / "in.txt").write_bytes(LINE * 20)
    words = ["batch", tmp_path / "in.txt", "-o", tmp_path / "out.jsonl"]
    assert status(start(*words, before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)))) == 1
    assert (tmp_path / "errors.log").read_text() == "Error: File too large\n"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["errors.log", "in.txt"]


def test_output_appended_to_the_input_is_refused(start, tmp_path):
    (tmp_path / "in.txt").write_bytes(LINE)
    with (tmp_path / "in.txt").open("rb") as source, (tmp_path / "in.txt").open("ab") as sink:
        assert status(start("batch", "-", stdin=source.fileno(), stdout=sink.fileno())) == 1
    assert (tmp_path / "in.txt").read_bytes() == LINE


def test_route_asks_on_a_terminal(start, trains):
    keyboard, terminal = os.openpty()
    process = start("route", "Je veux un train pour Dijon", *trains, stdin=terminal, stdout=terminal, stderr=terminal)
    read_up_to(keyboard, "D'où partez-vous ? ")
    os.write(keyboard, b"de Caen\n")
    assert "10:00 → 15:30" in read_up_to(keyboard, "1 change")
    assert status(process) == 0


def test_a_terminal_gets_progress_but_no_control_character_of_the_text(start, tmp_path):
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    (tmp_path / "in.txt").write_text("a\x1b[2Jb\n")
    start("batch", tmp_path / "in.txt", stderr=terminal)
    assert "%|" in read_up_to(screen, "0 failed.")
    start("batch", tmp_path / "in.txt", "--to", "csv", stdout=terminal, stderr=terminal)
    assert r"a\u001b[2Jb" in read_up_to(screen, "0 failed.")


def test_a_console_in_windows_1252_loses_nothing(start, trains, tmp_path):
    def shown(*words):
        with (tmp_path / "screen").open("wb") as screen:
            process = start(*words, stdout=screen.fileno(), before=lambda: sys.stdout.reconfigure(encoding="cp1252"))
            assert status(process) == 0
        return (tmp_path / "screen").read_text("cp1252")

    text = "Je veux aller de Sète à Łódź 🚆"
    (tmp_path / "in.text").write_text(text, "utf-8")
    assert json.loads(shown("parse", text, "--json"))["text"] == text
    assert json.loads(shown("batch", tmp_path / "in.text"))["text"] == text
    assert "Sète" in (fields := shown("parse", text)) and r"\u0141ód\u017a" in fields
    assert "10:00 -> 15:30" in shown("route", "Je veux aller de Caen à Dijon", *trains)


def test_a_closed_pipe_ends_in_silence():
    receiver, sink = os.pipe()
    os.close(receiver)
    done = subprocess.run([*COMMAND, "batch", "-"], input=LINE, stdout=sink, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


def test_parse_imports_little_and_a_full_device_is_one_line():
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, "parse", "a"], stdout=full, stderr=subprocess.PIPE, text=True, env=environment)
    lines = done.stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "fr_trajet.cli.parse" in imported
    assert not imported & {"numba", "ray", "fastapi", "fr_trajet.batch", "fr_trajet.timetable", "fr_trajet.training"}
    messages = [line for line in lines if not line.startswith("import time:")]
    assert (done.returncode, messages) == (1, ["Error: No space left on device"])
