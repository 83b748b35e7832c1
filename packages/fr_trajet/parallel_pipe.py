"""`nlp.pipe(n_process=…)`, with one pickle for each batch.

spaCy sends each `Doc` through msgpack six times, and srsly searches the entry points at each. That takes several times
as long as Trajet takes to read the text.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.tokens.underscore import Underscore
from spacy.util import minibatch
from spacy.vocab import Vocab

from .workers import Batch, in_workers

Step = Callable[..., Iterator[Doc]]


class _Parcel(NamedTuple):
    """A `Doc` without its vocabulary, which a pickle of the `Doc` itself would hold."""

    annotations: Any
    user_data: dict[Any, Any]
    context: Any

    @classmethod
    def of(cls, doc: Doc) -> "_Parcel":
        return cls(doc.to_dict(exclude=["user_data"]), doc.user_data, doc._context)

    def open(self, vocab: Vocab) -> Doc:
        doc = Doc(vocab).from_dict(self.annotations)
        doc.user_data, doc._context = self.user_data, self.context
        return doc


@dataclass
class _PipeJob:
    nlp: Language
    steps: Sequence[Step]
    extensions: Any = field(default_factory=Underscore.get_state)

    def start(self) -> None:
        Underscore.load_state(self.extensions)

    def __call__(self, items: list[Any]) -> list[_Parcel]:
        docs: Iterator[Doc] = map(self._doc, items)
        for step in self.steps:
            docs = step(docs)
        return list(map(_Parcel.of, docs))

    def _doc(self, item: _Parcel | str) -> Doc:
        return item.open(self.nlp.vocab) if isinstance(item, _Parcel) else self.nlp._ensure_doc(item)


def parallel_pipe(
    nlp: Language, texts: Iterable[str | Doc], steps: Iterable[Step], processes: int, batch_size: int
) -> Iterator[Doc]:
    items = (_Parcel.of(text) if isinstance(text, Doc) else text for text in texts)
    for parcels in in_workers(_PipeJob(nlp, list(steps)), map(Batch, minibatch(items, batch_size)), processes):
        for parcel in parcels:
            yield parcel.open(nlp.vocab)
