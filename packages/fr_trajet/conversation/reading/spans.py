"""Share the words of a message between the model's spans, the lexicon and, for what both leave, the grammars."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...dates import missed_dates
from ...dates.words import WEEKDAYS
from ...gazetteer import Resolver
from ...trips.conditions import Statement, find_statements
from ...trips.marks import Marking
from .cues import CUE_WORD
from .guessing import guess, whole_name
from .lexicon import ARTICLES, COUNTS, is_filler
from .phrases import ACTS, act_pattern
from .utterance import Act, Utterance
from .words import Word, line, offsets, words_of

_MOST_GUESSES, _LONGEST_MOVE = 8, 30
_MOVED = re.compile(
    r"\b(?:decal|deplac|repouss|report|avanc|pass)e[ersz]* (?:(?:le|l|ca) (?:\w+ )?)?"
    r"(?P<old>d[eu] (?:\w+ ){1,2}?)(?=au? \w)"
)
_NEVER_A_TIME = ("keeps", "thanks", "retracts", "yes")
_ONLY_A_NUMBER = re.compile(rf"(?:(?:pour|on|est|en) )*(?:\d\d?|1e?re|2nde|{'|'.join(COUNTS)}) ")
_A_NUMBER, _A_WEEKDAY = rf"(?:\d\d?|{'|'.join(COUNTS)})", f"(?:{'|'.join(WEEKDAYS)})"
_OLD_VALUE = re.compile(
    rf"\b(?:(?P<number>{_A_NUMBER})|{_A_WEEKDAY})(?: personnes?)?"
    rf"(?P<old>(?:,? et |, )(?:non(?: pas| plus)?|pas) |,? au lieu de )"
    rf"(?(number){_A_NUMBER}|{_A_WEEKDAY})(?= *(?:[.,!\n]|$))",
    re.IGNORECASE,
)


def share_words(text: str, marks: Sequence[Marking], resolver: Resolver) -> Utterance:
    text, marks = _without_old_value(text, marks)
    words = words_of(text)
    utterance = Utterance(text, words, list(_acts(words)), [], [])
    marks = [mark for mark in marks if utterance.under(mark)]
    if name := whole_name(utterance, marks, resolver):
        marks = [name]
    marks = [_trimmed(utterance, mark) for mark in marks if _holds(utterance, mark)]
    missed = (Marking(*span, "DATE") for span in missed_dates(text, [mark[:3] for mark in marks]))
    marks = sorted([*marks, *(mark for mark in missed if _holds(utterance, mark))], key=lambda mark: mark.start)
    marks = _without_old_time(utterance, marks)
    utterance.statements = [each for each in find_statements(text, marks) if _holds(utterance, each)]
    told = utterance.spanned()
    # A condition's span owns its words once a statement has read some. A lone person may turn out to be a town.
    kept = {"DATE", "PER"} if any(mark.place for mark in marks) else {"DATE"}
    utterance.marks = [mark for mark in marks if mark.place or mark.label in kept or told & {*utterance.under(mark)}]
    _yield_to_spans(utterance)
    stretches = [list(run) for _, run in groupby(utterance.loose_words(), lambda index: words[index].clause)]
    for stretch in stretches[:_MOST_GUESSES]:
        guess(utterance, stretch, resolver)
    utterance.marks.sort(key=lambda mark: mark.start)
    utterance.statements.sort(key=lambda each: each.start)
    _yield_to_spans(utterance)
    return utterance


def _without_old_value(text: str, marks: Sequence[Marking]) -> tuple[str, Sequence[Marking]]:
    """Spaces for the end of "nous serons 4 au lieu de 2" and of "vendredi et non jeudi"."""
    if not (match := _OLD_VALUE.search(text)):
        return text, marks
    start, end = match.start("old"), match.end()
    kept = [
        mark._replace(end=start) if mark.start < start < mark.end <= end else mark
        for mark in marks
        if not start <= mark.start < end
    ]
    return text[:start].ljust(end) + text[end:], kept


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
    if isinstance(span, Statement) and span.topic == "people" and forms[:1] in (["on"], ["nous"]):
        return True  # "nous serons finalement 4"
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


def _without_old_time(utterance: Utterance, marks: list[Marking]) -> list[Marking]:
    """ "Décalé de mardi à jeudi" is no stay from one to the other."""
    said = line(utterance.words[:_LONGEST_MOVE])
    if not (move := _MOVED.search(said)):
        return marks
    old = range(said.count(" ", 0, move.start("old")), said.count(" ", 0, move.end()))
    start, end = offsets(utterance.words, old)
    dates = [mark for mark in marks if mark.label == "DATE"]
    if not (any(mark.start < end and mark.end > start for mark in dates) and any(mark.end > end for mark in dates)):
        return marks
    utterance.acts = [act for act in utterance.acts if act.words.stop <= old.start or act.words.start >= old.stop]
    utterance.acts.append(Act("old_time", "", old))
    after = utterance.words[old.stop].start
    return [
        mark._replace(start=max(mark.start, after)) if mark in dates and mark.end > start else mark
        for mark in marks
        if mark not in dates or not start < mark.end <= end
    ]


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
