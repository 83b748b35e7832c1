import json
import re
import sys
import venv
from contextlib import nullcontext
from pathlib import Path

import pytest

pytest.importorskip("matplotlib", reason="needs the train extra")
pytest.importorskip("psutil", reason="needs the dev extra")

from benchmarks import formats, journeys, stress
from benchmarks.processes import Elapsed, System, Worker
from benchmarks.report import COLUMNS, as_markdown, write_report
from benchmarks.suite import run_benchmark
from benchmarks.systems import find_systems
from benchmarks.targets import check_targets
from benchmarks.worker import Stopwatch
from benchmarks.workload import Size, Workload, misspelt_names
from fr_trajet import TrajetError
from fr_trajet.files.formats import InputFormat, OutputFormat

from ..cli.conftest import FEED

ROOT = Path(__file__).parents[2]
TINY = Size(sentences=30, slow_sentences=2, rounds=1, names=20, lines=20, many_sentences=120, pairs=5)


def write_requests(path, hours, labelled=True):
    ends = [{"start": 3, "end": 7, "label": "DEPARTURE"}, {"start": 10, "end": 15, "label": "ARRIVAL"}]
    labels = {"intent": "TRIP", "entities": ends} if labelled else {}
    texts = [f"de Metz à Dijon demain à {hour}h{minute:02}" for hour in hours for minute in range(45)]
    path.write_text("\n".join(json.dumps({"text": text} | labels) for text in texts))
    return path


@pytest.fixture(scope="module")
def workload(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sentences")
    request = "de Caen à Dijon demain à 9h"
    kinds = {
        "a_requests": [{"text": f"{request} en première", "wishes": {"travel_class": 1}}, {"text": request}],
        "a_emails": [{"text": f"Bonjour,\n\nUn billet {request}.\n\nCordialement"}],
        "b_emails": [{"text": f"Bonjour,\n\nUn billet {request}.\n\nCordialement"}, {"text": "Bonjour,\nMerci."}],
        "conversations/a": [{"turns": ["un train pour Dijon demain", "de Caen", "merci"]}],
    }
    (folder / "conversations").mkdir()
    for name, rows in kinds.items():
        (folder / name).write_text("\n".join(map(json.dumps, rows)))
    return Workload.read([write_requests(folder / "a", [8, 9])], write_requests(folder / "b", [9, 10]), TINY)


@pytest.fixture
def in_this_process(command_nlp, monkeypatch):
    """Spares the start of a process for each part."""

    def worker(system):
        stopwatch = Stopwatch()
        stopwatch.nlp = command_nlp
        return nullcontext(lambda method, *arguments: getattr(stopwatch, method)(*arguments))

    for module in formats, journeys, stress:
        monkeypatch.setattr(module, "Worker", worker)


def test_the_report_has_every_figure_and_no_sentence(workload, tmp_path):
    (tmp_path / "configs").mkdir()
    (tmp_path / "configs/cnn.cfg").write_bytes((ROOT / "configs/cnn.cfg").read_bytes())
    parts = ["systems", "misspelt", "documents", "cold", "router"]
    report = run_benchmark(workload, parts=parts, systems=["baseline", "cnn"], root=tmp_path)
    table, figures, plot = (path.read_text("utf-8") for path in write_report(report, tmp_path / "metrics"))

    assert json.loads(figures) == report
    assert list(report["systems"]) == ["embedded", "cnn"]
    assert all(row[key] > 0 for row in report["systems"].values() for key in COLUMNS)
    assert report["systems"]["embedded"]["exact"]["total"] == TINY.sentences
    assert report["systems"]["cnn"]["exact"] is None
    for row in report["targets"]:
        left_out = bool(re.search("encoder|trf|n_process|batch|[Rr]oute|timetable|itinerary|trains", row["measure"]))
        assert (row["met"] is None) == left_out
        assert f"| {row['measure']} | {row['target']} |" in table
    assert all(notice in table for notice in ("Left out the baseline", "initialised weights", "Left out the router"))
    assert "Stock CNN (not scored)" in plot
    assert "Metz" not in table + figures + plot


def test_the_command_and_the_service_are_reported(workload, tmp_path):
    pytest.importorskip("fastapi", reason="needs the serve extra")
    report = run_benchmark(workload, parts=["batch", "service"])
    table, _ = write_report(report, tmp_path)
    assert (report["batch"]["lines"], report["service"]["count"]) == (20, 10)
    assert all(words in table.read_text("utf-8") for words in ("on 20 lines", "`POST /parse/batch`"))


def test_wishes_mails_and_many_sentences_are_timed(workload, in_this_process):
    report = run_benchmark(workload, parts=["processes", "kinds"])
    assert [report["processes"]["count"], *(kind["count"] for kind in report["kinds"].values())] == [120, 1, 1]
    assert all(words in as_markdown(report) for words in ("120 different", "with wishes", "An e-mail"))
    assert len(set(workload.with_other_towns(500))) == 500


def test_every_format_is_timed(workload, in_this_process):
    pytest.importorskip("pyarrow", reason="needs the files extra")
    report = run_benchmark(workload, parts=["formats"])
    read, written = report["formats"]["read"], report["formats"]["written"]
    assert set(InputFormat) - set(read) == {"jsonl", "mail"} and {"mbox", "eml"} <= set(read)
    assert set(OutputFormat) - set(written) == {"jsonl"}
    assert report["formats"]["slowest"] == min(*read.values(), *written.values())
    assert "`xlsx` " in as_markdown(report)


def test_only_what_ends_in_trains_is_timed_with_them(workload, tmp_path, monkeypatch, in_this_process):
    for name, text in FEED.items():
        (tmp_path / f"{name}.txt").write_text(text)
    caches = []

    def route(system, *words, **variables):
        caches.append(variables)
        return Elapsed(*[6 if len(caches) == 1 else 2] * 2)

    monkeypatch.setattr(journeys, "time_trajet", route)
    report = run_benchmark(workload, parts=["journeys"], feeds=[str(tmp_path)])
    figures = report["journeys"]
    assert figures["sentence_to_itinerary"] is None  # The feed has no Metz.
    assert (figures["plan_with_wishes"]["count"], figures["turn"]["count"]) == (1, 1)
    assert caches[0] == caches[1] and set(caches[0]) == {"TRAJET_CACHE_DIR", "NUMBA_CACHE_DIR"}
    assert "| The first `trajet route`, against a later one | at most 4× | 3.00× | yes |" in as_markdown(report)


def test_the_transformer_is_held_against_the_encoder():
    systems = {"transformer": {"median_ms": 20, "loaded_mb": 1300}, "encoder": {"median_ms": 60}}
    rows = [row for row in check_targets({"systems": systems}) if row["measured"]]
    assert [(row["measured"], row["met"]) for row in rows] == [(3, True), (1300, False)]


def test_a_system_may_come_from_another_folder(tmp_path):
    (tmp_path / "config.cfg").touch()
    found, _ = find_systems(["transformer"], ROOT, sys.executable, {"transformer": str(tmp_path)})
    assert found[1].source == str(tmp_path)


def test_targets_are_judged_in_the_right_direction():
    router = {"speedup": 1.9, "cached_load_s": 0.1}
    rows = check_targets({"documents": {"ratio": 11.5}, "batch": {"share_of_pipe": 0.9}, "router": router})
    assert {row["measured"]: row["met"] for row in rows} == {11.5: False, 0.9: True, 1.9: False, 0.1: True, None: None}


def test_no_timed_sentence_is_among_those_of_the_warm_up(workload):
    assert len(set(workload.texts)) == len(workload.texts) == 90
    assert workload.warm_up and not set(workload.warm_up) & set(workload.texts)
    assert workload.warm_up_kinds.emails == ["Bonjour,\nMerci."]


def test_misspellings_are_seeded_and_different(workload):
    sentences = workload.misspelt_sentences()
    assert sentences == workload.misspelt_sentences()
    assert [typed != text for typed, text in zip(sentences, workload.sample, strict=True)] == [False, True] * 15
    assert len(set(misspelt_names(200))) == 200


def test_sentences_need_no_labels(tmp_path):
    timed, others = (write_requests(tmp_path / f"{hour}.jsonl", [hour], labelled=False) for hour in (8, 9))
    workload = Workload.read([timed], others, TINY)
    assert (len(workload.texts), workload.labelled) == (45, [])
    with pytest.raises(TrajetError, match="no sentence to warm up on"):
        Workload.read([timed], timed, TINY)


@pytest.mark.parametrize(
    "option",
    [
        {"parts": ["x9"]},
        {"systems": ["x9"]},
        {"feeds": ["x9"]},
        {"python": "x9"},
        {"folders": {"x9": "."}},
        {"folders": {"cnn": "x9"}},
    ],
)
def test_a_bad_option_is_named(workload, option):
    with pytest.raises(TrajetError, match="'x9'"):
        run_benchmark(workload, **option)


def test_a_virtual_environment_stands_for_its_interpreter(workload, tmp_path):
    venv.create(tmp_path)
    with pytest.raises(TrajetError, match="No module named 'spacy'"):
        run_benchmark(workload, parts=["cold"], python=str(tmp_path))


def test_an_interpreter_without_the_package_is_an_error(monkeypatch, tmp_path):
    (tmp_path / "fr_trajet.py").touch()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TrajetError, match="'embedded' failed at 'load'"):
        Worker(System("embedded", "fr_trajet", sys.executable))
