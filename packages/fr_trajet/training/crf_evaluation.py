"""Score any entity recognizer against gold tokens, and choose a confidence threshold."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Corpus
from wasabi import MarkdownRenderer

from ..errors import TrajetError

THRESHOLDS = [step / 20 for step in range(20)]


class Guess(NamedTuple):
    label: str
    confidence: float
    right: bool


class Outcome(NamedTuple):
    """What a pipeline found in a corpus. It can be scored at any threshold without running again."""

    guesses: list[Guess]
    gold_labels: list[str]

    def score(self, threshold: float = 0.0, label: str | None = None) -> dict[str, float]:
        kept = [each.right for each in self.guesses if each.confidence >= threshold and label in (None, each.label)]
        expected = self.gold_labels.count(label) if label else len(self.gold_labels)
        score = PRFScore(tp=sum(kept), fp=len(kept) - sum(kept), fn=expected - sum(kept))
        return score.to_dict() | {"false_positives": score.fp, "entities": expected}

    def best_threshold(self) -> float:
        """The lowest threshold that gives the best F1."""
        return max(THRESHOLDS, key=lambda threshold: self.score(threshold)["f"])


def read_gold(nlp: Language, corpus: Path) -> list[Doc]:
    if not corpus.exists() or not (docs := [example.reference for example in Corpus(corpus)(nlp)]):
        raise TrajetError(f"{corpus} holds no converted sentences.")
    return docs


def judge(nlp: Language, gold: Sequence[Doc]) -> Outcome:
    """Run on raw text. A guess is right if it has the label and exactly the characters of a gold entity."""
    guesses = []
    for reference, doc in zip(gold, nlp.pipe(each.text for each in gold), strict=True):
        expected = {(ent.start_char, ent.end_char, ent.label_) for ent in reference.ents}
        for ent in doc.ents:
            covered = reference.char_span(ent.start_char, ent.end_char, alignment_mode="expand") or ()
            # Where the annotation is missing, a guess is neither right nor wrong.
            if all(token.ent_iob for token in covered):
                confidence = getattr(ent._, "confidence", None)
                right = (ent.start_char, ent.end_char, ent.label_) in expected
                guesses.append(Guess(ent.label_, 1.0 if confidence is None else confidence, right))
    return Outcome(guesses, [ent.label_ for reference in gold for ent in reference.ents])


def evaluate(nlp: Language, dev: Path, test: Path, threshold: float | None = None) -> dict[str, Any]:
    """Choose the threshold on dev unless it is given, then run on test once. `nlp` must filter nothing itself."""
    on_dev = judge(nlp, read_gold(nlp, dev))
    threshold = on_dev.best_threshold() if threshold is None else threshold
    on_test = judge(nlp, read_gold(nlp, test))
    labels = sorted({*on_test.gold_labels, *(guess.label for guess in on_test.guesses)})
    return {
        "threshold": threshold,
        "dev": on_dev.score(threshold),
        "dev_by_threshold": {str(each): on_dev.score(each) for each in THRESHOLDS},
        "test": on_test.score(threshold),
        "test_without_threshold": on_test.score(),
        "test_by_label": {label: on_test.score(threshold, label) for label in labels},
    }


def tune_and_evaluate(pipeline: Path, dev: Path, test: Path, threshold: float | None = None) -> dict[str, Any]:
    """Evaluate a saved `crf_ner` pipeline, and write the threshold into its config, so that it ships as scored."""
    if threshold is not None and not 0 <= threshold <= 1:
        raise TrajetError(f"The threshold is a probability, from 0 to 1, not {threshold!r}.")
    config_path = pipeline / "config.cfg"
    if not config_path.is_file() or "crf_ner" not in (config := spacy.util.load_config(config_path))["components"]:
        raise TrajetError(f"{pipeline} is no trained pipeline with a crf_ner.")
    report = evaluate(spacy.load(pipeline, config={"components.crf_ner.threshold": 0.0}), dev, test, threshold)
    config["components"]["crf_ner"]["threshold"] = report["threshold"]
    config.to_disk(config_path)
    return report


def score_cells(score: dict[str, float]) -> list[str]:
    return [*(f"{100 * score[name]:.1f}" for name in "prf"), f"{score['false_positives']:,}"]


def label_table(report: dict[str, Any]) -> str:
    scores = [*report["test_by_label"].items(), ("All", report["test"])]
    rows = [[name, *score_cells(each)] for name, each in scores]
    return MarkdownRenderer().table(rows, ["Label", "P", "R", "F1", "False positives"])
