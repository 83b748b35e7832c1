import csv
import io
import json

from hypothesis import given, settings
from hypothesis import strategies as st

WORDS = ["je veux aller de ", "Sète", " à ", "Lyon", " demain", "e\u0301", "\xa0", "🚆", "\r\n", '"', ",", "\x00", "İ"]


def texts(**limits):
    pieces = st.sampled_from(WORDS) | st.text(st.characters(**limits), max_size=5)
    return st.lists(st.lists(pieces, max_size=10).map("".join), min_size=1, max_size=8)


def check_offsets(rows, given_texts):
    assert [row["text"] for row in rows] == given_texts
    for row in rows:
        assert "error" not in row
        for span in filter(None, [*row["entities"], row["departure"], row["arrival"], *row["via"], *row["avoid"]]):
            assert row["text"][span["start"] : span["end"]] == span["text"]


@settings(max_examples=60)
@given(texts(codec="utf-8"))
def test_any_text_in_jsonl(batch, texts):
    rows = batch("\n".join(json.dumps({"id": text, "text": text}) for text in texts), "--from", "jsonl").rows
    check_offsets(rows, texts)
    assert [row["id"] for row in rows] == texts


@settings(max_examples=40)
@given(texts(codec="utf-8", exclude_characters="\ufeff"), st.sampled_from(["utf-8", "utf-16"]), st.sampled_from(",;\t"))
def test_any_text_in_csv(batch, texts, encoding, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    data = file.getvalue().encode(encoding)
    check_offsets(batch(data, "--from", "csv").rows, texts)
    written = batch(data, "--from", "csv", "--to", "csv").stdout_bytes.decode()
    for row, text in zip(csv.DictReader(io.StringIO(written, newline="")), texts, strict=True):
        assert row["text"] in (text, f"'{text}")


def test_half_an_emoji_keeps_the_offsets(batch):
    [row] = batch(r'{"id": "\ud83d", "text": "\ud83d Je veux aller de Caen à Dijon"}', "--from", "jsonl").rows
    check_offsets([row], ["\ufffd Je veux aller de Caen à Dijon"])
    assert row["id"] == "\ud83d" and row["entities"]


@settings(max_examples=60)
@given(
    st.lists(st.binary(max_size=6) | st.sampled_from([b"\n", b"\r", b'"', b",", b"1"])).map(b"".join),
    st.sampled_from([b"", b"text\n", b"id,text,note\n", b"\xff\xfe", b"Subject: ", b"\x1f\x8b"]),
    st.sampled_from(["lines", "csv", "jsonl", "orders", "mail", "documents"]),
    st.sampled_from(["csv", "jsonl", "orders"]),
)
def test_any_bytes_end_in_a_summary_or_a_message(batch, data, start, source, target):
    errors = batch(start + data, "--from", source, "--to", target).stderr
    assert errors.endswith(" failed.\n") or errors.startswith("Error: ")
    assert "Internal error" not in errors
