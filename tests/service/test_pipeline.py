"""Who gets the pipeline, and when. A pipe that stops on each long text stands in for the clock."""

import threading
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

import pytest
import spacy
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st
from spacy.language import Language

from fr_trajet.service import create_app
from fr_trajet.service.pipeline import TURN_CHARACTERS, turns_of

from .helpers import post

LONG = "Zébulon " * 12_500


class Gate:
    def __init__(self):
        self.seen, self.arrived, self.open = [], Queue(), threading.Event()

    def __call__(self, doc):
        self.seen.append(doc[0].text)
        if len(doc) > 1000:
            self.arrived.put(None)
            assert self.open.wait(60)
        return doc


@pytest.fixture
def gated(monkeypatch):
    """A pipeline that passes one gate twice, and a queue that hears of each sentence that waits for its turn."""
    gate, nlp, waiting = Gate(), spacy.blank("fr_trajet"), Queue()
    Language.component("gate", func=lambda doc: gate(doc))
    for name in "first", "second":
        nlp.add_pipe("gate", name)
    submit = ThreadPoolExecutor.submit

    def telling(executor, function, *arguments, **options):
        future = submit(executor, function, *arguments, **options)
        if [("Bonjour", None)] in arguments:
            waiting.put(None)
        return future

    monkeypatch.setattr(ThreadPoolExecutor, "submit", telling)
    with TestClient(create_app(nlp)) as client:
        gate.seen.clear()
        yield client, gate, waiting, nlp
        gate.open.set()


def test_a_sentence_waits_for_one_pipe_on_one_long_text(gated):
    client, gate, waiting, nlp = gated
    with ThreadPoolExecutor(4) as pool:
        batches = [pool.submit(post, client, "/parse/batch", items=[{"text": LONG}] * 2) for _ in range(3)]
        gate.arrived.get(timeout=60)
        sentence = pool.submit(post, client, "/parse", text="Bonjour")
        waiting.get(timeout=60)
        gate.open.set()
    assert gate.seen == ["Zébulon", "Bonjour", "Bonjour", *["Zébulon"] * 11]
    assert sentence.result()["text"] == "Bonjour"
    assert [each["text"] for batch in batches for each in batch.result()["results"]] == [LONG] * 6
    assert "Zébulon" not in nlp.vocab.strings


@given(st.lists(st.integers(0, 2 * TURN_CHARACTERS)))
def test_a_turn_counts_characters(lengths):
    turns = list(turns_of(lengths))
    assert [index for turn in turns for index in turn] == list(range(len(lengths)))
    assert all(len(turn) == 1 or sum(lengths[index] for index in turn) <= TURN_CHARACTERS for turn in turns)
