"""A light French for travel requests. `spacy.lang.fr` takes seconds to import and keeps "Paris->Lyon" whole."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import tee
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.language import BaseDefaults, Language
from spacy.tokens import Doc
from spacy.tokens.underscore import Underscore
from spacy.util import DummyTokenizer, load_config_from_str, minibatch, registry
from spacy.vocab import Vocab

from .errors import TrajetError
from .text.markup import without_markup
from .text.tokens import TOKEN
from .workers import Batch, cores, in_workers

MAX_CHARACTERS = 100_000
_SURROGATE = re.compile("[\ud800-\udfff]")
# Each `Doc`'s text, typed and without markup. spaCy would join it from the tokens anew for each pipe.
_texts: WeakKeyDictionary[Doc, tuple[str, str]] = WeakKeyDictionary()

CONFIG = """
[nlp]
batch_size = 1000

[nlp.tokenizer]
@tokenizers = "fr_trajet.Tokenizer.v1"
"""


class Tokenizer(DummyTokenizer):
    """Cuts at every mark, hyphens included: only the tagger can tell Saint-Malo from Paris-Lyon."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        # Half an emoji, as a cut-off message leaves it, cannot be stored. Its stand-in keeps the offsets.
        text = text if text.isascii() else _SURROGATE.sub("\ufffd", text)
        pairs = TOKEN.findall(text)
        doc = Doc(self.vocab, words=[word for word, _ in pairs], spaces=[space != "" for _, space in pairs])
        _keep_text(doc, text)
        return doc


def text_of(doc: Doc) -> str:
    """What the pipes read: the text with spaces for its HTML and Markdown, at the same offsets."""
    return (_texts.get(doc) or _keep_text(doc, doc.text))[1]


def typed_text(doc: Doc) -> str:
    """`doc.text`, but quicker."""
    return (_texts.get(doc) or _keep_text(doc, doc.text))[0]


def _keep_text(doc: Doc, text: str) -> tuple[str, str]:
    _texts[doc] = texts = text, without_markup(text)
    return texts


def create_tokenizer() -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab)


class TravelFrenchDefaults(BaseDefaults):
    config = load_config_from_str(CONFIG)


@registry.languages("fr_trajet")
class TravelFrench(Language):
    lang = "fr_trajet"
    Defaults = TravelFrenchDefaults

    def __init__(self, *args: Any, max_length: int = MAX_CHARACTERS, **kwargs: Any) -> None:
        super().__init__(*args, max_length=max_length, **kwargs)

    def make_doc(self, text: str) -> Doc:
        if len(text) > self.max_length:
            raise TrajetError(f"The text has {len(text):,} characters, and the limit is {self.max_length:,}.")
        return self.tokenizer(text)

    def pipe(self, texts: Iterable[Any], *, n_process: int = 1, **options: Any) -> Iterator[Any]:
        """As spaCy's, but with one pickle for each batch that goes to another process.

        spaCy sends each `Doc` through msgpack six times, and srsly searches the entry points at each. That takes
        several times as long as reading the text.
        """
        if n_process == 1:
            return super().pipe(texts, **options)
        if options.pop("as_tuples", False):
            pairs, twins = tee(texts)
            docs = self.pipe((text for text, _ in pairs), n_process=n_process, **options)
            return zip(docs, (context for _, context in twins), strict=True)
        items = (_Parcel.of(text) if isinstance(text, Doc) else text for text in texts)
        batches = map(Batch, minibatch(items, options.get("batch_size") or self.batch_size))
        done = in_workers(_PipeJob(self, options), batches, cores() if n_process == -1 else n_process)
        return (parcel.open(self.vocab) for parcels in done for parcel in parcels)


class _Parcel(NamedTuple):
    """A `Doc` without its vocabulary, which a pickle of the `Doc` itself would hold."""

    annotations: Any
    user_data: dict[Any, Any]

    @classmethod
    def of(cls, doc: Doc) -> "_Parcel":
        return cls(doc.to_dict(exclude=["user_data", "text"]) | {"text": typed_text(doc)}, doc.user_data)

    def open(self, vocab: Vocab) -> Doc:
        doc = Doc(vocab).from_dict(self.annotations)
        doc.user_data = self.user_data
        return doc


@dataclass
class _PipeJob:
    nlp: Language
    options: dict[str, Any]
    extensions: Any = field(default_factory=Underscore.get_state)

    def start(self) -> None:
        Underscore.load_state(self.extensions)

    def __call__(self, items: list[Any]) -> list[_Parcel]:
        texts = (item.open(self.nlp.vocab) if isinstance(item, _Parcel) else item for item in items)
        return list(map(_Parcel.of, self.nlp.pipe(texts, **self.options)))
