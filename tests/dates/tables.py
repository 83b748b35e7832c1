"""Tables of right values. Brackets mark the tagger's spans, and it is Tuesday 10 February 2026, 9:30."""

import re
from datetime import datetime

from fr_trajet.dates import PARIS

NOW = datetime(2026, 2, 10, 9, 30, tzinfo=PARIS)


def untag(marked):
    spans = [(m.start() - 2 * i, m.end() - 2 * i - 2) for i, m in enumerate(re.finditer(r"\[.*?\]", marked))]
    return re.sub(r"[\[\]]", "", marked), spans


def show(when):
    first, last = (f"{day:%d/%m}" + ("" if day.year == 2026 else f"/{day:%y}") for day in (when.start, when.end))
    opens, closes = f"{when.start:%H:%M}", f"{when.end:%H:%M}"
    if (opens, closes) == ("00:00", "23:59"):
        window = first if first == last else f"{first}-{last}"
    elif first == last:
        window = f"{first} {opens}" + ("" if opens == closes else f"-{closes}")
    else:
        window = f"{first} {opens}-{last} {closes}"
    return window + (" arrive" if when.mode == "arrive" else "")


def summary(times):
    asked = {doubt.field for doubt in times.doubts}
    legs = [
        ("?" if field in asked else "") + (show(when) if when else "")
        for field, when in (("when", times.when), ("return_when", times.return_when))
    ]
    return " > ".join(legs).removesuffix(" > ").strip() or "none"


def table(rows):
    return [tuple(cell.strip() for cell in row.split("=")) for row in rows.strip().splitlines()]
