"""From a processed `Doc` to a `Reply`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy.tokens import Doc

from ...components.extensions import get_trip, intent_of
from ...components.trip_builder import marking_of
from ...gazetteer import Resolver
from ...language import text_of, typed_text
from ...text.french import RETURN_WORDS
from ...trips.conditions import Statement
from ...trips.marks import Marking
from ..edits import (
    Aside,
    Confirm,
    Decline,
    Edit,
    LegName,
    Narrow,
    PlaceEdit,
    Puzzle,
    Refuse,
    SetPlace,
    SetTerms,
    SetTimes,
    StartAgain,
)
from ..replies import Reply
from .acts import END_ACTS, LEG_ACTS, act_edits
from .clauses import MANNERS, Clause, clauses_of, sift
from .lexicon import JOINS, is_filler
from .roles import named_places, place_edits
from .spans import share_words
from .utterance import Utterance
from .words import line, offsets

_LONGEST_DESCRIPTION = 16
_ASSENTS = (Confirm(), Refuse(), Decline())
_NO_TIMES = frozenset({"rank", "number", "part", "departure", "arrival", "keeps", "old_time"})
_WISH_TO_GO = re.compile("trains?|billets?|trajet|voyager?|partir|reserv(?:er|ation)|horaires")
_POINTING = frozenset({"dans", "celui", "celle", "departement"})


def read_reply(doc: Doc, resolver: Resolver) -> Reply:
    request = get_trip(doc)
    marks = [marking_of(ent) for ent in doc.ents]
    utterance = share_words(text_of(doc), marks, resolver)
    _date_the_numbers(utterance)
    description = _description(utterance)
    kinds = {act.kind for act in utterance.acts}
    named = named_places(utterance)
    clauses = clauses_of(utterance, named)
    wordy = {utterance.words[clause.words.start].clause for clause in clauses if clause.strangers or clause.negations}
    puzzles = sift(utterance, clauses, is_request=request is not None and any(each.role for each in named))

    named = [each for clause in clauses for each in clause.places]
    is_wordy = any(utterance.words[each.words.start].clause in wordy for each in named)
    meant = [each for each in named if each.role or each.is_leaving or not is_wordy] or named
    places = _with_named_end(place_edits(utterance, meant, wordy), clauses)
    times = list(_times(utterance, clauses))
    edits: list[Edit] = [*places, *times, *act_edits(utterance, clauses, bool(times), bool(places))]
    if statements := tuple(each for clause in clauses for each in _statements(utterance, clause)):
        edits.append(SetTerms(utterance.text, statements))
    if all(isinstance(edit, Aside) or edit in _ASSENTS for edit in edits):
        edits += _without_object(utterance, clauses, wordy)
    else:
        edits = _last_word(utterance, clauses) or edits
    edits += map(Puzzle, puzzles)
    return Reply(
        (*edits, *description),
        typed_text(doc),
        request,
        corrects=bool(kinds & {"corrects", "retracts", "no", "spurn", "change"}),
        retracts=bool(kinds & {"retracts", "no", "spurn"}),
        keeps="keeps" in kinds,
        is_plain=not wordy,
        is_unsure=is_wordy and (request is None or any(doubt.kind == "unsure" for doubt in request.doubts)),
        is_french=intent_of(doc) != "NOT_FRENCH",
    )


def _date_the_numbers(utterance: Utterance) -> None:
    """ "Le 2" may be a train when it stands alone, but among other words it is a day: "mettez le 2"."""
    spoken = {index for act in utterance.acts if act.kind in MANNERS or act.kind == "day" for index in act.words}
    others = [word.form for index, word in enumerate(utterance.words) if index not in spoken]
    days = [act for act in utterance.acts if act.kind == "day"]
    if len(days) == 1 and all(form in ("svp", "alors", "euh", "ben", "bah", "ah") for form in others):
        return
    utterance.acts = [act for act in utterance.acts if act.kind != "day"]
    utterance.marks += [Marking(*offsets(utterance.words, act.words), "DATE") for act in days]
    utterance.marks.sort(key=lambda mark: mark.start)


def _description(utterance: Utterance) -> list[Narrow]:
    """The words that are neither times, conditions nor manners, in case they tell which namesake is meant."""
    utterance.marks = [
        mark
        for mark in utterance.marks
        if not (mark.label == "DATE" and _is_department(utterance, utterance.under(mark)))
    ]
    taken = {index for act in utterance.acts if act.kind in MANNERS for index in act.words}
    taken |= {index for mark in utterance.marks if mark.label == "DATE" for index in utterance.under(mark)}
    taken |= {index for statement in utterance.statements for index in utterance.under(statement)}
    forms = tuple(word.form for index, word in enumerate(utterance.words) if index not in taken)
    return [Narrow(forms)] if 0 < len(forms) <= _LONGEST_DESCRIPTION else []


def _is_department(utterance: Utterance, words: range) -> bool:
    """As in "dans le 26" and "celui du 26"."""
    forms = [word.form for word in utterance.words[max(words.start - 2, 0) : words.stop]][-3:]
    return len(forms) == 3 and forms[0] in _POINTING and forms[1] in ("le", "du") and forms[2].isdigit()


def _with_named_end(places: list[PlaceEdit], clauses: Sequence[Clause]) -> list[PlaceEdit]:
    """As in "change la destination : Belfort" and "Nantes au départ"."""
    ends = {END_ACTS[act.kind] for clause in clauses for act in clause.acts if act.kind in END_ACTS}
    if len(ends) != 1 or len(places) != 1 or not isinstance(only := places[0], SetPlace):
        return places
    return places if only.field and only.is_firm else [replace(only, field=ends.pop(), is_firm=True)]


def _times(utterance: Utterance, clauses: Sequence[Clause]) -> Iterator[SetTimes]:
    dated = [number for number, clause in enumerate(clauses) if clause.dates]
    if not dated:
        return
    spans = [(date.start, date.end) for clause in clauses for date in clause.dates]
    leg: LegName | None = None
    if len(dated) == 1:
        for clause in clauses[max(dated[0] - 1, 0) : dated[0] + 1]:
            if legs := {LEG_ACTS[act.kind] for act in clause.acts if act.kind in LEG_ACTS}:
                leg = legs.pop() if len(legs) == 1 and (len(spans) == 1 or _opens(utterance, clause)) else None
    # The grammar reads beside its spans, so it must not see the clauses that were passed over, nor a rank.
    hidden = [offsets(utterance.words, act.words) for clause in clauses for act in clause.acts if act.kind in _NO_TIMES]
    hidden += [(mark.start, mark.end) for mark in utterance.marks if mark.label == "DATE" and mark[:2] not in spans]
    verb = next((index for index, word in enumerate(utterance.words) if word.form in RETURN_WORDS), None)
    goes_home = verb is not None and all(is_filler(word.form) for word in utterance.words[:verb])
    yield SetTimes(utterance.text, tuple(spans), tuple(sorted([*utterance.names(), *hidden])), leg, goes_home)


def _statements(utterance: Utterance, clause: Clause) -> Iterator[Statement]:
    words = [utterance.words[index] for index in clause.words]
    is_of_return = not clause.dates and any(act.kind == "return_when" for act in clause.acts)
    for each in clause.statements:
        if each.topic == "people" and each.value.kind != "total" and not each.value.link and JOINS.search(line(words)):
            yield each._replace(value=each.value._replace(link="besides"))
        elif is_of_return and each.topic not in ("people", "round_trip"):  # No field holds a wish for one leg alone.
            yield Statement("unread", None, words[0].start, words[-1].end)
        else:
            yield each


def _opens(utterance: Utterance, clause: Clause) -> bool:
    """Whether the clause names its leg before any time."""
    first = next(act for act in clause.acts if act.kind in LEG_ACTS)
    return not clause.dates or first.words.start < utterance.under(clause.dates[0]).start


def _last_word(utterance: Utterance, clauses: Sequence[Clause]) -> list[Edit]:
    """After a sentence, "annule" calls everything off. After a noun, it may be about that alone: "le vélo, oublie"."""
    *others, last = [clause for clause in clauses if clause.deeds or clause.has_spans] or clauses
    if last.has_spans or [act.kind for act in last.deeds] != ["remove"]:
        return []
    has_subject = all(any(utterance.words[n].form in ("je", "j", "on") for n in clause.words) for clause in others)
    return [StartAgain() if has_subject else Puzzle(utterance.text)]


def _without_object(utterance: Utterance, clauses: Sequence[Clause], wordy: set[int]) -> Iterator[Edit]:
    """What a verb means when the message gives it nothing to bear on: "annule", "je veux changer", "un billet"."""
    kinds = {act.kind for clause in clauses for act in clause.acts}
    if "remove" in kinds:
        yield StartAgain()
    elif "change" in kinds:
        yield Refuse()
    elif any(_WISH_TO_GO.fullmatch(word.form) and word.clause not in wordy for word in utterance.words):
        yield Aside("travel")
