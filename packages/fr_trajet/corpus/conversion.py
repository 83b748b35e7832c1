"""Turn BIO files into the folder of DocBins that `spacy train` reads."""

import random
from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.util import minibatch
from tqdm import tqdm

from ..errors import TrajetError
from ..labels import INTENTS, LABELS
from .bio import Annotation, read_annotations

DOCS_PER_FILE = 20_000


def any_language() -> Language:
    """A blank pipeline with the tokenizer of configs/crf.cfg."""
    return spacy.blank("xx", config={"nlp": {"tokenizer": {"@tokenizers": "fr_trajet.FineTokenizer.v1"}}})


def convert(files: Sequence[Path], output: Path, *, travel: bool, seed: int = 0) -> int:
    """Shuffle the sentences of all files together, since training may stream them in order. Give their number."""
    if output.is_file():
        raise TrajetError(f"{output} is a file. Name the folder to write after the files to read.")
    files = [file for path in files for file in (sorted(path.glob("[!.]*")) if path.is_dir() else [path])]
    annotations = [annotation for path in files for annotation in read_annotations(path)]
    if travel:
        for annotation in annotations:
            _check_travel(annotation)
    random.Random(seed).shuffle(annotations)
    nlp = spacy.blank("fr_trajet") if travel else any_language()
    docs = (each.to_doc(nlp) for each in tqdm(annotations, output.name, unit=" sentences", disable=None))
    # Nothing is replaced until every line has been read.
    parts = [DocBin(["ENT_IOB", "ENT_TYPE"], docs=batch).to_bytes() for batch in minibatch(docs, DOCS_PER_FILE)]
    output.mkdir(parents=True, exist_ok=True)
    for stale in output.glob("[0-9][0-9][0-9].spacy"):
        stale.unlink()
    for number, part in enumerate(parts):
        (output / f"{number:03}.spacy").write_bytes(part)
    return len(annotations)


def _check_travel(annotation: Annotation) -> None:
    for mark in annotation.marks:
        if mark.label not in LABELS:
            problem = f"the label {mark.label!r} is unknown" if mark.label else "the tag is missing"
            raise TrajetError(
                f"{annotation.path}:{mark.line}: {problem}. Travel requests take O or one of {', '.join(LABELS)}."
                " For a corpus of your own, pass --any-labels."
            )
    if (intent := annotation.notes.get("intent")) not in INTENTS:
        problem = f"the intent {intent!r} is unknown" if intent else "the sentence has no intent"
        raise TrajetError(
            f"{annotation.path}:{annotation.line}: {problem}. Put '# intent = ' and one of {', '.join(INTENTS)}"
            " above it. For a corpus of your own, pass --any-labels."
        )
