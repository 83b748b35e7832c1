"""Times through the whole pipeline, where the tagger, the resolver and the grammar must agree on who owns a word."""

import random
import re
from functools import cache
from pathlib import Path

import pytest

from fr_trajet.dates import Times, read_times

from .tables import NOW, summary, table

MANUAL = (Path(__file__).parents[2] / "docs/dates.md").read_text(encoding="utf-8")
NAMESAKES = ["Saint-Denis", "Valence", "Vienne", "Saint-Paul", "Montreuil", "Beaumont", "Sainte-Colombe", "Mérignac"]
TOWNS = [*NAMESAKES, "Paris", "Lyon", "Nancy", "Dijon", "Metz", "Brest", "Tours", "Albi", "Épinal", "Saint-Malo"]
WITH_NUMBERS = ["dans 30 minutes", "dans 15 jours", "ds 2h", "le 26", "le 13 à 17h", "à 19h38", "d'ici 11 jours"]


def cells(section, column):
    rows = re.findall(r"^\|(.*)\|$", MANUAL.split(f"## {section}\n")[1].split("\n## ")[0], re.MULTILINE)[2:]
    return [row.split("|")[column].strip() for row in rows]


READABLE = [phrase for section in ("Hours", "Days") for cell in cells(section, 0) for phrase in cell.split(", ")]
UNCLEAR = [phrase for cell in cells("Questions", 1) for phrase in cell.split("; ")]


@pytest.fixture(scope="module")
def parse(nlp):
    @cache
    def parse(text):
        doc = nlp.make_doc(text)
        doc._.now = NOW
        return nlp(doc)._.trip

    return parse


def times_of(trip):
    return summary(Times(trip.when, trip.return_when, trip.doubts))


def ends_of(trip):
    return [place and (place.id, place.status) for place in (trip.departure, trip.arrival)]


def alone(phrase):
    return summary(read_times(phrase, [(0, len(phrase))], NOW))


@pytest.mark.parametrize("phrase", READABLE)
def test_each_phrase_of_the_manual_is_read(parse, phrase):
    trip = parse(f"Je voudrais aller de Metz à Lyon {phrase}")
    assert trip.when and times_of(trip) == alone(phrase)
    assert (trip.departure.town, trip.arrival.town) == ("Metz", "Lyon")


@pytest.mark.parametrize("phrase", UNCLEAR)
def test_each_unclear_phrase_of_the_manual_is_asked_about(parse, phrase):
    trip = parse(f"Je voudrais aller de Metz à Lyon {phrase}")
    assert not trip.ready and "?" in times_of(trip)


def test_each_event_of_the_manual_is_read(parse):
    assert [times_of(parse(f"Un train de Metz à Lyon, {words}")) for words in cells("Events", 0)] == [
        "10/02 21:00 arrive",
        "10/02 21:00-23:59",
        "10/02 12:00 arrive",
        "13/02 > 15/02",
        "09/03 18:00-23:59 arrive > 12/03",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    table("""
    de Bordeaux à Roissy CDG terminal 2 demain = 11/02
    de Metz à Lyon pour 03/2026 = 01/03-31/03
    de Metz à Lyon un peu plus tôt dans la soirée = 10/02 18:00-21:00
    de Metz à Lyon jeudi 10:15 = 12/02 10:15
    de Metz à Lyon pour la fête du travail = 01/05
    de Metz à Lyon pour le réveillon = ?
    de Metz à Lyon pour 4 en 1ère = none
    de Metz à Lyon demain pour 2 à moins de 30 € = 11/02
    de Metz à Lyon demain, le premier train si possible = 11/02
    """),
)
def test_each_number_has_one_owner(parse, text, expected):
    assert times_of(parse(f"Je cherche un train {text}")) == expected


def test_places_and_times_leave_each_other_alone(parse):
    draw = random.Random(0)
    for _ in range(300):
        request = draw.choice(["de {} à {}", "un train de {} à {}", "Je vais de {} à {}"]).format(
            *draw.sample(TOWNS, 2)
        )
        phrase = draw.choice(draw.choice([READABLE, WITH_NUMBERS]))
        trip = parse(f"{request} {phrase}")
        assert (ends_of(trip), times_of(trip)) == (ends_of(parse(request)), alone(phrase)), trip.text
