"""Turn trained pipes into the pipelines that users load."""

from collections.abc import Sequence
from importlib.metadata import version

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..components.trip_tagger import TripTagger
from ..tagging.targets import targets_of
from .architecture import network_of
from .export import export_network


def embedded_pipeline(trained: Language, samples: Sequence[Doc]) -> Language:
    """The trained tagger on onnxruntime. `samples` are typical texts, which set the scales of the int8 graph."""
    source = trained.get_pipe("trip_tagger")
    assert isinstance(source, TripTagger)
    batches = (targets_of(batch, source.featurizer) for batch in minibatch(samples, 64))
    graph = export_network(network_of(source.model), ((batch.rows, batch.lengths) for batch in batches))
    nlp = spacy.blank("fr_trajet")
    nlp.meta.update(name="embedded", version=version("fr_trajet"), description="Trajet on onnxruntime", license="MIT")
    tagger = nlp.add_pipe("trip_tagger")
    assert isinstance(tagger, TripTagger)
    tagger.model.shims[0].from_bytes(graph)
    tagger.initialize(list, pretrained=lambda model: source.featurizer)
    nlp.add_pipe("station_resolver")
    nlp.add_pipe("trip_builder")
    return nlp
