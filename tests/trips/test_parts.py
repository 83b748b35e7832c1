import pytest
from hypothesis import given
from hypothesis import strategies as st

from fr_trajet import Trip
from fr_trajet.trips.building import MAX_PARTS


def summary(trip):
    """As "Metz>Lyon 3/3 8h back 5/3 x2 class1", with a "?" if it is not ready."""

    def moment(when):
        return f"{when.start.day}/{when.start.month}" + (
            f" {when.start.hour}h{when.start.minute or ''}" if when.start == when.end else ""
        )

    words = [">".join(place.name if place else "" for place in (trip.departure, *trip.via, trip.arrival))]
    words += [moment(trip.when)] if trip.when else []
    words += ["back", moment(trip.return_when)] if trip.return_when else []
    words += [f"x{trip.party.size}"] if trip.party.size else []
    words += [f"class{trip.wishes.travel_class}"] if trip.wishes.travel_class else []
    return " ".join(words + list(trip.party.cards) + ["?"] * (not trip.ready))


@pytest.mark.parametrize(
    ("text", "journeys"),
    [
        # One journey
        ("de [Nantes|D] à [Rennes|A] puis à [Brest|A] [demain|T]", "Nantes>Rennes>Brest 11/2"),
        ("à [Nice|A] après être allé à [Dijon|A] depuis [Metz|D]", "Metz>Dijon>Nice"),
        ("avant d'aller à [Nice|A] je vais de [Metz|D] à [Dijon|A]", "Metz>Dijon>Nice"),
        ("à [Nice|A] par [Lyon|V] après être passé par [Dijon|V] depuis [Metz|D]", "Metz>Dijon>Lyon>Nice"),
        ("Aller : [Metz|D] - [Lyon|A] [le 3 mars|T]\nRetour : [Lyon|D] - [Metz|A] [le 5|T]", "Metz>Lyon 3/3 back 5/3"),
        ("[Metz|D]-[Lyon|A] [demain|T], pareil pour le retour [jeudi|T]", "Metz>Lyon 11/2 back 12/2"),
        ("de [Metz|D] à [Lyon|A] et de [Lyon|D] à [Metz|A]", "Metz>Lyon ?"),
        ("Objet : [Metz|D]-[Lyon|A] [3 mars|T]\n\nUn [Metz|D]-[Lyon|A] [le 3 mars à 8h|T]", "Metz>Lyon 3/3 8h"),
        ("[Metz|D]-[Lyon|A] [le 3 mars|T]. Je répète : [Metz|D]-[Lyon|A] [le 3 mars à 8h|T]", "Metz>Lyon 3/3 8h"),
        (
            "Gare de départ : [Metz|L]\nGare d'arrivée : [Paris|A]\nCentre de coût : [7500|D]\nVoyageurs : 2",
            "Metz>Paris x2",
        ),
        ("[Metz|D]-[Lyon|A] [demain|T]. De même, envoyez-moi la facture, merci [Zoé|N]", "Metz>Lyon 11/2"),
        # Legs
        (
            "à [Nantes|A] [lundi|T] puis à [Brest|A] [mardi|T], je pars de [Metz|D]",
            "Metz>Nantes 16/2; Nantes>Brest 17/2",
        ),
        (
            "[Lyon|D]-[Nice|A] [le 3 mars|T], [à 4|P]. Le retour se fera de [Gap|D] [le 9|T].",
            "Lyon>Nice 3/3 x4; Gap>Lyon 9/3 x4",
        ),
        ("de [Nantes|D] à [Rennes|V] [lundi|T] puis à [Brest|A] [jeudi|T]", "Nantes>Rennes 16/2; Rennes>Brest 19/2"),
        ("[lundi|T] [metz|D] [lyon|A] [mardi|T] [lyon|D] [nice|A] [pour 2|P]", "Metz>Lyon 16/2 x2; Lyon>Nice 17/2 x2"),
        (
            "Je pars [avec ma femme|P] de [Paris|D] pour [Rennes|A] [le 11 mars|T]. On rentre [le 13|T] de [Brest|D].",
            "Paris>Rennes 11/3 x2; Brest>Paris 13/3 x2",
        ),
        ("[Paris|D]-[Rennes|A] [du 3 au 7 mars|T], retour depuis [Brest|D]", "Paris>Rennes 3/3; Brest>Paris 7/3"),
        (
            "[Metz|D]-[Lyon|A] [le 3 mars|T].\nRetour [le 5|T]. Par ailleurs [Lille|D]-[Calais|A] [le 9|T].",
            "Metz>Lyon 3/3 back 5/3; Lille>Calais 9/3",
        ),
        ("[Metz|D]-[Nice|A] [le 3 mars|T], retour [le 8|T], depuis [Cannes|D]", "Metz>Nice 3/3; Cannes>Metz 8/3"),
        (
            "[Metz|D]-[Lyon|A] [lundi|T], retour [mercredi|T]. Ensuite [jeudi|T] à [Lille|A].",
            "Metz>Lyon 16/2 back 18/2; Metz>Lille 19/2",
        ),
        # Several travellers
        ("Un [Metz|D]-[Lyon|A] et un [Pau|D]-[Dax|A], tous les deux [le 3 mars|T]", "Metz>Lyon 3/3; Pau>Dax 3/3"),
        ("Pour [Paris|A] [le 3 mars|T] : un depuis [Lyon|D], un depuis [Metz|D]", "Lyon>Paris 3/3; Metz>Paris 3/3"),
        (
            "un [Paris|D]-[Nantes|A] [le 4 mars|T] [en 1re|W], et pareil pour [Paul|N] au départ de [Lille|D]",
            "Paris>Nantes 4/3 class1; Lille>Nantes 4/3 x1 class1",
        ),
        ("[Metz|D]-[Lyon|A] [le 3 mars à 7h|T]. Et le même [le 10|T].", "Metz>Lyon 3/3 7h; Metz>Lyon 10/3 7h"),
        (
            "[Paul|N] de [Lille|D] et [Zoé|N] de [Nantes|D] vont à [Paris|A] [le 3 mars|T]. Retour [le 4|T] pour tous.",
            "Lille>Paris 3/3 back 4/3; Nantes>Paris 3/3 back 4/3",
        ),
        (
            "Séminaire à [Lyon|A] [le 3 mars|T] : [Paul|N] part de [Lille|D] [à 7h|T], [Zoé|N] de [Nantes|D] [à 6h|T]"
            " [en première|W]. [Paul|N] a [la carte Liberté|P].",
            "Lille>Lyon 3/3 7h liberte; Nantes>Lyon 3/3 6h class1",
        ),
        ("Tous à [Rennes|A] : [Loïc|N], de [Brest|D], [Anne|N], de [Caen|D]", "Brest>Rennes; Caen>Rennes"),
        (
            "[Lyon|D]-[Metz|A] [le 3 mars|T] pour [Paul|N] et [le 4|T] pour [Zoé|N]",
            "Lyon>Metz 3/3 x1; Lyon>Metz 4/3 x1",
        ),
        # Lists and forms
        (
            "1. [Metz|D] [Lyon|A] [le 3 mars à 7h|T]\n2. [Pau|D] [Dax|A] [le 9 mars à 8h|T]",
            "Metz>Lyon 3/3 7h; Pau>Dax 9/3 8h",
        ),
        (
            "1) [Metz|D] [Lyon|A] [le 3 mars|T] [pour 2|P] 2) [Pau|D] [Dax|A] [jeudi|T]. Tout [en seconde|W].",
            "Metz>Lyon 3/3 x2 class2; Pau>Dax 12/2 class2",
        ),
        (
            "[Deux billets|P] : un [Metz|D]-[Lyon|A] [lundi|T] et un [Pau|D]-[Dax|A] [jeudi|T]",
            "Metz>Lyon 16/2; Pau>Dax 12/2",
        ),
        (
            "Date : [3 mars|T]\nDépart : [Metz|D]\nArrivée : [Paris|A]\nClasse : [1|W]\n"
            "Date : [9 mars|T]\nDépart : [Nancy|D]\nArrivée : [Lyon|A]\nClasse : [2|W]",
            "Metz>Paris 3/3 class1; Nancy>Lyon 9/3 class2",
        ),
        (
            "Mes visites :\n- [Vannes|A] [le 2 mars|T]\n- [Brest|A] [le 9|T]\nJe pars à chaque fois de [Rennes|D].",
            "Rennes>Vannes 2/3; Rennes>Brest 9/3",
        ),
        # Unsure groupings
        ("J'ai déjà mon [Metz|D]-[Lyon|A]. Il me manque [Lyon|D]-[Nice|A].", "Metz>Lyon ?; Lyon>Nice"),
        ("[Metz|D]-[Lyon|A] [lundi|T] ou [Metz|D]-[Lille|A] [mardi|T]", "Metz>Lyon 16/2 ?; Metz>Lille 17/2 ?"),
        ("de [Paris|D], [lundi|T] à [Lille|A], [jeudi|T] à [Reims|A]", "Paris>Lille 16/2; Lille>Reims 19/2 ?"),
        ("Je vais à [Rennes|A] [le 11|T]. Je rentre de [Brest|D] [le 13|T].", ">Rennes 11/2 ?; Brest> 13/2 ?"),
        (
            "[Metz|D]-[Lyon|A] [lundi|T], puis [Nice|A] [mardi|T], retour [jeudi|T]",
            "Metz>Lyon 16/2; Lyon>Nice 17/2; Nice>Metz 19/2 ?",
        ),
    ],
)
def test_journeys(doc_of, text, journeys):
    assert "; ".join(map(summary, doc_of(text)._.trips)) == journeys


def test_the_outer_trip_is_the_first_and_is_not_ready(doc_of):
    trip = doc_of("[Metz|D]-[Lyon|A] [lundi|T], puis [Nice|A] [mardi|T]")._.trip
    assert (summary(trip), trip.missing) == ("Metz>Lyon 16/2 ?", "confirmation")
    assert [(part.text, part.now, part.parts) for part in trip.parts] == [(trip.text, trip.now, ())] * 2
    assert Trip.from_dict(trip.to_dict()) == trip


def test_a_default_departure_starts_only_the_first_leg(doc_of):
    trip = doc_of("à [Lyon|A] [lundi|T], puis à [Nice|A] [mardi|T]")._.trip.with_default_departure("Metz")
    assert list(map(summary, trip.parts)) == ["Metz>Lyon 16/2", "Lyon>Nice 17/2"]


def test_too_many_journeys_are_said_to_be(doc_of):
    trip = doc_of("- [Metz|D] [Lyon|A]\n- [Pau|D] [Dax|A]\n" * MAX_PARTS)._.trip
    assert (trip.parts, trip.ready) == ((), False)
    assert f"plus de {MAX_PARTS} trajets" in trip.question


PIECES = """[Metz|D];[Pau|D];[Lyon|D];[Lyon|A];[Metz|A];[Nice|A];[Dijon|V];[lundi|T];[le 5 mars|T];[à 8h|T];[Paul|N]
;[Zoé|N];[pour 2|P];[en première|W];[aller-retour|W];puis;retour;pareil;ou;et;après être;,;.;:;\n;\n\n;\n2.;Objet :"""


@given(st.lists(st.sampled_from(PIECES.split(";")), min_size=2, max_size=14))
def test_no_end_is_lost_from_a_ready_request(doc_of, pieces):
    doc = doc_of(" ".join(pieces))
    trips = doc._.trips
    assert not (doc._.trip.parts and doc._.trip.ready)
    if all(trip.ready for trip in trips):
        visited = {place.name for trip in trips for place in (trip.departure, trip.arrival, *trip.via)}
        assert visited == {ent.text for ent in doc.ents if ent.label_ in ("DEPARTURE", "ARRIVAL", "VIA")}


@pytest.mark.parametrize(
    ("text", "journeys"),
    [
        ("Paris Lyon demain 2 adultes 1 enfant en première", "Paris>Lyon 28/1 x3 class1"),
        ("un aller-retour Angers Paris jeudi", "Angers>Paris 30/1 ?"),
        (
            "un Paris-Nantes le 4 février, et pareil pour Paul au départ de Lille",
            "Paris>Nantes 4/2; Lille>Nantes 4/2 x1",
        ),
        (
            "Je pars de Paris pour Rennes le 11 février. Je rentrerai le 13 depuis Brest.",
            "Paris>Rennes 11/2; Brest>Paris 13/2",
        ),
        (
            "formation à Montpellier du 10 au 12 février, train depuis Lyon avec arrivée la veille au soir",
            "Lyon>Montpellier 9/2 back 12/2",
        ),
        ("de Nantes à Rennes puis à Brest", "Nantes>Rennes>Brest"),
        ("à Nice après être allé à Dijon depuis Metz", "Metz>Dijon>Nice"),
        ("Gare de départ : Metz\nGare d'arrivée : Paris\nCentre de coût : 7500", "Metz>Paris"),
        ("je veux un billet de train", "> ?"),
        ("arrivées à Rennes", ">Rennes ?"),
    ],
)
def test_journeys_through_the_model(nlp, text, journeys):
    doc = nlp.make_doc(text)
    doc._.now = "2025-01-27T09:30"
    assert "; ".join(map(summary, nlp(doc)._.trips)) == journeys


def test_a_leg_with_no_verb_is_an_arrival_like_the_one_before(doc_of):
    doc = doc_of("De [Metz|D], je dois être à [Nantes|A] [lundi à 10h|T], puis à [Rennes|A] [mardi à 9h|T]")
    assert [trip.when.mode for trip in doc._.trips] == ["arrive", "arrive"]


def test_first_and_second_number_the_journeys(doc_of):
    text = "Le premier, [lundi|T], de [Metz|D] à [Nancy|A]. Le second, [le 2 mars|T], de [Pau|D] à [Dax|A]."
    assert [summary(trip) for trip in doc_of(text)._.trips] == ["Metz>Nancy 16/2", "Pau>Dax 2/3"]
    text = "Le [premier|W] de [Metz|D] à [Nancy|A], le second de [Pau|D] à [Dax|A]."
    assert [trip.wishes.pick for trip in doc_of(text)._.trips] == [None, None]


@pytest.mark.parametrize("opening", ["Le jury se tient à", "Il faut qu'on soit tous à"])
def test_travellers_arrive_by_the_hour_of_their_meeting(doc_of, opening):
    trips = doc_of(
        f"{opening} [Dijon|A] [le 3 mars à 10h|T]. [Marc|N] vient de [Metz|D], [Inès|N] de [Lyon|D]."
    )._.trips
    assert [trip.when.mode for trip in trips] == ["arrive", "arrive"]


def test_a_farewell_dates_nothing(doc_of):
    assert summary(doc_of("[Metz|D] [Lyon|A] [le 3 mars|T]. Bonne journée, [à lundi|T] !")._.trip) == "Metz>Lyon 3/3"


def test_people_with_a_place_each_are_not_one_journey(doc_of):
    assert not doc_of("Depuis [Metz|D], [Léo|N] va à [Lille|L] et [Zoé|N] à [Lyon|A]")._.trip.ready


def test_a_closing_line_is_for_the_traveller_that_it_names(doc_of):
    text = "À [Dijon|A] [le 3 mars|T] : [Marc Roy|N] de [Metz|D], [Inès Sow|N] de [Lyon|D]. Inès est [en première|W]."
    assert [summary(trip) for trip in doc_of(text)._.trips] == ["Metz>Dijon 3/3", "Lyon>Dijon 3/3 class1"]


def test_the_count_above_a_list_is_of_no_one_journey(doc_of):
    text = "[Deux personnes|P] à faire venir à [Dijon|A] :\n- [Marc|N], depuis [Metz|D]\n- [Inès|N], depuis [Lyon|D]"
    assert [summary(trip) for trip in doc_of(text)._.trips] == ["Metz>Dijon", "Lyon>Dijon"]
