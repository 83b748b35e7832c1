"""The embedded model keeps its accuracy, less a margin for other processors. The frozen test sets play no part."""

import subprocess
import sys
from pathlib import Path

import pytest

from fr_trajet import EMBEDDED_PIPELINE
from fr_trajet.corpus.labelled import read_labelled
from fr_trajet.evaluation import score

EVALUATION = Path(__file__).parent.parent / "corpus/evaluation"


@pytest.mark.parametrize(
    ("name", "all_fields", "misled", "ready"),
    [
        ("dev", 0.94, 0.02, 0.83),
        ("elementary", 0.96, 0.02, 0.9),
        ("dev_requests", 0.94, 0.025, 0.89),
        ("dev_emails", 0.85, 0.06, 0.76),
    ],
)
def test_on_our_dev_sentences(nlp, name, all_fields, misled, ready):
    rates = score(nlp, read_labelled(EVALUATION / f"{name}.jsonl")).overall
    assert rates.all_fields.value >= all_fields and rates.misled.value <= misled and rates.ready.value >= ready


def test_on_other_peoples_sentences(shared):
    batch = f'"{Path(sys.executable).with_name("trajet")}" batch - --from jsonl --to jsonl --now 2026-02-10T09:30'
    limits = ["--min-exact", "97", "--max-misled", "1", "--min-ready", "85"]
    cases = sorted((shared / "eval/outside").glob("*.jsonl"))
    done = subprocess.run(
        [sys.executable, shared / "eval/score.py", "--run", batch, *limits, *cases],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_pipeline_is_small():
    assert sum(file.stat().st_size for file in EMBEDDED_PIPELINE.rglob("*")) < 20_000_000
