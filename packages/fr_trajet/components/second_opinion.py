"""The `second_opinion` pipe: a tag for each token from the same encoder as `ner`, which has no scores of its own."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, Span, Token
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy

from ..labels import INTENTS, LABELS
from ..language import text_of
from ..tagging.reading import RoleScheme
from ..text.passages import is_within, passages
from .extensions import ROLE_CONFIDENCE

_INSIDE = 1
"""spaCy's `ent_iob` for I."""


class SecondOpinion(TrainablePipe):
    """Overrules the entities of `ner` where it is sure, and gives the roles their confidence."""

    def __init__(self, vocab: Vocab, model: Model, name: str, *, overrule_above: float) -> None:
        super().__init__(vocab, model, name, labels=list(LABELS))
        self.overrule_above = overrule_above

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        tags = RoleScheme(self.cfg["labels"]).tags
        self.model.initialize(X=[Doc(self.vocab, words=["Paris"])], Y=[self.model.ops.alloc2f(1, len(tags))])

    def predict(self, docs: Iterable[Doc]) -> list[np.ndarray]:
        docs = list(docs)
        return list(map(to_numpy, self.model.predict(docs))) if any(map(len, docs)) else [np.empty(0)] * len(docs)

    def set_annotations(self, docs: Iterable[Doc], scores: Sequence[np.ndarray]) -> None:
        scheme = RoleScheme(self.cfg["labels"])
        for doc, probabilities in zip(docs, scores, strict=True):
            if words := _request_words(doc):
                rows = probabilities[[word.i for word in words]]
                self._overrule(words, rows, scheme)
                path = self._path([word.ent_iob for word in words], [word.ent_type_ for word in words])
                # A trip is as sure as its least sure word.
                doc.user_data[ROLE_CONFIDENCE] = float((rows * scheme.same_role[path]).sum(1).min())
            else:
                doc.cats = {intent: float(intent == "NOT_TRIP") for intent in INTENTS}

    def get_loss(self, examples: Iterable[Example], scores: Sequence[np.ndarray]) -> tuple[float, list[np.ndarray]]:
        gradients = [each.copy() for each in scores]
        for example, gradient in zip(examples, gradients, strict=True):
            path = self._path(example.get_aligned("ENT_IOB"), example.get_aligned("ENT_TYPE", as_string=True))
            gradient[np.arange(len(path)), path] -= 1
        return sum(float((each**2).sum()) for each in gradients), gradients

    def _overrule(self, words: Sequence[Token], probabilities: np.ndarray, scheme: RoleScheme) -> None:
        doc, at = words[0].doc, np.array([word.i for word in words])
        path = scheme.decode(probabilities[None])[0]
        sure = probabilities[np.arange(len(words)), path] > self.overrule_above
        own = [Span(doc, at[i], at[j - 1] + 1, label) for i, j, label in scheme.spans(path.tolist()) if sure[i:j].all()]
        settled = np.zeros(len(doc), dtype=bool)
        settled[at] = sure & (path == 0)
        for span in own:
            settled[span.start : span.end] = True
        doc.set_ents([*own, *(ent for ent in doc.ents if not settled[ent.start : ent.end].any())])

    def _path(self, positions: Sequence[int], labels: Sequence[str]) -> np.ndarray:
        begins = {label: 2 * number + 1 for number, label in enumerate(self.cfg["labels"])}
        tags = [
            begins[label] + (at == _INSIDE) if label in begins else 0
            for at, label in zip(positions, labels, strict=True)
        ]
        return np.array(tags, dtype=int)


def _request_words(doc: Doc) -> list[Token]:
    """Spaces and markup have no vector to judge them by, and a doubt in a signature is none about the trip."""
    text = text_of(doc)
    request = passages(text).request
    return [token for token in doc if not text[token.idx].isspace() and is_within(token.idx, request)]
