"""Choose the few sentences that a large encoder has time to learn from."""

from collections.abc import Sequence
from random import Random

from spacy.language import Language
from spacy.tokens import Doc

from ..components.extensions import ROLE_CONFIDENCE
from ..corpus.labelled import Labelled
from ..labels import ROLES

HARD_SHARE = 0.35
# A sentence is hard if the small model gives its right reading less than this.
SURE = 0.9
CANDIDATES_PER_SENTENCE = 4


def choose(nlp: Language, candidates: Sequence[Labelled], count: int, seed: int = 0) -> list[Labelled]:
    """Those that `nlp` finds hard, up to a share, and then the others in order. The real ones are among both."""
    docs = nlp.pipe((each.text for each in candidates), disable=["station_resolver", "trip_builder"])
    hard = [i for i, (gold, doc) in enumerate(zip(candidates, docs, strict=True)) if _is_hard(gold, doc)]
    chosen = dict.fromkeys([*hard[: int(count * HARD_SHARE)], *range(len(candidates))])
    sentences = [candidates[i] for i in list(chosen)[:count]]
    Random(seed).shuffle(sentences)
    return sentences


def _is_hard(gold: Labelled, doc: Doc) -> bool:
    roles = [(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents if ent.label_ in ROLES]
    confidence = doc.cats[gold.intent or "NOT_TRIP"] * doc.user_data[ROLE_CONFIDENCE]
    return confidence < SURE or roles != [span for span in gold.spans if span[2] in ROLES]
