import json
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fr_trajet import Place, TrajetError, Trip, result_of

READY = "de <DEPARTURE Metz> à <ARRIVAL Lille>"
DATED = f"{READY} <DATE jeudi à 8h>"
ROUND = f"{DATED}, retour <DATE samedi à 18h>"
NO_DEPARTURE = "un train pour <ARRIVAL Lyon>"


@pytest.fixture(scope="module")
def talk(read):
    """The trip after some replies. It goes through JSON between turns, as it does in the service."""

    def talk(request, *replies, sure=True):
        trip = read(request, sure)._.trip
        for reply in replies:
            trip = Trip.from_dict(json.loads(json.dumps(trip.to_dict()))).complete(read(reply))
        return trip

    return talk


def ends(trip):
    return tuple(place and place.name for place in (trip.departure, trip.arrival))


def clock(when):
    return f"{when.start:%d %H:%M}"


@pytest.mark.parametrize(
    ("reply", "name"),
    [
        ("de Metz", "Metz"),
        ("metz", "Metz"),
        ("<ARRIVAL Metz>", "Metz"),
        ("<LOC Metz> svp", "Metz"),
        ("<PER Albert>", "Albert"),
        ("Nancy", "Nancy"),
        ("Mer", "Mer"),
        ("Boulogne sur Mer", "Boulogne-sur-Mer"),
        ("euh, je pars d’Épinal, merci", "Épinal"),
        ("du Mans", "Le Mans"),
        ("La Rochelle", "La Rochelle"),
        ("je suis à Metz", "Metz"),
        ("Vers-Pont-du-Gard", "Vers-Pont-du-Gard"),
        ("<LOC Marseile>", "Marseille"),
        ("gare du Nord", "Paris Gare du Nord"),
        ("Valence dans la Drôme", "Valence"),
        ("je suis coincé à <DEPARTURE Metz> chez <PER Albert>", "Metz"),
    ],
)
def test_a_name_answers_the_question(talk, reply, name):
    trip = talk(NO_DEPARTURE, reply)
    assert (ends(trip), trip.ready, trip.question) == ((name, "Lyon"), True, None)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("non, à Lyon", ("Metz", "Lyon")),
        ("plutôt depuis Nancy", ("Nancy", "Lille")),
        ("à destination de Brest", ("Metz", "Brest")),
        ("à la gare de Dijon", ("Metz", "Dijon")),
        ("pas <LOC Lille>, <DEPARTURE Lyon>", ("Metz", "Lyon")),
        ("<LOC Nancy>, pas <LOC Metz>", ("Nancy", "Lille")),
        ("de <LOC Caen> à <LOC Brest>", ("Caen", "Brest")),
        ("Lille Flandres", ("Metz", "Lille Flandres")),
        ("à <ARRIVAL Lyon> au lieu de <LOC Lille>", ("Metz", "Lyon")),
        ("non, l'inverse", ("Lille", "Metz")),
        ("merci", ("Metz", "Lille")),
    ],
)
def test_corrections(talk, reply, expected):
    trip = talk(READY, reply)
    assert trip.ready
    assert [name.replace("-", " ").removesuffix(" Ville") for name in ends(trip)] == list(expected)


@pytest.mark.parametrize(
    ("name", "reply", "area"),
    [
        ("Vienne", "le premier", "Isère"),
        ("Vienne", "la 2e", "AT"),
        ("Vienne", "Vienne en Autriche", "AT"),
        ("Vienne", "dans le 38", "Isère"),
        ("Vienne", "en Isère", "Isère"),
        ("Bruges", "en Belgique", "BE"),
        ("Sainte-Colombe", "en Bretagne", "Ille-et-Vilaine"),
        ("Bruges", "en France", "Gironde"),
        ("Villefranche", "sur Mer", "Alpes-Maritimes"),
        ("Sainte-Colombe", "celle du Lot", "Lot"),
        ("Valence", "celui de la Drôme", "Drôme"),
        ("Valence", "dans le 26", "Drôme"),
        ("Valence", "non, celui du Tarn-et-Garonne", "Tarn-et-Garonne"),
    ],
)
def test_choosing_a_namesake(talk, name, reply, area):
    trip = talk(f"de <DEPARTURE Brest> à <ARRIVAL {name}>", reply)
    assert (trip.arrival.department or trip.arrival.country, trip.ready, trip.when) == (area, True, None)


@pytest.mark.parametrize(
    "reply", ["oui", "le 26", "dans le 26", "en Espagne", "le quatrième", "Vienne", "je ne sais pas", "", "🙂"]
)
def test_a_reply_that_chooses_nothing_keeps_the_question(talk, reply):
    request = "de <DEPARTURE Brest> à <ARRIVAL Vienne>"
    trip = talk(request, reply)
    assert (trip.ready, trip.question, trip.when) == (False, talk(request).question, None)


@pytest.mark.parametrize(
    "reply", ["oui", "non", "bonjour", "aucune idée", "demain", "rien", "chez moi", "pas Metz", "surtout pas de Metz"]
)
def test_a_common_word_is_no_departure(talk, reply):
    trip = talk(NO_DEPARTURE, reply)
    assert (trip.ready, trip.missing) == (False, "departure")


def test_an_unmarked_misspelling_is_confirmed(talk):
    assert talk(NO_DEPARTURE, "marseile").question == "D'où partez-vous : est-ce bien Marseille (Bouches-du-Rhône) ?"
    assert ends(talk(NO_DEPARTURE, "marseile", "oui")) == ("Marseille", "Lyon")
    assert talk(NO_DEPARTURE, "marseile", "non").question == "D'où partez-vous ?"


def test_an_unknown_name_replaces_the_old_one(talk):
    trip = talk(READY, "non, à Denver")
    assert (trip.arrival.status, trip.missing) == ("unknown", "arrival")


def test_the_model_s_role_does_not_overrule_the_question(talk):
    trip = talk(NO_DEPARTURE, "<ARRIVAL Metz>, 2 adultes")
    assert (ends(trip), trip.party.size, trip.ready) == (("Metz", "Lyon"), 2, True)


def test_a_place_as_the_reply(talk):
    trip = talk("de <DEPARTURE Vienne> à <ARRIVAL Bruges>")
    assert trip.complete(trip.choices[1]).departure == trip.choices[1]
    assert trip.complete(trip.arrival.candidates[0]).arrival == trip.arrival.candidates[0]
    done = trip.complete(trip.departure).complete(trip.arrival.candidates[0])
    assert (done.ready, done.departure.id) == (True, trip.departure.id)
    assert done.confidence > trip.confidence
    with pytest.raises(TrajetError, match="'Oz' is not among"):
        trip.complete(Place("Oz", 0, 2))


def test_alternatives_come_before_namesakes(talk):
    request = "de <DEPARTURE Brest> à <ARRIVAL Vienne> ou <ARRIVAL Lille>"
    trip = talk(request)
    assert trip.complete(trip.doubts[0].choices[1]).ready
    assert ends(talk(request, "Lille")) == ("Brest", "Lille")
    assert talk(request, "oui").question == trip.question
    assert "Autriche" in talk(request, "le premier").question
    assert talk(NO_DEPARTURE, "<LOC Metz> ou <LOC Nancy>").question.endswith("Nancy (Meurthe-et-Moselle) ?")


@pytest.mark.parametrize(("name", "departure"), [("Vienne", "Lyon"), ("Valence", "Agen"), ("Bruges", "Bordeaux")])
def test_a_namesake_is_weighed_again(talk, name, departure):
    alone = talk(f"pour <ARRIVAL {name}>").arrival
    later = talk(f"pour <ARRIVAL {name}>", f"de {departure}").arrival
    at_once = talk(f"de <DEPARTURE {departure}> pour <ARRIVAL {name}>").arrival
    assert (later.id, later.status) == (at_once.id, at_once.status) != (alone.id, alone.status)
    assert (later.start, later.text) == (5, name)


def test_a_chosen_namesake_is_not_weighed_again(talk):
    assert talk("pour <ARRIVAL Vienne>", "en Autriche", "de Lyon").arrival.country == "AT"


def test_stops(talk):
    assert [stop.name for stop in talk(READY, "en passant par Reims").via] == ["Reims"]
    assert [stop.name for stop in talk(READY, "sans passer par Paris").avoid] == ["Paris"]
    request = f"{READY} par <VIA Denver> et <VIA Reims>"
    assert [stop.name for stop in talk(request, "Nancy").via] == ["Nancy", "Reims"]
    assert [stop.name for stop in talk(request, "peu importe").via] == ["Reims"]
    assert talk(READY, "en évitant Lille").missing == "confirmation"


@pytest.mark.parametrize(
    ("request_", "replies", "out", "back"),
    [
        (DATED, ["plutôt demain"], "11 08:00", None),
        (DATED, ["plus tard", "à 11h"], "12 11:00", None),
        (DATED, ["pour 2 personnes", "oui"], "12 08:00", None),
        (DATED, ["2", "oui"], "12 08:00", None),
        (DATED, ["à 9h"], "12 09:00", None),
        (DATED, ["non, <DATE vendredi>"], "13 08:00", None),
        (DATED, ["retour dimanche"], "12 08:00", "15 00:00"),
        (READY, ["retour dimanche"], None, "15 00:00"),
        (NO_DEPARTURE, ["de Metz demain à 9h"], "11 09:00", None),
        (NO_DEPARTURE, ["Metz demain"], "11 00:00", None),
        (NO_DEPARTURE, ["demain", "Metz"], "11 00:00", None),
        (ROUND, ["plutôt demain"], "11 08:00", "14 18:00"),
        (ROUND, ["retour à 20h"], "12 08:00", "14 20:00"),
        (ROUND, ["retour dimanche"], "12 08:00", "15 18:00"),
        (ROUND, ["aller simple"], "12 08:00", None),
        (ROUND, ["plutôt le 20", "dimanche"], "20 08:00", "22 18:00"),
        (f"{READY} <DATE le 31 avril>", ["le premier mars"], "01 00:00", None),
        (f"{READY} <DATE le 31 avril>", ["à 9h", "jeudi"], "12 09:00", None),
        (f"{READY} <DATE le 31 avril>", ["peu importe"], None, None),
    ],
)
def test_times(talk, request_, replies, out, back):
    trip = talk(request_, *replies)
    assert (trip.ready, trip.when and clock(trip.when), trip.return_when and clock(trip.return_when)) == (
        True,
        out,
        back,
    )


@pytest.mark.parametrize(
    ("request_", "reply", "missing"),
    [
        (DATED, "plutôt le 31 avril", "when"),
        (DATED, "<DATE pendant les vacances>", "when"),
        (DATED, "pendant les vacances", "when"),
        (DATED, "pas jeudi", "when"),
        (DATED, "<DATE demain> avec mon zèbre", "confirmation"),
        (NO_DEPARTURE, "de <DEPARTURE Metz> <DATE cet été>", "when"),
        (ROUND, "plutôt le 20", "return_when"),
        (f"{DATED}, retour <DATE le lendemain>", "plutôt demain", "return_when"),
        (f"{READY} <DATE demain à 25h>", "à 9h", "when"),
        (f"{READY} <DATE le 31 avril>", "oui", "when"),
    ],
)
def test_a_time_in_doubt_is_asked(talk, request_, reply, missing):
    trip = talk(request_, reply)
    assert (trip.ready, trip.missing) == (False, missing)


def test_yes_confirms_only_what_was_asked(talk):
    assert talk(READY, "oui, merci", sure=False).ready
    assert not talk(READY, "oui mais pas avec lui", sure=False).ready
    assert talk(NO_DEPARTURE, "oui", "Metz", sure=False).question == "Voulez-vous bien aller de Metz à Lyon ?"


def test_no_asks_what_to_change(talk):
    assert talk(READY, "non").question.startswith("Que faut-il changer")
    assert not talk(READY, "non", "oui").ready
    trip = talk(READY, "non", "le départ", "Nancy")
    assert (ends(trip), trip.ready) == (("Nancy", "Lille"), True)


def test_a_name_with_no_role_is_asked_about(talk):
    assert talk(READY, "plutôt Lyon").question == "Lyon : est-ce le départ ou l'arrivée ?"
    assert not talk(READY, "plutôt Lyon", "oui").ready
    trip = talk(READY, "plutôt Lyon", "l'arrivée")
    assert (ends(trip), trip.ready) == (("Metz", "Lyon"), True)


def test_a_text_is_read_by_the_embedded_pipeline_at_the_time_of_the_trip(talk):
    trip = talk(NO_DEPARTURE).complete("de Metz").complete("plutôt demain")
    assert (ends(trip), clock(trip.when), trip.ready) == (("Metz", "Lyon"), "11 00:00", True)
    assert clock(trip.complete("demain", now=datetime.fromisoformat("2026-02-20T10:00")).when) == "21 00:00"


def test_bad_arguments(talk, read):
    with pytest.raises(TrajetError, match="not 3"):
        talk(READY).complete(3)
    with pytest.raises(TrajetError, match="NOT_TRIP"):
        result_of(read("bonjour")).complete("Metz")
    with pytest.raises(TrajetError, match="ready is 'perhaps'"):
        Trip.from_dict({"ready": "perhaps"})


def test_default_departure(talk):
    trip = talk(NO_DEPARTURE).with_default_departure("Metz")
    assert (ends(trip), trip.ready) == (("Metz", "Lyon"), True)
    assert ends(talk(READY).with_default_departure("Nancy")) == ("Metz", "Lille")
    assert talk(NO_DEPARTURE).with_default_departure("Lyon").missing == "departure"
    with pytest.raises(TrajetError, match="'Vienne' is ambiguous"):
        trip.with_default_departure("Vienne")


PIECES = "oui non pas de à le la par ou et dans celui premier 26 Metz Vienne demain 9h retour , - départ 🙂 ́".split()  # noqa: SIM905


@settings(max_examples=200)
@given(
    st.sampled_from([NO_DEPARTURE, ROUND, "de <DEPARTURE Vienne> à <ARRIVAL Oz> par <VIA Bruges> <DATE le 31 avril>"]),
    st.lists(
        st.lists(st.sampled_from(PIECES), max_size=5).map(" ".join) | st.text(st.characters(exclude_characters="<>")),
        max_size=4,
    ),
)
def test_any_replies_leave_a_coherent_trip(talk, request_, replies):
    trip = talk(request_, *replies)
    assert trip.ready == (trip.question is None) == (trip.missing is None)
    if trip.ready:
        assert trip.departure.status == trip.arrival.status == "resolved"
        assert not (trip.when and trip.return_when) or trip.when.start <= trip.return_when.end


@pytest.mark.parametrize("reply", ["de la gare de l'Est", "gare de l'Est demain"])
def test_est_can_be_a_name(talk, reply):
    assert talk(NO_DEPARTURE, reply).departure.station == "Paris Gare de l'Est"


@pytest.mark.parametrize(
    ("reply", "ready"),
    [
        ("retour à <ARRIVAL Metz> <DATE dimanche>", True),
        ("je rentre de <DEPARTURE Lille> à <ARRIVAL Metz> <DATE dimanche>", True),
        ("retour de <DEPARTURE Arras> <DATE dimanche>", False),
        ("je reviens à <ARRIVAL Nancy> <DATE dimanche>", False),
    ],
)
def test_the_places_of_the_way_back_leave_the_way_out_alone(talk, reply, ready):
    trip = talk(DATED, reply)
    assert (ends(trip), clock(trip.return_when), trip.ready) == (("Metz", "Lille"), "15 00:00", ready)


def test_a_namesake_is_told_by_a_town_nearby(talk):
    request = "de <DEPARTURE Metz> à <ARRIVAL Sainte-Colombe>"
    assert talk(request, "celle près de <ARRIVAL Lyon>").arrival.department == "Rhône"
    for reply in "celle à côté de <ARRIVAL Brest>", "pas dans le <ARRIVAL Rhône>", "pas celle près de <ARRIVAL Lyon>":
        assert talk(request, reply) == talk(request)


@pytest.mark.parametrize(
    ("request_", "reply"),
    [
        (NO_DEPARTURE, "de Metz et je rentre dimanche"),
        (NO_DEPARTURE, "de <DEPARTURE Metz> et je rentre <DATE dimanche>"),
        (NO_DEPARTURE, "Metz, on rentre <DATE dimanche>"),
        (NO_DEPARTURE, "de <DEPARTURE Metz> puis je repars <DATE dimanche>"),
        (READY, "je rentre dimanche"),
    ],
)
def test_a_day_for_coming_home_is_not_taken_for_the_way_out(talk, request_, reply):
    assert "« dimanche » pour le retour" in talk(request_, reply).question
    trip = talk(request_, reply, "oui")
    assert (trip.ready, trip.departure.name, trip.when, clock(trip.return_when)) == (True, "Metz", None, "15 00:00")


@pytest.mark.parametrize(
    ("request_", "reply"),
    [
        ("je pars de <DEPARTURE Metz>", "je rentre à <ARRIVAL Lille> <DATE dimanche>"),
        (f"{READY} <DATE le 31 avril>", "je rentre dimanche"),
    ],
)
def test_going_home_can_be_the_journey_that_was_asked_about(talk, request_, reply):
    trip = talk(request_, reply)
    assert (trip.ready, ends(trip), clock(trip.when), trip.return_when) == (True, ("Metz", "Lille"), "15 00:00", None)


def test_the_leg_last_spoken_of_travels_with_the_trip(talk):
    trip = talk(DATED, "retour samedi à 18h", "pour 2", "plutôt 19h")
    assert (clock(trip.when), clock(trip.return_when), trip.party.size) == ("12 08:00", "14 19:00", 2)


def test_a_whole_request_starts_afresh_and_a_result_stays_one(read):
    result = result_of(read(f"{ROUND} par <VIA Reims>"), id=7).complete(read("de <DEPARTURE Caen> à <ARRIVAL Brest>"))
    assert (result.id, ends(result), result.via, result.return_when) == (7, ("Caen", "Brest"), (), None)
    assert (result.text, result.entities) == ("de Caen à Brest", ())


def test_several_journeys_are_completed_in_turn(talk):
    request = f"{DATED}, et un train pour <ARRIVAL Nice> <DATE le 20>"
    trip = talk(f"{request} depuis <DEPARTURE Denver>", "Lyon")
    assert [(*ends(part), part.ready) for part in trip.parts] == [("Metz", "Lille", True), ("Lyon", "Nice", True)]
    assert not trip.ready
    first = talk(f"{request} depuis <DEPARTURE Lyon>", "oui")
    assert (ends(first), first.ready, first.parts) == (("Metz", "Lille"), True, ())


def test_now_may_be_a_string(talk, read):
    assert clock(talk(READY).complete(read("demain"), now="2026-02-20T10:00").when) == "21 00:00"
