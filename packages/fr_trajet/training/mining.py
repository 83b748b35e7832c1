"""Run a model over real French, to find the sentences that are worth reading and training on."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import srsly
from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..corpus.real_text import SPLIT_TENTHS, RealLine, read_source
from ..gazetteer import Gazetteer
from ..gazetteer.names import key_of
from ..labels import PLACE_LABELS
from ..text.folding import fold

# Above the first score for TRIP a sentence must be read. Above the second it is taken for a hard non-request.
FLAGGED, DOUBTED = 0.3, 0.05
# How many of the plain sentences are kept. A request to an assistant is nearer to our users' text than a play is.
PLAIN_SHARES = {"commonvoice": 0.4, "massive": 1.0}


class Mined(NamedTuple):
    rows: dict[str, list[dict[str, Any]]]
    """Those of `train`, `dev` and `test`, and the flagged ones that are left `to_read`."""
    lacking: list[str]
    """The sources that were not found."""

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, rows in self.rows.items():
            srsly.write_jsonl(folder / f"{name}.jsonl", rows)


def mine(nlp: Language, folder: Path, labels_file: Path, seed: int = 0) -> Mined:
    """Dev and test hold only sentences that were read, and the model never sees them here."""
    labels = {row.pop("key"): row for row in srsly.read_jsonl(labels_file)}
    mined = Mined({"train": [], "dev": [], "test": [], "to_read": []}, [])
    for source in SPLIT_TENTHS:
        if not (lines := read_source(folder, source)):
            mined.lacking.append(source)
        for line in lines:
            if line.split != "train" and labels.get(line.key, {}).get("intent"):
                mined.rows[line.split].append({"text": line.text, "kind": source, **labels[line.key]})
        for name, row in _training_rows(nlp, [line for line in lines if line.split == "train"], labels, Random(seed)):
            mined.rows[name].append(row)
    return mined


def _training_rows(
    nlp: Language, lines: Sequence[RealLine], labels: Mapping[Any, Any], random: Random
) -> Iterator[tuple[str, dict[str, Any]]]:
    docs = nlp.pipe((line.text for line in lines), disable=["station_resolver", "trip_builder"])
    for line, doc in zip(tqdm(lines, unit=" sentences", disable=None, leave=False), docs, strict=True):
        label, score = labels.get(line.key), doc.cats["TRIP"]
        row = {"text": line.text, "intent": "NOT_TRIP", "entities": _idle_entities(doc)}
        if label:
            if label["intent"]:
                yield "train", row | label | {"kind": "real_request" if label["intent"] == "TRIP" else "real_hard"}
        elif score > FLAGGED:
            yield "to_read", {"key": line.key, "text": line.text}
        elif doc.cats["NOT_FRENCH"] < FLAGGED:
            if score > DOUBTED:
                yield "train", row | {"kind": "real_hard"}
            elif random.random() < PLAIN_SHARES[line.source]:
                yield "train", row | {"kind": f"real_{line.source}"}


def _idle_entities(doc: Doc) -> list[dict[str, Any]]:
    """The model's own spans, less its usual slips: words taken for names, and people taken for places."""
    entities, has_capitals = [], not doc.text.islower()
    for ent in doc.ents:
        label = ent.label_
        if label in ("PARTY", "WISH") or (label != "DATE" and has_capitals and ent.text.islower()):
            continue
        if label in PLACE_LABELS:
            if Gazetteer.default().is_well_known(key_of(fold(ent.text))):
                label = "LOC"
            elif has_capitals and ent.start:
                is_placed = doc[ent.start - 1].lower_ in {"à", "en", "au", "aux", "dans", "du", "la", "le", "l’", "l'"}
                label = "LOC" if is_placed else "PER"
            elif has_capitals or label != "LOC":
                continue
        entities.append({"start": ent.start_char, "end": ent.end_char, "label": label})
    return entities
