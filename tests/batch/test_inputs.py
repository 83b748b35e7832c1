"""Several files, folders, documents and gzip."""

import csv
import gzip
import io
import tarfile

import pytest

TRIP = "Je veux aller de Sète à Épinal"
MAIL = f"From: zoe@example.org\nSubject: Demande\n\n{TRIP}\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def fill(**files):
        for name, data in files.items():
            (path := tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return "in"

    return fill


def test_a_folder_gives_its_mail_in_order_and_names_what_it_leaves_out(batch, folder):
    files = {"10.eml": MAIL, "2.eml": MAIL, "3.eml": b"%PDF-1", "cur/17:2,S": MAIL, "a.png": "", ".hidden.eml": MAIL}
    result = batch("", "--from", "mail", file=folder(**files))
    rows = [(row["id"], row["file"], row["intent"]) for row in result.rows]
    assert rows == [
        (1, "in/2.eml", "TRIP"),
        (2, "in/3.eml", None),
        (3, "in/10.eml", "TRIP"),
        (4, "in/cur/17:2,S", "TRIP"),
    ]
    assert "(1): in/a.png\n" in result.stderr and "in/3.eml: This is a PDF file" in result.stderr


def test_a_document_is_one_row(batch, folder):
    files = {"a.txt": f"Bonjour,\r\n\r\n{TRIP}".encode("cp1252"), "b.html": f"<p>{TRIP}</p>", "c.docx": b"PK\x03\x04"}
    rows = batch("", "--from", "documents", file=folder(**files)).rows
    assert [(row["id"], row["text"]) for row in rows[:2]] == [
        ("in/a.txt", f"Bonjour,\r\n\r\n{TRIP}"),
        ("in/b.html", TRIP),
    ]
    assert "a Word document" in rows[2]["error"]


def test_files_with_other_columns_share_one_table(batch, folder):
    folder(**{"a.csv": f"id,client,text\nA1,Zoé,{TRIP}\n", "b.tsv": "text\tfile\nmerci\tF2\n", "c.csv": "x,y\n1,2\n"})
    result = batch("bonjour", "in/b.tsv", "-", "--to", "csv", file="in/a.csv")
    rows = [
        [row[title] for title in ("id", "client", "text", "intent")]
        for row in csv.DictReader(io.StringIO(result.stdout))
    ]
    assert rows == [["A1", "Zoé", TRIP, "TRIP"], ["2", "", "merci", "NOT_TRIP"], ["3", "", "bonjour", "NOT_TRIP"]]
    assert "F2" in result.stdout and "in/b.tsv" in result.stdout
    refused = batch("", "in/c.csv", file="in/a.csv")
    assert (refused.stdout, refused.exit_code) == ("", 1) and "in/c.csv: No column" in refused.stderr


def test_the_output_is_no_file_of_the_folder_read(batch, folder):
    result = batch("", "-o", "in/b.csv", file=folder(**{"a.eml": MAIL, "b.csv": "text\nmerci\n"}))
    assert "is also an input" in result.stderr


def test_a_folder_with_nothing_to_read_is_an_error(batch, folder):
    result = batch("", file=folder(**{"a.png": ""}))
    assert result.exit_code == 1 and "no file to read" in result.stderr


def test_gzip_in_and_out(batch, folder, tmp_path):
    folder(**{"a.CSV.gz": gzip.compress(b"id;text\n") + gzip.compress(f"7;{TRIP}\n".encode())})
    batch("", "-o", "out.tsv.gz", file="in/a.CSV.gz")
    [row] = csv.DictReader(
        io.StringIO(gzip.decompress((tmp_path / "out.tsv.gz").read_bytes()).decode()), delimiter="\t"
    )
    assert (row["id"], row["arrival"]) == ("7", "Épinal")


def test_a_name_in_gzip_tells_the_format_too(batch, folder):
    folder(**{"a.csv.gzip": gzip.compress(f"id;text\n7;{TRIP}\n".encode())})
    assert [(row["id"], row["text"]) for row in batch("", file="in/a.csv.gzip").rows] == [("7", TRIP)]


@pytest.mark.parametrize("format", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_a_tar_archive_is_not_read_as_lines(batch, format):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz", format=format) as archive:
        archive.addfile(tarfile.TarInfo("a.csv"))
    result = batch(file.getvalue())
    assert (result.exit_code, result.rows) == (1, []) and "tar archive" in result.stderr


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: gzip.compress(b"a\nb\n")[:-4], "cut short"),
        (lambda: gzip.compress(b"a\nb\n" + b" " * 30_000_000), "limit"),
    ],
)
def test_a_bad_gzip_keeps_the_rows_before_it(batch, data, cause):
    result = batch(data())
    assert [row["text"] for row in result.rows] == ["a", "b", None]
    assert cause in result.rows[-1]["error"] and result.exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "out.xls"], "cannot write .xls"),
        (["-o", "out.csv.zip"], "cannot write .zip"),
        (["-o", "out.csv.gzip"], "cannot write .gzip"),
        (["-o", "out.xlsx", "--to", "csv"], "its name says xlsx"),
        (["-o", "out.csv.gz", "--to", "jsonl"], "its name says csv"),
    ],
)
def test_a_name_that_would_mislead_is_refused(batch, folder, tmp_path, arguments, cause):
    assert cause in batch(TRIP, *arguments).stderr
    assert list(tmp_path.iterdir()) == []
