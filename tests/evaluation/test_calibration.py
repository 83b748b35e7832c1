import numpy as np
import pytest
import spacy
from scipy.special import expit

from fr_trajet.corpus.labelled import read_labelled
from fr_trajet.evaluation import score
from fr_trajet.training.calibration import IDENTITY, calibrate, choose_threshold, fit


def test_fit_finds_the_true_slope_and_intercept():
    random = np.random.default_rng(0)
    log_odds = random.normal(2, 3, 5_000)
    assert fit(log_odds, random.random(5_000) < expit(0.5 * log_odds - 1)) == pytest.approx((0.5, -1), abs=0.1)
    assert fit(log_odds, log_odds < 2) == IDENTITY


@pytest.mark.parametrize(
    ("misled", "ready", "chosen"),
    [
        ([0.03, 0.005, 0.0], [0.95, 0.9, 0.86], 1),
        ([0.04, 0.02, 0.005], [0.95, 0.86, 0.7], 1),
        ([0.04, 0.02, 0.005], [0.8, 0.7, 0.6], 2),
        ([0.04, 0.02, 0.02], [0.8, 0.7, 0.6], 1),
    ],
)
def test_choose_threshold(misled, ready, chosen):
    assert choose_threshold(np.array(misled), np.array(ready)) == chosen


def test_too_few_sentences_give_the_identity(row, gold, answering):
    trip = row("[Pau|DEPARTURE] [Nice|ARRIVAL]")
    assert calibrate(answering(trip), gold(trip)).calibration == IDENTITY
    assert calibrate(answering(), gold(trip)).calibration == IDENTITY


def test_the_saved_pipeline_stops_booking_its_overconfident_errors(row, answering, write_rows, script, tmp_path):
    sure, shaky = row("[Pau|DEPARTURE] [Nice|ARRIVAL]"), row("[Metz|DEPARTURE] [Brest|ARRIVAL]")
    labelled = write_rows(*[sure] * 300, *[shaky] * 28, *[row("[Metz|ARRIVAL] [Brest|DEPARTURE]")] * 12)
    nlp = answering(sure | {"confidence": 0.999}, shaky | {"confidence": 0.95})
    assert score(nlp, read_labelled(labelled)).overall.misled.hits == 12
    nlp.to_disk(tmp_path / "model")
    script("calibrate")(tmp_path / "model", [labelled])
    calibrated = spacy.load(tmp_path / "model")
    assert calibrated("Metz Brest")._.trip.confidence == pytest.approx(0.7, abs=0.05)
    overall = score(calibrated, read_labelled(labelled)).overall
    assert (overall.misled.hits, overall.ready.hits) == (0, 300)
