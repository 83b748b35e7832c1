"""The one reader of labelled sentences, for training, tuning and evaluation: JSON lines, DocBins and BIO."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from ..errors import TrajetError
from ..files.decoding import read_text
from ..labels import INTENTS, LABELS, ROLES
from .bio import read_annotations
from .json_rows import Conditions, LabelledPart, LabelledRow, read_rows
from .sentences import Sentence

GROUPS = ("kind", "augmentation")
_OWN_CORPUS = "For a corpus with other labels, see docs/own-corpus.md."


@dataclass
class Labelled(Sentence):
    """With no `intent`, it is anything but a trip."""

    towns: dict[int, str | None] = field(default_factory=dict)
    """By the start of a span. None is a place that is on no list; a span that is absent is known by its words."""
    must_ask: bool = False
    conditions: Conditions | None = None
    """None where the file does not label them."""
    parts: list[LabelledPart] = field(default_factory=list)
    has_spans: bool = True
    """False for a row that was labelled for its intent alone."""
    origin: str = field(default="", compare=False)
    """Where it was read, for messages."""


def read_labelled(*paths: Path) -> list[Labelled]:
    """The sentences of these files, and of the files in these folders."""
    sentences = list(iter_labelled(paths))
    if not sentences:
        raise TrajetError(f"{', '.join(map(str, paths))} holds no sentence.")
    return sentences


def iter_labelled(paths: Iterable[Path]) -> Iterator[Labelled]:
    for path in corpus_files(paths):
        if path.suffix.lower() == ".spacy":
            yield from _from_docbin(path)
        elif path.suffix.lower() in {".jsonl", ".ndjson", ".json"} or read_text(path).lstrip().startswith('{"'):
            yield from _from_json(path)
        else:
            yield from _from_bio(path)


def corpus_files(paths: Iterable[Path]) -> Iterator[Path]:
    """These files, and those in these folders that are not hidden."""
    for path in map(Path, paths):
        yield from corpus_files(sorted(path.glob("[!.]*"))) if path.is_dir() else [path]


def _from_json(path: Path) -> Iterator[Labelled]:
    rows = [row for row in read_rows(path, LabelledRow) if row.answer == "accept"]
    # A row leaves out a party and wishes that are the defaults, but a file with none at all says nothing of them.
    has_conditions = any(not row.model_fields_set.isdisjoint({"party", "wishes", "parts"}) for row in rows)
    for row in rows:
        spans = [(ent.start, ent.end, ent.label) for ent in row.entities]
        yield Labelled(
            row.text,
            spans,
            _intent(row.intent, spans),
            row.model_dump(include=set(GROUPS), exclude_none=True),
            {ent.start: ent.town for ent in row.entities if "town" in ent.model_fields_set},
            must_ask=row.ready is False,
            conditions=row if has_conditions else None,
            parts=row.parts,
            has_spans="entities" in row.model_fields_set,
            origin=f"{path}: {row.text[:60]!r}",
        )


def _from_bio(path: Path) -> Iterator[Labelled]:
    for annotation in read_annotations(path):
        notes, origin = annotation.notes, f"{path}:{annotation.line}"
        for line, start, end, label in annotation.marks:
            if not label:
                raise TrajetError(f"{path}:{line}: the tag is missing for {annotation.text[start:end]!r}.")
            _check_label(label.upper(), f"{path}:{line}")
        spans = [(mark.start, mark.end, mark.label.upper()) for mark in annotation.marks]
        intent = _intent(notes.get("intent", "").strip().upper(), spans)
        if intent and intent not in INTENTS:
            raise TrajetError(f"{origin}: the intent {intent!r} should be one of {', '.join(INTENTS)}.")
        groups = {name: notes[name] for name in GROUPS if name in notes}
        yield Labelled(annotation.text, spans, intent, groups, origin=origin)


def _from_docbin(path: Path) -> Iterator[Labelled]:
    try:
        docs = DocBin().from_disk(path).get_docs(Vocab())
    except (ValueError, KeyError, TypeError):
        raise TrajetError(f"{path} is not a DocBin.") from None
    for number, doc in enumerate(docs, 1):
        origin, spans = f"{path}: document {number}", [(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents]
        for _, _, label in spans:
            _check_label(label, origin)
        scored = [intent for intent in INTENTS if doc.cats.get(intent)]
        yield Labelled(
            doc.text, spans, _intent(max(scored, key=doc.cats.__getitem__, default=None), spans), origin=origin
        )


def _intent(given: str | None, spans: Iterable[tuple[int, int, str]]) -> str | None:
    return given or ("TRIP" if any(label in ROLES for _, _, label in spans) else None)


def _check_label(label: str, origin: str) -> None:
    if label not in LABELS:
        raise TrajetError(f"{origin}: the label {label!r} is unknown. Use one of {', '.join(LABELS)}. {_OWN_CORPUS}")
