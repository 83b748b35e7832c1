from pathlib import Path

import spacy
import srsly

from fr_trajet.cli.commands import run
from fr_trajet.training.crf_evaluation import label_table, tune_and_evaluate


def main(pipeline: Path, dev: Path, test: Path, output: Path, threshold: float | None = None, gpu_id: int = -1) -> None:
    """Choose the threshold on DEV, save it in the crf_ner PIPELINE, score TEST and write the scores as JSON."""
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    report = tune_and_evaluate(pipeline, dev, test, threshold)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, report)
    print(f"Threshold: {report['threshold']:g}\n\n{label_table(report)}")


if __name__ == "__main__":
    run(main)
