"""Time `trajet batch` on the same texts in each format that it reads or writes."""

import csv
import gzip
import json
import mailbox
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from email.message import EmailMessage
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from .processes import System, Worker
from .workload import Workload

NOW = "2026-02-10T09:30"
REFERENCE = "jsonl"
READ = {
    "jsonl.gz": ["in.jsonl.gz"],
    "lines": ["in.txt"],
    "orders": ["in.orders"],
    "csv": ["in.csv"],
    "xlsx": ["in.xlsx"],
    "parquet": ["in.parquet"],
    "mbox": ["in.mbox"],
    "eml": ["eml"],
    "documents": ["documents", "--from", "documents"],
}
WRITTEN = ("jsonl.gz", "orders", "csv", "xlsx", "parquet")


def time_formats(system: System, workload: Workload) -> dict[str, Any]:
    """Each format's speed as a share of that of JSON lines, run just before and after it: the median of the rounds."""
    texts = [" ".join(text.split()) for text in workload.sample]
    runs = {("read", name): (source, REFERENCE) for name, source in READ.items()}
    runs |= {("written", name): (["in.jsonl"], name) for name in WRITTEN}
    shares: dict[tuple[str, str], list[float]] = {key: [] for key in runs}
    # A base install lacks the libraries of workbooks and Parquet.
    with TemporaryDirectory() as name, Worker(replace(system, python=sys.executable)) as worker:
        folder = Path(name)
        write_inputs(texts, folder)

        def run(source: Sequence[str] = ("in.jsonl",), suffix: str = REFERENCE) -> float:
            paths = [str(folder / source[0]), *source[1:], "--output", str(folder / f"out.{suffix}")]
            return worker("batch", [*paths, "--jobs", "1", "--now", NOW], len(texts))

        run(READ["xlsx"], "parquet"), run(READ["parquet"], "xlsx")  # To import the libraries, and fill the caches.
        references = [run()]
        for _ in range(workload.size.rounds):
            for key, arguments in runs.items():
                seconds = run(*arguments)
                references.append(run())
                shares[key].append(sum(references[-2:]) / 2 / seconds)
    figures: dict[str, Any] = {"rows": len(texts), "jsonl_per_s": len(texts) / median(references)}
    for (way, format), values in shares.items():
        figures.setdefault(way, {})[format] = median(values)
    return figures | {"slowest": min(map(median, shares.values()))}


def write_inputs(texts: Sequence[str], folder: Path) -> None:
    import openpyxl
    import pyarrow.parquet

    rows = list(enumerate(texts, 1))
    lines = {
        "jsonl": [json.dumps({"id": number, "text": text}, ensure_ascii=False) for number, text in rows],
        "txt": texts,
        "orders": [f"{number},{text}" for number, text in rows],
    }
    for suffix, content in lines.items():
        (folder / f"in.{suffix}").write_text("\n".join(content) + "\n", "utf-8")
    (folder / "in.jsonl.gz").write_bytes(gzip.compress((folder / "in.jsonl").read_bytes()))
    with (folder / "in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *rows])
    book = openpyxl.Workbook()
    for row in [("id", "text"), *rows]:
        book.active.append(row)
    book.save(folder / "in.xlsx")
    table = pyarrow.table({"id": [number for number, _ in rows], "text": list(texts)})
    pyarrow.parquet.write_table(table, folder / "in.parquet")

    for name in "eml", "documents":
        (folder / name).mkdir()
    with closing(mailbox.mbox(folder / "in.mbox")) as box:
        for number, text in rows:
            message = _message(number, text)
            box.add(message)
            (folder / "eml" / f"{number}.eml").write_bytes(message)
            (folder / "documents" / f"{number}.txt").write_text(text, "utf-8")


def _message(number: int, text: str) -> bytes:
    """With no subject, which would be more text to read."""
    message = EmailMessage()
    message["From"], message["To"] = f"Hélène Martin <client{number}@example.org>", "voyages@example.org"
    message["Date"], message["Message-ID"] = "Tue, 10 Feb 2026 09:30:00 +0100", f"<{number}@example.org>"
    message.set_content(text, cte="quoted-printable")
    return message.as_bytes()
