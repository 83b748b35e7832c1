"""configs/trf.cfg, on a tiny encoder."""

import pickle
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.training import Example

from fr_trajet.components.extensions import ROLE_CONFIDENCE
from fr_trajet.errors import TrajetError
from fr_trajet.labels import INTENTS
from fr_trajet.training.assembly import pack_encoder

TEXT, ENDS = "de Metz à Lyon", [(3, 7, "DEPARTURE"), (10, 14, "ARRIVAL")]


@pytest.fixture
def untrained(tiny_encoder):
    spacy.util.fix_random_seed(0)
    overrides = {"components.transformer.model.name": str(tiny_encoder), "initialize.after_init.rate_factor": 0.1}
    config = spacy.util.load_config(Path(__file__).parents[2] / "configs/trf.cfg", overrides, interpolate=True)
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    cats = {name: name == "TRIP" for name in INTENTS}
    examples = [Example.from_dict(nlp.make_doc(TEXT), {"entities": ENDS, "cats": cats})]
    optimizer = nlp.initialize(lambda: examples)
    optimizer.schedules.clear()
    optimizer.learn_rate = 0.01
    return nlp, examples, optimizer


@pytest.fixture
def trained(untrained):
    nlp, examples, optimizer = untrained
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)
    return nlp


def vectors(doc):
    data = doc._.trf_data
    return data.model_output.last_hidden_state[0, : int(data.wordpieces.attention_mask[0].sum())]


def test_the_upper_layers_take_smaller_steps_and_the_lower_none(untrained):
    nlp, examples, optimizer = untrained
    for _ in range(3):  # The heads start at zero, and send the encoder no gradient at first.
        nlp.update(examples, sgd=optimizer)
    layers = nlp.get_pipe("transformer").model.transformer.encoder.layer
    before = [layer.output.dense.weight.detach().clone() for layer in layers]
    nlp.update(examples, sgd=optimizer)
    lower, upper = (
        (layer.output.dense.weight - old).abs().max().item() for layer, old in zip(layers, before, strict=True)
    )
    assert lower == 0 and upper == pytest.approx(0.001, rel=0.3)


def test_a_wrong_role_is_overruled_or_else_not_ready(trained, tmp_path):
    trained.to_disk(tmp_path)
    assert b'"tokenizer_class": "PreTrainedTokenizerFast"' in (tmp_path / "transformer/model").read_bytes()
    nlp = spacy.load(tmp_path)
    doc = nlp(TEXT)
    assert doc._.trip.ready and doc.user_data[ROLE_CONFIDENCE] > 0.9 and nlp("")._.trips == ()
    for overrule_above, expected in (1.0, ("Lyon", False)), (0.5, ("Metz", True)):
        nlp.get_pipe("second_opinion").overrule_above = overrule_above
        doc.set_ents([doc.char_span(3, 7, "ARRIVAL"), doc.char_span(10, 14, "DEPARTURE")])
        trip = nlp(doc, disable=["ner"])._.trip
        assert (trip.departure.town, trip.ready) == expected


def test_spaces_and_a_signature_cast_no_doubt(trained):
    opinion = trained.get_pipe("second_opinion")
    doc = trained.make_doc("de Metz   à Lyon\n--\nPaul, Lille")
    (scores,) = opinion.predict([trained(TEXT)])
    doubts = np.full((len(doc), scores.shape[1]), 1 / scores.shape[1])
    doubts[[0, 1, 3, 4]] = scores
    opinion.set_annotations([doc], [doubts])
    assert [(ent.text, ent.label_) for ent in doc.ents] == [("Metz", "DEPARTURE"), ("Lyon", "ARRIVAL")]
    assert doc.user_data[ROLE_CONFIDENCE] > 0.9


def test_the_encoder_sees_line_breaks_but_no_shouting_and_no_quote(untrained):
    nlp, _, _ = untrained
    for typed, plain in [
        ("DE METZ À LYON", "de metz à lyon"),
        ("de GRENOBLE vers\nLyon", "de Grenoble vers | Lyon"),
        ("Bien reçu\n> de Metz à Lyon", "Bien reçu |"),
    ]:
        assert nlp(typed)._.trf_data.wordpieces.strings == nlp(plain)._.trf_data.wordpieces.strings


def test_in_8_bits_it_reads_alike_in_any_batch(trained, tmp_path):
    exact = vectors(trained(TEXT))
    pack_encoder(trained)
    trained.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    alone, (_, empty, beside) = nlp(TEXT), nlp.pipe(["je veux aller de Paris à Lille demain", "", TEXT])
    assert alone._.trip.ready and alone._.trip.departure.town == "Metz" and empty._.trips == ()
    np.testing.assert_allclose(vectors(alone), exact, atol=0.1)
    np.testing.assert_array_equal(vectors(beside), vectors(alone))
    assert pickle.loads(pickle.dumps(nlp))(TEXT)._.trip == alone._.trip  # As a spawned process receives it
    with pytest.raises(TrajetError, match="8 bits"):
        nlp.update([Example.from_dict(nlp.make_doc(TEXT), {"entities": ENDS})])
