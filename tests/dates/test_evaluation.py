"""Score the grammar on the evaluation set, given the right spans. `pytest -s` shows the score and the misses."""

import json
from datetime import datetime
from pathlib import Path

from fr_trajet.dates import read_times

TIMES = Path(__file__).parents[2] / "corpus/evaluation/times.jsonl"


def as_json(when):
    return when and {"start": when.start.isoformat(), "end": when.end.isoformat(), "mode": when.mode}


def test_at_least_95_percent_are_exactly_right():
    rows = [json.loads(line) for line in TIMES.read_text(encoding="utf-8").splitlines()]
    right = 0
    for row in rows:
        times = read_times(row["text"], row["spans"], datetime.fromisoformat(row["now"]))
        found = as_json(times.when), as_json(times.return_when), bool(times.doubts)
        if found == (row["when"], row["return_when"], row["asks"]):
            right += 1
        else:
            print("miss:", row["text"], found)
    print(f"{right} of {len(rows)} right")
    assert right / len(rows) >= 0.95
