"""Turn trained pipes into the pipelines that users load."""

from collections.abc import Sequence

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..components.onnx_encoder import OnnxEncoder
from ..components.trip_tagger import TripTagger
from ..tagging.targets import targets_of
from .architecture import network_of
from .encoder_export import export_encoder
from .export import export_network


def graph_of(tagger: TripTagger, samples: Sequence[Doc]) -> bytes:
    """A torch tagger as an int8 graph. `samples` are typical texts, which set its scales."""
    batches = (targets_of(batch, tagger.featurizer) for batch in minibatch(samples, 64))
    return export_network(network_of(tagger.model), ((batch.rows, batch.lengths) for batch in batches))


def embedded_pipeline(trained: Language, samples: Sequence[Doc]) -> Language:
    """The trained tagger on onnxruntime."""
    source = trained.get_pipe("trip_tagger")
    assert isinstance(source, TripTagger)
    nlp = spacy.blank("fr_trajet")
    nlp.meta.update(name="embedded")
    tagger = nlp.add_pipe("trip_tagger")
    assert isinstance(tagger, TripTagger)
    tagger.model.shims[0].from_bytes(graph_of(source, samples))
    tagger.initialize(list, pretrained=lambda model: source.featurizer)
    nlp.add_pipe("station_resolver")
    nlp.add_pipe("trip_builder")
    return nlp


def pack_encoder(nlp: Language) -> None:
    """Move a trained `transformer` pipe to onnxruntime. The pipes that listen to it stay as they are."""
    trained = nlp.get_pipe("transformer").model  # type: ignore[attr-defined]
    settings = nlp.get_pipe_config("transformer")
    model = {"@architectures": "fr_trajet.OnnxEncoder.v1", "get_spans": settings["model"]["get_spans"]}
    config = {"model": model, "max_batch_items": settings["max_batch_items"]}
    packed = nlp.replace_pipe("transformer", "transformer", config=config).model  # type: ignore[attr-defined]
    assert isinstance(packed, OnnxEncoder)
    packed.fill(export_encoder(trained.transformer), trained.get_dim("nO"), trained.tokenizer)
