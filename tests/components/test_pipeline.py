"""The whole pipeline, on the texts that users really send."""

import gc
from random import Random
from string import ascii_lowercase

import psutil
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from fr_trajet import TrajetError, result_of
from fr_trajet.labels import INTENTS

TEXTS = [
    "Je voudrais aller d'Épinal à Saint-Étienne",
    "Un billet Paris->Lyon, s'il vous plaît",
    "de Saint-Malo à Rennes en passant par Dol-de-Bretagne",
    "Il pleut à Brest.",
    "I would like a ticket to London",
    "",
]


def ends(doc):
    trip = doc._.trip
    return trip and (trip.departure and trip.departure.name, trip.arrival and trip.arrival.name)


@pytest.mark.parametrize("edit", [str, str.lower, str.upper, str.title, lambda text: text.replace("'", "’")])
def test_case_and_apostrophes_do_not_change_the_answer(nlp, edit):
    assert ends(nlp(edit(TEXTS[0]))) == ("Épinal", "Saint-Étienne")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Je veux aller de Nancy à St-Dié", ("Nancy", "Saint-Dié-des-Vosges")),
        ("Je veux aller de Lyon 2 à Nantes", ("Lyon", "Nantes")),
        ("Je veux aller de Lille à Bruxelles gare du Nord", ("Lille", "Bruxelles-Nord")),
        ("Je veux aller de la gare du Nord de Bruxelles à Lille", ("Bruxelles-Nord", "Lille")),
        ("Je veux aller de Paris à la gare de Lyon", ("Paris", "Lyon")),
    ],
)
def test_places_that_are_often_misread(nlp, text, expected):
    assert ends(nlp(text)) == expected


def test_a_name_that_many_villages_share_is_asked_about(nlp):
    trip = nlp("de Paris à Sainte-Colombe")._.trip
    assert (trip.ready, trip.missing, trip.arrival.status) == (False, "arrival", "ambiguous")
    assert len(trip.choices) > 1


@pytest.mark.parametrize("text", ["", " \n", "🚆🙂", "?"])
def test_a_text_with_no_words_is_no_trip(nlp, text):
    result = result_of(nlp(text))
    assert (result.intent, result.ready, result.entities) == ("NOT_TRIP", False, ())


def test_a_lone_name_is_found_and_not_booked(nlp):
    result = result_of(nlp("Marseille"))
    assert ([entity.place.town for entity in result.entities], result.ready) == (["Marseille"], False)


def test_the_request_at_the_end_of_a_long_mail(nlp):
    news = "Nous avons relu le rapport et les chiffres sont bons. La réunion a été longue mais utile pour tous.\n"
    text = f"Bonjour,\n{news * 270}Je voudrais un billet de Dijon à Nantes."
    assert len(text.split()) > 5_000
    doc = nlp(text)
    assert ends(doc) == ("Dijon", "Nantes")
    assert doc._.trip.arrival.start == text.index("Nantes")


def test_the_length_limit(nlp):
    with pytest.raises(TrajetError, match="limit"):
        nlp("Lyon " * 20_001)


def test_pipe_answers_as_one_by_one(nlp):
    assert [result_of(doc) for doc in nlp.pipe(TEXTS)] == [result_of(nlp(text)) for text in TEXTS]


@given(st.lists(st.text(max_size=12) | st.sampled_from(["de Lyon", " à ", "Paris", " demain", "\n", "\ud83d"])))
def test_any_text_gets_an_answer(nlp, pieces):
    text = "".join(pieces)
    result = result_of(nlp(text))
    assert result.text == text.replace("\ud83d", "\ufffd")
    assert result.to_dict()["intent"] in INTENTS
    assert 0 <= result.confidence <= 1
    assert all(result.text[entity.start : entity.end] == entity.text for entity in result.entities)


def test_sourced_pipes_behave_alike(nlp):
    other = spacy.blank("fr")
    for name in nlp.pipe_names:
        other.add_pipe(name, source=nlp)
    assert [result_of(other(text)) for text in TEXTS] == [result_of(nlp(text)) for text in TEXTS]


def test_memory_is_flat_in_memory_zones(nlp):
    random = Random(0)

    def serve(batches):
        for _ in range(batches):
            # Long words make what is kept of each stand out from the allocator's noise.
            words = [random.randbytes(2_000).hex() for _ in range(50)]
            towns = ["".join(random.choices(ascii_lowercase, k=8)) for _ in words]
            with nlp.memory_zone():
                for doc in nlp.pipe(f"de Lyon à {town} {word}" for town, word in zip(towns, words, strict=True)):
                    result_of(doc)
        gc.collect()
        return psutil.Process().memory_info().rss

    # The first misspelt names open the spelling indexes.
    nlp("Je veux aller de Marseile à Monpelier")
    warm = serve(5)
    # These texts hold 6 MB.
    assert serve(30) - warm < 4_000_000
