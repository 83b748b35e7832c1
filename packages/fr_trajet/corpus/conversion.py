"""Turn labelled files into the folder of DocBins that `spacy train` reads."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.util import minibatch
from tqdm import tqdm

from ..errors import TrajetError
from ..labels import INTENTS, ROLES
from .bio import Annotation, read_annotations
from .labelled import Labelled, corpus_files, iter_labelled

DOCS_PER_FILE = 20_000


def any_language() -> Language:
    """A blank pipeline with the tokenizer of configs/crf.cfg."""
    return spacy.blank("xx", config={"nlp": {"tokenizer": {"@tokenizers": "fr_trajet.FineTokenizer.v1"}}})


def convert(files: Sequence[Path], output: Path, *, travel: bool, seed: int = 0) -> int:
    """Shuffle the sentences of all files together, since training may stream them in order. Give their number."""
    if output.is_file():
        raise TrajetError(f"{output} is a file. Name the folder to write after the files to read.")
    sentences: list[Any] = list(iter_labelled(files) if travel else _annotations(files))
    random.Random(seed).shuffle(sentences)
    if travel:
        save_training_docs(sentences, output)
    else:
        nlp = any_language()
        _save((each.to_doc(nlp) for each in sentences), len(sentences), output)
    return len(sentences)


def save_training_docs(sentences: Sequence[Labelled], output: Path) -> None:
    nlp = spacy.blank("fr_trajet")
    _save((training_doc(nlp, each) for each in sentences), len(sentences), output)


def _save(docs: Iterator[Doc], count: int, output: Path) -> None:
    shown = tqdm(docs, output.name, count, unit=" sentences", disable=None)
    # Nothing is replaced until every line has been read.
    parts = [DocBin(["ENT_IOB", "ENT_TYPE"], docs=batch).to_bytes() for batch in minibatch(shown, DOCS_PER_FILE)]
    output.mkdir(parents=True, exist_ok=True)
    for stale in output.glob("[0-9][0-9][0-9].spacy"):
        stale.unlink()
    for number, part in enumerate(parts):
        (output / f"{number:03}.spacy").write_bytes(part)


def training_doc(nlp: Language, sentence: Labelled) -> Doc:
    """An entity that the tokenizer cuts through could never be found, so it is an error."""
    is_trip = sentence.intent == "TRIP"
    if is_trip and not sentence.has_spans:
        raise TrajetError(f"{sentence.origin}: a trip to learn from needs its 'entities' or 'spans', even if empty.")
    doc, entities = nlp.make_doc(sentence.text), []
    for start, end, label in sentence.spans:
        if (span := doc.char_span(start, end, label if is_trip or label not in ROLES else "LOC")) is None:
            raise TrajetError(
                f"{sentence.origin}: the {label} {sentence.text[start:end]!r} starts or ends inside a token."
            )
        entities.append(span)
    doc.set_ents(entities)
    doc.cats = {intent: float(intent == (sentence.intent or "NOT_TRIP")) for intent in INTENTS}
    return doc


def _annotations(paths: Sequence[Path]) -> Iterator[Annotation]:
    for file in corpus_files(paths):
        yield from read_annotations(file)
