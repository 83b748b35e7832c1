"""All the figures of one pipeline on one set of labelled sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean
from typing import Self

from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example

from ..components.extensions import dated_doc, result_of
from ..corpus.labelled import Labelled
from ..errors import TrajetError
from ..labels import INTENTS
from .entities import PRF, EntityScores, example_of, score_entities
from .statistics import Rate, Reliability
from .verdicts import ENDS, Verdict, judge

# Whether a date raises a question depends on the day, and a score must not.
NOW = "2026-02-10T09:30"


@dataclass(frozen=True)
class Outcomes:
    exact: Rate
    all_fields: Rate
    both_ends: Rate
    misled: Rate
    misrouted: Rate
    """The part of `misled` that has the wrong intent or the wrong places."""
    ready: Rate

    @classmethod
    def of(cls, verdicts: Sequence[Verdict]) -> Self:
        return cls(
            exact=Rate.of(each.exact for each in verdicts),
            all_fields=Rate.of(each.complete for each in verdicts),
            both_ends=Rate.of(each.ends_exact for each in verdicts if each.ends_exact is not None),
            misled=Rate.of(each.misled for each in verdicts),
            misrouted=Rate.of(each.misrouted for each in verdicts),
            ready=Rate.of(each.booked for each in verdicts if each.bookable),
        )


@dataclass(frozen=True)
class IntentScores:
    accuracy: Rate
    labels: dict[str, PRF]
    confusion: dict[str, dict[str, int]]
    """By gold intent, then by predicted intent."""


@dataclass(frozen=True)
class Scores:
    overall: Outcomes
    fields: dict[str, Rate]
    false_trips: Rate
    """Of the non-requests that name a place, those taken for a trip."""
    similarity: dict[str, float]
    entities: EntityScores
    intents: IntentScores
    by_kind: dict[str, Outcomes]
    by_augmentation: dict[str, Outcomes]
    calibration: Reliability
    trip_calibration: Reliability
    """Among the answers that are trips."""
    errors: list[Verdict]

    def __str__(self) -> str:
        rates = self.overall
        return f"exact {rates.exact}  misled {rates.misled}  ready {rates.ready}  entity F1 {self.entities.micro.f:.1%}"


def score(nlp: Language, sentences: Sequence[Labelled]) -> Scores:
    if not sentences:
        raise TrajetError("There is no sentence to score.")
    docs = list(process(nlp, ((gold.text, NOW) for gold in sentences)))
    verdicts = [judge(gold, result_of(doc)) for gold, doc in zip(sentences, docs, strict=True)]
    examples = [example_of(nlp, doc, gold) for gold, doc in zip(sentences, docs, strict=True)]
    similarities = {end: [each.similarity[end] for each in verdicts if end in each.similarity] for end in ENDS}
    return Scores(
        overall=Outcomes.of(verdicts),
        fields={
            name: Rate.of(each.fields[name] for each in verdicts if name in each.fields)
            for name in dict.fromkeys(name for each in verdicts for name in each.fields)
        },
        false_trips=Rate.of(each.result.intent == "TRIP" for each in verdicts if _names_idle_place(each.gold)),
        similarity={end: fmean(values) for end, values in similarities.items() if values},
        entities=score_entities(examples),
        intents=_score_intents(examples, verdicts),
        by_kind=_grouped(verdicts, "kind"),
        by_augmentation=_grouped(verdicts, "augmentation"),
        calibration=_reliability(verdicts),
        trip_calibration=_reliability(each for each in verdicts if each.result.intent == "TRIP"),
        errors=[each for each in verdicts if not each.complete],
    )


def process(nlp: Language, requests: Iterable[tuple[str, datetime | str]]) -> Iterator[Doc]:
    """`requests` are each a text and the time at which it is said."""
    return iter(nlp.pipe(dated_doc(nlp, *request) for request in requests))


def _names_idle_place(gold: Labelled) -> bool:
    return gold.intent == "NOT_TRIP" and any(label == "LOC" for _, _, label in gold.spans)


def _score_intents(examples: Sequence[Example], verdicts: Sequence[Verdict]) -> IntentScores:
    pairs = Counter((each.gold.intent, each.result.intent) for each in verdicts if each.gold.intent)
    confusion: dict[str, dict[str, int]] = {gold: {found: pairs[gold, found] for found in INTENTS} for gold in INTENTS}
    known = [example for example in examples if example.reference.cats]
    scores = Scorer.score_cats(known, "cats", labels=INTENTS, multi_label=False)["cats_f_per_type"]
    return IntentScores(
        Rate.of(gold == found for gold, found in pairs.elements()),
        {intent: PRF(**prf, support=sum(confusion[intent].values())) for intent, prf in scores.items()},
        confusion,
    )


def _grouped(verdicts: Sequence[Verdict], note: str) -> dict[str, Outcomes]:
    groups = defaultdict(list)
    for verdict in verdicts:
        if note in verdict.gold.notes:
            groups[verdict.gold.notes[note]].append(verdict)
    return {name: Outcomes.of(group) for name, group in sorted(groups.items())}


def _reliability(verdicts: Iterable[Verdict]) -> Reliability:
    return Reliability.of([(each.result.confidence, each.complete) for each in verdicts])
