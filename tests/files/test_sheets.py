import io
from datetime import UTC, date, datetime, time
from decimal import Decimal

import pytest

from fr_trajet.files.sheets import writing_workbook
from fr_trajet.files.workbooks import read_sheets

pytest.importorskip("openpyxl", reason="needs the files extra")

MOMENT = datetime(2026, 2, 10, 9, 30)  # noqa: DTZ001
KEPT = [" a & <b> ", "</t>]]>", "a\r\nb\x01\t🚆", "=1+1", True, False, 0, -3, 0.25, 1e-9, MOMENT, time(8, 5)]
CHANGED = [
    (MOMENT.replace(tzinfo=UTC), MOMENT),
    (date(2026, 2, 10), MOMENT.replace(hour=0, minute=0)),
    (date(1899, 1, 1), "1899-01-01"),
    (Decimal("1.50"), 1.5),
    (10**16, "10000000000000000"),
    (float("nan"), "nan"),
    ("\ud83d", "?"),
    ([1, "a"], '[1,"a"]'),
]


def test_each_kind_of_cell_is_read_back():
    cases, file = [*zip(KEPT, KEPT, strict=True), *CHANGED], io.BytesIO()
    with writing_workbook(file, ["empty", "a & b"], [9, 9]) as add:
        for written, _ in cases:
            add([None, written])
    with read_sheets(file) as (sheet,):
        header, *rows = sheet.rows
    assert header == ["empty", "a & b"]
    assert [(empty, cell, type(cell)) for empty, cell in rows] == [(None, read, type(read)) for _, read in cases]
