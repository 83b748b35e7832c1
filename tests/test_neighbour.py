"""Trajet leaves alone the programs that do not use it, and the machine of those that do."""

import json
import os
import subprocess
import sys

from spacy import displacy
from spacy.cli import info
from spacy.cli.package import get_third_party_dependencies

from fr_trajet.labels import INTENTS, LABELS, ROLES

STRANGER = """
import json, sys, spacy
from spacy.language import Language
from spacy.tokens import Doc, Span

Span.set_extension("place", default="mine")
Language.component("trip_builder", func=lambda doc: doc)
nlp = spacy.blank("en")
nlp.add_pipe("trip_builder")
Doc.set_extension("trip", default=None)
for name in "architectures", "callbacks", "misc", "scorers", "tokenizers":
    getattr(spacy.registry, name).get_all()
ours = [name for name in sys.modules if name.startswith(("fr_trajet", "onnxruntime"))]
print(json.dumps([nlp("a")[:]._.place, ours]))
"""
USER = """
import os, sys, spacy

def watch(event, arguments):
    if event.startswith("socket.") or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
        print(event, arguments)

spacy.blank("xx")  # Where torch is installed, importing it tries a temporary folder.
sys.addaudithook(watch)
print(spacy.load("fr_trajet")("de Metz à Lyon à Noël")._.trip.arrival.town, os.environ["ORT_DISABLE_TELEMETRY"])
"""


def run(script, environment=None):
    command = [sys.executable, "-B", "-c", script]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout


def test_being_installed_changes_nothing():
    assert json.loads(run(STRANGER)) == ["mine", ["fr_trajet_factories"]]


def test_parsing_opens_no_socket_and_writes_no_file(tmp_path):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    (home := tmp_path / "home").mkdir()
    # Where transformers is installed spaCy imports it, and some of its versions then write to their cache.
    folders = {"HOME": str(home), "USERPROFILE": str(home), "HF_HOME": str(tmp_path / "hub")}
    assert run(USER, kept | folders) == "Lyon 1\n"
    assert list(home.iterdir()) == []


def test_spacy_info_shows_labels_scores_sources_and_licences(nlp, capsys):
    about = info("fr_trajet", silent=False, exclude=["labels"])
    shown = capsys.readouterr().out
    assert all(word in shown for word in (*INTENTS, *LABELS, "exact", "Trainline", "ODbL-1.0", "Apache-2.0"))
    assert all(about[name] == nlp.meta[name] for name in ("license", "scores", "sources", "labels"))


def test_a_pipeline_with_our_pipes_requires_us(nlp):
    assert any(each.startswith(("fr_trajet>", "fr-trajet>")) for each in get_third_party_dependencies(nlp.config))


def test_displacy_gives_each_role_its_own_colour():
    drawn = [
        displacy.render({"text": "a", "ents": [{"start": 0, "end": 1, "label": label}]}, "ent", manual=True)
        for label in (*ROLES, "PARTY", "WISH", "LOC", "DATE", "OTHER")
    ]
    assert len({each.split("background: ")[1].split(";")[0] for each in drawn}) == len(drawn)
