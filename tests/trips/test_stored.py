"""Trips that the first release stored, whose doubts have no kind."""

import json

import pytest
from spacy.tokens import Doc, DocBin

from fr_trajet import Trip

LILLE = {"text": "Lille", "start": 0, "end": 5}


@pytest.mark.parametrize(
    ("field", "question", "choices", "kind"),
    [
        ("confirmation", "", [], "unsure"),
        ("confirmation", "Je n'ai pas tout compris.", [], "unsure"),
        ("confirmation", "Votre message parle de plusieurs trajets.", [], "several_journeys"),
        ("confirmation", "Que faut-il changer : le départ, l'arrivée ou la date ?", [], "what_to_change"),
        ("confirmation", "Lille : est-ce le départ ou l'arrivée ?", [LILLE], "which_end"),
        ("arrival", "Où allez-vous : Lille (Nord) ou Lyon (Rhône) ?", [LILLE], "rivals"),
        ("when", "Quel jour voulez-vous partir ?", [], "which_day"),
        ("when", "La date « le 31 avril » n'existe pas. Quel jour voulez-vous partir ?", [], "unclear"),
    ],
)
def test_a_stored_doubt_gets_its_kind(nlp, field, question, choices, kind):
    stored = {"text": "a", "doubts": [{"field": field, "question": question, "choices": choices}]}
    trip = Trip.from_dict(stored)
    assert (trip.doubts[0].kind, trip.doubts[0].question) == (kind, question)
    assert Trip.from_dict(trip.to_dict()) == trip

    doc = Doc(nlp.vocab, ["a"], user_data={"fr_trajet.trip": json.dumps(stored)})
    [loaded] = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    assert loaded._.trip == trip


def test_a_yes_still_settles_a_stored_remark(nlp):
    stored = nlp("Je voudrais aller de Metz à Lyon")._.trip.to_dict()
    stored |= {"ready": False, "doubts": [{"field": "confirmation", "question": "", "choices": []}]}
    assert Trip.from_dict(stored).complete("oui", nlp=nlp).ready
