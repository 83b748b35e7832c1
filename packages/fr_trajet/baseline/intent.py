"""The `tfidf_intent` pipe: logistic regression over the TF-IDF of words and characters."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from scipy.sparse import hstack
from scipy.special import softmax
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch

from ..components.extensions import intent_of
from ..errors import TrajetError
from ..labels import INTENTS
from .saving import PlainDataPipe

SHARED = {"strip_accents": "unicode", "sublinear_tf": True, "dtype": np.float32, "max_features": 100_000}
VIEWS = (
    {"analyzer": "word", "ngram_range": (1, 2), "token_pattern": r"\w+|[^\w\s]"},
    {"analyzer": "char_wb", "ngram_range": (2, 4)},
)
INVERSE_REGULARISATION = 20


@Language.factory("tfidf_intent", assigns=["doc.cats"])
def make_tfidf_intent(nlp: Language, name: str) -> "TfidfIntent":
    return TfidfIntent(name)


class TfidfIntent(PlainDataPipe):
    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        docs = [example.reference for example in get_examples() if example.reference.cats]
        texts, intents = [doc.text for doc in docs], [intent_of(doc) for doc in docs]
        if missing := [intent for intent in INTENTS if intent not in intents]:
            raise TrajetError(f"No training sentence has the intent {' or '.join(missing)}.")
        vectorizers = [TfidfVectorizer(**SHARED, **view) for view in VIEWS]
        features = hstack([vectorizer.fit_transform(texts) for vectorizer in vectorizers], format="csr")
        model = LogisticRegression(C=INVERSE_REGULARISATION, max_iter=300).fit(features, intents)
        self.set_state(
            {
                "terms": [vectorizer.get_feature_names_out().tolist() for vectorizer in vectorizers],
                "idf": [vectorizer.idf_ for vectorizer in vectorizers],
                "intents": model.classes_.tolist(),
                "weights": np.ascontiguousarray(model.coef_.T),
                "bias": model.intercept_,
            }
        )

    def set_state(self, state: dict[str, Any]) -> None:
        super().set_state(state)
        self._vectorizers = []
        for view, terms, idf in zip(VIEWS, state["terms"], state["idf"], strict=True):
            vectorizer = TfidfVectorizer(**SHARED, **view, vocabulary=terms)
            vectorizer.idf_ = idf
            self._vectorizers.append(vectorizer)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            texts = [doc.text for doc in docs]
            features = hstack([vectorizer.transform(texts) for vectorizer in self._vectorizers], format="csr")
            scores = softmax(features @ self.state["weights"] + self.state["bias"], axis=1)
            for doc, row in zip(docs, scores.tolist(), strict=True):
                doc.cats = dict(zip(self.state["intents"], row, strict=True))
                yield doc
