"""A tokenizer for any language. It cuts wherever an entity could start or end, whatever a corpus calls a token."""

import re
import unicodedata
from collections.abc import Callable

from spacy.language import Language
from spacy.tokenizer import Tokenizer

# Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese put no space between words.
UNSPACED_SCRIPTS = "\u0e00-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
# Korean joins particles to names.
_HANGUL = "\uac00-\ud7af"


def create_fine_tokenizer() -> Callable[[Language], Tokenizer]:
    """A token is a run of letters and digits, a punctuation mark, or one character of a script without spaces."""
    accents = "".join(c for c in map(chr, range(0x10000)) if unicodedata.category(c).startswith("M"))
    alone = rf"(?:(?![{accents}])[\W_{UNSPACED_SCRIPTS}{_HANGUL}])"
    cuts = re.compile(rf"(?={alone})|(?<={alone})(?![{accents}])")
    return lambda nlp: Tokenizer(nlp.vocab, infix_finditer=cuts.finditer)
