"""Write a comparison as JSON, and as one HTML page that needs no other file."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from spacy import displacy

from ..errors import TrajetError
from .comparison import Comparison
from .entities import RARE_BELOW
from .plots import plot_history, plot_rates, plot_reliability
from .scoring import Scores
from .verdicts import Verdict

MAX_ERRORS_DRAWN = 150
COLORS = {
    "DEPARTURE": "#a5d8ff",
    "ARRIVAL": "#b2f2bb",
    "VIA": "#ffec99",
    "AVOID": "#ffc9c9",
    "LOC": "#dee2e6",
    "PER": "#d0bfff",
    "DATE": "#ffd8a8",
}


def write_report(comparison: Comparison, folder: Path) -> None:
    files = {
        "metrics.json": json.dumps(comparison.to_dict(), ensure_ascii=False, indent=1) + "\n",
        "report.html": render_report(comparison),
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_text(content, encoding="utf-8")
    except OSError as error:
        raise TrajetError(f"{error.filename}: {error.strerror}") from None


def render_report(comparison: Comparison) -> str:
    environment = Environment(loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined)
    environment.filters |= {"percent": lambda value: "-" if value is None else f"{value:.1%}"}
    return environment.get_template("report.html.jinja").render(
        comparison=comparison,
        plots={file: _plots(row) for file, row in comparison.labelled.items()},
        history=plot_history(comparison.history) if comparison.history else None,
        draw_expected=_draw_expected,
        draw_found=_draw_found,
        rare_below=RARE_BELOW,
        max_errors=MAX_ERRORS_DRAWN,
    )


def _plots(row: Mapping[str, Scores]) -> dict[str, str]:
    plots = {}
    for title, field in {"Exact by kind": "by_kind", "Exact by augmentation": "by_augmentation"}.items():
        rates = {
            name: {group: each.exact for group, each in getattr(scores, field).items()} for name, scores in row.items()
        }
        if any(rates.values()):
            plots[title] = plot_rates(rates, title)
    for title, field in {"Calibration": "calibration", "Calibration of trips": "trip_calibration"}.items():
        plots[title] = plot_reliability({name: getattr(scores, field) for name, scores in row.items()}, title)
    return plots


def _draw_expected(verdict: Verdict) -> Markup:
    return _draw(verdict.gold.text, verdict.gold.spans)


def _draw_found(verdict: Verdict) -> Markup:
    return _draw(verdict.gold.text, ((ent.start, ent.end, ent.label) for ent in verdict.result.entities))


def _draw(text: str, spans: Iterable[tuple[int, int, str]]) -> Markup:
    # displaCy escapes the text but not the labels, which may come from a user's file.
    ents = [{"start": start, "end": end, "label": str(escape(label))} for start, end, label in spans]
    parsed = {"text": text, "ents": ents}
    return Markup(displacy.render(parsed, "ent", minify=True, jupyter=False, options={"colors": COLORS}, manual=True))
