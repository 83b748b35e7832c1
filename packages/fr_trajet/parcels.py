"""Pack a batch of `Doc` objects for another process, in a fraction of the time that their own `to_dict` takes."""

import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from spacy import attrs
from spacy.errors import Warnings
from spacy.tokens import Doc
from spacy.vocab import Vocab

# All that spaCy saves of a token. The first are keys to strings, which the other process may not have.
_STRINGS = ("ORTH", "NORM", "LEMMA", "TAG", "MORPH", "DEP", "ENT_TYPE", "ENT_ID", "ENT_KB_ID")
_COLUMNS = [attrs.IDS[name] for name in ("SPACY", *_STRINGS, "ENT_IOB", "POS", "HEAD", "SENT_START")]
_ATTRIBUTES = ("cats", "user_data", "sentiment", "has_unknown_spaces")


class _Header(NamedTuple):
    """What a `Doc` has besides its tokens."""

    length: int
    attributes: dict[str, Any]
    span_groups: bytes | None


class Parcel(NamedTuple):
    """Texts, or `Doc` objects without the vocabulary that a pickle of them would hold."""

    items: list[Any]
    """Each text as it came, and a header for each `Doc`."""
    tokens: Any
    """An array with a row for each token of each `Doc`, end to end."""
    columns: list[int | str]
    """Space and word, then only the attributes that some token has."""
    strings: set[str]

    @classmethod
    def of(cls, items: Sequence[Doc | str | bytes]) -> Self:
        docs = [item for item in items if isinstance(item, Doc)]
        tokens = np.concatenate([np.empty((0, len(_COLUMNS)), np.uint64), *(doc.to_array(_COLUMNS) for doc in docs)])
        used = [index for index, column in enumerate(tokens.T) if index < 2 or column.any()]
        headers = [_header(item) if isinstance(item, Doc) else item for item in items]
        return cls(headers, tokens[:, used], [_COLUMNS[index] for index in used], _strings(docs, tokens))

    def open(self, vocab: Vocab) -> Iterator[Any]:
        for string in self.strings:
            vocab.strings.add(string)
        spaces, words = self.tokens[:, :2].T.tolist()
        end = 0
        for item in self.items:
            if not isinstance(item, _Header):
                yield item
                continue
            start, end = end, end + item.length
            doc = Doc(vocab, words[start:end], spaces[start:end])
            if item.length:
                doc.from_array(self.columns[2:], self.tokens[start:end, 2:])
            for name, value in item.attributes.items():
                setattr(doc, name, value)
            if item.span_groups:
                doc.spans.from_bytes(item.span_groups)
            yield doc


def _header(doc: Doc) -> _Header:
    if doc.user_hooks or doc.user_token_hooks or doc.user_span_hooks:
        warnings.warn(Warnings.W109, stacklevel=1)
    attributes = {name: value for name in _ATTRIBUTES if (value := getattr(doc, name))}
    if doc.tensor.shape != (0,):
        attributes["tensor"] = doc.tensor
    return _Header(len(doc), attributes, doc.spans.to_bytes() if doc.spans else None)


def _strings(docs: Sequence[Doc], tokens: np.ndarray) -> set[str]:
    hashes = tokens[:, 1 : 1 + len(_STRINGS)]
    keys = set(hashes[hashes != 0].tolist())
    spans = (span for doc in docs for group in doc.spans.data.values() for span in group)
    keys.update(key for span in spans for key in (span.label, span.kb_id, span.id))
    stores = [vocab.strings for vocab in {doc.vocab for doc in docs}]
    return {store[key] for store in stores for key in keys if key in store}
