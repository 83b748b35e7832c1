"""`nlp.pipe(n_process=2)` keeps each promise of `nlp.pipe`."""

import multiprocessing
from itertools import count, islice

import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import ignore_error

from fr_trajet import TrajetError, result_of

TEXTS = ["de Caen à  Dijon par Le Mans", "Il pleut à Brest", "", "I need a train to Lyon", "Paris->Valence\n"] * 3
pytestmark = pytest.mark.skipif(multiprocessing.get_all_start_methods()[0] != "fork", reason="Workers must fork")


@Language.component("mark_or_refuse")
def mark_or_refuse(doc):
    if "Brest" in doc.text:
        raise KeyError("Brest")
    doc.spans["first"] = [doc[:1]]
    doc._.letters = set(doc.text)
    return doc


@pytest.fixture
def marking():
    Doc.set_extension("letters", default=None)
    nlp = spacy.load("fr_trajet")
    nlp.add_pipe("mark_or_refuse")
    yield nlp
    Doc.remove_extension("letters")


def everything(doc):
    return doc.to_json(), [token.ent_kb_id_ for token in doc], result_of(doc)


def test_docs_and_contexts_come_back_whole_and_in_order(nlp):
    pairs = [(text, {"row": row}) for row, text in enumerate(TEXTS)]
    found = list(nlp.pipe(pairs, as_tuples=True, n_process=2, batch_size=2))
    assert [(everything(doc), context) for doc, context in found] == [(everything(nlp(t)), c) for t, c in pairs]
    assert all(doc.vocab is nlp.vocab for doc, _ in found)


def test_a_pipe_can_be_disabled(nlp):
    (doc,) = nlp.pipe(TEXTS[:1], n_process=2, disable=["trip_builder"])
    assert doc.ents[0]._.place.town == "Caen" and doc._.trip is None


def test_a_users_pipe_keeps_its_annotations_and_its_error_handler(marking):
    marking.set_error_handler(ignore_error)
    docs = list(marking.pipe(TEXTS[:5], n_process=2, batch_size=2))
    assert [doc.text for doc in docs] == [text for text in TEXTS[:5] if "Brest" not in text]
    assert docs[0].spans["first"][0].text == "de" and docs[0]._.letters == set(TEXTS[0])


def test_errors_keep_their_type(marking):
    with pytest.raises(KeyError, match="Brest"):
        list(marking.pipe(TEXTS, n_process=2))
    with pytest.raises(TrajetError, match="limit"):
        list(marking.pipe(["a" * 100_001], n_process=2))


def test_an_endless_stream_is_read_lazily_and_leaves_no_process(nlp):
    before, numbers = set(multiprocessing.active_children()), count()
    docs = nlp.pipe((f"billet {number}" for number in numbers), n_process=2, batch_size=4)
    assert [doc.text for doc in islice(docs, 2)] == ["billet 0", "billet 1"]
    docs.close()
    assert next(numbers) < 50 and set(multiprocessing.active_children()) == before
