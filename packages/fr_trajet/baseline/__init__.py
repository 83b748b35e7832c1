"""The pipeline to beat: TF-IDF for the intent and patterns for the entities. Importing it registers both pipes."""

from collections.abc import Sequence

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import TrajetError
from . import intent, patterns

__all__ = ["intent", "patterns", "train_baseline"]


def train_baseline(docs: Sequence[Doc]) -> Language:
    """`docs` have their intent in `cats`, and their entities."""
    if not docs:
        raise TrajetError("There is no sentence to train on.")
    nlp = spacy.blank("fr_trajet")
    for name in ("tfidf_intent", "entity_patterns", "station_resolver", "trip_builder"):
        nlp.add_pipe(name)
    nlp.initialize(lambda: (Example(doc, doc) for doc in docs))
    return nlp
