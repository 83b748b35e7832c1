"""Users' own names in a text, and the entities of an earlier pipe."""

import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from fr_trajet import result_of
from fr_trajet.components.extensions import dated_doc

NOW = "2025-01-27T09:30"
CSV = """nom;ville;uic;alias
Paris Montparnasse;Paris;87391003;le siège|la maison
Halte du Port;Brest;43;usine Montoir|l'usine
Labo;Grenoble;44;Saint-Denis
Albert;;45;
Saint-Denis-de-Pile;;46;
"""
FORMAT_2 = Path(__file__).parents[1] / "gazetteer" / "format_2.bin"


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    (places := tmp_path_factory.mktemp("own") / "places.csv").write_text(CSV, "utf-8")
    nlp = spacy.load("fr_trajet")
    nlp.get_pipe("station_resolver").initialize(places=places)
    patterns = {"Zorglub": "LOC", "Metz": "GPE", "Acme": "ORG", "Nancy": "PER", "Poudlard": "VIA", "mardi": "MISC"}
    ruler = nlp.add_pipe("entity_ruler", first=True)
    ruler.add_patterns([{"label": label, "pattern": name, "id": name} for name, label in patterns.items()])
    return nlp


def entities(doc):
    return {ent.text: ent.label_ for ent in doc.ents}


@pytest.mark.parametrize(
    ("text", "departure", "arrival"),
    [
        ("du siège à l'usine Montoir demain 8h", ("siège", "Paris"), ("usine Montoir", "Brest")),
        ("je dois aller au SIEGE depuis l’usine", ("l’usine", "Brest"), ("SIEGE", "Paris")),
        (
            "un train pour rentrer de notre usine Montoir à la maison",
            ("usine Montoir", "Brest"),
            ("la maison", "Paris"),
        ),
        ("avec Albert, je vais du labo à Saint-Denis-de-Pile", ("labo", "Grenoble"), ("Saint-Denis-de-Pile",) * 2),
    ],
)
def test_own_names_are_found_and_given_roles(own, text, departure, arrival):
    trip = own(text)._.trip
    assert [(end.text, end.town) for end in (trip.departure, trip.arrival)] == [departure, arrival]
    assert trip.ready and not trip.via


def test_an_own_name_makes_no_trip_by_itself(own):
    doc = own("il pleut sur le siège")
    assert (doc._.trip, entities(doc)) == (None, {"le siège": "LOC"})


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Je veux aller du labo à l'usine demain, le siège côté fenêtre", None),
        ("Je veux aller du labo à l'usine ou au siège en première classe", "ARRIVAL"),
        ("un train du labo pour le siège sans changement", "ARRIVAL"),
    ],
)
def test_an_own_name_that_opens_a_wish_is_no_second_arrival(own, text, label):
    doc = own(text)
    assert next((ent.label_ for ent in doc.ents if ent.text.endswith("siège")), None) == label
    assert label or [each.text for each in doc._.trip.unread] == ["le siège côté fenêtre"]


def test_own_names_are_saved_and_an_older_list_has_them_too(own, tmp_path):
    own.to_disk(tmp_path)
    assert spacy.load(tmp_path)("je vais du siège à l'usine Montoir")._.trip.departure.town == "Paris"
    shutil.copy(FORMAT_2, tmp_path / "station_resolver" / "places.bin")
    assert spacy.load(tmp_path)("je vais du siège à l'usine Montoir")._.trip.departure.town == "Rennes"


def test_earlier_entities_stay_and_places_get_roles(own):
    doc = own("pour Acme, Nancy veut aller de Zorglub à Metz en passant par Poudlard demain")
    given = {"Acme": "ORG", "Nancy": "PER", "Zorglub": "DEPARTURE", "Metz": "ARRIVAL", "Poudlard": "VIA"}
    assert entities(doc) == given | {"demain": "DATE"}
    assert [ent.id_ for ent in doc.ents] == [*given, ""]


def test_a_time_cut_by_an_earlier_entity_is_not_lost_in_silence(own):
    assert [own(f"je vais du siège à l'usine {day} à 8h")._.trip.ready for day in ("jeudi", "mardi")] == [True, False]


@pytest.mark.parametrize(
    "text",
    [
        "de Zorglub à Metz demain",
        "il pleut à Metz",
        "du siège à l'usine mardi à 8h",
        "de Lyon à Valence dans le 82 jeudi",
    ],
)
def test_a_second_run_gives_the_same_answer(own, text):
    doc = own(dated_doc(own, text, NOW))
    first = result_of(doc)
    (saved,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(own.vocab)
    assert result_of(own(doc)) == result_of(own(saved)) == first
