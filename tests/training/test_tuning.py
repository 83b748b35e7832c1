"""`trajet tune`, from the shipped weights."""

import json
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
import spacy
from typer.testing import CliRunner

from fr_trajet.cli import app
from fr_trajet.corpus.labelled import iter_labelled
from fr_trajet.tagging.decoding import softmax
from fr_trajet.tagging.targets import targets_of

torch = pytest.importorskip("torch", reason="needs the train extra")

from fr_trajet.training import tuning  # noqa: E402
from fr_trajet.training.export import import_network  # noqa: E402

TOWNS = ["Metz", "Dijon", "Brest", "Reims", "Rouen", "Caen", "Nîmes", "Tours"]


def jargon(departure, arrival):
    entities = [{"text": departure, "label": "DEPARTURE"}, {"text": arrival, "label": "ARRIVAL"}]
    return {"text": f"relève de {arrival} armée par {departure}", "entities": entities}


def trajet(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def examples(tmp_path):
    rows = [jargon(first, second) for first in TOWNS[:5] for second in TOWNS[3:] if first != second]
    (tmp_path / "mine.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return tmp_path / "mine.jsonl"


def test_the_graph_gives_back_its_network(nlp):
    tagger = nlp.get_pipe("trip_tagger")
    network = import_network(tagger.model.shims[0].to_bytes(), dropout=0.0, word_noise=0.0).eval()
    rows, lengths, *_ = targets_of([nlp.make_doc("de Metz à Lyon demain pour deux en première")], tagger.featurizer)
    with torch.no_grad():
        read_back = network(torch.tensor(rows), torch.tensor(lengths))
    for ours, theirs in zip(read_back, tagger.model.predict((rows, lengths)), strict=True):
        assert np.abs(softmax(ours.numpy()) - softmax(theirs)).max() < 0.05


def test_it_learns_a_jargon_and_keeps_the_rest(nlp, examples, tmp_path, monkeypatch):
    few = {path: list(islice(iter_labelled([path]), 400)) for path in (tuning.REHEARSAL, tuning.OUR_DEV)}
    monkeypatch.setattr(tuning, "read_labelled", few.get)
    done = trajet("tune", examples, "-o", tmp_path / "tuned", "--steps", 30)
    assert done.exit_code == 0 and "held-out examples, after" in done.stdout and "dev sentences, before" in done.stdout
    tuned, text = spacy.load(tmp_path / "tuned"), jargon("Lille", "Nantes")["text"]
    assert [ent.label_ for ent in tuned(text).ents] == ["ARRIVAL", "DEPARTURE"] != [e.label_ for e in nlp(text).ents]
    assert "Épinal" in trajet("parse", "d'epinal a paris", "--model", tmp_path / "tuned").stdout


@pytest.mark.parametrize(
    ("held_out", "ours", "is_worse"), [(0.5, 0.0, False), (0.0, -0.002, False), (-0.1, 0.0, True), (0.5, -0.02, True)]
)
def test_a_loss_on_either_set_is_worse(held_out, ours, is_worse):
    assert tuning.Tuned(SimpleNamespace(gain=held_out), SimpleNamespace(gain=ours)).is_worse == is_worse


def test_it_overwrites_no_other_folder(examples, tmp_path):
    done = trajet("tune", examples, "-o", tmp_path)
    assert done.exit_code == 1 and "is not empty" in done.stderr and list(tmp_path.iterdir()) == [examples]


def test_too_few_examples_are_refused(examples, tmp_path):
    examples.write_text((json.dumps(jargon("Metz", "Dijon")) + "\n") * 20)
    done = trajet("tune", examples, "-o", tmp_path / "tuned")
    assert done.exit_code == 1 and "at least 10 different examples, and there are 1" in done.stderr
