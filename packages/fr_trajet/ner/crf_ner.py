"""The `crf_ner` pipe: entities with any labels, from an encoder, a BiLSTM and a linear-chain CRF."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, Span
from spacy.training import Example, minibatch_by_padded_size, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..errors import TrajetError
from ..tagging.decoding import FORBIDDEN, Lattice, TagScheme, best_paths

Scores = tuple[np.ndarray, np.ndarray]
"""Tag scores (documents, words, tags) and transition scores (tags + 1, tags), whose last row starts a sequence."""
Found = list[tuple[int, int, str, float]]
"""The first token, the token after the last, the label and the confidence of each entity."""

MAX_PADDED_WORDS = 16_384
OUTSIDE = 2
"""spaCy's `ent_iob` for O. It is 0 if missing, and odd inside an entity."""


class CrfNer(TrainablePipe):
    """Keeps the entities that earlier pipes set. It skips white space, which no BIO file shows it."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        threshold: float,
        head_rate_multiplier: float,
        scorer: Callable | None,
    ) -> None:
        if not 0 <= threshold <= 1:
            raise TrajetError(f"The threshold is a probability, from 0 to 1, not {threshold!r}.")
        super().__init__(vocab, model, name, labels=[])
        self.threshold = threshold
        model.get_ref("head").shims[0].rate_factor = head_rate_multiplier  # type: ignore[attr-defined]
        self.scorer = scorer
        if not Span.has_extension("confidence"):
            Span.set_extension("confidence", default=None)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    @property
    def label_data(self) -> tuple[str, ...]:
        return self.labels

    def add_label(self, label: str) -> int:
        if label in self.labels:
            return 0
        if self.model.has_dim("nO"):
            raise TrajetError(f"{self.name} is already initialized, so it cannot take the new label {label!r}.")
        self.cfg["labels"].append(label)
        return 1

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Sequence[str] | None = None,
    ) -> None:
        validate_get_examples(get_examples, "CrfNer.initialize")
        for label in labels or sorted({ent.label_ for example in get_examples() for ent in example.reference.ents}):
            self.add_label(label)
        if not self.labels:
            raise TrajetError(f"The training corpus has no entities, so {self.name} has nothing to learn.")
        self.model.set_dim("nO", len(TagScheme(self.labels).tags))
        self.model.initialize(X=[Doc(self.vocab, words=["Paris"])])

    def predict(self, docs: Iterable[Doc]) -> list[Found]:
        if not self.model.has_dim("nO"):
            raise TrajetError(f"{self.name} has no weights. Source it from a trained pipeline, or train it.")
        docs = list(docs)
        found: dict[int, Found] = {}
        # By length, so that short documents are not padded to the size of a long one.
        for batch in minibatch_by_padded_size([doc for doc in docs if len(_words(doc))], MAX_PADDED_WORDS):
            found.update(zip(map(id, batch), self._decode(batch), strict=True))
        return [found.get(id(doc), []) for doc in docs]

    def _decode(self, docs: list[Doc]) -> list[Found]:
        words = [_words(doc) for doc in docs]
        scheme, lengths = TagScheme(self.labels), np.array([len(each) for each in words])
        scores, learned = self.model.predict((docs, words))
        for row, doc, each in zip(scores, docs, words, strict=True):
            row[np.flatnonzero(doc.to_array("ENT_IOB")[each] % 2), 1:] = FORBIDDEN
        chain = (scores, *_constrained(learned, scheme), lengths)
        paths, lattice = best_paths(*chain).tolist(), Lattice(*chain)
        return [
            [
                (
                    int(each[start]),
                    int(each[end - 1]) + 1,
                    label,
                    lattice.entity_probability(i, start, end, path[start]),
                )
                for start, end, label in scheme.spans(path[: len(each)])
            ]
            for i, (path, each) in enumerate(zip(paths, words, strict=True))
        ]

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[Found]) -> None:
        for doc, found in zip(docs, predictions, strict=True):
            spans = list(doc.ents)
            for start, end, label, confidence in found:
                if confidence >= self.threshold:
                    spans.append(Span(doc, start, end, label))
                    spans[-1]._.confidence = confidence
            doc.set_ents(spans)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples, losses = list(examples), {} if losses is None else losses
        validate_examples(examples, "CrfNer.update")
        losses.setdefault(self.name, 0.0)
        docs = [example.predicted for example in examples]
        if any(map(len, docs)):
            scores, backprop = self.model.begin_update((docs, [_words(doc) for doc in docs]))
            loss, gradients = self.get_loss(examples, scores)
            backprop(gradients)
            losses[self.name] += loss
            if sgd not in (None, False):
                self.finish_update(sgd)
        return losses

    def get_loss(self, examples: Sequence[Example], scores: Scores) -> tuple[float, Scores]:
        """The mean negative log-likelihood of all the paths that agree with the annotation, and its gradient."""
        (tag_scores, learned), scheme = scores, TagScheme(self.labels)
        agreeing, lengths = np.full_like(tag_scores, FORBIDDEN), np.zeros(len(examples), dtype=int)
        for i, example in enumerate(examples):
            allowed = self._allowed_tags(example, scheme)
            agreeing[i, : len(allowed)][allowed], lengths[i] = 0, len(allowed)
        # With no transitions, which then stay at zero, this is a softmax over each word's tags.
        crf = self.model.attrs["crf"]
        starts, moves = _constrained(learned, scheme) if crf else (learned[-1], learned[:-1])
        every, gold = (
            Lattice(tag_scores, starts, moves, lengths),
            Lattice(tag_scores + agreeing, starts, moves, lengths),
        )
        d_tags = every.marginals - gold.marginals
        d_learned = crf * np.vstack([every.transition_counts() - gold.transition_counts(), d_tags[:, 0].sum(0)])
        count = len(examples)
        return float((every.log_partition - gold.log_partition).mean()), (d_tags / count, d_learned / count)

    def _allowed_tags(self, example: Example, scheme: TagScheme) -> np.ndarray:
        """Any tag may stand where the annotation is missing. `Example.get_aligned_ner` would cost more than the CRF."""
        words, gold = _words(example.predicted), example.reference
        bounds, gold_bounds = _bounds(example.predicted), _bounds(gold)
        starts, ends = bounds[words], bounds[words + 1]
        allowed = np.ones((len(words), len(scheme.tags)), dtype=bool)
        allowed[gold.to_array("ENT_IOB")[gold_bounds.searchsorted(starts, "right") - 1] == OUTSIDE, 1:] = False
        for ent in gold.ents:
            if ent.label_ not in scheme.labels:
                raise TrajetError(
                    f"The label {ent.label_!r} is new to {self.name}."
                    f" List every label in initialize.components.{self.name}.labels."
                )
            start, end = gold_bounds[ent.start], gold_bounds[ent.end]
            first, last = ends.searchsorted(start, "right"), starts.searchsorted(end)
            # An entity that the tokenizer cuts through counts as missing.
            aligned = first < last and starts[first] == start and ends[last - 1] == end
            allowed[first:last] = not aligned
            if aligned:
                begin = scheme.tags.index(f"B-{ent.label_}")
                allowed[first, begin] = allowed[first + 1 : last, begin + 1] = True
                allowed[last : last + 1, begin + 1] = False
        return allowed


def _words(doc: Doc) -> np.ndarray:
    return np.flatnonzero(doc.to_array("IS_SPACE") == 0)


def _bounds(doc: Doc) -> np.ndarray:
    """Where tokens start and end, not counting white space, in which the two sides of an `Example` may differ."""
    return np.cumsum([0, *(len("".join(token.text.split())) for token in doc)])


def _constrained(learned: np.ndarray, scheme: TagScheme) -> tuple[np.ndarray, np.ndarray]:
    return learned[-1] + scheme.starts, learned[:-1] + scheme.transitions
