"""Tell the numbers that count something from those that may be a department or a postcode."""

import re

from ..text.folding import strip_accents

_HOURS = "h hr hrs heure heures"
_UNITS = """
mn min mins minute minutes s sec secondes j jr jrs jour jours nuit nuits sem semaine semaines mois an ans annees
janv janvier fev fevr fevrier mars avr avril mai juin juil juillet aout sept septembre oct octobre nov novembre dec
decembre courant prochain e eur euro euros balles francs chf livres dollars km kms kilometres m kg kilos p pers
personne personnes pax adulte adultes enfant enfants bebes eleves etudiants seniors voyageurs passagers participants
collegues billet billets place places velos valises bagages max maxi maximum
"""
_UNIT = rf"\s*(?:[€$£%]|(?:{'|'.join(_UNITS.split())})\b(?!['’-]))"
_HOUR = rf"\s*(?:{'|'.join(_HOURS.split())})(?![^\W\d]|['’])"
# "45 euros", "35 à 40 euros", "14 h 30", "14:30", "12/03" and "45,50", but not the "82" of "82 à 8 h".
_QUANTITY = re.compile(
    rf"(?<!\d)\d+(?:{_HOUR}|(?:\s*(?:a|ou|et|-)\s*\d+| \d{{3}})?{_UNIT}|[:/.,]\d)|[€$£]\s*\d", re.IGNORECASE
)
_NUMBER_OF_PLACE = re.compile(
    r",?\s*(?:dans\s+(?:le\s+|l['’])(?:d[ée]partement\s+)?|(?:au\s+)?(?:terminal|hall)\s+)"
    r"(?P<number>\d{1,3}[a-g]?|\d\d?[èe]me)\b(?:\s*-\s*\d\b)?",
    re.IGNORECASE,
)
_UNIT_CHARACTERS = 32


def end_of_place(text: str, end: int) -> int:
    """Where a place ends, with any number after its name that can only be its own: "dans le 26", "terminal 2"."""
    match = _NUMBER_OF_PLACE.match(text, end)
    if match is None:
        return end
    counts = first_quantity(text[match.start("number") : match.end() + _UNIT_CHARACTERS]) == 0
    return end if counts and match["number"].isdigit() else match.end()


def first_quantity(text: str) -> int | None:
    """Where the first time, date, count or price begins."""
    match = _QUANTITY.search("".join(strip_accents(letter)[:1] or letter for letter in text))
    return match.start() if match else None
