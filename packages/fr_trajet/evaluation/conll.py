"""Score people and places alone on a CoNLL file, whose text is ordinary prose."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ..corpus.sentences import Sentence
from ..errors import TrajetError
from ..files import read_text
from ..labels import PLACE_LABELS
from .entities import EntityScores, example_of, score_entities

SCORED_AS = {"PER": "PER"} | dict.fromkeys(PLACE_LABELS, "LOC")
_TAG = re.compile(r"O|[BI]-\w+")
_NO_SPACE_AFTER = re.compile(r"[(\[/]|\w*['’]")
_NO_SPACE_BEFORE = re.compile(r"[,)\]/…'’]|\.+|-\w.*")


def read_conll(path: Path) -> list[Sentence]:
    """A line is a token, after its index if it has one, and last a BIO tag. Labels but PER and LOC are dropped."""
    lines = enumerate(read_text(path).split("\n"), 1)
    rows = [(number, line.split()) for number, line in lines if not line.startswith(("# ", "-DOCSTART-"))]
    vocab, sentences = Vocab(), []
    for filled, group in groupby(rows, lambda row: bool(row[1])):
        if filled:
            words, tags = zip(*(_token_and_tag(cells, f"{path}:{number}") for number, cells in group), strict=True)
            doc = Doc(vocab, words=list(words), spaces=french_spaces(words), ents=list(tags))
            spans = [(ent.start_char, ent.end_char, SCORED_AS[ent.label_]) for ent in _scored(doc)]
            sentences.append(Sentence(doc.text, spans))
    if not sentences:
        raise TrajetError(f"{path} holds no sentence.")
    return sentences


def french_spaces(words: Sequence[str]) -> list[bool]:
    """Whether a space follows each token, as a French writer would have typed them."""
    spaces, in_quotes = [], False
    for word, following in pairwise(words):
        in_quotes ^= word == '"'
        hugs_quote = in_quotes and '"' in (word, following)
        in_range = "-" in (word, following) and (word + following).strip("-").isdigit()
        attached = _NO_SPACE_AFTER.fullmatch(word) or _NO_SPACE_BEFORE.fullmatch(following)
        spaces.append(not (attached or hugs_quote or in_range))
    return [*spaces, False]


def score_conll(nlp: Language, sentences: Sequence[Sentence]) -> EntityScores:
    examples = []
    for gold, doc in zip(sentences, nlp.pipe(gold.text for gold in sentences), strict=True):
        doc.set_ents([Span(doc, ent.start, ent.end, SCORED_AS[ent.label_]) for ent in _scored(doc)])
        examples.append(example_of(nlp, doc, gold))
    return score_entities(examples)


def _scored(doc: Doc) -> list[Span]:
    return [ent for ent in doc.ents if ent.label_ in SCORED_AS]


def _token_and_tag(cells: list[str], where: str) -> tuple[str, str]:
    if len(cells) < 2 or not _TAG.fullmatch(cells[-1]):
        raise TrajetError(f"{where}: expected a token and a BIO tag, not {' '.join(cells)!r}.")
    return cells[1] if len(cells) > 2 and cells[0].isdigit() else cells[0], cells[-1]
