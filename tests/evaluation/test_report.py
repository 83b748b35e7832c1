import json
import re

import pytest

from fr_trajet import TrajetError

MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def evaluate(row, answering, script, tmp_path):
    answering(row("[Pau|DEPARTURE] [Nice|ARRIVAL]")).to_disk(tmp_path / "model")

    def run(path, **options):
        pipelines = [f"mine={tmp_path / 'model'}", f"transformer={tmp_path / 'absent'}"]
        script("evaluate")([path], pipelines, output=tmp_path / "out", training=tmp_path, **options)
        metrics, page = ((tmp_path / "out" / name).read_text("utf-8") for name in ("metrics.json", "report.html"))
        return json.loads(metrics), page

    return run


def test_it_writes_figures_and_a_page_where_text_stays_text(row, write_rows, evaluate, tmp_path, capsys):
    (tmp_path / "mine").mkdir()
    write_rows({"epoch": 0, "step": 5, "scores": {"ents_f": 80.0}}, name="mine/history.jsonl")
    odd = row(f"{MARKUP} pour [<b>Pau|ARRIVAL={MARKUP}]", kind=f"$\\x{{$ {MARKUP}")
    path = write_rows(row("[Pau|DEPARTURE=Pau] [Nice|ARRIVAL=Nice]"), odd)
    metrics, page = evaluate(path)
    scores = metrics["labelled"][str(path)]
    assert list(scores) == ["mine"]
    assert scores["mine"]["overall"]["exact"]["value"] == 0.5
    assert [error["text"] for error in scores["mine"]["errors"]] == [odd["text"]]
    assert metrics["latency"]["mine"]["median_ms"] > 0
    assert "Left out transformer" in capsys.readouterr().out
    assert "&lt;b&gt;Pau" in page and "<script" not in page
    assert re.findall(r'(?:src|href)="(\w+):', page) == ["data"] * 4


def test_errors_can_be_kept_out_of_sight(row, write_rows, evaluate):
    metrics, page = evaluate(write_rows(row("secret [Pau|ARRIVAL]")), errors=False)
    assert "secret" not in page + json.dumps(metrics)


def test_no_trained_pipeline_is_an_error(row, write_rows, script, tmp_path):
    with pytest.raises(TrajetError, match="None of the pipelines"):
        script("evaluate")([write_rows(row("a"))], [f"a={tmp_path / 'absent'}"], output=tmp_path)
