import csv
import io
import json
import os
import tempfile

import pytest

from fr_trajet import TrajetError

# Ray reads these as it is imported. The second keeps it on the loopback address.
os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
os.environ["RAY_DATA_PARQUET_FOOTER_NUM_ACTORS"] = "1"  # Each is a process to start, and there is one file.
ray = pytest.importorskip("ray", reason="needs the ray extra")
pa = pytest.importorskip("pyarrow", reason="needs the ray extra")
pq = pytest.importorskip("pyarrow.parquet", reason="needs the ray extra")

TEXTS = ["Je veux aller de Sète à Épinal demain", "Quel temps fait-il ?", "un train pour Valence", "", "🚆", None]


@pytest.fixture(scope="module", autouse=True)
def local_ray():
    # Ray's sockets need a short path.
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # With no dashboard and no usage statistics, this process still asks cloud metadata addresses where it runs.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=200_000_000, _temp_dir=folder)
        try:
            assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
            yield
        finally:
            ray.shutdown()


def test_parquet_gives_the_rows_of_the_command(batch, tmp_path):
    from fr_trajet.batch.ray_data import parse_dataset

    records = [{"id": n, "text": text, "client": f"c{n}"} for n, text in enumerate(TEXTS * 5)]
    pq.write_table(pa.Table.from_pylist(records), tmp_path / "in.parquet")
    dataset = ray.data.read_parquet(str(tmp_path / "in.parquet"))
    with pytest.raises(TrajetError, match="is named 'corps'"):
        parse_dataset(dataset, "corps")
    parse_dataset(dataset, now="2026-02-10T09:30", workers=1).write_parquet(str(tmp_path / "out"))
    rows = pq.read_table(tmp_path / "out").sort_by("id").to_pylist()

    lines = "\n".join(map(json.dumps, records))
    expected = [row | {"line": None} if "error" in row else row for row in batch(lines, "--from", "jsonl").rows]
    assert [json.loads(row["result"]) for row in rows] == expected
    cells = csv.DictReader(io.StringIO(batch(lines, "--from", "jsonl", "--to", "csv").stdout))
    for row, record, written in zip(rows, records, cells, strict=True):
        assert record.items() <= row.items()
        for name in "intent", "departure", "arrival_uic", "when_start", "question":
            assert (row[name] or "") == written[name]
