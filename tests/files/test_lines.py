import io

import pytest

from fr_trajet.files import streams
from fr_trajet.files.lines import Lines


@pytest.mark.parametrize("block", [4, 5, 6, 7, 100])
def test_any_line_end_ends_a_line_wherever_a_block_stops(monkeypatch, block):
    monkeypatch.setattr(streams, "BLOCK_BYTES", block)
    lines = ["Sète\n", "b\r", "c\r\n", "d\r\r\n", "\r", "é\r", "\r", "f\r"]
    assert list(Lines(streams.Incoming(io.BytesIO("".join(lines).encode())))) == lines
