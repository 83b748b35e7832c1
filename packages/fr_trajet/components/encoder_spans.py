"""What a large encoder is shown of each `Doc`: the same tokens, written as it saw French in its own training."""

from collections.abc import Callable, Iterable
from functools import partial

from spacy.tokens import Doc, Span

from ..language import text_of
from ..text.passages import is_within, passages

SpanGetter = Callable[[Iterable[Doc]], list[list[Span]]]
# Its tokenizer drops line breaks, which are all that parts the fields of a form.
LINE_BREAK = " | "
LONGEST_ACRONYM = 4


def plain_spans(get_spans: SpanGetter) -> SpanGetter:
    return partial(_plain_spans, get_spans)


def _plain_spans(get_spans: SpanGetter, docs: Iterable[Doc]) -> list[list[Span]]:
    return get_spans([_plain(doc) for doc in docs])


def _plain(doc: Doc) -> Doc:
    text = text_of(doc)
    is_shouted = sum(map(str.isupper, text)) > sum(map(str.islower, text))
    words = [_plain_word(text[token.idx : token.idx + len(token)], is_shouted) for token in doc]
    if (parts := passages(text)).quoted:  # Or the request that a reply quotes would give the intent.
        words = [word if is_within(token.idx, parts.request) else " " for word, token in zip(words, doc, strict=True)]
    return Doc(doc.vocab, words=words, spaces=[bool(token.whitespace_) for token in doc])


def _plain_word(word: str, is_shouted: bool) -> str:
    """A word in capitals falls into several meaningless pieces."""
    if "\n" in word:
        return LINE_BREAK
    if is_shouted or not (word.istitle() or word.isupper()):
        return word.lower()
    return word if len(word) <= LONGEST_ACRONYM else word.capitalize()
