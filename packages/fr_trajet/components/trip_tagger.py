"""The `trip_tagger` pipe: the intent and the entities, in one pass of one network."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self

from spacy import util
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.scorer import Scorer, get_ner_prf
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..errors import TrajetError
from ..labels import INTENTS, LABELS, PLACE_LABELS
from ..language import text_of
from ..tagging.features import Featurizer
from ..tagging.reading import RoleScheme, Tagging, read
from ..tagging.stand_ins import Disguise
from ..tagging.targets import targets_of
from .extensions import ROLE_CONFIDENCE
from .known_spans import given_spans, set_entities, with_own_names
from .station_resolver import resolver_pipe_of

FORMAT = 2
USUAL_PLACE_LABELS = frozenset({*PLACE_LABELS, "GPE"})
# Format 1 did not save its labels.
LABELS_OF_FORMAT_1 = ("DEPARTURE", "ARRIVAL", "VIA", "AVOID", "LOC", "PER", "DATE")


def make_scorer() -> Callable[..., dict[str, Any]]:
    return score_tagger


def score_tagger(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    examples = list(examples)
    return get_ner_prf(examples) | Scorer.score_cats(examples, "cats", labels=INTENTS, multi_label=False)


class TripTagger(TrainablePipe):
    """Reads `doc.text` and not its tokens, so that it answers alike after any tokenizer."""

    def __init__(
        self, vocab: Vocab, model: Model, name: str, *, nlp: Language, label_smoothing: float, scorer: Callable | None
    ) -> None:
        """`nlp` is the pipeline whose `station_resolver`, if it comes to have one, may hold the user's own names."""
        super().__init__(vocab, model, name, format=FORMAT)
        self.label_smoothing = label_smoothing
        self.scorer = scorer
        self._nlp = nlp
        self._featurizer: Featurizer | None = None
        self._scheme = RoleScheme(LABELS)

    @property
    def labels(self) -> tuple[str, ...]:
        return (*INTENTS, *self._scheme.labels)

    @property
    def featurizer(self) -> Featurizer:
        if self._featurizer is None:
            raise TrajetError(f"{self.name} has no weights. Source it from fr_trajet, or initialize it.")
        return self._featurizer

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        pretrained: Callable[[Model], Featurizer] | None = None,
    ) -> None:
        """`pretrained` puts its weights in the model, and gives the featurizer that goes with them."""
        if pretrained is not None:
            self._featurizer = pretrained(self.model)

    def predict(self, docs: Iterable[Doc]) -> list[Tagging]:
        resolver = resolver_pipe_of(self._nlp)
        own_names = resolver and resolver.resolver.own_names
        place_labels = USUAL_PLACE_LABELS | resolver.place_labels if resolver else USUAL_PLACE_LABELS
        texts, disguises = [], []
        for doc in docs:
            text, known = text_of(doc), given_spans(doc, place_labels)
            known = with_own_names(known, text, own_names) if own_names else known
            disguises.append(disguise := Disguise(text, known) if known else None)
            texts.append(disguise.text if disguise else text)
        taggings = read(texts, self.featurizer, self.model.predict, self._scheme)
        return [each.undo(tagging) if each else tagging for each, tagging in zip(disguises, taggings, strict=True)]

    def set_annotations(self, docs: Iterable[Doc], readings: Sequence[Tagging]) -> None:
        for doc, reading in zip(docs, readings, strict=True):
            doc.cats = dict(zip(INTENTS, reading.intents, strict=True))
            set_entities(doc, reading.spans)
            doc.user_data[ROLE_CONFIDENCE] = reading.role_confidence

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        targets = targets_of([example.reference for example in examples], self.featurizer)
        if len(targets.lengths):
            set_dropout_rate(self.model, drop)
            scores, backprop = self.model.begin_update((targets.rows, targets.lengths))
            loss, gradients = targets.loss(scores, self.label_smoothing)
            backprop(gradients)
            losses[self.name] += loss
            if sgd not in (None, False):
                self.finish_update(sgd)
        return losses

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return util.to_bytes(self._writers(), exclude)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        util.from_bytes(bytes_data, self._readers(), exclude)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        writers: dict[str, Any] = {
            name: lambda file, get=get: file.write_bytes(get()) for name, get in self._writers().items()
        }
        util.to_disk(path, writers, exclude)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        readers: dict[str, Any] = {
            name: lambda file, put=put: put(file.read_bytes()) for name, put in self._readers().items()
        }
        util.from_disk(path, readers, exclude)
        return self

    def _writers(self) -> dict[str, Callable[[], bytes]]:
        return {
            "format": lambda: " ".join([str(FORMAT), *self._scheme.labels]).encode() + b"\n",
            "featurizer": self.featurizer.to_bytes,
            "model": self.model.to_bytes,
        }

    def _readers(self) -> dict[str, Callable[[bytes], Any]]:
        def set_featurizer(data: bytes) -> None:
            self._featurizer = Featurizer.from_bytes(data)

        return {"format": self._read_format, "featurizer": set_featurizer, "model": self.model.from_bytes}

    def _read_format(self, data: bytes) -> None:
        """The format's number, then the labels in the order of the network's outputs."""
        number, *labels = data.decode().split()
        if int(number) > FORMAT:
            raise TrajetError(f"This tagger was saved in format {number}: upgrade fr_trajet to open it.")
        self._scheme = RoleScheme(labels or LABELS_OF_FORMAT_1)
