"""A light French for travel requests. `spacy.lang.fr` takes seconds to import and keeps "Paris->Lyon" whole."""

import gc
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import tee
from typing import Any
from weakref import WeakKeyDictionary

from spacy import attrs
from spacy.language import BaseDefaults, Language
from spacy.tokens import Doc
from spacy.tokens.underscore import Underscore
from spacy.util import DummyTokenizer, load_config_from_str, minibatch, registry
from spacy.vocab import Vocab

from .errors import TrajetError
from .parcels import Parcel
from .text.markup import without_markup
from .text.tokens import TOKEN
from .workers import Batch, cores, in_workers

MAX_CHARACTERS = 100_000
# Well above the objects that a batch of sentences holds at once.
_OBJECTS_BEFORE_COLLECTING = 50_000
_SURROGATE = re.compile("[\ud800-\udfff]")
# Each `Doc`'s text, typed and without markup. spaCy would join it from the tokens anew for each pipe.
_texts: WeakKeyDictionary[Doc, tuple[str, str]] = WeakKeyDictionary()

CONFIG = """
[nlp]
batch_size = 500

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


def texts_of(doc: Doc) -> tuple[str, str]:
    """Its `typed_text` and its `text_of`."""
    return _texts.get(doc) or _keep_text(doc, doc.text)


def text_of(doc: Doc) -> str:
    """What the pipes read: the text with spaces for its HTML and Markdown, at the same offsets."""
    return texts_of(doc)[1]


def typed_text(doc: Doc) -> str:
    """`doc.text`, but quicker."""
    return texts_of(doc)[0]


def _keep_text(doc: Doc, text: str) -> tuple[str, str]:
    _texts[doc] = texts = text, without_markup(text)
    return texts


def create_tokenizer() -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab)


class TravelFrenchDefaults(BaseDefaults):
    config = load_config_from_str(CONFIG)
    # spaCy calls each of these for each new word, through a function of its own that does nothing more.
    lex_attr_getters = {  # noqa: RUF012
        attrs.LOWER: str.lower,
        attrs.NORM: str.lower,
        attrs.IS_ALPHA: str.isalpha,
        attrs.IS_ASCII: str.isascii,
        attrs.IS_DIGIT: str.isdigit,
        attrs.IS_LOWER: str.islower,
        attrs.IS_SPACE: str.isspace,
        attrs.IS_TITLE: str.istitle,
        attrs.IS_UPPER: str.isupper,
    }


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
            return _with_fewer_collections(super().pipe(texts, **options))
        if options.pop("as_tuples", False):
            pairs, twins = tee(texts)
            docs = self.pipe((text for text, _ in pairs), n_process=n_process, **options)
            return zip(docs, (context for _, context in twins), strict=True)
        size = options.get("batch_size") or self.batch_size
        batches = (Batch([Parcel.of(items)]) for items in minibatch(texts, size))
        done = in_workers(_PipeJob(self, options), batches, cores() if n_process == -1 else n_process)
        return _with_fewer_collections(doc for parcel in done for doc in parcel.open(self.vocab))


def _with_fewer_collections(docs: Iterator[Any]) -> Iterator[Any]:
    """The garbage collector would take a batch's objects for long-lived, and keep walking the whole heap for them.

    It waits longer only while a `Doc` is being made, and is as the program set it in between.
    """
    while True:
        usual = gc.get_threshold()[0]
        # Otherwise it is off, or waits long enough already, perhaps for another thread.
        if is_eager := 0 < usual < _OBJECTS_BEFORE_COLLECTING:
            gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)
        try:
            doc = next(docs, None)
        finally:
            if is_eager:
                gc.set_threshold(usual)
        if doc is None:
            return
        yield doc


@dataclass
class _PipeJob:
    nlp: Language
    options: dict[str, Any]
    extensions: Any = field(default_factory=Underscore.get_state)

    def start(self) -> None:
        Underscore.load_state(self.extensions)

    def __call__(self, parcels: list[Parcel]) -> Parcel:
        texts = (item for parcel in parcels for item in parcel.open(self.nlp.vocab))
        return Parcel.of(list(self.nlp.pipe(texts, **self.options)))
