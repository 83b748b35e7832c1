"""Names among other words and other names."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fr_trajet.gazetteer import Mention

GARE_DE_LYON, GARE_DU_NORD = "Paris Gare de Lyon", "Paris Gare du Nord"


@pytest.mark.parametrize(
    ("marked", "names"),
    [
        ("du [Mans] au [Havre]", ["Le Mans", "Le Havre"]),
        ("aux [Sables] ou à la [Rochelle]", ["Les Sables-d'Olonne", "La Rochelle"]),
        ("le [Tours]-[Paris]", ["Tours", "Paris"]),
        ("gare de [Lyon]", [GARE_DE_LYON]),
        ("[la gare de Lyon]", [GARE_DE_LYON]),
        ("[Paris gare de Lyon]", [GARE_DE_LYON]),
        ("[Paris G. de Lyon]", [GARE_DE_LYON]),
        ("[le Futuroscope]", ["Futuroscope"]),
        ("la ville de [Lyon]", ["Lyon"]),
        ("gare de [Lyon] [Part-Dieu]", ["Lyon", "Lyon Part-Dieu"]),
        ("gare [Saint-Jean]", ["Bordeaux Saint-Jean"]),
        ("gare TGV d'[Avignon]", ["Avignon TGV"]),
        ("l'aéroport de [Lyon]", ["Lyon Saint-Exupéry TGV"]),
        ("de [D:Paris] à la gare de [A:Lyon]", ["Paris", "Lyon"]),
        ("de [D:Paris] à la [A:gare de Lyon]", ["Paris", "Lyon"]),
        ("de la gare de [D:Lyon] à [A:Paris]", ["Lyon", "Paris"]),
        ("de la gare de [D:Lyon] à [A:Lyon]", [GARE_DE_LYON, "Lyon"]),
        ("de la gare de [D:Lyon] à [A:Marseille]", [GARE_DE_LYON, "Marseille"]),
        ("de [D:Montparnasse] à la gare de [A:Lyon]", ["Paris Montparnasse", GARE_DE_LYON]),
        ("de la [D:gare du Nord] à [A:Bruxelles]", [GARE_DU_NORD, "Bruxelles"]),
        ("de [D:Bruxelles] à la [A:gare du Nord]", ["Bruxelles", GARE_DU_NORD]),
        ("de [D:Lille] à [Calais]", ["Lille", "Calais"]),
        ("de [D:Paris] à [A:Paris]", ["Paris", "Paris"]),
        ("de [D:Paris] à [A:Boulogne]", ["Paris", "Boulogne-sur-Mer"]),
    ],
)
def test_articles_stations_and_towns(read, marked, names):
    assert [(place.status, place.name) for place in read(marked)] == [("resolved", name) for name in names]


@pytest.mark.parametrize(
    "marked",
    [
        "[Bruxelles-Nord]",
        "[Bruxelles gare du Nord]",
        "[gare du Nord de Bruxelles]",
        "gare du [Nord à Bruxelles]",
        "[gare du Nord] à [Bruxelles]",
        "gare du [D:Nord] de [D:Bruxelles]",
        "[gare du Nord] ([Bruxelles])",
        "[gare du Nord] (Bruxelles)",
        "[A:Bruxelles], [A:gare du Nord]",
        "[A:Bruxelles] gare du [A:Nord]",
        "à [Bruxelles], à la gare du [D:Nord]",
    ],
)
def test_the_gare_du_nord_of_brussels(read, marked):
    assert [(place.status, place.station) for place in read(marked) if place.station] == [
        ("resolved", "Bruxelles-Nord")
    ]


@pytest.mark.parametrize("template", ["[{} {}]", "[{}] {}", "à [{}] {}, demain"])
@pytest.mark.parametrize(
    ("name", "area", "status", "code"),
    [
        ("Valence", "(26)", "resolved", "26362"),
        ("Valence", "(82)", "resolved", "82186"),
        ("Valence", "82", "resolved", "82186"),
        ("Valence", "82400", "resolved", "82186"),
        ("Valance", "(26)", "resolved", "26362"),
        ("Valence", "dans le Tarn-et-Garonne", "resolved", "82186"),
        ("Saint-Aubin", "dans le Pas de Calais", "resolved", "62742"),
        ("Vienne", "en Isère", "resolved", "38544"),
        ("Vienne", "en Autriche", "resolved", "AT"),
        ("Valence", "(Espagne)", "resolved", "ES"),
        ("Nantes", "en Bretagne", "resolved", "44109"),
        ("Paris", "(15)", "resolved", "75056"),
        ("Lyon", "(33)", "ambiguous", "69123"),
        ("Valence", "dans le Morbihan", "ambiguous", "26362"),
        ("Paris", "au Texas", "unknown", None),
    ],
)
def test_an_area_inside_or_outside_the_span(read, template, name, area, status, code):
    (place,) = read(template.format(name, area))
    assert (place.status, place.insee or place.country) == (status, code)


@pytest.mark.parametrize(
    "marked",
    [
        "[Valence] 16 mars",
        "[Valence] (2 personnes)",
        "[Valence] en train",
        "[Valence] 82 euros",
        "de [D:Valence] en [A:Espagne]",
        "par [V:Valence], [V:Vienne]",
    ],
)
def test_other_words_are_no_area(read, marked):
    place = read(marked)[0]
    assert (place.status, place.insee) == ("resolved", "26362")


@pytest.mark.parametrize(
    ("marked", "status", "code"),
    [
        ("de [D:Bordeaux] à [A:Langon]", "resolved", "33227"),
        ("de [D:Redon] à [A:Langon]", "ambiguous", "35145"),
        ("de [D:Dole] à [A:Saint-Aubin]", "ambiguous", "39476"),
        ("de [D:Bordeaux] à [A:Bruges]", "ambiguous", "33075"),
        ("de [D:Barcelone] à [A:Valence]", "ambiguous", "ES"),
        ("de [D:Saint-Aubin] à [A:Vienne]", "ambiguous", "38544"),
    ],
)
def test_the_other_end_weighs_in(read, marked, status, code):
    arrival = read(marked)[1]
    assert (arrival.status, arrival.insee or arrival.country) == (status, code)


def test_two_doubtful_ends_guide_each_other_and_are_both_asked(read):
    assert [(place.status, place.insee) for place in read("de [D:Bruges] à [A:Langon]")] == [
        ("ambiguous", "33075"),
        ("ambiguous", "33227"),
    ]


def test_two_stations_of_towns_leave_the_gare_de_lyon_in_doubt(read):
    departure, _ = read("de la gare de [D:Lyon] à la gare de [A:Marseille]")
    assert departure.status == "ambiguous"
    assert {departure.town, departure.candidates[0].town} == {"Paris", "Lyon"}


def test_a_station_far_from_the_town_said_to_hold_it_is_asked(read):
    assert read("la [gare de l'Est] à [Berlin]")[0].status == "ambiguous"


_PIECES = ["gare de ", "la ", "du ", "Lyon", "Paris", "Nord", "Valence", " (26)", " en Suisse", " à ", "St ", " ", "2"]


@given(st.lists(st.tuples(st.sampled_from(_PIECES) | st.text(max_size=6), st.sampled_from("DAL-")), max_size=8))
def test_any_spans_of_any_text_get_a_coherent_place(resolver, pieces):
    text, labels = "".join(piece for piece, _ in pieces), {"D": "DEPARTURE", "A": "ARRIVAL", "L": "LOC"}
    bounds = pairwise(sum(len(piece) for piece, _ in pieces[:count]) for count in range(len(pieces) + 1))
    mentions = [Mention(*span, labels[role]) for span, (_, role) in zip(bounds, pieces, strict=True) if role != "-"]
    for mention, place in zip(mentions, resolver(text, mentions), strict=True):
        assert (place.start, place.end, place.text) == (mention.start, mention.end, text[mention.start : mention.end])
        assert (place.status == "unknown") == (place.town is None)
        assert all(candidate.town and not candidate.candidates for candidate in place.candidates)


@pytest.mark.parametrize("number", ["30", "82", "97400"])
@pytest.mark.parametrize(
    "marked",
    [
        "[{}] dans {} minutes",
        "[{}] dans les {} jours",
        "[{}] en {}",
        "[{}], {} euros",
        "[{}] {} à 90 €",
        "[{} {}] euros",
        "[{}] au {} mars",
        "[{}] dans le {} h 10",
    ],
)
def test_a_number_that_counts_is_no_department(read, marked, number):
    for town in ("Saint-Denis", "Valence", "Dijon"):
        (alone,), (place,) = read(f"[{town}]"), read(marked.format(town, number))
        assert (place.status, place.id) == (alone.status, alone.id)


def test_no_place_reads_into_another_entity(resolver):
    text, valence = "Valence dans le 82", [Mention(0, 7)]
    assert [resolver(text, valence, taken)[0].insee for taken in ([], [(8, 18)])] == ["82186", "26362"]


def test_each_journey_weighs_its_own_ends(read):
    places = read("[D:Bordeaux]-[A:Paris] le 3, puis [D:Redon]-[A:Langon] le 5")
    assert places[-1].insee == "35145"


def test_the_readings_of_a_name_in_an_area(resolver):
    assert [place.insee for place in resolver.resolve_in("dans le Tarn-et-Garonne", "Valence")] == ["82186"]
    assert resolver.resolve_in("le Morbihan", "Valence") == resolver.resolve_in("demain", "Valence") == ()
