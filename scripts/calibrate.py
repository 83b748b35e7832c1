from pathlib import Path

from fr_trajet.cli.commands import run
from fr_trajet.corpus.labelled import read_labelled
from fr_trajet.evaluation.pipelines import load_for_scoring
from fr_trajet.training.calibration import IDENTITY, MAX_MISLED, calibrate


def main(pipeline: Path, labelled: list[Path]) -> None:
    """Fit a pipeline's confidence to LABELLED sentences that it was not trained on, and rewrite its config.cfg."""
    fitted = calibrate(load_for_scoring(pipeline.resolve()), read_labelled(*labelled))
    fitted.save(pipeline)
    if fitted.calibration == IDENTITY:
        print("These sentences are not enough to fit the confidence, so it stays the model's own.")
    print(f"calibration = {list(fitted.calibration)}, min_confidence = {fitted.min_confidence}")
    print(f"On these sentences: {fitted.misled:.1%} of the trips are misrouted, ready {fitted.ready:.1%}")
    if fitted.misled > MAX_MISLED:
        print(f"That stays above {MAX_MISLED:.1%}.")


if __name__ == "__main__":
    run(main)
