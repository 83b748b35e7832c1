"""What release 0.1.0 stored keeps opening, and its examples keep running. The files of `released/` never change."""

import json
import re
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from fr_trajet import Party, Trip

from .manual import examples, run_examples

RELEASED = Path(__file__).parent / "released"
STORED_TRIPS = [json.loads(line) for line in (RELEASED / "trips.jsonl").read_text(encoding="utf-8").splitlines()]
MANUAL = (RELEASED / "examples.md").read_text(encoding="utf-8")
PAGES = dict(re.findall(r"^## (\S+)\n(.*?)(?=^## |\Z)", MANUAL, re.MULTILINE | re.DOTALL))


def holds(found, stored):
    """Whether all that was stored is there, whatever has been added."""
    if isinstance(stored, dict):
        return all(holds(found[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


def test_a_pipeline_opens_with_its_own_labels_and_places(tmp_path):
    nlp = spacy.load(RELEASED / "pipeline")
    nlp.to_disk(tmp_path)
    for pipeline in nlp, spacy.load(tmp_path):
        assert pipeline.get_pipe("trip_tagger").labels[-2:] == ("PER", "DATE")
        trip = pipeline("de Metz à Lyon demain")._.trip
        assert trip.ready and trip.when.text == "demain"
        assert [end.stations[0].name for end in (trip.departure, trip.arrival)] == ["Quai Nord", "Halte Sud"]
        assert pipeline.get_pipe("station_resolver").resolver.resolve("le siège").station == "Quai Nord"


def test_a_docbin_gives_its_trips_places_and_time(nlp):
    first, second, third = DocBin().from_disk(RELEASED / "requests.spacy").get_docs(nlp.vocab)
    assert holds([first._.trip.to_dict(), second._.trip.to_dict()], STORED_TRIPS[:2])
    assert first._.trips == (first._.trip,) and first._.trip.party == Party()
    assert first._.now.isoformat() == "2026-02-10T09:30:00+01:00"
    assert third._.trip is None and third.ents[0]._.place.town == "Brest"


def test_a_trip_as_json_opens_and_can_be_completed(nlp):
    trips = list(map(Trip.from_dict, STORED_TRIPS))
    assert holds([trip.to_dict() for trip in trips], STORED_TRIPS)
    assert trips[1].complete(nlp("de Lille")).departure.town == "Lille"
    assert not trips[2].ready and trips[2].complete("oui", nlp=nlp).ready


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if not all(it.excuse for it in examples(page))])
def test_the_examples_of_its_manual_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(PAGES[name], name)


def test_the_examples_that_cannot_run_here_find_their_names():
    pytest.importorskip("ray", reason="needs the ray extra")
    code = "".join(each.code for each in examples(MANUAL) if each.excuse)
    namespace = {}
    exec("\n".join(re.findall(r"^from fr_trajet.*", code, re.MULTILINE)), namespace)
    assert all(callable(namespace[name]) for name in ("parse_dataset", "format_journeys", "Timetable"))
