import json
import re
import runpy
from pathlib import Path

import pytest
import spacy
from spacy.language import Language

from fr_trajet.components.extensions import ROLE_CONFIDENCE
from fr_trajet.corpus.labelled import read_labelled
from fr_trajet.labels import INTENTS

SCRIPTS = Path(__file__).parents[2] / "scripts"
MARK = re.compile(r"\[([^|\]]+)\|([A-Z]+)(?:=([^\]]*))?\]")


def row_of(marked, intent="TRIP", **fields):
    """A labelled row from "de [metz|DEPARTURE=Metz] à [Denver|ARRIVAL=]", where an empty town is null."""
    entities = []
    while match := MARK.search(marked):
        words, label, town = match.groups()
        entity = {"start": match.start(), "end": match.start() + len(words), "label": label}
        entities.append(entity if town is None else entity | {"town": town or None})
        marked = marked[: match.start()] + words + marked[match.end() :]
    return {"text": marked, "intent": intent, "entities": entities, **fields}


@Language.factory("scripted_tagger")
def make_scripted_tagger(nlp, name, answers: list):
    """A tagger that gives set answers, so that each test decides what is right and wrong."""
    by_text = {answer["text"]: answer for answer in answers}

    def tag(doc):
        answer = by_text.get(doc.text) or row_of(doc.text, "NOT_TRIP")
        doc.cats = {intent: float(intent == answer["intent"]) for intent in INTENTS}
        doc.set_ents([doc.char_span(ent["start"], ent["end"], ent["label"]) for ent in answer["entities"]])
        doc.user_data[ROLE_CONFIDENCE] = answer.get("confidence", 1.0)
        return doc

    return tag


@pytest.fixture
def row():
    return row_of


@pytest.fixture
def answering():
    def build(*answers):
        nlp = spacy.blank("fr_trajet")
        nlp.add_pipe("scripted_tagger", config={"answers": list(answers)})
        nlp.add_pipe("station_resolver")
        nlp.add_pipe("trip_builder")
        return nlp

    return build


@pytest.fixture
def write_rows(tmp_path):
    def write(*rows, name="gold.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(each) + "\n" for each in rows), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def gold(write_rows):
    return lambda *rows: read_labelled(write_rows(*rows))


@pytest.fixture(scope="session")
def script():
    return lambda name: runpy.run_path(str(SCRIPTS / f"{name}.py"))["main"]
