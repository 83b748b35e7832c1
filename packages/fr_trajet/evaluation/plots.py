"""The report's plots, each as a data URI."""

import base64
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from .comparison import Checkpoint
from .statistics import Rate, Reliability

STYLE: dict[Any, Any] = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.alpha": 0.3,
    "font.size": 9,
    "svg.fonttype": "none",
    "svg.hashsalt": "trajet",
    # A "$" in the name of a user's kind is no formula.
    "text.parse_math": False,
}


def plot_rates(rates: Mapping[str, Mapping[str, Rate]], title: str) -> str:
    """`rates` are by pipeline, then by group. Each is a dot on its 95% interval."""
    totals = {group: rate.total for group, rate in next(iter(rates.values())).items()}
    with _axes(title, height=1.2 + len(totals) * (0.14 + 0.07 * len(rates))) as axes:
        for i, (name, groups) in enumerate(rates.items()):
            value, margins = _with_margins(list(groups.values()))
            rows = np.arange(len(totals)) + (i - (len(rates) - 1) / 2) * 0.7 / len(rates)
            axes.errorbar(value, rows, xerr=margins, fmt="o", markersize=4, linewidth=1, label=name)
        axes.set_yticks(range(len(totals)), [f"{group[:40]} ({total})" for group, total in totals.items()])
        axes.set_ylim(len(totals) - 0.5, -0.5)
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        return _as_uri(axes)


def plot_reliability(curves: Mapping[str, Reliability], title: str) -> str:
    with _axes(title) as axes:
        axes.plot([0, 1], [0, 1], ":", color="grey")
        for name, curve in curves.items():
            value, margins = _with_margins([each.right for each in curve.bins])
            confidences = [each.confidence for each in curve.bins]
            axes.errorbar(confidences, value, yerr=margins, fmt="o-", markersize=4, linewidth=1, label=name)
        axes.set(xlabel="confidence", ylabel="share exact")
        return _as_uri(axes)


def plot_history(histories: Mapping[str, Sequence[Checkpoint]]) -> str:
    with _axes("Entity F1 on the development set during training") as axes:
        for name, checkpoints in histories.items():
            points = [(each.step, each.scores["ents_f"]) for each in checkpoints if "ents_f" in each.scores]
            axes.plot([step for step, _ in points], [f1 for _, f1 in points], "o-", markersize=4, label=name)
        axes.set(xlabel="step", ylabel="F1 (%)")
        return _as_uri(axes)


def _with_margins(rates: Sequence[Rate]) -> tuple[np.ndarray, np.ndarray]:
    value, low, high = np.array([(rate.value, rate.low, rate.high) for rate in rates], float).reshape(-1, 3).T
    return value, np.abs([value - low, high - value])


@contextmanager
def _axes(title: str, height: float = 3.6) -> Iterator[Axes]:
    with matplotlib.rc_context(STYLE):
        yield Figure((5.4, height), layout="constrained").add_subplot(title=title)


def _as_uri(axes: Axes) -> str:
    figure, image = axes.get_figure(root=True), io.BytesIO()
    assert figure is not None
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(image, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
