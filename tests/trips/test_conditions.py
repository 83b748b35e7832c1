from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fr_trajet import Party, Wishes
from fr_trajet.trips.conditions import find_statements, with_statements
from fr_trajet.trips.marks import Marking

DEFAULTS = asdict(Party()) | asdict(Wishes())


def fields_of(trip):
    values = asdict(trip.party) | asdict(trip.wishes)
    said = {name: value for name, value in values.items() if value != DEFAULTS[name]}
    return said | ({"unread": [each.text for each in trip.unread]} if trip.unread else {})


@pytest.fixture(scope="module")
def trip_with(doc_of):
    return lambda words: doc_of(f"De [Metz|D] à [Lyon|A], {words}")._.trip


@pytest.mark.parametrize(
    ("words", "size", "children"),
    [
        ("[pour 2|P]", 2, 0),
        ("[2|P] adultes et 1 enfant", 3, 1),
        ("[on est quatre dont 2 enfants|P]", 4, 2),
        ("[2 personnes et un bébé|P]", 3, 1),
        ("[2 adultes et 3 enfants de 4, 9 et 19 ans|P]", 5, 2),
        ("[avec mes enfants de 5 et 8 ans|P]", 3, 2),
        ("[avec ma femme et nos deux enfants|P]", 4, 2),
        ("[avec nos 2 enfants|P], [ma femme et moi|P]", 4, 2),
        ("[avec mes deux enfants|P], [Léo|N] et [Zoé|N]", 3, 2),
        ("[avec ma tante|P] [Nancy|N]", 2, 0),
        ("[avec ma femme|P] et [Paul|N]", 3, 0),
        ("[avec ma fille de 25 ans|P]", 2, 0),
        ("[seule avec mon bébé|P]", 2, 1),
        ("[pour ma mère|P]", 1, 0),
        ("[pour mes parents, deux seniors|P]", 2, 0),
        ("[en famille|P], [2 adultes 2 enfants|P]", 4, 2),
        ("[vingt-deux élèves et trois profs|P]", 25, 22),
        ("[3 billets|P] : [2 adultes, 1 enfant|P]", 3, 1),
        ("[2 adultes et 1 enfant|P], non pardon [2 enfants|P]", 4, 2),
        ("[2 adlutes 1 enfnat|P]", 3, 1),
        ("[avc ma meuf|P]", 2, 0),
        ("je pars avec [Albert|N]", 2, 0),
        ("[Léo|N] et [Zoé|N] partent", 2, 0),
        ("[Léo|N] et [Zoé|N] habitent là-bas", None, 0),
        ("au nom de M. [Petit|N]", 1, 0),
        ("j'ai rendez-vous avec [Albert|N]", None, 0),
        ("pour voir [Albert|N] et [Zoé|N]", None, 0),
        ("[sans les enfants|P]", None, 0),
        ("[mon mari|P] m'accompagne", 2, 0),
        ("[ma mère|P] m'accompagne ainsi que [ma tante|P]", 3, 0),
        ("[mon frère et sa copine|P] viennent avec moi", 3, 0),
        ("je ne pars pas [sans ma fille|P]", 2, 1),
        ("je veux acheter [2 places enfant|P]", 2, 2),
        ("[moi + 2|P]", 3, 0),
        ("merci d'ajouter [une personne|P]", 2, 0),
        ("[avec des voisins|P], [on sera 5|P]", 5, 0),
        ("[nous sommes des choristes|P], [18 adultes|P]", 18, 0),
        ("[avec mon groupe de 9 élèves|P]", 10, 9),
        ("je serai [accompagné de mon associé|P]", 2, 0),
        ("[mes deux neveux|P] seront là aussi", 3, 2),
        ("avec madame", 2, 0),
        ("[les musiciens|P] veulent [9 billets|P]", 9, 0),
    ],
)
def test_head_counts(trip_with, words, size, children):
    trip = trip_with(words)
    assert (trip.party.size, trip.party.children, trip.unread, trip.ready) == (size, children, (), True)


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("[avec ma carte jeune et un vélo|P]", {"cards": ("avantage",), "brings": ("bike",)}),
        ("[abonnée Max Senior|P] [avec un chien de 4 kg|P]", {"cards": ("max",), "brings": ("pet",)}),
        ("[carte famille nombreuse|P] [en fauteuille|P]", {"cards": ("other",), "brings": ("wheelchair",)}),
        ("[sans le vélo|P] mais [avec le chien|P]", {"brings": ("pet",)}),
        ("[deux couchettes|P]", {"size": 2, "night": True}),
        ("[pour 2 en première|P]", {"size": 2, "travel_class": 1}),
        ("[premier train|W] [en 2nde|W]", {"pick": "first", "travel_class": 2}),
        ("[pas en première|W]", {"travel_class": 2}),
        ("[en première|W], non, [en seconde|W]", {"travel_class": 2}),
        ("[san changemen|W] [le - cher|W]", {"max_changes": 0, "pick": "cheapest"}),
        ("[pas plus d'un changement|W]", {"max_changes": 1}),
        ("[direct ou 1 changement max|W]", {"max_changes": 1}),
        ("[moins de deux correspondances|W]", {"max_changes": 1}),
        ("vous n'auriez pas un [direct|W] ?", {"max_changes": 0}),
        ("je ne veux pas de [Ouigo|W] ni de [car|W]", {"exclude": ("ouigo", "coach")}),
        ("[les cars, j'en veux pas|W]", {"exclude": ("coach",)}),
        ("[je ne veux plus entendre parler de Ouigo|W]", {"exclude": ("ouigo",)}),
        ("[lundi|T], retour [jeudi|T] par le [dernier train|W]", {"round_trip": True, "unread": ["dernier train"]}),
        ("[TGV mais pas Ouigo|W]", {"only": ("tgv",), "exclude": ("ouigo",)}),
        ("[TER ou car|W]", {"only": ("ter", "coach")}),
        ("[en train plutôt qu'en avion|W]", {"mode": "train"}),
        ("[pas forcément direct|W], [peu importe la classe|W], [aller simple|W]", {}),
        ("[direct|W] ou pas, [1ère ou 2nde|W], [un Ouigo ne me gêne pas|W]", {}),
        ("[la première semaine|W]", {}),
        ("j'ai raté mon [bus|W]", {}),
        ("un [covoiturage|W] ou un train", {"unread": ["covoiturage ou un train"]}),
        ("mon chien [Milan|N] et moi", {"size": 1, "brings": ("pet",)}),
        ("[avec mes enfants|P]", {"unread": ["avec mes enfants"]}),
        ("[de 8 à 10 personnes|P]", {"unread": ["de 8 à 10 personnes"]}),
        ("[avec mon vélo et deux valises|P]", {"brings": ("bike",), "unread": ["deux valises"]}),
        ("[direct, côté fenêtre et sans TER|W]", {"max_changes": 0, "exclude": ("ter",), "unread": ["côté fenêtre"]}),
        ("[pas de train de nuit|W], [à vélo|W]", {"unread": ["pas de train de nuit", "à vélo"]}),
        ("[une correspondance d'au moins 20 minutes|W]", {"unread": ["une correspondance d'au moins 20 minutes"]}),
        ("[deux changements|W] c'est trop", {"unread": ["deux changements c'est trop"]}),
        ("l'avant-[dernier train|W]", {"unread": ["avant-dernier train"]}),
        ("[en première|W] car c'est long", {"travel_class": 1}),
        ("[en car|W] je suppose", {"mode": "coach"}),
        ("je vous laisse trouver un [direct|W]", {"max_changes": 0}),
        ("[avec mes enfants|P], [on sera 4|P]", {"size": 4, "unread": ["avec mes enfants"]}),
        ("[en première au retour|W]", {"unread": ["en première au retour"]}),
    ],
)
def test_conditions(trip_with, words, fields):
    trip = trip_with(words)
    assert (fields_of(trip), trip.ready) == (fields, True)
    assert all(trip.text[each.start : each.end] == each.text for each in trip.unread)


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        (
            "un direct pour 2 en première, pas de Ouigo",
            {"size": 2, "travel_class": 1, "max_changes": 0, "exclude": ("ouigo",)},
        ),
        ("2 adultes 1 enfant", {"size": 3, "children": 1}),
        ("avec ma femme et le chien, côté fenêtre", {"size": 2, "brings": ("pet",), "unread": ["côté fenêtre"]}),
        ("le dernier train, moins de 50 €", {"pick": "last", "unread": ["moins de 50 €"]}),
        ("mon TGV est annulé et je vais voir mes 2 enfants", {}),
        ("pour 3 jours, car je suis en train de déménager", {"unread": ["pour 3 jours"]}),
        ("j'ai rendez-vous avec ma sœur", {}),
        ("j'irai à la gare en taxi", {}),
    ],
)
def test_what_the_tagger_missed_is_not_dropped(trip_with, words, fields):
    assert fields_of(trip_with(words)) == fields


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("j'ai un fauteuille électrique", {"brings": ("wheelchair",)}),
        ("sans corespondance", {"max_changes": 0}),
        ("le dernier qui part", {"pick": "last"}),
        ("je voudrais passer la nuit dans le train", {"night": True}),
        ("l'entreprise impose la seconde", {"travel_class": 2}),
        ("j'ai loué un vélo que je veux prendre à bord", {"brings": ("bike",)}),
        ("le chat est du voyage", {"brings": ("pet",)}),
        ("nous partons tous les trois", {"size": 3}),
        ("mon frère et sa femme partent", {"size": 2}),
        ("nous serons une vingtaine", {"unread": ["une vingtaine"]}),
        ("il me faut du wifi", {"unread": ["il me faut du wifi"]}),
        ("je suis malvoyante", {"unread": ["je suis malvoyante"]}),
        ("je suis étudiant", {"unread": ["je suis étudiant"]}),
        ("j'emporte un sapin", {"unread": ["j'emporte un sapin"]}),
        ("pour l'équipe", {"unread": ["pour l'équipe"]}),
        ("le [TGV|W] 6611", {"only": ("tgv",), "unread": ["6611"]}),
        ("en seconde bien sûr", {"travel_class": 2}),
        ("[le tout dernier de la soirée demain|T]", {"pick": "last"}),
        ("dans un wagon silencieux", {"unread": ["dans un wagon silencieux"]}),
        ("il me faut quelqu'un pour descendre", {"unread": ["il me faut quelqu'un pour descendre"]}),
        ("[2nde 12 mars|T]", {"travel_class": 2}),
        ("[jeudi 3pers|T]", {"size": 3}),
    ],
)
def test_loose_words_end_in_a_field_or_in_unread(trip_with, words, fields):
    assert fields_of(trip_with(words)) == fields


@pytest.mark.parametrize(
    "words",
    [
        "je vais chercher mon chien",
        "pour un cours de guitare",
        "suite à un changement",
        "[avec la SNCF|P]",
        "ma sœur habite avec moi",
        "mes parents veulent me voir",
        "pour le mariage de [mes deux nièces|P]",
        "je dois former [12 personnes|P]",
        "les [TER|W] sont en grève",
        "j'étais en [Ouigo|W] hier",
        "je travaille [de nuit|W]",
        "c'est [plus court|W] ?",
        "l'hôtel a le wifi",
        "pour dresser un chien",
        "[pour toiletter un chat|P]",
        "afin de tester la clim",
        "mon vélo est resté là-bas",
        "car le spectacle est gratuit",
        "je suis [flexible|W]",
        "[rien de particulier|W]",
        "un billet [tout simple|W]",
        "merci. Vélo : non",
        "merci. Notre équipe vous salue",
        "merci. Je remplace un collègue [au pied levé|W]",
    ],
)
def test_idle_mentions_ask_for_nothing(trip_with, words):
    assert fields_of(trip_with(words)) == {}


@pytest.mark.parametrize(
    ("opening", "fields"),
    [
        ("Mon chat est en pension", {}),
        ("Mon vélo a déraillé", {}),
        ("Je boucle mes valises", {}),
        ("J'ai économisé 300 euros", {}),
        ("Je me suis fâché avec ma sœur", {}),
        ("Ma cousine est enceinte", {}),
        ("L'an dernier nous étions tous en Ouigo", {}),
        ("Réponse [rapide|W] svp", {}),
        # These are of the journey, though they come first.
        ("Mon vélo est sous housse", {"unread": ["Mon vélo est sous housse"]}),
        ("Mes valises sont lourdes", {"unread": ["Mes valises sont lourdes"]}),
        ("Je peine avec mes béquilles", {"unread": ["Je peine avec mes béquilles"]}),
        ("Je vadrouille avec mon chien", {"brings": ("pet",)}),
        ("L'un de nous est [en fauteuil|P]", {"brings": ("wheelchair",)}),
        ("Je rêve d'un direct", {"max_changes": 0}),
        ("J'ai eu une entorse", {"unread": ["J'ai eu une entorse"]}),
        ("J'étais malade et je rentre [en première|W]", {"travel_class": 1}),
        ("Je privilégie un [direct|W]", {"max_changes": 0}),
    ],
)
def test_news_before_the_journey_asks_for_nothing(doc_of, opening, fields):
    trip = doc_of(f"{opening}, je vais de [Metz|D] à [Lyon|A]")._.trip
    assert (fields_of(trip), trip.ready) == (fields, True)


def test_a_party_in_a_piece_of_news_is_asked_about(doc_of):
    assert doc_of("Je cuisine [pour 8 personnes|P] à [Lyon|A], je pars de [Metz|D]")._.trip.missing == "party"


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("[le moins cher|W], je suis fauchée", {"pick": "cheapest"}),
        ("[le plus rapide|W], on est pressés", {"pick": "fastest"}),
        ("[direct|W], [les correspondances m'épuisent|W]", {"max_changes": 0}),
        ("j'ai 70 ans et [la carte Senior|P]", {"cards": ("avantage",)}),
        ("[le moins cher|W], je suis pressé", {"pick": "cheapest", "unread": ["je suis pressé"]}),
        ("[le moins cher|W], [budget 30 €|W]", {"pick": "cheapest", "unread": ["budget 30 €"]}),
    ],
)
def test_the_reason_for_a_field_is_not_unread(trip_with, words, fields):
    assert fields_of(trip_with(words)) == fields


@pytest.mark.parametrize(
    ("sentence", "unread"),
    [("Elle est malvoyante", ["Elle est malvoyante"]), ("Les valises de la vitrine lui plaisent", [])],
)
def test_a_letter_keeps_only_the_words_that_ask(trip_with, sentence, unread):
    chat = "merci de tout cœur. Nous avons beaucoup apprécié votre accueil et nous espérons vous le rendre un jour"
    assert [each.text for each in trip_with(f"{chat}. {sentence}.").unread] == unread


@pytest.mark.parametrize(
    ("news", "day"),
    [
        ("Je vous ai téléphoné [lundi|T]", 14),
        ("Mon contrat se termine [vendredi|T]", 14),
        ("On est [mardi|T]", 14),
        ("Je pars [lundi|T]", None),
    ],
)
def test_the_day_of_something_else_is_no_rival(doc_of, news, day):
    trip = doc_of(f"{news}, je vais de [Metz|D] à [Lyon|A] [samedi 14|T]")._.trip
    assert (trip.when and trip.when.start.day, trip.return_when, trip.ready) == (day, None, day is not None)


@pytest.mark.parametrize(
    ("words", "missing"),
    [
        ("[en première|W] et [en seconde|W]", "wishes"),
        ("un [Ouigo|W], [pas de TGV|W]", "wishes"),
        ("[pour 2|P]. [On est 3|P]", "party"),
        ("[2 billets|P] [pour 3 adultes|P]", "party"),
        ("[on est 3 avec un bébé|P]", "party"),
        ("[avec mon basset|P]", "party"),
        ("j'ai [deux enfants|P]", "party"),
        ("[ma femme|P]", "party"),
        ("[ma sœur|P] vient avec nous", "party"),
        ("et je reviens", "return_when"),
        ("[aller-retour|W] [jeudi|T]", "return_when"),
    ],
)
def test_what_is_in_doubt_is_asked(trip_with, words, missing):
    trip = trip_with(words)
    assert (trip.ready, trip.missing) == (False, missing)


def test_a_connection_to_look_up_is_no_change(doc_of):
    trip = doc_of("[une correspondance|W] depuis [Metz|D] vers [Lyon|A] [sans correspondance|W]")._.trip
    assert (fields_of(trip), trip.ready) == ({"max_changes": 0}, True)


def test_a_wish_to_travel_asks_for_the_places(doc_of):
    trip = doc_of("je voudrais [deux billets|P] de train")._.trip
    assert (trip.party.size, trip.question) == (2, "D'où partez-vous ?")


@pytest.mark.parametrize(
    ("reply", "changes"),
    [
        ("on est 4", {"size": 4}),
        ("plus un adulte", {"size": 4}),
        ("sans mon fils", {"size": 2, "children": 0}),
        ("finalement pas en première", {"travel_class": 2}),
        ("sans le vélo", {"brings": ()}),
        ("avec le chien", {"brings": ("bike", "pet")}),
        ("pas forcément direct", {"max_changes": None}),
        ("même en Ouigo", {"exclude": ()}),
        ("aller simple", {"round_trip": False}),
    ],
)
def test_a_reply_changes_only_what_it_names(trip_with, reply, changes):
    trip = trip_with("[demain|T], retour [jeudi|T], [2 adultes, 1 enfant, un vélo|P], [direct, en 1re, sans Ouigo|W]")
    revised = with_statements(trip, reply, find_statements(reply, [Marking(0, len(reply), "PARTY")]))
    assert asdict(revised.party) | asdict(revised.wishes) == asdict(trip.party) | asdict(trip.wishes) | changes
    assert (revised.return_when is None) == (reply == "aller simple")


WORDS = """pas sans de le un une 0 1 2 99 vingt et ou , . : avec pour moi mes enfants ans direct premier classe TGV car
    carte vélo changement retour non plus dont seul personnes à zéro cent € ( + nuit 1ère mme"""


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=9), st.sampled_from("PW"))
def test_any_span_gives_a_sound_party(trip_with, words, label):
    trip = trip_with(f"[{' '.join(words)}|{label}]")
    assert trip.party.size is None or trip.party.size >= 1
    assert trip.party.size is None or trip.party.children <= trip.party.size or not trip.ready
    assert all(each.text and trip.text[each.start : each.end] == each.text for each in trip.unread)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("cars interdits", {"exclude": ("coach",)}),
        ("[cars interdits|W]", {"exclude": ("coach",)}),
        ("par le car", {"mode": "coach"}),
        ("un train régional", {"only": ("ter",)}),
        ("train exclusivement", {"mode": "train"}),
        ("[correspondances tolérées|W]", {}),
        ("[une correspondance possible|W]", {"max_changes": 1}),
        ("évitez les autocars", {"exclude": ("coach",)}),
        ("je ne conduis pas car trop fatigué", {}),
        ("[cars|W] ok", {}),
        ("[TER|W] ok", {}),
        ("[en car|W] ok", {"mode": "coach"}),
    ],
)
def test_a_way_to_travel_is_refused_allowed_or_wanted(trip_with, words, expected):
    assert fields_of(trip_with(words)) == expected
