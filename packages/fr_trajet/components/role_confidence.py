"""The `role_confidence` pipe: a second opinion on the roles that `ner` gave, since `ner` has no scores."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, to_numpy

from ..labels import ROLES
from .extensions import ROLE_CONFIDENCE

_CLASSES = {role: number for number, role in enumerate(ROLES, 1)}


class RoleConfidence(TrainablePipe):
    """Its model gives each token a probability for no role and for each role."""

    model: Model

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        sample = Doc(self.vocab, words=["Paris"])
        self.model.initialize(X=[sample], Y=[self.model.ops.alloc2f(1, len(ROLES) + 1)])

    def predict(self, docs: Iterable[Doc]) -> list[np.ndarray]:
        docs = list(docs)
        if not any(map(len, docs)):
            return [np.ones((0, len(ROLES) + 1))] * len(docs)
        return list(map(to_numpy, self.model.predict(docs)))

    def set_annotations(self, docs: Iterable[Doc], scores: Sequence[np.ndarray]) -> None:
        for doc, each in zip(docs, scores, strict=True):
            # A trip is as sure as its least sure word.
            given = each[np.arange(len(doc)), _classes(token.ent_type_ for token in doc)]
            doc.user_data[ROLE_CONFIDENCE] = float(given.min(initial=1.0))

    def get_loss(self, examples: Iterable[Example], scores: Sequence[np.ndarray]) -> tuple[float, list[np.ndarray]]:
        gradients = [each.copy() for each in scores]
        for example, gradient in zip(examples, gradients, strict=True):
            gradient[np.arange(len(gradient)), _classes(example.get_aligned("ENT_TYPE", as_string=True))] -= 1
        return sum(float((each**2).sum()) for each in gradients), gradients


def _classes(labels: Iterable[str]) -> np.ndarray:
    return np.array([_CLASSES.get(label, 0) for label in labels], dtype=int)
