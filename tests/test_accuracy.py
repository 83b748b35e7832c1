"""The embedded model keeps the accuracy that the README states, less a margin for other processors."""

import subprocess
import sys
from pathlib import Path

from fr_trajet import EMBEDDED_PIPELINE

ROOT = Path(__file__).parent.parent


def test_on_other_peoples_sentences(shared):
    batch = f'"{Path(sys.executable).with_name("trajet")}" batch - --from jsonl --to jsonl'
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
