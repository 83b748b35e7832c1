"""A parcel carries all that spaCy's own serialisation does."""

import pickle

import numpy as np
import pytest
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from fr_trajet.parcels import Parcel


def parsed():
    doc = Doc(
        Vocab(),
        words=["Léa", "part", ".", "Vite"],
        tags=["NPP", "V", "PONCT", "ADV"],
        pos=["PROPN", "VERB", "PUNCT", "ADV"],
        morphs=["Gender=Fem", "Number=Sing|Person=3", "", ""],
        lemmas=["Léa", "partir", ".", "vite"],
        heads=[1, 1, 1, 3],
        deps=["sujet", "ROOT", "punct", "ROOT"],
    )
    doc.set_ents([Span(doc, 0, 1, "CLIENTE", kb_id="Q42", span_id="léa")], missing=[doc[3:]])
    doc[1].norm_ = "quitte"
    doc.spans["verbs"] = [Span(doc, 1, 2, "ACTION", kb_id="Q7")]
    doc.tensor, doc.sentiment, doc.cats = np.eye(4, dtype="float32"), 0.5, {"URGENT": 1.0}
    doc.user_data["row"] = 3
    return doc


def everything(doc):
    names = ("norm_", "ent_id_", "ent_kb_id_", "ent_iob_", "is_sent_start", "n_lefts")
    tokens = [[getattr(token, name) for name in names] for token in doc]
    return doc.to_json(), tokens, doc.tensor.tolist(), doc.sentiment, doc.user_data, doc.has_unknown_spaces


def sent(items):
    return list(pickle.loads(pickle.dumps(Parcel.of(items))).open(Vocab()))


def test_docs_arrive_whole_in_a_vocabulary_that_has_none_of_their_strings():
    docs = [Doc(Vocab()), parsed(), Doc(Vocab(), ["à", "Gap"], [True, False], sent_starts=[True, False]), parsed()]
    expected = [everything(Doc(Vocab()).from_bytes(doc.to_bytes())) for doc in docs]
    assert list(map(everything, sent(docs))) == expected


def test_texts_keep_their_place_among_docs():
    first, doc, last = sent(["à Gap", parsed(), ""])
    assert (first, doc.text, last) == ("à Gap", "Léa part . Vite ", "")
    assert sent(["à Gap"]) == ["à Gap"] and sent([]) == []


def test_a_hook_that_stays_behind_is_reported():
    doc = parsed()
    doc.user_hooks["vector"] = len
    with pytest.warns(UserWarning, match="W109"):
        Parcel.of([doc])
