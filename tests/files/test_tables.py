import io

import pytest

from fr_trajet import TrajetError
from fr_trajet.files.decoding import decode, read_text
from fr_trajet.files.tables import read_records, read_table


def table(text, keys=("nom", "gare", "ville")):
    header, rows = read_table(io.StringIO(text, newline=""), keys)
    return header, list(rows)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Sète", "Vandœuvre, l’été à 5 €", "Paris\n" * 20_000 + "Sète"], ids=len)
def test_text_is_decoded(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["🚆\n", "👍👍👍", "Content-Type: text/plain; charset=windows-1252\nSète"])
def test_utf8_is_never_taken_for_something_else(text):
    assert decode(text.encode()) == text


def test_one_stray_byte_does_not_garble_the_rest():
    with pytest.raises(TrajetError, match="mixes UTF-8 with another encoding"):
        decode("Sète\n".encode() + "Nîmes".encode("cp1252"))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TrajetError, match=r"absent\.csv: No such file"):
        read_text(tmp_path / "absent.csv")


@pytest.mark.parametrize("separator", ",;\t|")
def test_rows_keep_their_line_numbers(separator):
    text = "Export\r\n\r\nNom,UIC\r\nSète,1\r\n,\r\nAgde,2\r\n".replace(",", separator)
    assert table(text) == (["Nom", "UIC"], [(4, ["Sète", "1"]), (6, ["Agde", "2"])])


@pytest.mark.parametrize(
    "title", ["Gare", "Gare;", "Gare;2026", "Liste, gare", "Export; gare", "Source;Gare\n", "sep=;"]
)
def test_a_title_with_the_name_of_a_column_is_no_header(title):
    header, rows = table(f"{title}\nnom;uic\nSète;1\nAgde;2\n")
    assert (header, [cells for _, cells in rows]) == (["nom", "uic"], [["Sète", "1"], ["Agde", "2"]])


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_row_with_the_name_of_a_column_is_no_header(gap):
    header, rows = table(f"nom,type\n{gap}Agde,halte\nSète,gare\nNice,ville\n")
    assert (header, len(rows)) == (["nom", "type"], 3)


def test_a_title_does_not_stand_in_for_a_header_with_no_known_name():
    with pytest.raises(TrajetError, match="No header names one of these columns: nom, gare, ville"):
        table("Gare\nlibellé;uic\nSète;1\n")


def test_a_quote_that_does_not_close_costs_its_line():
    lines = ['1,"a\n', '2,"b\n', 'c"\n', "3,d\n"]
    assert list(read_records(lines)) == [
        (1, lines[0], None),
        (2, '2,"b\nc"\n', ["2", "b\nc"]),
        (4, lines[3], ["3", "d"]),
    ]


def test_rows_that_each_open_a_quote_are_not_read_again_and_again():
    class Line(str):
        reads = 0

        def __len__(self):
            Line.reads += 1
            return super().__len__()

    records = list(read_records(Line(f'{n}","a\n') for n in range(2_000)))
    assert [(line, cells) for line, _, cells in records] == [(n + 1, None) for n in range(2_000)]
    assert 2_000 <= Line.reads <= 3 * 2_000
