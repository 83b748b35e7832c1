import pytest

from fr_trajet.evaluation import Rate, score
from fr_trajet.evaluation.conll import read_conll, score_conll
from fr_trajet.evaluation.statistics import Reliability
from fr_trajet.evaluation.times import read_timed, score_times

RIGHT = "de [metz|DEPARTURE=Metz] à [st malo|ARRIVAL=Saint-Malo]"
SWAPPED = "de [metz|ARRIVAL] à [st malo|DEPARTURE]"


@pytest.mark.parametrize(
    ("labelled", "answer", "exact", "misled"),
    [
        (RIGHT, RIGHT, 1, 0),
        (RIGHT, SWAPPED, 0, 1),
        (RIGHT, "de metz à [st malo|ARRIVAL]", 0, 0),
        ("de [metz|DEPARTURE] à [st malo|ARRIVAL]", RIGHT, 1, 0),
        ("de [metz|DEPARTURE] à [st malo|ARRIVAL]", SWAPPED, 0, 1),
        ("de [metz|DEPARTURE=Mende] à [st malo|ARRIVAL=Saint-Malo]", RIGHT, 0, 1),
        ("de [metz|DEPARTURE=] à [st malo|ARRIVAL=Saint-Malo]", RIGHT, 0, 1),
        ("de metz à [st malo|ARRIVAL=Saint-Malo]", RIGHT, 0, 1),
        ("pour [Denver|ARRIVAL=]", "pour [Denver|ARRIVAL]", 1, 0),
        ("pour [Xqzw|ARRIVAL=Xqzw]", "pour [Xqzw|ARRIVAL]", 0, 0),
        ("pour [Lyon Perrache|ARRIVAL=Lyon]", "pour [Lyon|ARRIVAL] Perrache", 1, 0),
        (RIGHT + " par [Rennes|VIA=Rennes]", RIGHT + " par [Rennes|VIA]", 1, 0),
        (RIGHT + " par [Rennes|VIA=Rennes]", RIGHT + " par [Rennes|LOC]", 0, 1),
        (RIGHT + " sans [Rennes|AVOID=Rennes]", RIGHT + " sans [Rennes|VIA]", 0, 1),
    ],
)
def test_exact_and_misled(row, gold, answering, labelled, answer, exact, misled):
    overall = score(answering(row(answer)), gold(row(labelled))).overall
    assert (overall.exact.hits, overall.misled.hits) == (exact, misled)


def test_a_doubtful_request_is_right_only_if_it_is_not_ready(row, gold, answering):
    marked = RIGHT + " ou [Brest|ARRIVAL=Brest]"
    sentences = gold(row(marked, ready=False))
    asks = score(answering(row(SWAPPED + " ou [Brest|ARRIVAL]")), sentences).overall
    books = score(answering(row(RIGHT + " ou Brest")), sentences).overall
    assert (asks.exact.hits, asks.ready.total) == (1, 0)
    assert (books.exact.hits, books.misled.hits) == (0, 1)


def test_all_the_figures_of_a_small_set(row, gold, answering):
    unsure, abroad = "[Pau|DEPARTURE=Pau] [Nice|ARRIVAL=Nice]", "[Pau|DEPARTURE=Pau] [Denver|ARRIVAL=]"
    sentences = gold(
        row(RIGHT, kind="plain"),
        row(unsure, kind="pair"),
        row(abroad, kind="pair"),
        row("le match [Brest|LOC] [Lille|LOC]", "NOT_TRIP", kind="sport"),
        row("hello", "NOT_FRENCH"),
    )
    nlp = answering(
        row(RIGHT), row(unsure, confidence=0.6), row(abroad), row("le match [Brest|DEPARTURE] [Lille|ARRIVAL]")
    )
    scores = score(nlp, sentences)
    rates = {name: (rate.hits, rate.total) for name, rate in vars(scores.overall).items()}
    assert rates == {
        "exact": (3, 5),
        "all_fields": (3, 5),
        "both_ends": (3, 3),
        "misled": (1, 5),
        "misrouted": (1, 5),
        "ready": (1, 2),
    }
    assert {kind: each.exact.value for kind, each in scores.by_kind.items()} == {"pair": 1, "plain": 1, "sport": 0}
    assert scores.intents.confusion["NOT_TRIP"] == {"TRIP": 1, "NOT_TRIP": 0, "NOT_FRENCH": 0}
    assert (scores.intents.labels["TRIP"].p, scores.intents.labels["TRIP"].r) == (0.75, 1)
    assert scores.entities.micro.f == 0.75
    assert scores.entities.f_interval[0] < 0.75 < scores.entities.f_interval[1]
    assert (scores.entities.labels, scores.entities.rare_labels["LOC"].r) == ({}, 0)
    assert [error.gold.text for error in scores.errors] == ["le match Brest Lille", "hello"]


def test_name_similarity_gives_part_marks(row, gold, answering):
    sentences = gold(row("de [Metz|DEPARTURE=Metz] à [Lens|ARRIVAL=Sens]"))
    assert score(answering(row("de Metz à [Lens|ARRIVAL]")), sentences).similarity == {"DEPARTURE": 0, "ARRIVAL": 0.75}


def test_intervals_are_wilsons():
    assert str(Rate.of([True] * 81 + [False] * 182)) == "30.8% (25.5-36.6)"  # Newcombe (1998), table II
    assert str(Rate.of([])) == "-"


def test_calibration_error_weighs_each_bin_by_its_size():
    answers = [(0.9, True), (0.9, True), (0.9, False), (0.9, False), (0.3, False)]
    assert Reliability.of(answers).error == pytest.approx(0.8 * 0.4 + 0.2 * 0.3)


def test_times_are_read_from_each_requests_own_now(row, answering, write_rows):
    answer = row("pour [Pau|ARRIVAL] [demain|DATE]")
    when = {"start": "2026-04-15T00:00:00+02:00", "end": "2026-04-15T23:59:00+02:00", "mode": "depart"}
    rows = [{"text": answer["text"], "now": now, "when": when} for now in ("2026-04-14T16:20", "2026-04-20T16:20")]
    requests = read_timed(write_rows(*rows))
    assert score_times(answering(answer), requests).value == 0.5
    assert score_times(answering(answer), requests[1:]).value == 0


def test_conll_counts_roles_as_places_and_other_labels_as_nothing(row, answering, tmp_path):
    tokens = ["Zola B-PER", "part O", "d' O", "Épinal B-LOC", ", O", "dit O", "Havas B-ORG", "hier O", ". O"]
    (tmp_path / "a.conllu").write_text("".join(f"{i} {token}\n" for i, token in enumerate(tokens)), encoding="utf-8")
    nlp = answering(row("[Zola|PER] part d'[Épinal|DEPARTURE], dit [Havas|PER] [hier|DATE]."))
    micro = score_conll(nlp, read_conll(tmp_path / "a.conllu")).micro
    assert (micro.p, micro.r, micro.support) == (pytest.approx(2 / 3), 1, 2)


def test_a_ready_trip_with_a_dropped_field_is_misled(row, gold, answering):
    marked = "[Pau|DEPARTURE=Pau] [Nice|ARRIVAL=Nice] [pour deux|PARTY]"
    sentences = gold(row(marked, party={"size": 2}), row(marked, party={"size": 2}, wishes={"travel_class": 1}))
    scores = score(answering(row(marked)), sentences)
    rates = scores.overall
    assert (rates.exact.hits, rates.all_fields.hits, rates.misled.hits) == (2, 1, 1)
    assert (scores.fields["party.size"].hits, scores.fields["wishes.travel_class"].hits) == (2, 1)


def test_a_ready_part_that_nobody_asked_for_is_misled(row, gold, answering):
    marked = "1. [Pau|DEPARTURE] [Nice|ARRIVAL] [lundi|DATE]\n2. [Metz|DEPARTURE] [Brest|ARRIVAL] [jeudi|DATE]"
    first = {"departure": "Pau", "arrival": "Nice"}
    for town, right in ("Brest", 1), ("Dijon", 0):
        sentences = gold(row(marked, parts=[first, {"departure": "Metz", "arrival": town}]))
        rates = score(answering(row(marked)), sentences).overall
        assert (rates.all_fields.hits, rates.misled.hits) == (right, 1 - right)
    assert score(answering(row(marked)), gold(row(marked))).overall.misled.hits == 0
