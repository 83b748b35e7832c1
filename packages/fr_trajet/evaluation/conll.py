"""Score people and places alone on a CoNLL file, whose text is ordinary prose."""

from collections.abc import Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Span

from ..corpus.bio import read_annotations
from ..corpus.sentences import Sentence
from ..labels import PLACE_LABELS
from .entities import EntityScores, example_of, score_entities

SCORED_AS = {"PER": "PER"} | dict.fromkeys(PLACE_LABELS, "LOC")


def read_conll(path: Path) -> list[Sentence]:
    """The text is spaced as it would be typed. Roles become LOC, and other labels are dropped."""
    return [
        Sentence(
            each.text, [(start, end, SCORED_AS[label]) for _, start, end, label in each.marks if label in SCORED_AS]
        )
        for each in read_annotations(path)
    ]


def score_conll(nlp: Language, sentences: Sequence[Sentence]) -> EntityScores:
    examples = []
    for gold, doc in zip(sentences, nlp.pipe(gold.text for gold in sentences), strict=True):
        doc.set_ents(
            [Span(doc, ent.start, ent.end, SCORED_AS[ent.label_]) for ent in doc.ents if ent.label_ in SCORED_AS]
        )
        examples.append(example_of(nlp, doc, gold))
    return score_entities(examples)
