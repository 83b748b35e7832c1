"""The text of a cell, whatever a workbook or a Parquet file held in it."""

import json
from datetime import date, time
from typing import Any


def cell_text(value: Any) -> str:
    """Always valid Unicode: half an emoji, which JSON can carry, becomes a question mark."""
    match value:
        case None:
            return ""
        case str():
            return value if value.isascii() else value.encode(errors="replace").decode()
        case bool():
            return "true" if value else "false"
        case date() | time():
            return value.isoformat()
        case list() | dict():
            return cell_text(json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=cell_text))
        case bytes():
            return value.decode(errors="backslashreplace")
    return str(value)
