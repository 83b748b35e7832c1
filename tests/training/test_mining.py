"""Real French, from the files as they are published to the sentences that train."""

import io
import json
import tarfile
from itertools import islice
from pathlib import Path

import pytest

from fr_trajet.corpus.generator import Generator
from fr_trajet.corpus.grammar import Grammar
from fr_trajet.corpus.labelled import read_labelled
from fr_trajet.corpus.real_frames import with_real_frames
from fr_trajet.corpus.real_text import RealLine, read_source
from fr_trajet.gazetteer import Gazetteer
from fr_trajet.training.mining import mine

UNREAD, READ, ARGUABLE = "Je veux aller de Metz à Dijon.", "Je pars de Brest pour Rouen.", "Un billet de Pau à Dax."
PLAYS = [UNREAD, READ, ARGUABLE, *(f"Il pleut sur Nantes, dit-elle {n} fois." for n in range(30))]
SPOKEN = [f"alors euh j'ai {n} ans" for n in range(20)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("text")
    commands = [{"partition": name, "utt": f"joue du jazz {name}"} for name in ("train", "test")]
    archives = {
        "commonvoice-fr.tar.gz": {"x/data/libretheatre/a.txt": "\n".join(PLAYS), "x/data/debats/a.txt": "Non."},
        "massive-1.1.tar.gz": {
            "1.1/data/fr-FR.jsonl": "\n".join(map(json.dumps, commands)),
            "1.1/data/de-DE.jsonl": "{}",
        },
    }
    for name, files in archives.items():
        with tarfile.open(folder / name, "w:gz") as archive:
            for path, text in files.items():
                member = tarfile.TarInfo(path)
                member.size = len(text.encode())
                archive.addfile(member, io.BytesIO(text.encode()))
    (folder / "rhapsodie-dev.conllu").write_text("".join(f"# text = {each}\n1\tx\n\n" for each in SPOKEN), "utf-8")
    return folder


@pytest.fixture(scope="module")
def mined(nlp, folder):
    ends = [{"start": 11, "end": 16, "label": "DEPARTURE"}, {"start": 22, "end": 27, "label": "ARRIVAL"}]
    labels = {READ: {"intent": "TRIP", "entities": ends}, ARGUABLE: {"intent": None}}
    labels |= {text: {"intent": "NOT_TRIP"} for text in SPOKEN[1:]}
    lines = [json.dumps({"key": RealLine("", text).key, **label}) for text, label in labels.items()]
    (folder / "labels.jsonl").write_text("\n".join(lines))
    return mine(nlp, folder, folder / "labels.jsonl")


def test_only_the_declared_parts_of_a_source_are_read(folder):
    assert [line.text for line in read_source(folder, "commonvoice")] == PLAYS
    assert [line.text for line in read_source(folder, "massive")] == ["joue du jazz train"]


def test_a_flagged_sentence_trains_only_once_it_has_been_read(mined):
    trained = {row["text"]: row["intent"] for row in mined.rows["train"]}
    assert [row["text"] for row in mined.rows["to_read"]] == [UNREAD]
    assert trained[READ] == "TRIP" and trained.keys().isdisjoint([UNREAD, ARGUABLE, *SPOKEN])


def test_dev_and_test_share_the_held_out_sentences_that_were_read(mined):
    dev, test = ({row["text"] for row in mined.rows[split]} for split in ("dev", "test"))
    assert dev and test and not dev & test and dev | test == set(SPOKEN[1:])
    assert mined.lacking == ["gsd"]


def test_real_sentences_are_mixed_in_with_other_towns(mined, tmp_path):
    mined.save(tmp_path)
    grammar = Grammar.read(Path(__file__).parents[2] / "corpus/grammar")
    mixed = with_real_frames(grammar, read_labelled(tmp_path / "train.jsonl"), share=0.5)
    real = [s for s in islice(Generator(mixed, Gazetteer.default(), "train", 0), 600) if "real_" in s.notes["kind"]]
    towns = {each.text[start:end].lower() for each in real for start, end, label in each.spans if label == "LOC"}
    assert 240 < len(real) < 360 and len(towns) > 40
    assert len({each.notes["augmentation"] for each in real}) > 5
