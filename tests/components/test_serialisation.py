"""What must survive saving a `Doc`, saving the pipeline, and other processes."""

import json
import pickle
import subprocess
import sys
from datetime import UTC, datetime

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from fr_trajet import result_of

TEXT = "Je veux aller de Valence à Saint-Étienne demain vers 8h"
NOW = datetime(2026, 2, 10, 9, 30, tzinfo=UTC)
WORKERS = f"""
import multiprocessing, sys
import spacy

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    nlp = spacy.load("fr_trajet")

    def docs():
        for text in [{TEXT!r}, "Il pleut à Brest", ""] * 2:
            doc = nlp.make_doc(text)
            doc._.now = "2026-02-10T09:30"
            yield doc

    def answers(docs):
        return [(doc._.trip, doc._.now, [(ent.kb_id_, ent._.place) for ent in doc.ents]) for doc in docs]

    warm = answers(map(nlp, docs()))
    assert warm[0][0].arrival.town == "Saint-Étienne"
    assert answers(nlp.pipe(docs(), n_process=2, batch_size=2)) == warm
"""
READER = """
import json, sys
import spacy
from spacy.tokens import DocBin

(doc,) = DocBin().from_disk(sys.argv[1]).get_docs(spacy.blank("xx").vocab)
import fr_trajet

print(json.dumps(fr_trajet.result_of(doc).to_dict()))
"""


def parse(nlp):
    doc = nlp.make_doc(TEXT)
    doc._.now = NOW
    return nlp(doc)


def through_doc_bin(doc):
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(doc.vocab))


@pytest.fixture(scope="module")
def doc(nlp):
    doc = parse(nlp)
    assert doc._.trip.when and doc._.trip.departure.candidates
    return doc


@pytest.mark.parametrize(
    "copy",
    [
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        through_doc_bin,
        lambda doc: through_doc_bin(through_doc_bin(doc)),
        Doc.copy,
    ],
    ids=["bytes", "pickle", "doc_bin", "doc_bin_twice", "copy"],
)
def test_extensions_survive(doc, copy):
    other = copy(doc)
    assert (other._.trip, other._.now) == (doc._.trip, NOW)
    assert [(ent.kb_id_, ent._.place) for ent in other.ents] == [(ent.kb_id_, ent._.place) for ent in doc.ents]
    assert result_of(other) == result_of(doc)


def test_a_doc_bin_opens_in_a_fresh_process(doc, tmp_path):
    DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "docs.spacy")
    output = subprocess.check_output([sys.executable, "-c", READER, tmp_path / "docs.spacy"], timeout=120)
    assert json.loads(output) == result_of(doc).to_dict()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_answer_as_the_warmed_up_parent_does(tmp_path, method):
    if method == "fork" and sys.platform == "win32":
        pytest.skip("Windows cannot fork")
    (tmp_path / "workers.py").write_text(WORKERS, "utf-8")
    subprocess.run([sys.executable, tmp_path / "workers.py", method], check=True, timeout=180)


def test_a_warmed_up_pipeline_pickles(nlp, doc):
    assert result_of(parse(pickle.loads(pickle.dumps(nlp)))) == result_of(doc)


def test_the_pipeline_survives_disk_and_bytes(nlp, doc, tmp_path):
    nlp.to_disk(tmp_path)
    rebuilt = type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert result_of(parse(spacy.load(tmp_path))) == result_of(parse(rebuilt)) == result_of(doc)
