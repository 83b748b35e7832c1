import csv
import io
import json

import pytest

from fr_trajet import result_of

TRIP = "Je veux aller de Sète à Épinal"


def pairs(result):
    return [(row["id"], row["text"]) for row in result.rows]


def records(result, **dialect):
    return list(csv.DictReader(io.StringIO(result.stdout_bytes.decode(), newline=""), **dialect))


def test_a_row_is_the_result_of_the_pipeline(batch, nlp):
    result = batch(TRIP)
    doc = nlp.make_doc(TRIP)
    doc._.now = "2026-02-10T09:30"
    assert result.rows == [result_of(nlp(doc), 1).to_dict()]
    assert result.exit_code == 0
    assert result.stderr.startswith("1 row in ") and result.stderr.endswith(", 0 failed.\n")


def test_lines_gives_one_row_for_each_line_even_an_empty_one(batch):
    texts = [TRIP, "", "  ", "🚆", "a\x0cb\u2028c\x85d", "Nancy"]
    assert pairs(batch("\n".join(texts).encode())) == list(enumerate(texts, 1))


@pytest.mark.parametrize("source", ["lines", "csv", "jsonl", "orders"])
def test_an_empty_input_gives_no_row(batch, source):
    result = batch("", "--from", source)
    assert (result.exit_code, result.stdout) == (0, "")


def test_jsonl_keeps_ids_and_takes_the_time_of_each_row(batch):
    text = "Je veux aller de Caen à Dijon demain"
    lines = [{"id": "007", "text": text, "now": "2020-05-01T10:00"}, {"id": 7, "text": text}, {"text": text}]
    rows = batch("\n\n".join(map(json.dumps, lines)), "--from", "jsonl").rows
    days = [(row["id"], row["when"]["start"][:10]) for row in rows]
    assert days == [("007", "2020-05-02"), (7, "2026-02-11"), (3, "2026-02-11")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "a', "not valid JSON"),
        ("[" * 100_000, "too deep"),
        ('"text"', "one JSON object"),
        ('{"id": 1}', '"text" is missing'),
        ('{"text": null}', "must be a string, not null"),
        ('{"id": [], "text": "a"}', '"id" must be'),
        ('{"text": "a", "now": "hier"}', "'hier' is no time"),
        (json.dumps({"text": "a" * 100_001}), "the limit is 100,000"),
        (json.dumps({"text": "a" * 3_000_000}), "limit of 2,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_gets_an_error_and_the_rest_go_on(batch, line, cause):
    good = json.dumps({"text": TRIP})
    result = batch(f"{good}\n\n{line}\n{good}\n", "--from", "jsonl")
    assert [row.get("line") for row in result.rows] == [None, 3, None]
    assert cause in result.rows[1]["error"] and result.rows[1]["ready"] is False
    assert result.exit_code == 1
    assert result.stderr.startswith("Line 3: ") and "1 failed" in result.stderr


def test_a_row_that_breaks_the_pipeline_costs_only_itself(batch, nlp, monkeypatch):
    builder = type(nlp.get_pipe("trip_builder"))
    build = builder.__call__
    monkeypatch.setattr(builder, "__call__", lambda self, doc: 1 / 0 if doc.text == "c" else build(self, doc))
    rows = batch("a\nb\nc\nd\ne").rows
    assert ["ZeroDivisionError" in row.get("error", "") for row in rows] == [False, False, True, False, False]


@pytest.mark.parametrize(
    ("data", "arguments", "cause"),
    [
        ('[\n{"text": "a"}\n]', ["--from", "jsonl"], "one JSON array"),
        (b"PK\x03\x04\x14\x00", [], "a workbook"),
        ("a,b\n1,2\n", ["--from", "csv"], "starts with 'a,b'. Name the text's column with --column"),
        ("id,text\n1,a\n", ["--column", "libellé"], "No column is named 'libellé'"),
        ("a", ["--gtfs", "feed.zip"], "only used with --route"),
        ("a", ["--model", "absent"], "'absent' is neither"),
    ],
)
def test_input_that_cannot_be_used_is_refused_by_name(batch, data, arguments, cause):
    result = batch(data, *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_the_extensions_tell_the_formats(batch, tmp_path):
    (tmp_path / "in.CSV").write_text(f"phrase\n{TRIP}\n", encoding="utf-8")
    batch("", "-o", tmp_path / "out.orders", file=tmp_path / "in.CSV")
    assert (tmp_path / "out.orders").read_text(encoding="utf-8") == "1,Sète,Épinal\n"


def test_csv_keeps_the_other_columns(batch):
    data = f'client;Libellé;arrival\n"Zoé; ""Z""\nParis";{TRIP}; tôt\n'
    [row] = records(batch(data, "--column", "libelle", "--to", "csv"))
    assert list(row.values())[:4] == ["1", 'Zoé; "Z"\nParis', TRIP, " tôt"]
    assert (row["departure"], row["trajet_arrival"], row["arrival_insee"]) == ("Sète", "Épinal", "88160")


def test_csv_for_excel_has_a_mark_semicolons_and_decimal_commas(batch):
    [row] = records(batch(TRIP, "--excel"), delimiter=";")
    assert (row["\ufeffid"], row["text"], row["confidence"][1]) == ("1", TRIP, ",")


def test_no_cell_is_a_formula(batch):
    data = 'id,text,=title,amount\n@id,=1+1," -2+A1",-12.5\n'
    [row] = records(batch(data, "--from", "csv", "--to", "csv"))
    assert list(row.items())[:4] == [("id", "'@id"), ("text", "'=1+1"), ("'=title", "' -2+A1"), ("amount", "-12.5")]
    assert batch('{"id": "=A1", "text": ""}', "--from", "jsonl", "--to", "orders").stdout.startswith("'=A1,")


def test_one_column_loses_no_text(batch):
    texts = ["Bonjour, de Caen à Dijon", "Salut, message", '"Paris" ou Lyon, oui', "merci,", "a;b"]
    data = "\n".join(["texte", *texts, '"entre, ""guillemets"""'])
    assert pairs(batch(data, "--from", "csv")) == list(enumerate([*texts, 'entre, "guillemets"'], 1))


def test_a_text_after_its_id_may_hold_unquoted_commas(batch):
    assert pairs(batch("id,text\na,Bonjour, de Caen à Dijon\n", "--from", "csv")) == [("a", "Bonjour, de Caen à Dijon")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2,Bonjour, de Caen à Dijon,Luc", "too many cells"),
        ("2,Bonjour, de Caen à Dijon,", "too many cells"),
        ('2,"de Caen à Dijon,Luc', "A quote is not closed"),
        ("2", "ends before the column 'text'"),
    ],
)
def test_a_broken_csv_row_costs_only_itself(batch, line, cause):
    result = batch(f'id,text,client\n1,a,Zoé\n{line}\n3,b,Léa\n4,"c",Max\n', "--from", "csv", "--to", "csv")
    rows = records(result)
    assert [(row["id"], bool(row["error"])) for row in rows] == [("1", False), ("2", True), ("3", False), ("4", False)]
    assert rows[1]["error"].startswith("Line 3: ") and cause in rows[1]["error"]


def test_orders_in(batch):
    data = 'sentenceID,sentence\n1,Bonjour, un train\nBonjour, un train\n\nS-2,"a, ""b"""\n8h30, de Caen\n,seul\n'
    expected = [("1", "Bonjour, un train"), ("0", "Bonjour, un train"), ("S-2", 'a, "b"'), ("0", "8h30, de Caen")]
    assert pairs(batch(data, "--from", "orders")) == [*expected, ("0", "seul")]


@pytest.mark.parametrize(
    "data",
    [
        "1,a\n",
        "1;a\n",
        "2026;\nid;phrase\n1;a\n",
        "Export,\n,\nsentenceID,sentence\n1,a\n",
        "sentence,sentenceID,note\na,1,vu\n",
    ],
)
def test_orders_as_a_spreadsheet_saves_them(batch, data):
    assert pairs(batch(data, "--from", "orders")) == [("1", "a")]


def test_orders_out(batch):
    orders = {
        "1,Je veux aller de Paris à Port-Boulet": "1,Paris,Port-Boulet",
        "2,Quel temps fait-il aujourd'hui ?": "2,NOT_TRIP,",
        "3,I would like to buy a ticket for the next train": "3,NOT_FRENCH,",
        "4,Je veux un train pour Lyon": "4,INVALID,",
        "5,Je veux aller de Paris à Denver": "5,INVALID,",
        "Bonjour, je veux aller de caen à st etienne": "0,Caen,Saint-Étienne",
    }
    assert batch("\n".join(orders), "--from", "orders", "--to", "orders").stdout.splitlines() == list(orders.values())


def test_an_id_that_pandas_left_empty_is_written_as_valid_json(batch):
    assert pairs(batch('{"id": NaN, "text": "a"}', "--from", "jsonl")) == [(None, "a")]


@pytest.mark.parametrize(
    "data",
    [
        f"{TRIP}\nquestion\n{TRIP}\n",
        f"{TRIP}\n{TRIP}\nQuestion ?\n",
        f"{TRIP}\n\nquestion\n\n{TRIP}\n",
        f"{TRIP}\nBonjour, question\n{TRIP}\n",
        f"1;{TRIP}\n2;question\n3;{TRIP}\n",
    ],
)
def test_rows_above_one_that_reads_like_a_header_are_not_dropped(batch, data):
    result = batch(data, "--from", "csv")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "may be the header or a row" in result.stderr


@pytest.mark.parametrize(
    ("data", "arguments"),
    [
        (f"Export\n\nquestion\n{TRIP}\n", []),
        (f"Export\nclient;question\nZoé;{TRIP}\n", []),
        (f"Export\nquestion\n{TRIP}\n", ["--column", "question"]),
    ],
)
def test_a_title_above_a_header_of_one_known_word(batch, data, arguments):
    assert pairs(batch(data, "--from", "csv", *arguments)) == [(1, TRIP)]


def test_the_first_columns_keep_their_places(batch):
    assert batch("", "--to", "csv").stdout.startswith(
        "id,text,intent,confidence,departure,departure_status,departure_insee,departure_uic,arrival,arrival_status,"
        "arrival_insee,arrival_uic,via,avoid,when_start,when_end,when_mode,return_when_start,return_when_end,"
        "return_when_mode,ready,missing,question,error,"
    )


def test_csv_carries_the_party_the_wishes_and_each_part(batch, two_journeys):
    [row] = records(batch(two_journeys, "--to", "csv"))
    told = {"party_size": "2", "wishes_travel_class": "1", "wishes_exclude": "ouigo|ter", "unread": "côté fenêtre"}
    assert told.items() <= row.items()
    assert [(part["departure"], part["ready"]) for part in json.loads(row["parts"])] == [("Caen", True), ("Metz", True)]


def test_the_summary_counts_what_orders_cannot_show(batch, two_journeys):
    result = batch(f"{two_journeys}\n{TRIP}\nJe veux aller de Paris à Sainte-Colombe\nmerci", "--to", "orders")
    assert result.stdout.startswith("1,Caen,Dijon\n2,Sète,Épinal\n3,Paris,Sainte-Colombe\n")
    assert result.stderr.endswith(
        ", 1 guessed, 1 with several journeys of which only the first is written, 0 failed.\n"
    )


def test_two_columns_that_may_hold_the_text_need_a_choice(batch):
    data = f"Message;Demande\nmerci;{TRIP}\n"
    assert "may be in 'Message' or in 'Demande'" in batch(data, "--from", "csv").stderr
    assert pairs(batch(data, "--column", "demande")) == [(1, TRIP)]
    result = batch(data.replace("Demande", "text"), "--from", "csv")
    assert pairs(result) == [(1, TRIP)] and "reading 'text'" in result.stderr


def test_our_own_csv_can_be_read_again(batch):
    written = batch(f"demande\n{TRIP}\n", "--from", "csv", "--to", "csv").stdout
    assert pairs(batch(written, "--from", "csv")) == [("1", TRIP)]


def test_an_export_of_outlook_with_a_french_time(batch):
    [row] = batch(f'"Objet","Corps","now"\r\n"Billet","{TRIP} demain","27/01/2025 09:30"\r\n', "--from", "csv").rows
    assert row["when"]["start"].startswith("2025-01-28")
