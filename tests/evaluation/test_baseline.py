from itertools import islice
from pathlib import Path

import pytest
import spacy

from fr_trajet import result_of
from fr_trajet.corpus.bio import format_bio
from fr_trajet.corpus.generator import Generator
from fr_trajet.corpus.grammar import Grammar
from fr_trajet.gazetteer import Gazetteer


@pytest.fixture(scope="module")
def baseline(script, tmp_path_factory):
    folder = tmp_path_factory.mktemp("baseline")
    grammar = Grammar.read(Path(__file__).parents[2] / "corpus/grammar")
    sentences = islice(Generator(grammar, Gazetteer.default(), "train", 0, set()), 3_000)
    (folder / "train.bio").write_text("".join(map(format_bio, sentences)), encoding="utf-8")
    script("train_baseline")(folder / "train.bio", folder / "model")
    return spacy.load(folder / "model")


@pytest.mark.parametrize(
    ("text", "towns"),
    [
        ("Je voudrais un billet de Nantes à Saint-Malo", ["Nantes", "Saint-Malo"]),
        ("un train pour epinal depuis la rochelle", ["La Rochelle", "Épinal"]),
        ("un billet de train Metz Dijon", ["Metz", "Dijon"]),
        ("Je veux aller de Nantes à Brest en passant par Quimper", ["Nantes", "Brest", "Quimper"]),
        ("Un billet pour Brest, non, pour Quimper, depuis Nantes", ["Nantes", "Quimper"]),
    ],
)
def test_it_reads_plain_requests(baseline, text, towns):
    trip = baseline(text)._.trip
    assert [place.town for place in (trip.departure, trip.arrival, *trip.via)] == towns


def test_it_finds_people_and_dates(baseline):
    doc = baseline("Un billet pour Dijon demain vers 8h avec Albert")
    found = [(ent.text, ent.label_) for ent in doc.ents]
    assert found == [("Dijon", "ARRIVAL"), ("demain vers 8h", "DATE"), ("Albert", "PER")]


def test_it_tells_the_intents_apart(baseline):
    texts = ["Je veux aller à Dijon", "Il a plu toute la journée sur le jardin.", "I would like to know the way", ""]
    assert [result_of(doc).intent for doc in baseline.pipe(texts)][:3] == ["TRIP", "NOT_TRIP", "NOT_FRENCH"]
