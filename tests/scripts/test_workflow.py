"""Run the project on a tiny encoder, in a copy of the checkout, and load the wheels that it builds."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
import srsly
from spacy.util import load_config

ROOT = Path(__file__).parents[2]
COPIED = [
    "LICENSE",
    "NOTICE",
    "README.md",
    "pyproject.toml",
    "project.yml",
    "assets",
    "configs",
    "corpus",
    "packages",
    "scripts",
]
TINY_STUDENT = {"pieces": 200, "width": 16, "depth": 2, "heads": 1, "head_width": 16, "hidden_width": 32}
TABLE = Path("packages/fr_trajet/gazetteer/data/places.bin")


def run(command, folder, check=True, **environment):
    done = subprocess.run(
        list(map(str, command)), cwd=folder, env=os.environ | environment, capture_output=True, text=True, check=False
    )
    assert not check or done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def run_project(folder, name, check=True, **variables):
    options = [word for variable, value in variables.items() for word in (f"--vars.{variable}", value)]
    return run(
        [sys.executable, "-m", "spacy", "project", "run", name, ".", *options], folder, check, HF_HUB_OFFLINE="1"
    )


@pytest.fixture(scope="module")
def variables(tiny_encoder, tmp_path_factory):
    config = load_config(ROOT / "configs/embedded.cfg")
    config["components"]["trip_tagger"]["model"].update(TINY_STUDENT)
    config.to_disk(student_config := tmp_path_factory.mktemp("configs") / "tiny.cfg", interpolate=False)
    return {
        "corpus_size": 400,
        "encoder": tiny_encoder,
        "transformer_sentences": 100,
        "transformer_steps": 6,
        "student_encoder": tiny_encoder,
        "student_steps": 6,
        "student_config": student_config,
    }


@pytest.fixture(scope="module")
def project(tmp_path_factory, variables):
    folder = tmp_path_factory.mktemp("project")
    for source in (ROOT / name for name in COPIED):
        if source.is_dir():
            shutil.copytree(
                source, folder / source.name, ignore=shutil.ignore_patterns("generated", "dist", "embedded")
            )
        elif source.exists():
            shutil.copy(source, folder)
    for labelled in (folder / "corpus/evaluation").glob("*.jsonl"):
        srsly.write_jsonl(labelled, list(srsly.read_jsonl(labelled))[::20])
    if shutil.which("npm") is None:
        pytest.skip("the gazetteer step needs npm")
    (folder / TABLE).unlink()
    run_project(folder, "all", **variables)
    return folder


def test_the_committed_table_is_the_one_that_the_sources_give(project):
    from fr_trajet.gazetteer import Gazetteer

    assert list(Gazetteer((project / TABLE).read_bytes())) == list(Gazetteer.default())


def test_the_report_compares_the_three_pipelines(project):
    report = (project / "metrics/report.html").read_text(encoding="utf-8")
    assert all(name in report for name in ("baseline", "embedded", "transformer"))
    assert set(json.loads((project / "metrics/metrics.json").read_text())["history"]) == {"embedded", "transformer"}


def test_steps_skip_when_nothing_changed(project, variables):
    assert run_project(project, "embedded", **variables).stdout.count("nothing changed") == 4


def test_a_failed_download_names_the_variable(project, variables):
    done = run_project(project, "train", check=False, **variables | {"encoder": "nobody/nothing"})
    assert done.returncode and "--vars.encoder" in done.stderr and "Traceback" not in done.stderr


def test_the_library_wheel_loads_in_a_clean_environment(project, tmp_path):
    (wheel,) = (project / "packages/dist").glob("fr_trajet-*.whl")
    venv.create(tmp_path / "clean")
    python = venv.EnvBuilder().ensure_directories(tmp_path / "clean").env_exe
    run([sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", wheel], tmp_path)
    script = (
        "import spacy, importlib.util; nlp = spacy.load('fr_trajet'); nlp('de Metz à Lyon');"
        "print(nlp.pipe_names, importlib.util.find_spec('torch'))"
    )
    assert run([python, "-c", script], tmp_path).stdout == "['trip_tagger', 'station_resolver', 'trip_builder'] None\n"


def test_the_transformer_wheel_loads_by_name(project, tmp_path):
    wheels = (project / "packages/dist").glob("fr_trajet*.whl")
    run([sys.executable, "-m", "pip", "install", "--no-deps", "--target", tmp_path / "site", *wheels], tmp_path)
    script = "import spacy; nlp = spacy.load('fr_trajet_trf'); print(nlp.pipe_names, sorted(nlp('Metz Lyon').cats))"
    assert run([sys.executable, "-c", script], tmp_path, PYTHONPATH=str(tmp_path / "site")).stdout == (
        "['transformer', 'ner', 'textcat', 'second_opinion', 'station_resolver', 'trip_builder']"
        " ['NOT_FRENCH', 'NOT_TRIP', 'TRIP']\n"
    )


def test_a_corpus_of_ones_own_goes_from_files_to_a_wheel(project, tiny_encoder):
    (project / "mine").mkdir()
    for split in ("train", "dev", "test"):
        (project / f"mine/{split}.conll").write_text("Marie B-WHO\nveut O\nLyon B-WHERE\n\n" * 20, encoding="utf-8")
    run_project(project, "own", own_encoder=tiny_encoder, own_steps=4, own_eval_frequency=2)
    assert len(list((project / "packages/dist").glob("xx_own-*/dist/*.whl"))) == 1
    assert "threshold" in json.loads((project / "metrics/own.json").read_text())
