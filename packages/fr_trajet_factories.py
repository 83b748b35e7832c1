"""The entry points of Trajet: the factories of its pipes, the functions of its configs, and its colours in displaCy.

spaCy imports every installed factory whenever it makes a pipeline. So this module stands outside `fr_trajet`, and
imports it only to make one of these pipes: a program that never uses Trajet pays nothing, and keeps its extensions.
"""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from spacy.language import Language
from thinc.api import Model

COLORS = {
    "DEPARTURE": "#8fdba4",
    "ARRIVAL": "#8ec5ff",
    "VIA": "#ffe082",
    "AVOID": "#ff9c9c",
    "PARTY": "#f5b5e6",
    "WISH": "#d7c49e",
}
_TRANSFORMER_LISTENER = {
    "@architectures": "spacy-transformers.TransformerListener.v1",
    "pooling": {"@layers": "reduce_mean.v1"},
}


def _lazy(target: str) -> Callable[[], Any]:
    return lambda: resolve_name(target)()


# What configs name. spaCy loads all the entry points of a registry whenever it misses a name, as `spacy package` does.
tokenizer = _lazy("fr_trajet.language:create_tokenizer")
fine_tokenizer = _lazy("fr_trajet.ner.tokenizer:create_fine_tokenizer")
onnx_network = _lazy("fr_trajet.tagging.onnx_network:build_onnx_network")
station_resolver_scorer = _lazy("fr_trajet.components.station_resolver:make_scorer")
trip_tagger_scorer = _lazy("fr_trajet.components.trip_tagger:make_scorer")


def bilstm_crf(tok2vec: Model, lstm: bool, lstm_width: int, dropout: float, crf: bool) -> Model:
    from fr_trajet.ner.head import build

    return build(tok2vec, lstm_width if lstm else None, dropout, crf)


def torch_network(
    pieces: int,
    width: int,
    depth: int,
    heads: int,
    head_width: int,
    hidden_width: int,
    dropout: float,
    word_noise: float,
) -> Model:
    from fr_trajet.training.architecture import wrap_network
    from fr_trajet.training.network import TaggerNetwork

    return wrap_network(TaggerNetwork(pieces, width, depth, heads, head_width, hidden_width, dropout, word_noise))


def pretrained_layers(encoder: str) -> Callable[[Model], Any]:
    from fr_trajet.training import pretrained

    return pretrained.pretrained_layers(encoder)


def fine_tuning(rate_factor: float, frozen_layers: int) -> Callable[[Language], Language]:
    from fr_trajet.training import fine_tuning

    return fine_tuning.fine_tuning(rate_factor, frozen_layers)


def never_empty(tok2vec: Model) -> Model:
    from fr_trajet.components.never_empty import never_empty

    return never_empty(tok2vec)


def onnx_encoder(get_spans: Callable) -> Model:
    from fr_trajet.components.onnx_encoder import OnnxEncoder

    return OnnxEncoder(get_spans)


def plain_spans(get_spans: Callable) -> Callable:
    from fr_trajet.components import encoder_spans

    return encoder_spans.plain_spans(get_spans)


def _factory(name: str, **meta: Any) -> Callable[[Callable], Callable]:
    """A program's own factory keeps its name."""
    return (lambda make: make) if Language.has_factory(name) else Language.factory(name, **meta)


@_factory(
    "trip_tagger",
    assigns=["doc.cats", "doc.ents", "token.ent_iob", "token.ent_type"],
    default_config={
        "model": {"@architectures": "fr_trajet.OnnxNetwork.v1"},
        "label_smoothing": 0.02,
        "scorer": {"@scorers": "fr_trajet.trip_tagger_scorer.v1"},
    },
    default_score_weights={"ents_f": 0.5, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None, "cats_score": 0.5},
)
def make_trip_tagger(nlp: Language, name: str, model: Model, label_smoothing: float, scorer: Callable | None) -> Any:
    from fr_trajet.components.trip_tagger import TripTagger

    return TripTagger(nlp.vocab, model, name, nlp=nlp, label_smoothing=label_smoothing, scorer=scorer)


@_factory(
    "second_opinion",
    requires=["doc.ents"],
    default_config={
        "model": {
            "@architectures": "spacy.Tagger.v2",
            "normalize": True,
            "tok2vec": _TRANSFORMER_LISTENER,
        },
        "overrule_above": 0.5,
    },
)
def make_second_opinion(nlp: Language, name: str, model: Model, overrule_above: float) -> Any:
    from fr_trajet.components.second_opinion import SecondOpinion

    return SecondOpinion(nlp.vocab, model, name, overrule_above=overrule_above)


@_factory(
    "station_resolver",
    requires=["doc.ents"],
    assigns=["token.ent_kb_id", "span._.place"],
    default_config={
        "labels": ["DEPARTURE", "ARRIVAL", "VIA", "AVOID", "LOC", "GPE"],
        "margin": 8.0,
        "scorer": {"@scorers": "fr_trajet.station_resolver_scorer.v1"},
    },
    default_score_weights={"nel_micro_f": None, "nel_micro_p": None, "nel_micro_r": None},
)
def make_station_resolver(nlp: Language, name: str, labels: list[str], margin: float, scorer: Callable | None) -> Any:
    from fr_trajet.components.station_resolver import StationResolver

    return StationResolver(name, labels=labels, margin=margin, scorer=scorer)


@_factory(
    "trip_builder",
    requires=["doc.ents", "span._.place"],
    assigns=["doc._.trip", "doc._.trips"],
    default_config={"min_confidence": 0.8, "calibration": [1.0, 0.0], "default_departure": None},
)
def make_trip_builder(
    nlp: Language, name: str, min_confidence: float, calibration: list[float], default_departure: str | None
) -> Any:
    from fr_trajet.components.trip_builder import DefaultDeparture, TripBuilder

    slope, intercept = calibration
    home = None if default_departure is None else DefaultDeparture(default_departure, nlp)
    return TripBuilder(name, min_confidence=min_confidence, calibration=(slope, intercept), default_departure=home)


@_factory(
    "crf_ner",
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_config={
        "model": {
            "@architectures": "fr_trajet.BiLstmCrf.v1",
            "lstm": True,
            "lstm_width": 64,
            "dropout": 0.3,
            "crf": True,
            "tok2vec": _TRANSFORMER_LISTENER,
        },
        "threshold": 0.0,
        "head_rate_multiplier": 50.0,
        "scorer": {"@scorers": "spacy.ner_scorer.v1"},
    },
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_crf_ner(
    nlp: Language, name: str, model: Model, threshold: float, head_rate_multiplier: float, scorer: Callable | None
) -> Any:
    from fr_trajet.ner.crf_ner import CrfNer

    return CrfNer(nlp.vocab, model, name, threshold=threshold, head_rate_multiplier=head_rate_multiplier, scorer=scorer)
