import sys

import pytest


@pytest.fixture
def served(monkeypatch):
    pytest.importorskip("fastapi", reason="needs the serve extra")
    calls = []
    monkeypatch.setattr("fr_trajet.service.serve", lambda *arguments: calls.append(arguments))
    return calls


def test_it_listens_on_loopback_with_the_feed(trajet, served, command_nlp, feed):
    assert trajet("serve", "--gtfs", feed).exit_code == 0
    [(pipeline, timetable, host, port)] = served
    assert (pipeline, len(timetable.stations), host, port) == (command_nlp, 3, "127.0.0.1", 8000)


def test_it_starts_without_downloading_a_feed(trajet, served, command_nlp):
    assert trajet("serve", "--port", 9000).stderr == ""
    assert served == [(command_nlp, None, "127.0.0.1", 9000)]


def test_a_missing_extra_is_named(trajet, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    result = trajet("serve")
    assert result.exit_code == 1 and "pip install 'fr_trajet[serve]'" in result.stderr
