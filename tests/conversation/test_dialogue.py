"""What replies do to the trip, and what is said back."""

import pytest

from fr_trajet import Party, Wishes

ENDS = "<DEPARTURE Paris> <ARRIVAL Lyon>"
P = f"{ENDS} <DATE demain à 8h>"
ROUND = f"{ENDS} <DATE jeudi à 8h>, retour <DATE samedi à 18h>"


def route(trip):
    return " ".join(place.town for place in (trip.departure, *trip.via, trip.arrival) if place)


def times(trip):
    return " / ".join(f"{when.start:%d %H:%M}" for when in (trip.when, trip.return_when) if when)


@pytest.mark.parametrize(
    ("reply", "party", "wishes"),
    [
        ("on est 4", Party(size=4), Wishes()),
        ("Nous serons finalement quatre.", Party(size=4), Wishes()),
        ("nous serons 4 au lieu de 2", Party(size=4), Wishes()),
        ("3 personnes, pas 2", Party(size=3), Wishes()),
        ("nous ne serons plus que 2", Party(size=2), Wishes()),
        ("on est <DATE 4>", Party(size=4), Wishes()),
        ("pour deux", Party(size=2), Wishes()),
        ("<PARTY on sera 3> finalement, <PARTY dont un enfant>", Party(size=3, children=1), Wishes()),
        ("à 3", Party(size=3), Wishes()),
        ("je suis seul", Party(size=1), Wishes()),
        ("ajoute <PARTY un enfant>", Party(size=2, children=1), Wishes()),
        ("ma soeur vient avec moi", Party(size=2), Wishes()),
        ("en 1ère", Party(), Wishes(travel_class=1)),
        ("seconde", Party(), Wishes(travel_class=2)),
        ("le premier train", Party(), Wishes(pick="first")),
        ("y a pas un <WISH direct> ?", Party(), Wishes(max_changes=0)),
    ],
)
def test_a_count_or_a_wish_is_no_date(say, reply, party, wishes):
    turn = say(P, reply)
    assert (turn.trip.party, turn.trip.wishes, times(turn.trip)) == (party, wishes, "11 08:00")
    assert turn.journeys and turn.chosen is None


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        ([P, "plutôt la semaine prochaine", "jeudi"], "19 08:00"),
        ([P, "plutôt aujourd'hui"], "10 00:00"),
        ([P, "<DATE vendredi même heure>"], "13 08:00"),
        ([P, "ma réunion est décalée à vendredi"], "13 08:00"),
        ([P, "demain je travaille, plutôt jeudi"], "12 08:00"),
        ([P, "demain ça ne va pas, plutôt jeudi"], "12 08:00"),
        ([P, "jeudi au lieu de demain"], "12 08:00"),
        ([P, "remplace demain par jeudi"], "12 08:00"),
        ([P, "c'est déplacé <DATE de mercredi à vendredi>"], "13 08:00"),
        ([P, "décale de <DATE 8h> <DATE à 10h>"], "11 10:00"),
        ([P, "plutôt le 2"], "02 08:00"),
        ([P, "le 20"], "20 08:00"),
        ([P, "une heure plus tard"], "11 09:00"),
        ([P, "avance d'une demi-heure"], "11 07:30"),
        ([P, "peu importe l'heure"], "11 00:00"),
        ([P, "trop tôt, mets 11h"], "11 11:00"),
        ([P, "le train de 15h"], "11 15:00"),
        ([P, "change la date", "jeudi"], "12 08:00"),
        ([P, "retour vendredi à 18h", "plutôt 19h"], "11 08:00 / 13 19:00"),
        ([P, "retour vendredi à 18h", "et je pars à 9h"], "11 09:00 / 13 18:00"),
        ([P, "et le retour ?", "vendredi"], "11 08:00 / 13 00:00"),
        ([P, "et le retour ?", "non merci"], "11 08:00"),
        ([P, "je reste 3 jours"], "11 08:00 / 14 00:00"),
        ([P, "<DEPARTURE Lyon> <ARRIVAL Paris> dimanche pour le retour"], "11 08:00 / 15 00:00"),
        ([ROUND, "plutôt vendredi"], "13 08:00 / 14 18:00"),
        ([ROUND, "pour le retour, vers midi", "dimanche"], "12 08:00 / 15 11:30"),
        ([ROUND, "décale tout d'une semaine"], "19 08:00 / 21 18:00"),
        ([ROUND, "je n'ai plus besoin du retour"], "12 08:00"),
        ([f"un <WISH aller-retour> {ENDS}", "jeudi", "samedi"], "12 00:00 / 14 00:00"),
    ],
)
def test_times(say, messages, expected):
    trip = say(*messages).trip
    assert (times(trip), route(trip), trip.ready) == (expected, "Paris Lyon", True)
    assert trip.wishes.round_trip == ("/" in expected)


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        ([P, "remplace <LOC Lyon> par <LOC Marseille>"], "Paris Marseille"),
        ([P, "remplace <DEPARTURE Lyon> par <VIA Marseille>"], "Paris Marseille"),
        ([P, "Marseille à la place de Lyon"], "Paris Marseille"),
        ([P, "plutôt <LOC Nice> que <LOC Lyon>"], "Paris Nice"),
        ([P, "j'ai dit <LOC Lyon> mais c'est <LOC Nice>"], "Paris Nice"),
        ([P, "change la destination : Nice"], "Paris Nice"),
        ([P, "change le départ pour Lille"], "Lille Lyon"),
        ([P, "je ne pars plus de <LOC Paris> mais de <LOC Reims>"], "Reims Lyon"),
        ([P, "non, <DEPARTURE Paris> <ARRIVAL Dijon>"], "Paris Dijon"),
        ([P, "pareil pour <DEPARTURE Lille> <ARRIVAL Nantes>"], "Lille Nantes"),
        ([P, "dans l'autre sens"], "Lyon Paris"),
        ([P, "avec un arrêt à Dijon"], "Paris Dijon Lyon"),
        ([P, "par Dijon", "plutôt par Mâcon"], "Paris Mâcon Lyon"),
        ([P, "par Dijon", "sans passer par Dijon"], "Paris Lyon"),
        ([P, "finalement Nîmes", "à 8h", "c'est là que je vais"], "Paris Nîmes"),
        ([P, "finalement Nîmes", "à la place de Paris"], "Nîmes Lyon"),
        ([P, "finalement Nîmes", "non"], "Paris Lyon"),
        (["un train pour <ARRIVAL Lyon> <DATE demain à 8h>", "à <ARRIVAL Metz>"], "Metz Lyon"),
        (["un train pour <ARRIVAL Lyon> <DATE demain à 8h>", "Metz", "non pardon, Nancy"], "Nancy Lyon"),
        (["un train pour <ARRIVAL Lyon> <DATE demain à 8h>", "non, à Nice", "Metz"], "Metz Nice"),
        (["pour <ARRIVAL Lyon> <DATE demain à 8h>", "<DEPARTURE Polliat> <ARRIVAL Mairie>"], "Polliat Lyon"),
        ([f"{P} ou <ARRIVAL Nice>", "le premier, non, à Pau"], "Paris Pau"),
        (["bonjour", "Lyon", "demain à 8h", "Paris"], "Paris Lyon"),
    ],
)
def test_places(say, messages, expected):
    trip = say(*messages).trip
    assert (route(trip), times(trip), trip.avoid, trip.ready) == (expected, "11 08:00", (), True)


@pytest.mark.parametrize(
    ("doubt", "reply", "party", "wishes"),
    [
        ("<PARTY pour 2 personnes>, <PARTY on est 3>", "3", Party(size=3), Wishes()),
        ("<WISH en première> ou <WISH pas en première>", "la seconde", Party(), Wishes(travel_class=2)),
        ("le <WISH premier train> et le <WISH dernier train>", "le dernier", Party(), Wishes(pick="last")),
    ],
)
def test_a_number_or_a_rank_answers_a_question_on_the_party_or_a_wish(say, doubt, reply, party, wishes):
    assert not say(f"{P} {doubt}").trip.ready
    trip = say(f"{P} {doubt}", reply).trip
    assert (trip.party, trip.wishes, trip.ready) == (party, wishes, True)


def test_an_open_question_outlives_another_answer(say):
    turn = say("de <DEPARTURE Toulouse> à <ARRIVAL Montpellier>", "finalement Nîmes", "à 17h")
    assert (turn.question, turn.replies) == ("Nîmes : est-ce le départ ou l'arrivée ?", ("Le départ", "L'arrivée"))
    assert (times(turn.trip), turn.trip.ready) == ("10 17:00", False)


@pytest.mark.parametrize("lead", ["", "finalement ", "oublie tout, ", "je rentre : "])
def test_a_whole_request_starts_afresh(say, lead):
    trip = say(f"{ROUND} par <VIA Dijon>", "pour 2", f"{lead}de <DEPARTURE Lille> à <ARRIVAL Nantes>").trip
    assert (route(trip), times(trip), trip.party, trip.wishes) == ("Lille Nantes", "", Party(), Wishes())


def test_a_whole_request_may_give_its_days_first(say):
    trip = say(P, "aller <DATE jeudi>, retour <DATE samedi>, <DEPARTURE Metz> <ARRIVAL Paris>").trip
    assert (route(trip), times(trip)) == ("Metz Paris", "12 00:00 / 14 00:00")


def test_the_model_tells_the_ends_of_a_wordy_request(say):
    turn = say(ROUND, "mon frère m'attend à <ARRIVAL Nantes> et moi je dors à <DEPARTURE Lille>, faut que je rentre")
    assert (route(turn.trip), times(turn.trip)) == ("Lille Nantes", "")


@pytest.mark.parametrize(
    "reply",
    ["annule tout", "laisse tomber", "non rien, annule", "on repart de zéro", "j'irai <WISH en voiture>, annule"],
)
def test_calling_off(say, reply):
    turn = say(P, reply)
    assert (turn.trip, turn.journeys, turn.message) == (None, (), "C'est annulé. Où voulez-vous aller ?")


@pytest.mark.parametrize(
    "reply", ["merci", "non merci", "merci, à <DATE demain>", "à plus tard", "n'annule pas", "il est 10h", "ok"]
)
def test_manners_leave_everything_in_place(say, reply):
    before, after = say(P, "plus tard", "le deuxième"), say(P, "plus tard", "le deuxième", reply)
    assert (after.trip, after.journeys, after.chosen, after.understood) == (
        before.trip,
        before.journeys,
        before.chosen,
        True,
    )


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "asdfgh",
        "il fera beau <DATE demain> à <LOC Nice> ?",
        "j'ai 3 réunions <DATE cette semaine>",
        "c'est la deuxième fois que je demande",
        "<DATE jeudi> avec ma contrebasse",
        "<DATE jeudi>, et un wagon bleu",
        "annule <DATE jeudi>",
        "annule l'aller",
        "pas plus tard",
        "pas Nice",
        "<PARTY le vélo>, oublie",
        "je cherche un hôtel à <LOC Nice> pour <DATE samedi>",
        "je suis bien arrivé à <LOC Caen>",
        "change la sonnerie <DATE à 7h>",
        "le septième",
        "le 9h47",
    ],
)
def test_what_is_not_wholly_understood_changes_nothing(resume, read, reply):
    chat, before = resume(read(P))
    state, after = chat.to_dict(), chat.say(read(reply))
    assert (chat.to_dict(), after.trip, after.journeys) == (state, before.trip, before.journeys)
    assert not after.understood and "ne change rien" in after.message


def test_building_on_a_trip_that_was_said_back_confirms_it(resume, read):
    chat, turn = resume(read(f"mon chef nous envoie de {P}", sure=False))
    assert (turn.question, turn.journeys) == ("Voulez-vous bien aller de Paris à Lyon ?", ())
    assert not chat.say(read("merci")).trip.ready
    assert chat.say(read("plutôt jeudi")).journeys
    assert resume(read(P, sure=False))[1].journeys


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        ([P], "Votre trajet : de Paris à Lyon, mercredi 11 février à 8h00. Voici 3 trains, qui partent mercredi 11 "),
        ([ENDS], "dès maintenant (mardi 10 février)"),
        ([P, "je dois arriver avant 13h"], "arrivée mercredi 11 février avant 13h00"),
        (
            [P, "<PARTY 2 adultes et 1 enfant> <WISH en première>"],
            "pour 3 personnes dont un enfant, en première classe",
        ),
        ([P, "<WISH côté fenêtre>"], "Je ne peux pas tenir compte de « côté fenêtre »."),
        ([P, "le retour <WISH en première>"], "Je ne peux pas tenir compte de « le retour en première »."),
        ([P, "<DATE jeudi>, et un wagon bleu"], "Je n'ai pas compris « et un wagon bleu ». Je ne change rien."),
        ([P, "à Ajaccio"], "Mes horaires ne couvrent pas Ajaccio."),
        ([P, "à Londres"], "Mes horaires ne couvrent pas Londres."),
        ([P, "retour le 20 mars"], "Au retour : je n'ai pas les horaires du vendredi 20 mars"),
        ([P, "le premier"], "Vous avez choisi le train de 8h12 du mercredi 11 février, sans correspondance."),
        ([P, "le deuxième arrive à quelle heure ?"], "Le train de 9h12 arrive à 11h12, en 2 h 00"),
        ([P, "c'est combien ?"], "Je ne connais pas les prix"),
        (["quel temps fait-il ?"], "Je n'ai pas compris de demande de trajet. Où voulez-vous aller ?"),
    ],
)
def test_messages(say, messages, expected):
    assert expected in say(*messages).message


def test_without_a_timetable_it_stops_at_a_ready_trip(say):
    turn = say(P, trains=None)
    assert (turn.trip.ready, turn.journeys, turn.question) == (True, (), None)
    assert say(P, "plus tard", trains=None).question == "À quelle heure voulez-vous partir ?"


def test_the_shipped_model_holds_a_conversation(resume):
    messages = "un train pour Lyon demain", "à Paris", "on est 4", "plutôt jeudi à 8h", "plus tard", "le deuxième"
    turn = resume(*messages)[1]
    assert (route(turn.trip), times(turn.trip), turn.trip.party.size) == ("Paris Lyon", "12 08:00", 4)
    assert turn.to_dict()["chosen"]["departure"] == "2026-02-12T12:12:00+01:00"
