"""Entity-level precision, recall and F1, from spaCy's scorer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from spacy.language import Language
from spacy.scorer import get_ner_prf
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import filter_spans

from ..corpus.sentences import Sentence
from .statistics import f1_interval

# With fewer examples than this, one error moves a label's recall by a point or more.
RARE_BELOW = 100


@dataclass(frozen=True)
class PRF:
    p: float
    r: float
    f: float
    support: int


@dataclass(frozen=True)
class EntityScores:
    micro: PRF
    f_interval: tuple[float, float]
    labels: dict[str, PRF]
    rare_labels: dict[str, PRF]


def example_of(nlp: Language, doc: Doc, gold: Sentence) -> Example:
    reference = nlp.make_doc(gold.text)
    spans = (reference.char_span(*span, alignment_mode="expand") for span in gold.spans)
    reference.set_ents(filter_spans(span for span in spans if span))
    reference.cats = {gold.intent: 1.0} if gold.intent else {}
    return Example(doc, reference)


def score_entities(examples: Sequence[Example]) -> EntityScores:
    scores = get_ner_prf(examples)
    support = Counter(ent.label_ for example in examples for ent in example.reference.ents)
    labels = {label: PRF(**prf, support=support[label]) for label, prf in (scores["ents_per_type"] or {}).items()}
    ranked = sorted(labels.items(), key=lambda item: (-item[1].support, item[0]))
    return EntityScores(
        PRF(scores["ents_p"] or 0.0, scores["ents_r"] or 0.0, scores["ents_f"] or 0.0, support.total()),
        f1_interval([_counts(example) for example in examples]),
        {label: prf for label, prf in ranked if prf.support >= RARE_BELOW},
        {label: prf for label, prf in ranked if prf.support < RARE_BELOW},
    )


def _counts(example: Example) -> tuple[int, int]:
    found, gold = ({(ent.start_char, ent.end_char, ent.label) for ent in doc.ents} for doc in (example.x, example.y))
    return len(found & gold), len(found) + len(gold)
