import gzip
import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from fr_trajet.cli.commands import run
from fr_trajet.corpus.labelled import Labelled, iter_labelled
from fr_trajet.training.tuning import OUR_DEV, REHEARSAL

SENTENCES = 40_000


def main(corpus: Path, evaluation: Path, output: Path) -> None:
    """Write what `trajet tune` needs in the wheel: generated sentences of the CORPUS to rehearse, and our dev sets."""
    output.mkdir(parents=True, exist_ok=True)
    generated = (each for each in iter_labelled([corpus]) if not each.notes["kind"].startswith("real_"))
    _write(output / REHEARSAL.name, map(_line, islice(generated, SENTENCES)))
    _write(output / OUR_DEV.name, (path.read_bytes() for path in sorted(evaluation.glob("dev*.jsonl"))))


def _line(sentence: Labelled) -> bytes:
    entities = [{"start": start, "end": end, "label": label} for start, end, label in sentence.spans]
    row = {"text": sentence.text, "intent": sentence.intent, "entities": entities}
    return json.dumps(row, ensure_ascii=False).encode() + b"\n"


def _write(path: Path, parts: Iterable[bytes]) -> None:
    path.write_bytes(gzip.compress(b"".join(parts), mtime=0))


if __name__ == "__main__":
    run(main)
