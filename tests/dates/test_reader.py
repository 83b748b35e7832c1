"""Times read in the light of others: replies, earlier journeys, and the rest of the text."""

import json

import pytest

from fr_trajet.dates import Times, read_times, revise
from fr_trajet.errors import TrajetError
from fr_trajet.results import Trip, adapter

from .tables import NOW, summary, table, untag


def talk(turns):
    """A turn that starts with < is about the way back. The state goes through JSON, as it does in the service."""
    first, *replies = turns.split(" | ")
    times, codec = read_times(*untag(first), NOW), adapter(Times)
    for reply in replies:
        times = codec.validate_python(json.loads(codec.dump_json(times)))
        times = revise(times, *untag(reply.lstrip("<")), NOW, leg="return_when" if reply[0] == "<" else None)
    return times


@pytest.mark.parametrize(
    ("turns", "expected"),
    table("""
    [jeudi] | [à 8h] = 12/02 08:00
    [jeudi à 8h] | plutôt [demain] = 11/02 08:00
    [jeudi matin] | [vendredi] = 13/02 06:00-12:00
    arriver [jeudi avant 9h] | [demain] = 11/02 00:00-09:00 arrive
    arriver [jeudi avant 9h] | partir [à 7h] = 12/02 07:00
    [le 3 avril à 8h] | [le 4] = 04/04 08:00
    [le 31 mars à 8h] | [le 2] = 02/04 08:00
    [le 3 avril à 8h] | [la veille] = 02/04 08:00
    [dimanche 8 mars] | [lundi] = 09/03
    [jeudi à 8h] | [une heure plus tard] = 12/02 09:00
    [jeudi à 8h] | plutôt [aujourd'hui] = 10/02
    [jeudi] | de Metz = 12/02
    [jeudi] | [le 31 avril] = ?
    [aujourd'hui] | [à 8h] = ?
    [aujourd'hui] | [à 8h] | [demain] = 11/02 08:00
    [la semaine prochaine] | [jeudi] = 19/02
    [demain à 8h] | plutôt [la semaine prochaine] = ?
    [demain à 8h] | plutôt [la semaine prochaine] | [jeudi] = 19/02 08:00
    [demain à 8h] | [pendant les vacances] | [le 23] = 23/02 08:00
    [début mars] | [vers 17h] | [8] = 08/03 16:30-17:30
    [en mars] | [jeudi] = ?
    [le 31 avril à 8h] | [le 30] = 30/04 08:00
    [le 31 avril] | [à 9h] = ?
    [le 31 avril] | [à 9h] | [jeudi] = 12/02 09:00
    [samedi ou dimanche matin] | [dimanche] = 15/02 06:00-12:00
    [le 3 ou le 4 avril] | [le 4] = 04/04
    [demain à 8h ou 10h] | [10h] = 11/02 10:00
    [jeudi après le boulot] | [18h] = 12/02 18:00
    [jeudi] | retour [dimanche] = 12/02 > 15/02
    [jeudi] | <[à 18h] = 12/02 > 12/02 18:00
    [demain à 8h] | retour [vendredi à 18h] | <plutôt [19h] = 11/02 08:00 > 13/02 19:00
    [demain à 8h] | retour [vendredi à 18h] | <[lundi] = 11/02 08:00 > 16/02 18:00
    [demain à 8h] | retour [vendredi à 18h] | <[un jour plus tard] = 11/02 08:00 > 14/02 18:00
    [demain à 8h] | retour [vendredi à 18h] | retour [le lendemain] = 11/02 08:00 > 12/02 18:00
    [demain à 8h] | retour [vendredi à 18h] | <pour l'aller, [9h] = 11/02 09:00 > 13/02 18:00
    [du 4 au 6 mars] | repousse le retour [au 7] = 04/03 > 07/03
    [jeudi], retour [samedi à 18h] | [le 20] = 20/02 > ?
    [jeudi], retour [samedi à 18h] | [le 20] | <[dimanche] = 20/02 > 22/02 18:00
    [jeudi], retour [le lendemain] | [demain] = 11/02 > ?
    [le 31 avril], retour [le lendemain soir] | [le 29] = 29/04 > 30/04 18:00-23:59
    """),
)
def test_a_reply_keeps_what_it_leaves_out(turns, expected):
    assert summary(talk(turns)) == expected


@pytest.mark.parametrize(
    ("turns", "window", "bounds"),
    table("""
    partir [demain après 10h] et arriver [avant 13h] = 11/02 10:00-13:00 arrive = 11 10:00, -
    [demain], arriver [avant 13h] en partant [après 10h] = 11/02 10:00-23:59 = -, 11 13:00
    [demain 8h] pour une réunion [à 11h] = 11/02 08:00 = -, 11 11:00
    départ [lundi soir], arrivée [mardi avant 8h] = 16/02 18:00-23:59 = -, 17 08:00
    partir [demain après 10h] et arriver [avant 13h] | [jeudi] = 12/02 10:00-13:00 arrive = 12 10:00, -
    [demain après 10h] | arriver [avant 13h] = 11/02 00:00-13:00 arrive = 11 10:00, -
    arriver [demain avant 13h] | partir [après 14h] = 11/02 14:00-23:59 = -, -
    """),
)
def test_both_ends_can_be_bounded(turns, window, bounds):
    times = talk(turns)
    limits = (f"{limit:%d %H:%M}" if limit else "-" for limit in (times.when.depart_after, times.when.arrive_by))
    assert (summary(times), ", ".join(limits)) == (window, bounds)


@pytest.mark.parametrize(
    ("marked", "expected"),
    table("""
    puis Nice [le lendemain matin] = 12/03 06:00-12:00
    je rentrerai [le 13] = 13/03
    et retour [vendredi] = 13/03
    puis Nice [à 18h] = 11/03 18:00
    et Paul [le 9 mars] = 09/03
    """),
)
def test_a_journey_counts_from_the_one_before(marked, expected):
    text, spans = untag(f"Caen Dijon [le 11 mars], {marked}")
    first = read_times(text, spans, NOW, within=(0, 21))
    assert summary(first) == "11/03"
    assert summary(read_times(text, spans, NOW, within=(22, len(text)), after=first.when)) == expected


def test_the_caller_can_say_where_the_way_back_starts():
    text, spans = untag("Caen Dijon [jeudi], Dijon Caen [à 18h]")
    assert summary(read_times(text, spans, NOW, return_from=text.index(","))) == "12/02 > 12/02 18:00"


@pytest.mark.parametrize(
    ("marked", "name", "expected"),
    table("""
    pour Lyon 8 [demain] = Lyon 8 = 11/02
    [demain à 8h] 12 scouts = 12 scouts = 11/02 08:00
    pour Salon [demain à 8h] = Salon = 11/02 08:00
    [demain] de nuit = de nuit = 11/02
    un aller-retour [jeudi] et [samedi] = aller-retour = 12/02 > 14/02
    """),
)
def test_other_entities_keep_their_words(marked, name, expected):
    text, spans = untag(marked)
    names = [(text.index(name), text.index(name) + len(name))]
    assert summary(read_times(text, spans, NOW, names=names)) == expected


def test_arriving_where_one_leaves_from_opens_the_window():
    text, spans = untag("J'arrive à Lyon [à 15h] et je file à Gap")
    assert summary(read_times(text, spans, NOW, departures=[(11, 15)])) == "10/02 15:00-23:59"


@pytest.mark.parametrize("known", [{"days": ["9999-12-31", "9999-12-31"]}, {"minutes": [0, 10**12]}])
def test_an_absurd_partial_time_is_refused(known):
    with pytest.raises(TrajetError, match="out of range"):
        Trip.from_dict({"doubts": [{"field": "when", "question": "?", "kind": "unclear", "known": known}]})
