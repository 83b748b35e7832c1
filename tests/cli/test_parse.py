import json

import pytest
import spacy

from fr_trajet import result_of

TRIP = "Je veux aller de Caen à Dijon"


def test_the_default_is_for_a_person(trajet):
    result = trajet("parse", f"{TRIP} demain à 8h", "--now", "2026-02-10T09:30")
    assert result.exit_code == 0
    assert "From      Caen (Calvados): Caen 87444000\n" in result.stdout
    assert "When      depart Wednesday 11 February 2026, 08:00\n" in result.stdout


def test_an_open_trip_shows_its_question(trajet):
    assert "Ready     no\nQuestion  D'où partez-vous ?" in trajet("parse", "Je veux un train pour Lyon").stdout


def test_json_is_the_result(trajet, nlp):
    expected = result_of(nlp(TRIP)).to_dict()
    assert json.loads(trajet("parse", TRIP, "--json").stdout) == expected
    assert json.loads(trajet("parse", "--json", *TRIP.split()).stdout) == expected
    assert json.loads(trajet("parse", "--json", "-", input=f"{TRIP}\n".encode("cp1252")).stdout) == expected


def test_a_time_with_an_offset_is_read_in_paris(trajet):
    result = json.loads(trajet("parse", f"{TRIP} demain", "--json", "--now", "2026-02-10T23:30Z").stdout)
    assert result["when"]["start"] == "2026-02-12T00:00:00+01:00"


@pytest.mark.parametrize("text", ["", "🚆", "Nancy", "\udce9"], ids=ascii)
def test_odd_texts_get_an_answer(trajet, text):
    result = trajet("parse", text)
    assert result.exit_code == 0 and result.stdout.startswith("Intent")


def test_a_request_at_the_end_of_a_long_email(trajet):
    text = "Nous avons bien reçu le rapport et nous vous remercions. " * 500 + f"\n{TRIP}."
    assert json.loads(trajet("parse", text, "--json").stdout)["arrival"]["town"] == "Dijon"


def test_control_characters_are_spelled_out(trajet):
    text = "Je veux aller de Caen à Di\x1b[2J\x9b\u202ejon"
    as_json = trajet("parse", text, "--json")
    assert json.loads(as_json.stdout)["text"] == text
    for result in as_json, trajet("parse", text), trajet("batch", text):
        assert result.output and result.output.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["a", "--now", "hier"], 2, "'hier' is no time"),
        (["a", "--now", "0001-01-01T00:00"], 2, "the year is not between"),
        (["a" * 100_001], 1, "the limit is 100,000"),
        (["a", "--model", "absent"], 1, "'absent' is neither an installed pipeline nor the folder of one"),
        (["a", "--model", "numpy"], 1, "Cannot load the model 'numpy'"),
    ],
)
def test_bad_arguments_are_named(trajet, words, status, message):
    result = trajet("parse", *words)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_a_model_from_a_folder(trajet, nlp, tmp_path):
    nlp.to_disk(tmp_path / "ours")
    spacy.blank("xx").to_disk(tmp_path / "other")
    assert trajet("parse", TRIP, "--model", tmp_path / "ours").stdout == trajet("parse", TRIP).stdout
    assert "has no trip_builder pipe" in trajet("parse", TRIP, "--model", tmp_path / "other").stderr


def test_each_journey_is_shown_with_its_party_and_wishes(trajet, two_journeys):
    _, first, second = trajet("parse", two_journeys).stdout.split("\n\n")
    assert "Party     size 2\nWishes    travel class 1, exclude ouigo and ter\nUnread    côté fenêtre\n" in first
    assert second.startswith("Journey   2 of 2\nFrom      Metz") and "Party" not in second
