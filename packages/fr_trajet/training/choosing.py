"""Choose the few sentences that a large encoder has time to learn from."""

from collections.abc import Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..components.extensions import ROLE_CONFIDENCE
from ..corpus.labelled import Labelled
from ..labels import PLACE_LABELS, ROLES

# A sentence is hard if the small model gives its right reading less than this.
SURE = 0.9
HARD_WEIGHT = 3.0
# Two places nearly always take their roles from a preposition. A third is a stop, a slip or an aside.
WEIGHT_BY_PLACES = (1.0, 1.2, 1.5, 6.0)
CANDIDATES_PER_SENTENCE = 4


def choose(nlp: Language, candidates: Sequence[Labelled], count: int, seed: int = 0) -> list[Labelled]:
    """A draw, in random order, that favours what teaches most for its length. Real sentences take their chance."""
    docs = nlp.pipe((each.text for each in candidates), disable=["station_resolver", "trip_builder"])
    weights = np.array([_weight(gold, doc) for gold, doc in zip(candidates, docs, strict=True)])
    random = np.random.default_rng(seed)
    drawn = random.choice(len(candidates), min(count, len(candidates)), replace=False, p=weights / weights.sum())
    return [candidates[i] for i in random.permutation(drawn)]


def _weight(gold: Labelled, doc: Doc) -> float:
    places = min(sum(label in PLACE_LABELS for _, _, label in gold.spans), len(WEIGHT_BY_PLACES) - 1)
    return WEIGHT_BY_PLACES[places] * (HARD_WEIGHT if _is_hard(gold, doc) else 1) / (len(doc) + 10)


def _is_hard(gold: Labelled, doc: Doc) -> bool:
    roles = [(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents if ent.label_ in ROLES]
    confidence = doc.cats[gold.intent or "NOT_TRIP"] * doc.user_data[ROLE_CONFIDENCE]
    return confidence < SURE or roles != [span for span in gold.spans if span[2] in ROLES]
