"""Workbooks and Parquet, in and out."""

import gzip
import io
import subprocess
import sys
import zipfile
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from fr_trajet.files import sheets

openpyxl = pytest.importorskip("openpyxl", reason="needs the files extra")
pa = pytest.importorskip("pyarrow", reason="needs the files extra")
pq = pytest.importorskip("pyarrow.parquet", reason="needs the files extra")

TRIP = "Je veux aller de Sète à Épinal demain à 8h"
WRITTEN = datetime(2025, 1, 27, 9, 30)  # noqa: DTZ001


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def records(sheet):
    titles, *rows = sheet.iter_rows()
    return [{title.value: cell for title, cell in zip(titles, row, strict=True)} for row in rows]


def test_a_sheet_as_people_lay_it_out(batch):
    rows = [["Export de janvier"], [], [None, "ID", "Demande ", "now"], [None, 7.0, TRIP, WRITTEN], [], [None, "B", 12]]
    data = workbook(Notes=[["À lire"]], Janvier=rows, hidden=[["text"], [TRIP]])
    result = batch(data, "--from", "xlsx")
    assert [(row["id"], row["text"]) for row in result.rows] == [(7, TRIP), ("B", "12")]
    assert result.rows[0]["when"]["start"] == "2025-01-28T08:00:00+01:00"
    assert "the sheet 'Notes'" in result.stderr and "hidden sheet 'hidden'" in result.stderr
    assert batch(gzip.compress(data)).rows == result.rows


def test_each_sheet_with_requests_is_read(batch):
    rows = batch(workbook(Janvier=[["text"], ["a"]], Mars=[["message"], ["b_x000D_\nc"]])).rows
    assert [(row["id"], row["sheet"], row["text"]) for row in rows] == [(1, "Janvier", "a"), (2, "Mars", "b\r\nc")]


def test_a_workbook_has_real_dates_a_frozen_header_a_filter_and_no_formula(batch, tmp_path):
    texts = [TRIP, "=1+1", "007", "http://example.org", "<r><t>a</r>", "mot " * 9_000]
    result = batch("\n".join(texts), "-o", tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    first, *_, long = rows = records(sheet)
    assert (first["when_start"].value.isoformat(), first["arrival_insee"].value) == ("2026-02-11T08:00:00", "88160")
    assert [(row["text"].value, row["text"].data_type) for row in rows[:-1]] == [(text, "s") for text in texts[:-1]]
    assert long["text"].value.endswith("[…]") and "1 read whole but shown cut" in result.stderr
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", sheet.dimensions)


def test_a_workbook_has_a_row_for_each_part(batch, two_journeys, tmp_path):
    batch(two_journeys, "-o", tmp_path / "out.xlsx")
    rows = records(openpyxl.load_workbook(tmp_path / "out.xlsx").active)
    cells = [[row[title].value for title in ("id", "part", "parts", "departure", "party_size")] for row in rows]
    assert cells == [[1, 1, 2, "Caen", 2], [1, 2, 2, "Metz", None]]


def test_a_full_sheet_goes_on_in_another(batch, tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_SHEET_ROWS", 3)
    batch("a\nb\nc", "-o", tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert [[row["text"].value for row in records(sheet)] for sheet in book] == [["a", "b"], ["c"]]


def test_parquet_keeps_its_types_and_gains_ours(batch, two_journeys, tmp_path):
    table = pa.table(
        {"id": [5, 6, 7], "text": [TRIP, two_journeys, None], "now": [WRITTEN] * 3, "tags": [[1], [], None]}
    )
    pq.write_table(table, tmp_path / "in.parquet")
    assert batch("", "-o", tmp_path / "out.parquet", file=tmp_path / "in.parquet").exit_code == 1
    written = pq.read_table(tmp_path / "out.parquet")
    assert written.select(table.column_names) == table
    first, several, empty = written.to_pylist()
    assert first["when_start"] == datetime(2025, 1, 28, 8, tzinfo=ZoneInfo("Europe/Paris"))
    assert [(part["departure"], part["party_size"]) for part in several["parts"]] == [("Caen", 2), ("Metz", None)]
    assert "must be a string, not null" in empty["error"]


def test_nanoseconds_are_read_without_pandas(tmp_path):
    nanoseconds = [1_737_970_200_123_456_789]
    times = {"now": pa.array(nanoseconds, pa.timestamp("ns")), "wait": pa.array([1500], pa.duration("ns"))}
    pq.write_table(pa.table(times), tmp_path / "in.parquet")
    (tmp_path / "pandas.py").write_text("raise ImportError")  # In another process: pyarrow looks for it only once.
    code = "from fr_trajet.files.parquet import *; print(*next(read_parquet(open('in.parquet', 'rb'))[1]))"
    read = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert read.strip() == "2025-01-27 09:30:00.123456 0:00:00.000001"


def test_parquet_takes_any_csv_and_any_json(batch):
    table = pq.read_table(
        io.BytesIO(batch("id,text,a,a,\n1,b,c,d,e\n", "--from", "csv", "--to", "parquet").stdout_bytes)
    )
    assert table.column_names[:5] == ["id", "text", "a", "a_4", "column_5"]
    lines = '{"id": 1, "text": "\\ud83d"}\n{"id": "b", "text": ""}'
    table = pq.read_table(io.BytesIO(batch(lines, "--from", "jsonl", "--to", "parquet").stdout_bytes))
    assert table["id"].to_pylist() == ["1", "b"]


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 30_000_000)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "source", "cause"),
    [
        (lambda: b"id,text\n", "xlsx", "no .xlsx workbook"),
        (lambda: workbook(A=[["a", "b"], [1, 2]]), "xlsx", "Sheet 'A': No column"),
        (bomb, "xlsx", "more than the limit"),
        (lambda: b"PAR1\x15 cut", "parquet", "no Parquet file"),
    ],
)
def test_a_bad_file_is_refused_by_name(batch, data, source, cause):
    result = batch(data(), "--from", source)
    assert (result.exit_code, result.stdout) == (1, "") and cause in result.stderr


@pytest.mark.parametrize(("option", "name", "module"), [("--from", "xlsx", "openpyxl"), ("--to", "parquet", "pyarrow")])
def test_a_missing_extra_says_what_to_install(batch, monkeypatch, option, name, module):
    monkeypatch.setitem(sys.modules, module, None)
    assert "pip install 'fr_trajet[files]'" in batch("a", option, name).stderr
