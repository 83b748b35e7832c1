"""A light French for travel requests. `spacy.lang.fr` takes seconds to import and keeps "Paris->Lyon" whole."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from weakref import WeakKeyDictionary

from spacy.language import BaseDefaults, Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer, load_config_from_str, registry
from spacy.vocab import Vocab

from .errors import TrajetError

MAX_CHARACTERS = 100_000
APOSTROPHES = "'’‘ʼ´`"  # noqa: RUF001
_LETTERS = r"[^\W_ʼ]+(?:[\u0300-\u036f]+[^\W_ʼ]*)*"  # noqa: RUF001
_ELISION = rf"(?i:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)[{APOSTROPHES}]"
# Most words are plain, and this finds them without looking each letter up in Unicode's tables.
_PLAIN_WORD = r"[a-zA-Z0-9àéèê]++(?=[ ,.-]|\Z)"
# A token, then the one space that spaCy stores with it. Any other white space is a token of its own.
TOKEN = re.compile(rf"({_PLAIN_WORD}|{_ELISION}|{_LETTERS}|\S|\s+)( ?)")
_SURROGATE = re.compile("[\ud800-\udfff]")
_texts: WeakKeyDictionary[Doc, str] = WeakKeyDictionary()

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
        _texts[doc] = text
        return doc


def text_of(doc: Doc) -> str:
    """`doc.text`, which spaCy would join from the tokens anew for each pipe."""
    return _texts.get(doc) or doc.text


@registry.tokenizers("fr_trajet.Tokenizer.v1")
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

    def _multiprocessing_pipe(
        self, texts: Iterable[str | Doc], pipes: Iterable[Callable[..., Iterator[Doc]]], n_process: int, batch_size: int
    ) -> Iterator[Doc]:
        from .parallel_pipe import parallel_pipe

        return parallel_pipe(self, texts, pipes, n_process, batch_size)
