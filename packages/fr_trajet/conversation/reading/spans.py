"""Share the words of a message between the model's spans, the lexicon and, for what both leave, the grammars."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from ...dates import missed_dates, time_phrases
from ...gazetteer import Mention, Resolver
from ...results import Place
from ...text.folding import fold
from ...trips.conditions import Statement, find_statements
from ...trips.marks import Marking
from .cues import CUE_WORD
from .lexicon import ARTICLES, COUNTS, DETERMINERS, JOINS, NEGATIONS, is_filler
from .phrases import ACTS, act_pattern
from .words import Word, line, offsets, words_of

_CONDITIONS = ("PARTY", "WISH")
_LONGEST_GUESS = 14
"""In words. A longer stretch that the model left alone is no name and no time."""
_MOST_GUESSES = 8
_NEVER_A_TIME = ("keeps", "thanks", "retracts", "yes")
_ONLY_A_NUMBER = re.compile(rf"(?:(?:pour|on|est|en) )*(?:\d\d?|1e?re|2nde|{'|'.join(COUNTS)}) ")


class Act(NamedTuple):
    """A phrase of the lexicon."""

    kind: str
    value: str
    words: range


@dataclass
class Utterance:
    """A message whose every word has at most one owner."""

    text: str
    words: list[Word]
    acts: list[Act]
    marks: list[Marking]
    """Places, times and people."""
    statements: list[Statement]

    def __post_init__(self) -> None:
        self._starts = [word.start for word in self.words]

    def under(self, span: Marking | Statement) -> range:
        return range(bisect_left(self._starts, span.start), bisect_left(self._starts, span.end))

    def spanned(self) -> set[int]:
        spans: list[Marking | Statement] = [*self.marks, *self.statements]
        return {index for span in spans for index in self.under(span)}

    def spoken(self) -> set[int]:
        return {index for act in self.acts for index in act.words}

    def strangers(self) -> list[int]:
        """The words that nothing has read, and that may mean something."""
        owned = self.spanned() | self.spoken()
        return [
            index
            for index, word in enumerate(self.words)
            if index not in owned and word.form not in NEGATIONS
            # After its article, "est" is the name of a station.
            if not is_filler(word.form) or line(self.words[max(index - 1, 0) : index + 1]) == "l est "
        ]

    def loose_words(self) -> list[int]:
        """The strangers that may be part of a name or a time."""
        return [index for index in self.strangers() if not CUE_WORD.fullmatch(self.words[index].form)]

    def names(self) -> list[tuple[int, int]]:
        spans: list[Marking | Statement] = [*(mark for mark in self.marks if mark.label != "DATE"), *self.statements]
        return sorted((span.start, span.end) for span in spans)


def share_words(text: str, marks: Sequence[Marking], resolver: Resolver) -> Utterance:
    words = words_of(text)
    utterance = Utterance(text, words, list(_acts(words)), [], [])
    marks = [mark for mark in marks if utterance.under(mark)]
    if name := _whole_name(utterance, marks, resolver):
        marks = [name]
    marks = [_trimmed(utterance, mark) for mark in marks if _holds(utterance, mark)]
    missed = (Marking(*span, "DATE") for span in missed_dates(text, [mark[:3] for mark in marks]))
    marks = sorted([*marks, *(mark for mark in missed if _holds(utterance, mark))], key=lambda mark: mark.start)
    utterance.statements = [each for each in find_statements(text, marks) if _holds(utterance, each)]
    told = utterance.spanned()
    # A condition's span owns its words once a statement has read some. A lone person may turn out to be a town.
    kept = {"DATE", "PER"} if any(mark.place for mark in marks) else {"DATE"}
    utterance.marks = [mark for mark in marks if mark.place or mark.label in kept or told & {*utterance.under(mark)}]
    _yield_to_spans(utterance)
    stretches = [list(run) for _, run in groupby(utterance.loose_words(), lambda index: words[index].clause)]
    for stretch in stretches[:_MOST_GUESSES]:
        _guess(utterance, stretch, resolver)
    utterance.marks.sort(key=lambda mark: mark.start)
    utterance.statements.sort(key=lambda each: each.start)
    _yield_to_spans(utterance)
    return utterance


def _acts(words: Sequence[Word]) -> Iterator[Act]:
    first = 0
    for _, group in groupby(words, lambda word: word.clause):
        said = line(clause := list(group))
        index, position = first, 0
        for match in act_pattern().finditer(said):
            index, position = index + said.count(" ", position, match.start()), match.start()
            number = int((match.lastgroup or "")[1:])
            value = match[f"v{number}"] if f"v{number}" in match.re.groupindex else None
            yield Act(ACTS[number][0], value or "", range(index, index + match[0].count(" ")))
        first += len(clause)


def _holds(utterance: Utterance, span: Marking | Statement) -> bool:
    """Not if the lexicon reads all that the span says: "le deuxième" is no day, whatever the model thinks."""
    indices = utterance.under(span)
    forms = [utterance.words[index].form for index in indices]
    spoken = {index for act in utterance.acts if act.words.stop > indices.start and act.words.start < indices.stop
              for index in act.words}  # fmt: skip
    if isinstance(span, Marking) and span.label == "DATE" and _ONLY_A_NUMBER.fullmatch(" ".join([*forms, ""])):
        return False
    if isinstance(span, Statement) and span.topic == "unread" and all(map(is_filler, forms)):
        return False
    if isinstance(span, Marking) and span.place and all(form in ARTICLES or CUE_WORD.fullmatch(form) for form in forms):
        return False
    is_small = all(index in spoken or is_filler(form) for index, form in zip(indices, forms, strict=True))
    is_unknown = isinstance(span, Marking) and (span.label == "PER" or bool(span.place and not span.place.id))
    return bool(indices) and not (is_small and (spoken or is_unknown))


def _trimmed(utterance: Utterance, mark: Marking) -> Marking:
    """A time without the manners at its edges: "vendredi même heure", "jeudi merci"."""
    manners = {index for act in utterance.acts if act.kind in _NEVER_A_TIME for index in act.words}
    indices = utterance.under(mark)
    kept = [index for index in indices if index not in manners]
    if mark.label != "DATE" or len(kept) in (0, len(indices)):
        return mark
    return Marking(*offsets(utterance.words, kept), "DATE")


def _yield_to_spans(utterance: Utterance) -> None:
    """An act gives way to a span that runs beyond it: "le premier mars". A leg's name and a hedge hold anyway."""
    names = [mark for mark in utterance.marks if mark.place]
    others: list[Marking | Statement] = [*(m for m in utterance.marks if m.label == "DATE"), *utterance.statements]
    named, spanned = ({index for span in spans for index in utterance.under(span)} for spans in (names, others))
    utterance.acts = [
        act
        for act in utterance.acts
        if named.isdisjoint(act.words) and (spanned.isdisjoint(act.words) or act.kind in ("corrects", "when_leg"))
    ]


def _whole_name(utterance: Utterance, marks: Sequence[Marking], resolver: Resolver) -> Marking | None:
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
    return mark if fold(mark.place.text).replace(" ", "") in resolver.gazetteer else None


def _guess(utterance: Utterance, stretch: list[int], resolver: Resolver) -> None:
    """Try each grammar on the words of a clause that the model left: a reply gives it little to go by."""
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
