"""Write a run as Markdown, as JSON and as a plot of accuracy against latency."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter
from wasabi import MarkdownRenderer

from fr_trajet.evaluation import Rate
from fr_trajet.evaluation.plots import STYLE

TITLES = {
    "embedded": "fr_trajet",
    "transformer": "fr_trajet_trf",
    "baseline": "Rule baseline",
    "cnn": "Stock CNN",
    "encoder": "12 × 768 encoder",
}
COLUMNS = {
    "count": "Sentences",
    "median_ms": "Median, ms",
    "p99_ms": "p99, ms",
    "pipe_per_s": "`pipe`/s, one core",
    "pipe_all_cores_per_s": "`pipe`/s, all cores",
    "load_s": "Load, s",
    "loaded_mb": "Loaded, MB",
    "peak_mb": "Peak, MB",
}
VERDICTS = {True: "yes", False: "**no**", None: "-"}


def write_report(report: dict[str, Any], folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    table, figures, plot = (folder / f"benchmark.{suffix}" for suffix in ("md", "json", "svg"))
    table.write_text(as_markdown(report), "utf-8")
    figures.write_text(json.dumps(report, indent=2, ensure_ascii=False), "utf-8")
    if "systems" not in report:
        plot.unlink(missing_ok=True)  # It would be that of another run.
        return [table, figures]
    _plot(report["systems"], plot)
    return [table, figures, plot]


def as_markdown(report: dict[str, Any]) -> str:
    targets = [
        (row["measure"], row["target"], _number(row["measured"], row["unit"]), VERDICTS[row["met"]])
        for row in report["targets"]
    ]
    systems = [
        (TITLES[name], *(_number(row[key]) for key in COLUMNS), str(Rate(**row["exact"])) if row["exact"] else "-")
        for name, row in report.get("systems", {}).items()
    ]
    blocks = [
        _table(("Measure", "Target", "Measured", "Met"), targets),
        _table(("System", *COLUMNS.values(), "Exact match (95%)"), systems),
        _table(("Other measure", "Figures"), list(_details(report))),
        "\n".join(f"- {notice}" for notice in report["notices"]),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _details(report: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if part := report.get("processes"):
        rates = "{one_per_s:,.0f}/s on one core, {two_per_s:,.0f}/s with `n_process=2`"
        yield f"`nlp.pipe` on {part['count']:,} different sentences", rates.format_map(part)
    yield from _spreads(report.get("kinds", {}), wishes="A request with wishes", emails="An e-mail")
    if part := report.get("misspelt"):
        yield "Sentences, half with names misspelt", _spread(part["sentences"])
        yield "The resolver alone, on misspelt names", _spread(part["resolver"])
    if part := report.get("documents"):
        yield (
            f"A document of {part['short_characters']:,} characters",
            "{short_ms:.1f} ms; {long_ms:.1f} ms for one ten times as long".format_map(part),
        )
    if part := report.get("cold"):
        yield "`trajet parse`, cold", "{parse_s:.2f} s; `import spacy` {import_spacy_s:.2f} s".format_map(part)
    if part := report.get("batch"):
        rates = "{one_core_per_s:,.0f}/s on one core, {all_cores_per_s:,.0f}/s on all; `nlp.pipe` {pipe_per_s:,.0f}/s"
        yield f"`trajet batch` on {part['lines']:,} lines, start included", rates.format_map(part)
    if part := report.get("formats"):
        yield f"JSON lines in and out, {part['rows']:,} rows, caches full", f"{part['jsonl_per_s']:,.0f}/s"
        for way in "read", "written":
            shares = ", ".join(f"`{name}` {share:.2f}" for name, share in part[way].items())
            yield f"Speed of each format {way}, against that", shares
    if part := report.get("service"):
        yield "`POST /parse`, one client", _spread(part)
        yield f"`POST /parse`, {part['clients']} clients", f"{part['requests_per_s']:,.0f} requests/s"
        yield "`POST /parse/batch`", f"{part['batched_per_s']:,.0f} sentences/s"
    if part := report.get("router"):
        yield (
            f"Router query, mean of {part['pairs']} pairs",
            "{query_ms:.2f} ms; pynigiri {pynigiri_query_ms:.2f} ms".format_map(part),
        )
    if part := report.get("journeys"):
        yield from _spreads(
            part,
            sentence_to_itinerary="Sentence to itinerary",
            plan_with_wishes="`plan` with wishes",
            turn="A turn of conversation with new trains",
        )
        times = "{first_s:.2f} s ({first_cpu_s:.2f} s of CPU); {later_s:.2f} s later"
        yield "The first `trajet route`", times.format_map(part["first_route"])


def _spreads(part: dict[str, Any], **titles: str) -> Iterator[tuple[str, str]]:
    return ((title, _spread(part[key])) for key, title in titles.items() if part.get(key))


def _spread(figures: dict[str, float]) -> str:
    return "median {median_ms:.2f} ms, p99 {p99_ms:.2f} ms, of {count:,}".format_map(figures)


def _number(value: float | None, unit: str = "") -> str:
    if value is None:
        return "not measured"
    return f"{value:,.0f}{unit}" if value >= 100 or isinstance(value, int) else f"{value:.2f}{unit}"


def _table(titles: Sequence[str], rows: Sequence[Iterable[str]]) -> str:
    return MarkdownRenderer().table(rows, titles) if rows else ""


def _plot(systems: dict[str, dict[str, Any]], path: Path) -> None:
    with matplotlib.rc_context(STYLE):
        figure = Figure((6.4, 4), layout="constrained")
        axes = figure.add_subplot(xscale="log", xlabel="median for one sentence on one core (ms)", ylabel="exact match")
        for number, (name, row) in enumerate(systems.items()):
            color = f"C{number}"
            if exact := row["exact"]:
                margins = [[abs(exact[end] - exact["value"])] for end in ("low", "high")]
                axes.errorbar(row["median_ms"], exact["value"], margins, fmt="o", color=color, label=TITLES[name])
            else:
                axes.axvline(row["median_ms"], linestyle=":", color=color, label=f"{TITLES[name]} (not scored)")
        axes.set_ylim(0, 1)
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axes.xaxis.set_minor_formatter("")
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        figure.legend(loc="outside lower center", ncols=3, frameon=False)
        figure.savefig(path, metadata={"Date": None})
