"""Find the time words that the tagger left out, so that a request with a time is never booked without it."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

from ..text.patterns import words_in
from ..text.screening import WordScreen, between_spans
from .grammar import RULES
from .patterns import COUNTED, LENGTH, THE, WEEKDAY, after
from .rules import Scope
from .words import FILLERS, GLUE, NUMBERS, TOKEN, WEEKDAYS, TimeWord, cautious_spelling, split_words

Entity = tuple[int, int, str, *tuple[Any, ...]]

_HIDDEN = "_"
_DAYS = frozenset({*WEEKDAYS, "demain", "aujourdhui"})
_INTRODUCERS = ("le", "la", "l", "les", "ce", "en", "a", "au", "aux", "pour", "avant", "apres", "vers")
_SPAN = rf"(?:\d\d? (?:a|ou) )?{LENGTH}"
# What the rules would take for a time, and is none unless the tagger says so.
_LOOKALIKES = (
    rf"(?:{WEEKDAY}|semaine|mois|an|week end) (?:dernier|passe)|(?:du|le|bruxelles) midi|dans le \d+(?! [h:] )",
    r"le (?:1 er|1|premier)(?=(?: \S+){1,30} le (?:second|deuxieme) )",
    r"(?<!est )bon(?:ne)? (?!matin|h )\w+(?: midi| end)?|merci (?:\w+ )?pour (?:le|la|l|ce) \w+",
    r"(?:en|pendant|depuis|encore|dure\w*|met\w*|prend\w*|ai|avec|sous|que?|depasse\w*|au (?:moins|plus)|y a|toutes les"
    r"|(?<!dans )moins de?|(?:plus|trajet|voyage|duree|retard|attente|correspondance|escale|pause|arret|marge) de?)"
    rf" {_SPAN}(?!(?: \d+)? (?:d|en) avance)",
    rf"{_SPAN} (?:de?(?! {_HIDDEN}| la gare| gare| l apres| apres| chez| avance)|sur|/)",
)
# Words of the rules that tell nothing by themselves
_COMMON = """un une mon ce ces vous etre avoir qui il s t m vers petit grand tous vient venir sous ai aurai aura fera
    quand lorsque prochain dernier moins"""


def missed_dates(text: str, entities: Sequence[Entity]) -> list[tuple[int, int]]:
    """The offsets of the unmistakable time words outside the DATEs among `entities`: start, end and label."""
    if not _is_worth_a_search(text, entities):
        return []
    labels = {offset: label for start, end, label, *_ in entities for offset in range(start, end)}
    words = [_within(word, labels.get(word.start)) for word in split_words(text, cautious=True)]
    word_at = dict(zip(accumulate((len(word.form) + 1 for word in words), initial=0), words, strict=False))
    spans = []
    for match in _sure_rules().finditer("".join([f"{word.form} " for word in words])):
        found = [word_at[at] for at in range(*match.span()) if at in word_at] if match["time"] else []
        # The number that opens the next line of a list is not the minutes of this one.
        if any(labels.get(word.start) != "DATE" for word in found) and "\n" not in text[found[0].start : found[-1].end]:
            spans.append((found[0].start, found[-1].end))
    return spans


def _is_worth_a_search(text: str, entities: Sequence[Entity]) -> bool:
    names = " ".join([text[entity[0] : entity[1]] for entity in entities if entity[2] != "DATE"])
    return _may_tell_time(between_spans(text, entities)) or _may_tell_day(names)


def _within(word: TimeWord, label: str | None) -> TimeWord:
    """Of a name, only what no name holds counts: "rennes 9h30", but not "Bruxelles-Midi", nor "moins de 3h"."""
    is_clock = (word.form.isdigit() or word.form in ("h", ":")) and label not in ("PARTY", "WISH")
    return word if label in (None, "DATE") or word.form in _DAYS or is_clock else TimeWord(_HIDDEN, *word[1:])


def _patterns(scope: Scope) -> str:
    return "|".join(rule.pattern for rule in RULES if rule.scope is scope)


@cache
def _sure_rules() -> re.Pattern[str]:
    sure = f"{_patterns(Scope.ANYWHERE)}|{after(*_INTRODUCERS)}(?:{_patterns(Scope.INTRODUCED)})"
    return re.compile(rf"(?<!\S)(?:{'|'.join(_LOOKALIKES)}|(?P<time>{sure}))(?= )")


@cache
def _hints() -> frozenset[str]:
    """The words of those rules, less the small ones. A text with none of them and no digit needs no search."""
    patterns = f"{_patterns(Scope.ANYWHERE)}|{_patterns(Scope.INTRODUCED)}".replace(COUNTED, "").replace(THE, "")
    words = words_in(patterns, r"(?<![\\\[a-z])[a-z]+")
    return frozenset((words | NUMBERS).difference(GLUE, FILLERS, _COMMON.split()))


def _has_digit_or(hints: Collection[str], word: str) -> bool:
    for token in TOKEN.findall(word):
        for form in cautious_spelling(token).split():
            if form in hints or form.isdigit():
                return True
    return False


_may_tell_time = WordScreen(lambda word: _has_digit_or(_hints(), word))
_may_tell_day = WordScreen(lambda word: _has_digit_or(_DAYS, word))
