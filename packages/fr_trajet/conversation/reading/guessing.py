"""Read the names, times and conditions that the model missed, since a short reply gives it little to go by."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from ...dates import time_phrases
from ...gazetteer import Mention, Resolver
from ...results import Place
from ...text.folding import fold
from ...trips.conditions import find_statements
from ...trips.marks import Marking
from .lexicon import ARTICLES, DETERMINERS, JOINS
from .utterance import Utterance
from .words import line, offsets

_CONDITIONS = ("PARTY", "WISH")
_LONGEST_GUESS = 14
"""In words. A longer stretch that the model left alone is no name and no time."""


def whole_name(utterance: Utterance, marks: Sequence[Marking], resolver: Resolver) -> Marking | None:
    """The message as one exact name among small words, when the model split it or took it for something else."""
    core = utterance.loose_words()
    if not core or core[-1] - core[0] >= _LONGEST_GUESS:
        return None
    start, end = offsets(utterance.words, core)
    if any(mark.place and mark.place.id and mark.start <= start and end <= mark.end for mark in marks):
        return None
    if any(mark.label in _CONDITIONS for mark in marks) or any(map(str.isdigit, utterance.text[start:end])):
        return None
    is_companion = any(word.form in ("avec", "et") for word in utterance.words[: core[0]])
    mark = None if is_companion else _name_at(utterance, core, resolver)
    if not (mark and mark.place and mark.place.id and _has_station(mark.place)):
        return None
    if len(core) == core[-1] - core[0] + 1 and any(each.place and not each.place.id for each in marks[1:]):
        return mark  # "Polliat Mairie"
    return mark if fold(mark.place.text).replace(" ", "") in resolver.gazetteer else None


def guess(utterance: Utterance, stretch: list[int], resolver: Resolver) -> None:
    """Try each grammar on the words of a clause that the model left."""
    if stretch[-1] - stretch[0] >= _LONGEST_GUESS:
        return
    taken = utterance.spanned()
    for size in range(len(stretch), 0, -1):
        for run in (stretch[-size:], stretch[:size])[: 1 + (size < len(stretch))]:
            if taken.isdisjoint(range(run[0], run[-1])) and (_as_terms(utterance, run) or _as_time(utterance, run)):
                if rest := [index for index in stretch if index not in utterance.spanned()]:
                    _as_name(utterance, rest, resolver)
                return
        if size == len(stretch) and _as_name(utterance, stretch, resolver):
            return
    runs = [[index for _, index in run] for _, run in groupby(enumerate(stretch), lambda pair: pair[1] - pair[0])]
    for run in runs if len(runs) > 1 else ():
        _as_name(utterance, run, resolver)


def _as_time(utterance: Utterance, run: Sequence[int]) -> bool:
    first = run[0] - (run[0] > 0 and utterance.words[run[0] - 1].form in ("a", "le", "au", "du"))
    if (
        utterance.words[run[0] - 1].form in ("ai", "avons", "est", "sommes")
        and utterance.words[run[0]].form[0].isdigit()
    ):
        return False  # "j'ai 3 réunions"
    if line(utterance.words[max(run[0] - 1, 0) : run[0] + 1]) in ("la mer ", "le jeu "):
        return False
    is_counting = utterance.words[run[-1]].form.isdigit() and run[-1] + 1 in utterance.strangers()
    spans = (
        []
        if is_counting
        else time_phrases(utterance.text, [offsets(utterance.words, [first, run[-1]])], utterance.names())
    )
    found = [Marking(*span, "DATE") for span in spans]
    if not set(run) <= {index for mark in found for index in utterance.under(mark)}:
        return False
    utterance.marks += found
    return True


def _as_terms(utterance: Utterance, run: Sequence[int]) -> bool:
    if all(utterance.words[index].form.isdigit() for index in run):
        return False
    marks = sorted([*utterance.marks, Marking(*offsets(utterance.words, run), "WISH")], key=lambda mark: mark.start)
    found = [each for each in find_statements(utterance.text, marks) if not set(run).isdisjoint(utterance.under(each))]
    is_read = set(run) <= {index for each in found for index in utterance.under(each)}
    # Relatives and numbers are in many an aside, so only the model may say that they travel.
    counted = [each.value for each in found if each.topic == "people"]
    is_vouched = JOINS.search(line(utterance.words)) or all(who.number == 1 and who.kind == "total" for who in counted)
    if not is_read or not is_vouched or any(each.topic == "unread" for each in found):
        return False
    utterance.statements += found
    return True


def _as_name(utterance: Utterance, run: Sequence[int], resolver: Resolver) -> bool:
    """Any word is a letter or two from some commune, and a few are the names of villages."""
    is_whole = utterance.spanned().isdisjoint(range(run[0], run[-1]))
    mark = _name_at(utterance, run, resolver) if is_whole else None
    if mark is None or (place := mark.place) is None:
        return False
    is_capitalised = place.text != place.text.lower() and run[0] > 0
    if place.status == "unknown":
        if not (is_capitalised and len(run) == 1):
            return False
    elif not (_is_spelt_right(place, resolver) and (_has_station(place) or is_capitalised)):
        is_lone = len(utterance.words) == len(run)
        if not (_has_station(place) and len(place.text) > 5) and not (is_lone and _is_spelt_right(place, resolver)):
            return False
        mark = mark._replace(place=replace(place, status="ambiguous"))
    utterance.marks.append(mark)
    return True


def _name_at(utterance: Utterance, core: Sequence[int], resolver: Resolver) -> Marking | None:
    """With its article, and the small words that a hyphen ties to it."""
    words, first = utterance.words, core[0]
    if any(word.form in ("lieu", "place") and not word.hyphenated for word in words[first : core[-1]]):
        return None  # "Nice à la place de Lyon" is no address in Nice.
    is_noun = first and words[first - 1].form in DETERMINERS  # "ma mère" is not Méré.
    is_scrap = (
        len(core) == 1 < len(words) and len(words[first].form) < 3 and utterance.text[words[first].start].islower()
    )
    if is_noun or is_scrap or words[first].form.isdigit():
        return None
    while first and words[first - 1].hyphenated and words[first - 1].form not in ("moi", "mets", "est"):
        first -= 1
    first -= bool(first and words[first - 1].form in ARTICLES and words[first - 1].clause == words[first].clause)
    start, end = offsets(words, [first, core[-1]])
    [place] = resolver(utterance.text, [Mention(start, end)])
    return Marking(start, end, "LOC", place)


def _has_station(place: Place) -> bool:
    return any(not station.distance_km for station in place.stations)


def _is_spelt_right(place: Place, resolver: Resolver) -> bool:
    typed = fold(place.text).split()
    known = {*fold(f"{place.name} {place.town} {place.department}").split(), *ARTICLES, "dans", "en", "centre"}
    return "".join(typed) in resolver.gazetteer or all(word in known or word.isdigit() for word in typed)
