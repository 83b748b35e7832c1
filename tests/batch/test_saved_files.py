"""Each way of saving a file gives what the clean file gives."""

import unicodedata

import pytest

CLEAN = 'id,texte\n1,Je veux aller de Sète à Épinal demain\n2,"Bonjour, je cherche un train de Nîmes à Orléans"\n'
FRENCH_EXCEL = CLEAN.replace("id,", "id;").replace("1,", "1;").replace("2,", "2;").replace('"', "")
SAME_TEXT = {
    "semicolons": FRENCH_EXCEL.encode(),
    "french excel": FRENCH_EXCEL.replace("\n", "\r\n").encode("cp1252"),
    "windows-1252": CLEAN.encode("cp1252"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with tabs": FRENCH_EXCEL.replace(";", "\t").encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "no last line end": CLEAN.strip().encode(),
    "blank rows": ("\n" + CLEAN.replace("\n", "\n\n,\n")).encode(),
    "title": f"Export de février\n\n{CLEAN}".encode(),
    "title that is a column's name": f"Demandes\n{CLEAN}".encode(),
    "padded title": f"Messages;\n;\n{FRENCH_EXCEL}".encode(),
    "title with a comma": f"Export, message\n{CLEAN}".encode(),
    "capitals in the header": CLEAN.replace("id,texte", "ID,TEXTE ").encode(),
    "space after the separator": CLEAN.replace("id,", "id, ").replace("1,", "1, ").replace("2,", "2, ").encode(),
}
SAME_MEANING = {
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "narrow no-break spaces": CLEAN.replace(" ", "\u202f"),
}


@pytest.fixture(scope="module")
def clean(batch):
    rows = batch(CLEAN, "--from", "csv").rows
    assert [(row["departure"]["town"], row["arrival"]["town"]) for row in rows] == [
        ("Sète", "Épinal"),
        ("Nîmes", "Orléans"),
    ]
    return rows


@pytest.mark.parametrize("way", SAME_TEXT)
def test_the_same_rows(batch, clean, way):
    assert batch(SAME_TEXT[way], "--from", "csv").rows == clean


@pytest.mark.parametrize("way", SAME_MEANING)
def test_the_same_trips_with_offsets_into_the_text_as_given(batch, clean, way):
    for row, expected in zip(batch(SAME_MEANING[way], "--from", "csv").rows, clean, strict=True):
        assert row["text"] in SAME_MEANING[way]
        assert (row["when"] or {}).get("start") == (expected["when"] or {}).get("start")
        for end in "departure", "arrival":
            assert row[end]["id"] == expected[end]["id"]
            assert unicodedata.normalize("NFC", row["text"][row[end]["start"] : row[end]["end"]]) == row[end]["town"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_first_accent_that_comes_late(batch, encoding):
    texts = ["Vandœuvre « Sète »", "Sablé\xa0?"]
    data = "texte,note\n" + f"a,{'x' * 50_000}\n" * 10 + "".join(f"{text},\n" for text in texts)
    assert [row["text"] for row in batch(data.encode(encoding), "--from", "csv").rows[-2:]] == texts


def test_files_joined_end_to_end_give_no_mojibake(batch):
    parts = ["Sète\n".encode(), "Sète\n".encode("cp1252"), "Sète\n".encode("utf-8-sig"), "Москва\n".encode()]
    rows = batch(b"".join(parts) + "Sète ".encode() + "Nîmes".encode("cp1252")).rows
    assert [row["text"] for row in rows[:4]] == ["Sète", "Sète", "Sète", "Москва"]
    assert "mixes UTF-8 with another encoding" in rows[4]["error"]
