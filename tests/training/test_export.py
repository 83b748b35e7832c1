"""The ONNX graph against its torch original, both trained for a moment on a tiny encoder."""

from itertools import islice
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.training import Example

from fr_trajet.corpus.generator import Generator
from fr_trajet.corpus.grammar import Grammar
from fr_trajet.gazetteer import Gazetteer
from fr_trajet.labels import INTENTS
from fr_trajet.tagging.decoding import softmax
from fr_trajet.tagging.targets import targets_of

pytest.importorskip("spacy_transformers", reason="needs the train extra")

from fr_trajet.training.assembly import embedded_pipeline
from fr_trajet.training.pretrained import pretrained_layers

SHAPE = {"pieces": 200, "width": 32, "depth": 2, "heads": 2, "head_width": 16, "hidden_width": 48}


@pytest.fixture(scope="module")
def trained(tiny_encoder):
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("fr_trajet")
    model = {"@architectures": "fr_trajet.TorchNetwork.v1", "dropout": 0.0, "word_noise": 0.0, **SHAPE}
    tagger = nlp.add_pipe("trip_tagger", config={"model": model})
    tagger.initialize(list, pretrained=pretrained_layers(str(tiny_encoder)))
    grammar = Grammar.read(Path(__file__).parents[2] / "corpus/grammar")
    examples = [
        Example.from_dict(
            nlp.make_doc(each.text), {"entities": each.spans, "cats": {name: name == each.intent for name in INTENTS}}
        )
        for each in islice(Generator(grammar, Gazetteer.default(), "train", seed=0), 64)
    ]
    optimizer = nlp.create_optimizer()
    optimizer.learn_rate = 0.005
    losses = [tagger.update(examples, sgd=optimizer)["trip_tagger"] for _ in range(60)]
    return nlp, [example.reference for example in examples], losses


def test_the_tagger_learns(trained):
    *_, losses = trained
    assert losses[-1] < losses[0] / 3


def test_the_export_gives_the_probabilities_of_its_original(trained):
    nlp, docs, _ = trained
    original, exported = nlp.get_pipe("trip_tagger"), embedded_pipeline(nlp, docs).get_pipe("trip_tagger")
    gaps = []
    for doc in docs:
        rows, lengths, *_ = targets_of([doc], original.featurizer)
        if len(lengths) == 1:
            pairs = zip(original.model.predict((rows, lengths)), exported.model.predict((rows, lengths)), strict=True)
            gaps += [gap for ours, theirs in pairs for gap in np.abs(softmax(ours) - softmax(theirs)).max(1)]
    assert len(gaps) > 500 and np.mean(gaps) < 0.01 and np.quantile(gaps, 0.99) < 0.08


def test_the_embedded_model_refuses_training_clearly(nlp):
    example = Example.from_dict(nlp.make_doc("Metz Lyon"), {"entities": [(0, 4, "DEPARTURE")]})
    with pytest.raises(ValueError, match="trajet tune"):
        nlp.get_pipe("trip_tagger").update([example])
