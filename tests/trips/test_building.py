"""Trips and their questions, after spaCy's own entity ruler, so that no model plays a part."""

import pickle

import pytest
import spacy

from fr_trajet import Place, TrajetError
from fr_trajet.trips import building as trips

NAMES = "Paris Lyon Lille Metz Nancy Brest Dijon Denver Sainte-Colombe Perrache Part-Dieu Épinal Mans".split()  # noqa: SIM905
LEADS = {"DEPARTURE": ["de ", "d'", "du "], "ARRIVAL": ["à "], "VIA": ["par "], "AVOID": ["sans "]}


@spacy.Language.component("without_prepositions")
def without_prepositions(doc):
    doc.ents = [
        ent if ent.label_ == "DATE" else spacy.tokens.Span(doc, ent.start + 1, ent.end, ent.label) for ent in doc.ents
    ]
    return doc


def make_pipeline(**config):
    nlp = spacy.blank("fr_trajet")
    patterns = [(label, lead + name) for label, leads in LEADS.items() for lead in leads for name in NAMES]
    patterns += [("DATE", day) for day in ("lundi", "jeudi", "demain", "le 31 avril")]
    nlp.add_pipe("entity_ruler").add_patterns([{"label": label, "pattern": words} for label, words in patterns])
    nlp.add_pipe("without_prepositions")
    nlp.add_pipe("station_resolver")
    nlp.add_pipe("trip_builder", config=config)
    return nlp


@pytest.fixture(scope="module")
def trip_of():
    nlp = make_pipeline()

    def trip_of(text):
        doc = nlp.make_doc(text)
        doc._.now = "2026-02-10T09:30"
        return nlp(doc)._.trip

    return trip_of


@pytest.mark.parametrize(
    ("text", "missing", "question"),
    [
        ("à Lyon", "departure", "D'où partez-vous ?"),
        ("de Metz", "arrival", "Où allez-vous ?"),
        (
            "de Metz ou de Nancy à Lyon",
            "departure",
            "D'où partez-vous : Metz (Moselle) ou Nancy (Meurthe-et-Moselle) ?",
        ),
        ("de Metz à Lyon ou à Lille", "arrival", "Où allez-vous : Lyon (Rhône) ou Lille (Nord) ?"),
        ("de Metz à Denver ou à Lille", "arrival", "Où allez-vous : Denver ou Lille (Nord) ?"),
        ("de Lyon à Lyon", "arrival", "Le départ et l'arrivée sont les mêmes (Lyon). Où allez-vous ?"),
        ("de Perrache à Lyon", "arrival", "sont les mêmes"),
        ("de Metz à Denver", "arrival", "Je ne connais pas de ville ou de gare nommée « Denver »."),
        ("de Metz à Lyon par Sainte-Colombe", "via", "Par où voulez-vous passer : Sainte-Colombe ("),
        ("de Metz à Lyon le 31 avril", "when", "La date « le 31 avril » n'existe pas."),
        ("de Metz à Lyon sans Lyon", "confirmation", "Voulez-vous bien aller de Metz à Lyon en évitant Lyon ?"),
        ("d'Épinal à Lyon, puis de Lille à Brest", "confirmation", "trajets. Voulez-vous bien aller d'Épinal à Lyon ?"),
        ("de Metz à Lyon, puis de Lyon à Brest", "confirmation", "plusieurs trajets"),
        ("de Metz à Lyon lundi et de Metz à Brest jeudi", "confirmation", "plusieurs trajets"),
        ("de Metz à Lyon, et de Brest à Lyon", "confirmation", "plusieurs trajets"),
    ],
)
def test_questions(trip_of, text, missing, question):
    trip = trip_of(text)
    assert (trip.ready, trip.missing) == (False, missing)
    assert question in trip.question


@pytest.mark.parametrize(
    ("text", "departure", "arrival"),
    [
        ("de Metz à Lyon, oui, à Lyon", "Metz", "Lyon"),
        ("de Metz à Lyon, à Perrache", "Metz", "Perrache"),
        ("de Perrache à Part-Dieu", "Perrache", "Dieu"),
        ("de Metz à Lyon sans Perrache", "Metz", "Lyon"),
        ("de Metz à Lyon\n-- \nJean, agence de Lille, ouverte lundi", "Metz", "Lyon"),
        ("de Metz à Lyon\n\nLe 3 février, Zoé a écrit :\n> de Brest à Lille jeudi", "Metz", "Lyon"),
        ("> de Brest à Lille jeudi\n\nNon : de Metz à Lyon", "Metz", "Lyon"),
    ],
)
def test_ready_trips(trip_of, text, departure, arrival):
    trip = trip_of(text)
    assert (trip.ready, trip.question, trip.choices, trip.when) == (True, None, (), None)
    assert trip.departure.name.endswith(departure)
    assert trip.arrival.name.endswith(arrival)


@pytest.mark.parametrize("back", ["retour de Lyon à Metz jeudi", "retour à Metz jeudi", "retour de Lyon jeudi"])
def test_a_return_that_is_spelt_out(trip_of, back):
    trip = trip_of(f"de Metz à Lyon demain, {back}")
    assert (trip.ready, trip.departure.name, trip.arrival.name) == (True, "Metz", "Lyon")
    assert (trip.when.start.day, trip.return_when.start.day) == (11, 12)


@pytest.mark.parametrize(
    "text", ["de Metz à Lyon demain, puis de Lyon à Metz jeudi", "demain de Metz à Lyon et jeudi de Lyon à Metz"]
)
def test_a_mirrored_journey_is_the_return(trip_of, text):
    trip = trip_of(text)
    assert (trip.ready, trip.when.start.day, trip.return_when.start.day) == (True, 11, 12)


def test_stops_keep_their_order_and_leave_out_the_ends(trip_of):
    trip = trip_of("de Metz à Lyon par Nancy, par Dijon, par Nancy et par Lyon")
    assert [stop.name for stop in trip.via] == ["Nancy", "Dijon"]


def test_many_names_are_not_compared_pair_by_pair(monkeypatch):
    calls, compare = [], trips.is_same_place
    monkeypatch.setattr(trips, "is_same_place", lambda *pair: calls.append(pair) or compare(*pair))
    places = [Place(f"Ville{n % 1000}", n, n + 1) for n in range(2000)]
    assert trips.distinct(places) == places[:1000]
    assert len(calls) <= len(places)


def test_the_default_departure_fills_only_a_missing_one(tmp_path):
    make_pipeline(default_departure="Metz").to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert (nlp("à Lyon")._.trip.departure.name, nlp("à Lyon")._.trip.ready) == ("Metz", True)
    assert nlp("de Denver à Lyon")._.trip.departure.name == "Denver"
    assert nlp("à Metz")._.trip.missing == "departure"
    with pytest.raises(TrajetError, match="'Denver' is unknown"):
        make_pipeline(default_departure="Denver")("à Lyon")


def test_a_pipeline_with_a_default_departure_pickles():
    nlp = spacy.load("fr_trajet", config={"components.trip_builder.default_departure": "Metz"})
    assert pickle.loads(pickle.dumps(nlp))("Je voudrais un train pour Lyon")._.trip.departure.name == "Metz"
