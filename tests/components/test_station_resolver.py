"""`station_resolver` and `trip_builder` after someone else's NER."""

import pickle
from pathlib import Path

import pytest
import spacy
from spacy.training import Example

import fr_trajet
from fr_trajet import TrajetError, result_of
from fr_trajet.gazetteer import Gazetteer

CSV = "nom;ville;uic\nHalte des Ormeaux;Rennes;42\n"


def pipeline(config=None):
    nlp = spacy.blank("fr_trajet")
    nlp.add_pipe("station_resolver", config=config or {})
    return nlp


def tagged(nlp, text, **labelled):
    doc = nlp.make_doc(text)
    doc.ents = [doc.char_span(at := text.index(name), at + len(name), label) for label, name in labelled.items()]
    return doc


def place(nlp, name):
    return nlp(tagged(nlp, name, LOC=name)).ents[0]._.place


@pytest.fixture
def places(tmp_path):
    (tmp_path / "places.csv").write_text(CSV)
    return tmp_path / "places.csv"


def test_places_get_an_identifier_and_people_do_not():
    nlp = pipeline()
    doc = nlp(tagged(nlp, "Nancy quitte Denver pour Le Mans", PER="Nancy", LOC="Denver", GPE="Le Mans"))
    assert [(ent.kb_id_, ent._.place and ent._.place.status) for ent in doc.ents] == [
        ("", None),
        ("", "unknown"),
        ("insee:72181", "resolved"),
    ]


def test_settings():
    assert place(pipeline({"labels": ["CITY"]}), "Lyon") is None
    assert [place(pipeline({"margin": margin}), "Vienne").status for margin in (8.0, 1.5)] == ["ambiguous", "resolved"]


@pytest.mark.parametrize("name", ["station_resolver", "trip_builder"])
def test_one_sourced_pipe_behaves_as_a_new_one(nlp, name):
    other = spacy.blank("fr")
    for each in ("station_resolver", "trip_builder"):
        other.add_pipe(each, source=nlp if each == name else None)
    trip = other(tagged(other, "du Mans à St-Dié", DEPARTURE="Mans", ARRIVAL="St-Dié"))._.trip
    assert (trip.departure.town, trip.arrival.town, trip.ready) == ("Le Mans", "Saint-Dié-des-Vosges", True)


def test_the_categories_of_another_pipe_are_no_intent():
    nlp = pipeline()
    nlp.add_pipe("trip_builder")
    doc = tagged(nlp, "de Metz à Lille", DEPARTURE="Metz", ARRIVAL="Lille")
    doc.cats = {"URGENT": 0.9}
    assert result_of(nlp(doc)).intent == "TRIP"
    assert doc._.trip.arrival.town == "Lille"


def test_a_list_from_the_config_is_saved_with_the_pipeline(places, tmp_path):
    nlp = pipeline()
    nlp.config["initialize"]["components"]["station_resolver"] = {"places": str(places)}
    nlp.initialize()
    nlp.to_disk(tmp_path / "saved")
    places.unlink()
    loaded, sourced = spacy.load(tmp_path / "saved"), spacy.blank("fr_trajet")
    sourced.add_pipe("station_resolver", source=loaded)
    for each in (nlp, loaded, sourced, pipeline().from_bytes(nlp.to_bytes())):
        assert (place(each, "halte des ormeaux").id, place(each, "Lyon").status) == ("uic:42", "unknown")
    assert place(pipeline(), "Lyon").status == "resolved"


def test_a_list_on_top_of_the_default(places):
    nlp = pipeline()
    nlp.get_pipe("station_resolver").initialize(places=places, keep_default=True)
    assert (place(nlp, "halte des ormeaux").insee, place(nlp, "Valence (82)").insee) == ("35238", "82186")
    assert place(nlp, "collier").status == "unknown"


def test_the_scorer_compares_identifiers():
    nlp, examples = pipeline(), []
    for name, kb_id in [("Lyon", "insee:69123"), ("Valence", "insee:82186")]:
        reference = tagged(nlp, name, LOC=name)
        reference[0].ent_kb_id_ = kb_id
        examples.append(Example(tagged(nlp, name, LOC=name), reference))
    assert nlp.evaluate(examples)["nel_micro_f"] == pytest.approx(0.5)


def test_a_bad_reference_time_is_quoted():
    with pytest.raises(TrajetError, match="'hier' is no time"):
        pipeline().make_doc("Lyon")._.now = "hier"


def test_a_process_holds_one_built_in_list(nlp, tmp_path):
    pipeline().to_disk(tmp_path)
    saved = tmp_path / "station_resolver" / "places.bin"
    assert saved.read_bytes() == Gazetteer.default().to_bytes()
    for each in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(pipeline().from_disk(tmp_path)))):
        assert each.get_pipe("station_resolver").resolver.gazetteer is Gazetteer.default()
    saved.write_bytes(saved.read_bytes()[:-100])
    with pytest.raises(TrajetError, match="damaged"):
        spacy.load(tmp_path)
    saved.unlink()
    with pytest.raises(FileNotFoundError):
        spacy.load(tmp_path)


def test_the_package_holds_the_list_once():
    assert len(list(Path(fr_trajet.__file__).parent.rglob("places.bin"))) == 1


@pytest.mark.parametrize(
    ("text", "name", "date", "code", "left"),
    [
        ("Valence dans le 82", "Valence", "dans le 82", "82186", []),
        ("Valence dans le 82, le 26", "Valence", "dans le 82, le 26", "82186", ["le 26"]),
        ("Roissy CDG terminal 2 demain", "Roissy CDG", "terminal 2 demain", "93073", ["demain"]),
        ("Saint-Denis dans 30 minutes", "Saint-Denis", "dans 30 minutes", "93066", ["dans 30 minutes"]),
        ("Saint-Denis dans le 11 h 30", "Saint-Denis", "dans le 11 h 30", "93066", ["dans le 11 h 30"]),
    ],
)
def test_a_number_has_one_owner(text, name, date, code, left):
    nlp = pipeline()
    first, *rest = nlp(tagged(nlp, text, ARRIVAL=name, DATE=date)).ents
    assert (first._.place.insee, [ent.text for ent in rest]) == (code, left)


@pytest.mark.parametrize(
    ("ends", "question"),
    [
        ("Lille à Hellemmes", None),
        ("Lyon à Vaise", None),
        ("Nice à Nice Riquier", None),
        ("Lille à Lille Europe", "Le départ et l'arrivée sont les mêmes (Lille-Europe). Où allez-vous ?"),
        ("Blois à Chambord", None),
        ("Lille à Lomme", "Lomme fait partie de Lille et a les mêmes gares. Où allez-vous ?"),
    ],
)
def test_an_outlying_station_is_another_place_than_its_town(nlp, ends, question):
    assert nlp(f"je veux aller de {ends}")._.trip.question == question


@pytest.mark.parametrize("ends", ["Montpellier à Saint-Roch", "Toulouse à Saint-Agne"])
def test_a_far_village_named_like_a_station_of_the_departure_is_asked_about(nlp, ends):
    assert nlp(f"je veux aller de {ends}")._.trip.missing == "arrival"


@pytest.mark.parametrize("text", ["de Lyon à Valence {}demain", "demain de Lyon à Valence {}"])
@pytest.mark.parametrize("department", ["26", "82"])
def test_a_department_beside_a_day_changes_neither(nlp, text, department):
    plain, qualified = (nlp(text.format(area))._.trip for area in ("", f"dans le {department} "))
    assert qualified.arrival.insee.startswith(department)
    assert (qualified.when.start, qualified.doubts) == (plain.when.start, plain.doubts)
