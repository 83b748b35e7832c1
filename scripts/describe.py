from importlib.metadata import metadata
from pathlib import Path

import srsly

from fr_trajet.cli.commands import run
from fr_trajet.corpus.labelled import read_labelled
from fr_trajet.evaluation import score
from fr_trajet.evaluation.pipelines import load_for_scoring
from fr_trajet.labels import INTENTS, LABELS

SOURCES = {
    "Découpage administratif (Etalab)": "etalab-2.0",
    "Commune outlines (IGN)": "etalab-2.0",
    "Stations (Trainline)": "ODbL-1.0",
    "GeoNames": "CC-BY-4.0",
    "airportsdata": "MIT",
    "Common Voice sentences (Mozilla)": "CC0-1.0",
    "MASSIVE (Amazon)": "CC-BY-4.0",
    "Trajet's grammar (model-written)": "MIT",
}


def main(pipeline: Path, test: Path, encoder: str, copy: Path | None = None) -> None:
    """Write the labels, sources, licences and TEST scores of a PIPELINE into its meta.json, for `spacy info`."""
    scores, package = score(load_for_scoring(pipeline.resolve()), read_labelled(test)), metadata("fr_trajet")
    rates, entities = scores.overall, scores.entities.micro
    figures = {
        "exact": rates.exact.value,
        "all_fields": rates.all_fields.value,
        "misled": rates.misled.value,
        "ready": rates.ready.value,
        "ents_f": entities.f,
    }
    performance = {name: round(float(value or 0), 4) for name, value in figures.items()}
    sources = [{"name": name, "license": licence} for name, licence in SOURCES.items()]
    meta = srsly.read_json(pipeline / "meta.json") | {
        "version": package["Version"],
        "description": package["Summary"],
        "license": package["License-Expression"],
        "sources": [*sources, {"name": f"Weights of {encoder}", "license": "See NOTICE"}],
        "performance": performance,
        # `spacy info` leaves out the keys `performance` and `labels`.
        "scores": {"on": f"{test.name} (model-labelled)", **performance},
        "notes": f"Intents: {', '.join(INTENTS)}. Entities: {', '.join(LABELS)}.",
    }
    for path in filter(None, [pipeline / "meta.json", copy]):
        srsly.write_json(path, meta)


if __name__ == "__main__":
    run(main)
