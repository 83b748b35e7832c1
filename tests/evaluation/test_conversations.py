import pytest

from fr_trajet.evaluation.conversations import LabelledConversation, figures, hold, read_conversations

from ..conftest import ROOT

THURSDAY = {"start": "2025-01-30T00:00", "end": "2025-01-30T23:59"}


@pytest.mark.parametrize(
    ("reply", "labels", "faults", "is_silent"),
    [
        ("plus tard", {"page": "later"}, [], False),
        ("plus tard", {"page": "earlier"}, ["page"], True),
        ("le dernier", {"chosen": -1}, [], False),
        ("le dernier", {"chosen": 0}, ["chosen"], True),
        ("vendredi", {}, ["when"], True),
        ("zzz", {"chosen": 0}, ["chosen"], False),
        ("annule tout", {}, ["trip"], False),
    ],
)
def test_what_counts_as_wrong(nlp, sncf, reply, labels, faults, is_silent):
    trip = {"departure": "Paris", "arrival": "Lyon", "when": THURSDAY}
    gold = LabelledConversation(id="1", turns=["Je veux aller de Paris à Lyon jeudi", reply], trip=trip, **labels)
    held = hold(gold, nlp, sncf)
    assert (held.faults, held.is_silent) == (faults, is_silent)


def test_the_dev_conversations_end_right(nlp, sncf):
    held = [hold(gold, nlp, sncf) for gold in read_conversations(ROOT / "corpus/evaluation/conversations/dev.jsonl")]
    assert sum(bool(each.faults) for each in held) <= 4, figures(held)
    assert sum(each.is_silent for each in held) <= 1
