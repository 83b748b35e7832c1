import json

import pytest
from spacy.tokens import DocBin

from fr_trajet import TrajetError, result_of
from fr_trajet.corpus.labelled import read_labelled

BIO = "# text = Je vais à Metz !\n# kind = plain\nJe O\nvais O\nà O\nMetz B-ARRIVAL\n! O\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_alike_however_it_was_saved(row, gold, tmp_path, encoding):
    clean = row("à [Sète|ARRIVAL=Sète]")
    line = json.dumps(clean, ensure_ascii=False).replace("TRIP", "trip").replace("ARRIVAL", "Arrival")
    (tmp_path / "mine.txt").write_bytes(f"\r\n{line}\r\n\r\n".encode(encoding))
    assert read_labelled(tmp_path / "mine.txt") == gold(clean)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{oops", "'{oops' is not a JSON object"),
        ('{"intent": "TRIP"}', "'text' is missing"),
        ('{"text": "a", "intent": "VOYAGE"}', "intent is 'VOYAGE'"),
        (
            '{"text": "a", "intent": "TRIP", "entities": [{"start": 0, "end": 1, "label": "TO"}]}',
            "entities.0.label is 'TO'",
        ),
        ('{"text": "a", "intent": "TRIP", "entities": [{"start": 0, "end": 9, "label": "LOC"}]}', "the span 0-9"),
    ],
)
def test_every_bad_line_is_named(row, tmp_path, line, message):
    path = tmp_path / "mine.jsonl"
    path.write_text(f"{json.dumps(row('a'))}\n\n{line}\n{line}\n")
    with pytest.raises(TrajetError) as error:
        read_labelled(path)
    assert f"mine.jsonl:3: {message}" in str(error.value)
    assert "mine.jsonl:4:" in str(error.value)


def test_bio_with_a_role_is_a_trip(tmp_path):
    (tmp_path / "a.bio").write_text(BIO, encoding="utf-8")
    [sentence] = read_labelled(tmp_path / "a.bio")
    assert (sentence.intent, sentence.spans, sentence.notes) == ("TRIP", [(10, 14, "ARRIVAL")], {"kind": "plain"})


def test_bio_with_an_unknown_intent_is_refused(tmp_path):
    (tmp_path / "a.bio").write_text("# intent = VOYAGE\n" + BIO, encoding="utf-8")
    with pytest.raises(TrajetError, match=r"a\.bio:1: the intent 'VOYAGE'"):
        read_labelled(tmp_path / "a.bio")


def test_the_leak_check_fails_on_the_same_wording_with_other_places(row, write_rows, script, tmp_path, capsys):
    (tmp_path / "train.bio").write_text(BIO, encoding="utf-8")
    script("check_leaks")(write_rows(row("Je file à [Metz|ARRIVAL]")), [tmp_path / "train.bio"])
    assert "None of the 1" in capsys.readouterr().out
    with pytest.raises(TrajetError, match="je vais a La Rochelle"):
        script("check_leaks")(write_rows(row("je vais a [La Rochelle|ARRIVAL]")), [tmp_path / "train.bio"])


def test_every_format_gives_the_same_example(nlp, write_rows, tmp_path):
    doc, span = nlp("Je vais à Metz !"), {"start": 10, "end": 14, "label": "ARRIVAL"}
    DocBin(docs=[doc]).to_disk(tmp_path / "a.spacy")
    (tmp_path / "b.bio").write_text(BIO, encoding="utf-8")
    prodigy = {"text": doc.text, "spans": [span | {"token_start": 3}], "answer": "accept", "_input_hash": 1}
    write_rows(prodigy, prodigy | {"answer": "reject"}, name="prodigy.jsonl")
    write_rows(result_of(doc).to_dict(), name="answers.jsonl")
    write_rows({"text": doc.text, "entities": [{"text": "Metz", "label": "ARRIVAL"}]}, name="words.jsonl")
    found = [(each.text, each.intent, each.spans, each.must_ask) for each in read_labelled(tmp_path)]
    assert found == [(doc.text, "TRIP", [(10, 14, "ARRIVAL")], False)] * 5


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "no 'intent', and no 'entities' or 'spans'"),
        ({"entities": [{"text": "Pau", "label": "LOC"}]}, "'Pau' is in the text 2 times"),
        ({"entities": [{"text": "Dax", "start": 0, "end": 3, "label": "LOC"}]}, "is 'Pau', not 'Dax'"),
    ],
)
def test_a_row_that_could_be_misread_is_refused(write_rows, fields, message):
    with pytest.raises(TrajetError, match=message):
        read_labelled(write_rows({"text": "Pau Dax Pau", **fields}))
