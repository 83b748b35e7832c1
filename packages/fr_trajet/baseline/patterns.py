"""The `entity_patterns` pipe: dates, people, and roles over the names that the gazetteer knows."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.training import Example
from spacy.util import filter_spans

from ..components.extensions import ROLE_CONFIDENCE, intent_of
from ..gazetteer import Gazetteer
from ..text.folding import fold
from .dates import find_dates
from .roles import assign_roles, cue_before
from .saving import PlainDataPipe

MAX_NAME_TOKENS = 14
LARGE_TOWN = 15_000
CONFIDENCE_OF_A_GUESS = 0.93
NO_NAME = ("", "DATE", "PARTY", "WISH")
_INTRODUCES_PERSON = re.compile(
    r"\b(?:m|mr|mme|mlle|dr|monsieur|madame|docteur|avec|chez|appelle|ami|amie|pote|copain|copine|collegue|tante"
    r"|oncle|cousine?|frere|soeur|fils|fille)$"
)


@Language.factory("entity_patterns", requires=["doc.cats"], assigns=["doc.ents"])
def make_entity_patterns(nlp: Language, name: str) -> "EntityPatterns":
    return EntityPatterns(name)


class EntityPatterns(PlainDataPipe):
    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        """List the words that are mostly no name ("sens", "vers"), and those that mostly name a person."""
        uses: dict[str, Counter[str]] = defaultdict(Counter)
        for example in get_examples():
            for token in example.reference:
                uses[token.lower_][token.ent_type_] += 1
        folded: dict[str, Counter[str]] = defaultdict(Counter)
        for word, counts in uses.items():
            folded[fold(word)] += counts
        self.set_state(
            {
                "common": sorted(
                    word for word, n in folded.items() if 2 * sum(n[label] for label in NO_NAME) > n.total()
                ),
                "people": sorted(word for word, n in folded.items() if 2 * n["PER"] > n.total()),
            }
        )

    def set_state(self, state: dict[str, Any]) -> None:
        super().set_state(state)
        self._common, self._people = frozenset(state["common"]), frozenset(state["people"])

    def __call__(self, doc: Doc) -> Doc:
        words = [fold(token.text) for token in doc]
        dates = filter_spans(find_dates(doc))
        names = filter_spans([*dates, *self._listed(doc, words), *self._unlisted(doc, words)])
        places = []
        for name in names:
            if not name.label_:
                if self._is_person(name, words):
                    name.label_ = "PER"
                else:
                    places.append(name)
        labels, guesses = assign_roles(places) if intent_of(doc) == "TRIP" else (["LOC"] * len(places), 0)
        for place, label in zip(places, labels, strict=True):
            place.label_ = label
        doc.set_ents(names)
        doc.user_data[ROLE_CONFIDENCE] = CONFIDENCE_OF_A_GUESS**guesses
        return doc

    def _listed(self, doc: Doc, words: list[str]) -> Iterator[Span]:
        gazetteer = Gazetteer.default()
        for start, first in enumerate(words):
            key = ""
            for end in range(start + 1, min(start + MAX_NAME_TOKENS, len(doc)) + 1) if first else ():
                key += words[end - 1]
                if words[end - 1] and key in gazetteer and self._may_be_name(doc[start:end], words, key):
                    yield doc[start:end]

    def _may_be_name(self, span: Span, words: list[str], key: str) -> bool:
        """A key has no spaces, so "a gen" would spell Agen: the words must be the name's own."""
        own = [word for word in words[span.start : span.end] if word]
        if len(own) > 1 and not any(
            own[-1] in fold(name).split()
            for row, _ in Gazetteer.default().named(key)
            for name in (row.entry.name, *row.entry.aliases)
        ):
            return False
        if self._common.issuperset(own):
            is_large = any(row.entry.population >= LARGE_TOWN for row, _ in Gazetteer.default().named(key))
            is_written_as_name = _is_capitalised(span[-1]) and (span.end > 1 or is_large)
            return is_written_as_name or (is_large and cue_before(span).label is not None)
        return not key.isdigit() or cue_before(span).label is not None

    def _unlisted(self, doc: Doc, words: list[str]) -> Iterator[Span]:
        """Runs of uncommon words off the list: people, and misspelt or unknown places."""
        start = 0
        while start < len(doc):
            end = start
            while end < len(doc) and self._is_uncommon(words[end]) and words[end] not in Gazetteer.default():
                end += 1
            if end > start:
                span = _with_hyphens(doc[start:end])
                cue = cue_before(span)
                if words[start] in self._people or not cue.weak or (cue.label and _is_capitalised(span[0])):
                    yield span
            start = end + 1

    def _is_uncommon(self, word: str) -> bool:
        return len(word) > 2 and word.isalpha() and word not in self._common

    def _is_person(self, name: Span, words: list[str]) -> bool:
        if _INTRODUCES_PERSON.search(" ".join(filter(None, words[max(name.start - 2, 0) : name.start]))):
            return True
        listed = "".join(words[name.start : name.end]) in Gazetteer.default()
        return words[name.start] in self._people and (not listed or (len(name) == 1 and not cue_before(name).label))


def _is_capitalised(token: Token) -> bool:
    return token.is_title and len(token) > 2


def _with_hyphens(span: Span) -> Span:
    """Grow "Brieux" to "Saint-Brieux"."""
    doc, start, end = span.doc, span.start, span.end
    while start > 1 and doc[start - 1].text_with_ws == "-" and not doc[start - 2].whitespace_:
        start -= 2
    while end + 1 < len(doc) and doc[end].text_with_ws == "-" and not doc[end - 1].whitespace_:
        end += 2
    return doc[start:end]
