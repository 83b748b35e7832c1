"""Decide of each clause whether it was read, may be passed over, or asks for something that was not understood."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ...text.french import RETURN_WORDS
from ...trips.conditions import Statement
from ...trips.marks import Marking
from .lexicon import ARTICLES, DETERMINERS, NEGATIONS, SETS, TRAVELS, WANTS
from .roles import NamedPlace
from .utterance import Act, Utterance
from .words import line, offsets

MANNERS = frozenset(
    {"idle", "instead", "keeps", "retracts", "corrects", "thanks", "greeting", "goodbye", "wait", "yes", "no"}
)
"""The acts that hold even among words that were not understood."""
_EXPLAINS = re.compile(
    r"(?:(?:et|mais|car|donc|ah|oh|oups|en|fait) )*(?:parce|puisque|j|je|on|nous|il|elle|c|ca|mon|ma|mes|l[ae]?) "
)
_DEMANDING = frozenset({"avec", "sans", "par", "via"})
_ALSO_DEMANDING = _DEMANDING | {"en", "et", "pas", "pour"}
_BEFORE_A_NOUN = ARTICLES | DETERMINERS | {"des", "du", "de", "d"}
_EVENT = re.compile(r"\b(?:rendez vous|rdv|reunion|entretien|fini[st]|termine|sors|libre|commence|atterri\w+) ")
_MOST_STRANGERS = 3
_LONGEST_REPLY = 14
"""In words. A longer request may hold anything, as a first message may."""


@dataclass
class Clause:
    words: range
    strangers: list[int]
    negations: list[int]
    acts: list[Act] = field(default_factory=list)
    places: list[NamedPlace] = field(default_factory=list)
    dates: list[Marking] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)

    @property
    def has_spans(self) -> bool:
        return bool(self.places or self.dates or self.statements)

    @property
    def deeds(self) -> list[Act]:
        return [act for act in self.acts if act.kind not in MANNERS]

    def pass_over(self) -> None:
        self.acts = [act for act in self.acts if act.kind in MANNERS]
        self.places, self.dates, self.statements = [], [], []


def clauses_of(utterance: Utterance, named: Sequence[NamedPlace]) -> list[Clause]:
    words = utterance.words
    cues = {index for each in named for index in each.words}
    owned, strangers = utterance.spanned() | utterance.spoken() | cues, set(utterance.strangers()) - cues
    clauses = {}
    for number, run in groupby(range(len(words)), lambda index: words[index].clause):
        indices = list(run)
        negations = [index for index in indices if words[index].form in NEGATIONS and index not in owned]
        clauses[number] = Clause(range(indices[0], indices[-1] + 1), [i for i in indices if i in strangers], negations)
    for act in utterance.acts:
        clauses[words[act.words.start].clause].acts.append(act)
    for place in named:
        clauses[words[place.words.start].clause].places.append(place)
    for mark in utterance.marks:
        if mark.label == "DATE":
            clauses[words[utterance.under(mark).start].clause].dates.append(mark)
    for statement in utterance.statements:
        clauses[words[utterance.under(statement).start].clause].statements.append(statement)
    return list(clauses.values())


def sift(utterance: Utterance, clauses: Sequence[Clause], is_request: bool) -> list[str]:
    """Empty the clauses that are beside the point, and quote those that were not understood.

    In a request, the model vouches for the spans however many other words there are.
    """
    for clause in clauses:
        _turn_down_times(utterance, clause)
    doubtful = [clause for clause in clauses if not _is_read(utterance, clause, is_request)]
    read = [clause for clause in clauses if not any(clause is each for each in doubtful)]
    first = next((clause.words.start for clause in read if clause.has_spans or clause.deeds), -1)
    has_dates, has_places = any(each.dates for each in read), any(each.places for each in read)
    puzzles = []
    for clause in doubtful:
        is_overruled = (has_dates or not clause.dates) and (has_places or not clause.places) and not clause.statements
        is_overruled = is_overruled and not any(each.role for each in clause.places)
        if not (is_request and len(utterance.words) > _LONGEST_REPLY) and not (
            is_overruled and _is_beside_the_point(utterance, clause, is_request or clause.words.start < first)
        ):
            puzzles.append(utterance.text[slice(*offsets(utterance.words, clause.words))])
        clause.pass_over()
    return puzzles


def _turn_down_times(utterance: Utterance, clause: Clause) -> None:
    """Leave out a time that is not wanted: "8h c'est trop tôt", "jeudi ne va pas", "au lieu de jeudi"."""
    if sum(mark.label == "DATE" for mark in utterance.marks) > 1:
        clause.dates = [date for date in clause.dates if not _is_replaced(utterance, clause, utterance.under(date))]
    if len(clause.dates) != 1 or clause.places or clause.statements:
        return
    end = utterance.under(clause.dates[0]).stop
    after = [act for act in clause.acts if act.words.start >= end]
    is_refused = (
        any(act.kind == "no" and len(act.words) > 1 for act in after) or max(clause.negations, default=0) >= end
    )
    if any(is_complaint(utterance, act) for act in after):
        clause.dates = []
    elif is_refused and len(clause.strangers) <= 1:
        unwanted = Act("unwanted_time", "", utterance.under(clause.dates[0]))
        clause.acts = [*(act for act in clause.acts if act.kind != "no"), unwanted]
        clause.dates, clause.negations, clause.strangers = [], [], []


def _is_replaced(utterance: Utterance, clause: Clause, date: range) -> bool:
    is_swapped = line(utterance.words[date.stop : date.stop + 1]) in ("par ", "en ", "pour ")
    leads = [act.kind for act in clause.acts if 0 <= date.start - act.words.stop <= 1]
    return "instead" in leads or (is_swapped and "change" in leads)


def is_complaint(utterance: Utterance, act: Act) -> bool:
    """As "trop tôt" is, which asks for the opposite."""
    return act.kind in ("earlier", "later") and utterance.words[act.words.start].form in ("trop", "c", "ca")


def _is_read(utterance: Utterance, clause: Clause, is_request: bool) -> bool:
    # The time grammar reads the negations before a time: "pas avant 8h".
    last_time = utterance.under(clause.dates[-1]).start if clause.dates else -1
    is_negated = any(index > last_time for index in clause.negations)
    kinds = {act.kind for act in clause.deeds}
    is_removal = "remove" in kinds and (clause.has_spans or len(kinds - {"restart"}) > 1)
    if is_request and clause.has_spans and len(utterance.words) > _LONGEST_REPLY:
        return True
    if is_negated or is_removal or ("off_topic" in kinds and not is_request):
        return False
    if not clause.strangers:
        return True
    if _demands(utterance, clause, _DEMANDING if is_request else _ALSO_DEMANDING):
        return False
    if not clause.has_spans:
        return _is_about_the_trains(utterance, clause)
    if is_request:
        return all(each.role or each.is_leaving for each in clause.places) or any(each.role for each in clause.places)
    return _is_meant(utterance, clause)


def _is_meant(utterance: Utterance, clause: Clause) -> bool:
    """Whether spans among unread words are about the trip, though the model saw no request in them."""
    words = [utterance.words[index] for index in clause.words]
    changes = {act.words.stop for act in clause.acts if act.kind == "change"}
    if any(
        utterance.words[index - 1].form in ("il", "elle", "ils") or index - 1 in changes for index in clause.strangers
    ):
        return False  # "finalement il pleuvra dimanche", "change la sonnerie"
    is_hedged = any(act.kind in ("corrects", "retracts", "change") for act in clause.acts)
    if clause.places:
        is_clear = [
            each.is_leaving or each.cue in ("via", "avoid") or (each.cue and is_hedged) for each in clause.places
        ]
        return len(clause.strangers) == 1 and all(is_clear)
    if not clause.dates:
        return len(clause.strangers) <= 1 + is_hedged
    is_of_travel = any(TRAVELS.fullmatch(form) or SETS.fullmatch(form) or form in RETURN_WORDS for form, *_ in words)
    has_hour = any(re.search(r"\d ?h|midi", utterance.text[date.start : date.end]) for date in clause.dates)
    is_event = has_hour and bool(_EVENT.search(line(words)))
    return len(clause.strangers) <= _MOST_STRANGERS and (is_hedged or is_of_travel or is_event)


def _is_about_the_trains(utterance: Utterance, clause: Clause) -> bool:
    """A page or a pick holds among a few other words, unless they tell of something else: "je finis plus tard"."""
    kinds, words = {act.kind for act in clause.deeds}, [utterance.words[index] for index in clause.words]
    is_asked = any(SETS.fullmatch(word.form) or WANTS.fullmatch(word.form) for word in words)
    is_page = kinds <= {"earlier", "later", "ask"} and (is_asked or not _EXPLAINS.match(line(words)))
    # "Bloque-moi le premier", but not "j'ai raté le dernier".
    is_object = (
        clause.acts[-1:] and clause.acts[-1].words.stop == clause.words.stop and not _EXPLAINS.match(line(words))
    )
    is_pick = kinds <= {"rank", "departure", "arrival", "ask"} and (is_asked or is_object or "ask" in kinds)
    return bool(kinds) and len(clause.strangers) < _MOST_STRANGERS and bool(is_page or is_pick)


def _is_beside_the_point(utterance: Utterance, clause: Clause, is_preamble: bool) -> bool:
    """As a reason is ("ma réunion est décalée"), or whatever leads up to the point and asks for nothing."""
    words = [utterance.words[index] for index in clause.words]
    is_wanting = any(WANTS.fullmatch(word.form) for word in words) and not clause.negations
    names_a_leg = any(act.kind in ("return_when", "when_leg") for act in clause.acts)
    if _EXPLAINS.match(line(words)) or any(word.form in ("je", "j") for word in words):
        is_objection = words[0].form == "mais" and bool(clause.negations)
        return not (
            names_a_leg
            or is_objection
            or (is_wanting and clause.deeds)
            or _demands(utterance, clause, frozenset({"sans", "via"}))
        )
    is_asking = clause.deeds or clause.has_spans or is_wanting or _demands(utterance, clause, _ALSO_DEMANDING - {"pas"})
    return is_preamble and not is_asking


def _demands(utterance: Utterance, clause: Clause, prepositions: frozenset[str]) -> bool:
    """Whether an unread word is a number, a name, or what a preposition asks for: "avec mon zèbre"."""
    for index in clause.strangers:
        word, before = utterance.words[index], index - 1
        while before >= clause.words.start and utterance.words[before].form in _BEFORE_A_NOUN:
            before -= 1
        if (
            before == index - 1 >= 0
            and line(utterance.words[before:index]) == "pour "
            and word.form.endswith(("er", "ir"))
        ):
            continue  # A purpose: "pour déjeuner"
        is_name = index > clause.words.start and utterance.text[word.start : word.end].istitle()
        if (
            is_name
            or word.form[0].isdigit()
            or (before in clause.words and utterance.words[before].form in prepositions)
        ):
            return True
    return False
