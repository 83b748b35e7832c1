"""Talk about the results. Trains leave at 12 past every hour."""

import pytest

from fr_trajet import TrajetError

P = "<DEPARTURE Paris> <ARRIVAL Lyon> <DATE demain à 10h>"
ROUND = f"{P}, retour <DATE samedi à 15h>"
TWO = f"{P}, puis <DEPARTURE Lyon> <ARRIVAL Marseille> <DATE jeudi à 8h>"


def hours(journeys):
    return [journey.departure.hour for journey in journeys]


def hour(journey):
    return journey and journey.departure.hour


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        (["le suivant"], [13, 14, 15]),
        (["plus tard", "encore"], [16, 17, 18]),
        (["<DATE plus tard>"], [13, 14, 15]),
        (["t'as pas plus tard ?"], [13, 14, 15]),
        (["<DATE c'est un peu tôt>"], [13, 14, 15]),
        (["suivnat"], [13, 14, 15]),
        (["10h c'est trop tôt"], [13, 14, 15]),
        (["le premier est trop tôt"], [13, 14, 15]),
        (["plus tard", "on est 4"], [13, 14, 15]),
        (["ça ne m'arrange pas, il n'y a rien avant ?"], [7, 8, 9]),
        (["plus tard", "les précédents"], [10, 11, 12]),
    ],
)
def test_paging_leaves_the_time_as_it_was(say, replies, expected):
    turn = say(P, *replies)
    assert (hours(turn.journeys), turn.trip.when, turn.chosen) == (expected, say(P).trip.when, None)


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        (["le deuxième"], 11),
        (["<DATE le 2>"], 11),
        (["3"], 12),
        (["bloque-moi le premier"], 10),
        (["j'ai raté le dernier"], None),
        (["le dernier"], 12),
        (["le 11h12"], 11),
        (["11h12"], 11),
        (["celui de 12h"], 12),
        (["je prends celui qui arrive à 12h12"], 10),
        (["le train 6011"], 11),
        (["je prends le <WISH premier train>"], 10),
        (["pas le premier, le deuxième"], 11),
        (["le deuxième", "ah non, le 3"], 12),
        (["le deuxième", "non"], None),
        (["le deuxième", "pour 2", "retour dimanche"], 11),
        (["le deuxième", "à Marseille"], None),
        (["plus tard", "le premier"], 13),
        (["le dernier train", "je le prends"], 20),
        (["je le prends"], None),
    ],
)
def test_picking_leaves_the_time_as_it_was(say, replies, expected):
    turn = say(P, *replies)
    assert (hour(turn.chosen), turn.trip.when) == (expected, say(P).trip.when)


@pytest.mark.parametrize(
    ("replies", "out", "back"),
    [
        (["le deuxième", "le premier"], 11, 15),
        (["le deuxième", "non, le premier"], 10, None),
        (["le premier à l'aller et le dernier au retour"], 10, 17),
        (["le premier", "plus tard", "le premier"], 10, 18),
        (["pour le retour, plus tôt", "le dernier", "le dernier"], 12, 14),
        (["celui de 16h12"], 16, 16),
    ],
)
def test_each_leg_has_its_own_page_and_pick(say, replies, out, back):
    turn = say(ROUND, *replies)
    assert (hour(turn.chosen), hour(turn.chosen_return)) == (out, back)


def test_no_return_leaves_before_the_chosen_train_arrives(say):
    assert min(hours(say(P, "retour demain", "le dernier à l'aller").return_journeys)) == 15


def test_the_trains_stay_when_there_are_no_more(say):
    first = "<DEPARTURE Paris> <ARRIVAL Lyon> <DATE aujourd'hui>"
    turn = say(first, "plus tôt")
    assert (hours(turn.journeys), turn.reason.code) == ([10, 11, 12], "no_train")
    assert "Je ne trouve pas de train plus tôt." in turn.message
    assert say(first, "plus tôt", "merci").reason is None


def test_the_trains_stay_through_a_side_question(say):
    assert hours(say(P, "non").journeys) == [10, 11, 12]
    turn = say(P, "et le retour ?", "plus tard pour l'aller")
    assert (hours(turn.journeys), turn.question) == ([13, 14, 15], "Quand voulez-vous revenir ?")


def test_several_journeys_are_taken_in_turn(say):
    turn = say(TWO)
    assert (turn.part, turn.part_count, turn.trip.arrival.town, turn.trip.ready) == (1, 2, "Lyon", True)
    turn = say(TWO, "le deuxième")
    assert (turn.part, hour(turn.chosen), hours(turn.journeys)) == (2, 11, [8, 9, 10])
    assert turn.message.startswith("Vous avez choisi le train de 11h12") and "Trajet 2 sur 2" in turn.message
    turn = say(TWO, "le deuxième", "plutôt vendredi", "le premier")
    assert [f"{journey.departure:%d %H}" for journey in turn.all_chosen] == ["11 11", "13 08"]
    assert [part.when.start.day for part in turn.parts] == [11, 13]
    assert say(TWO, "merci").part == say(TWO, "trajet suivant", "le premier trajet").part == 1
    assert say(TWO, "oui", trains=None).trip.arrival.town == "Marseille"
    assert say(TWO, "annule le premier trajet").trip.arrival.town == "Marseille"


def test_the_next_journey_waits_for_the_chosen_train(say):
    same_day = f"{P}, puis <DEPARTURE Lyon> <ARRIVAL Marseille> <DATE demain après 13h>"
    assert hours(say(same_day, "le dernier").journeys)[0] == 15


def test_buttons(resume, read):
    chat, _ = resume(read(ROUND))
    assert hours(chat.page("later", back=True).return_journeys) == [18, 19, 20]
    assert hour(chat.pick(1).chosen) == 11
    for press in lambda: chat.pick(3), lambda: chat.page("sideways"), lambda: chat.open_part(1):
        with pytest.raises(TrajetError):
            press()
    chat, turn = resume(read("de <DEPARTURE Paris> à <ARRIVAL Vienne>"))
    assert chat.say(turn.trip.choices[1]).trip.arrival.id == turn.trip.choices[1].id


def test_a_rank_is_of_the_trains_that_were_seen(resume, read):
    later = "2026-02-11T10:30"
    assert hour(resume(read(P), now=later)[0].pick(1).chosen) == 11
    assert "Ce train est déjà parti." in resume(read(P), now=later)[0].pick(0).message
    assert hours(resume(read(P), now=later)[0].turn.journeys)[0] == 11
