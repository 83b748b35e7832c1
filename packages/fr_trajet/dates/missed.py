"""Find the time words that the tagger left out, so that a request with a time is never booked without it."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate

from .words import MONTHS, NUMBERS, TOKEN, WEEKDAYS, plain, usual_spelling

_DAYS = frozenset({*WEEKDAYS, "demain", "aujourdhui"})
_FEASTS = frozenset({"noel", "paques", "toussaint", "pentecote", "ascension"})
# Every phrase below holds one of these or a digit.
_HINTS = _DAYS | {*MONTHS, *_FEASTS, "h", "min", "jour", "semaine", "mois", "week", "week end", "possible", "suite"}
_HINTS |= {"matin", "midi", "apres midi", "soir", "nuit", "minuit", "apres demain", "asap", "tantot"}
_TWO_MEANINGS = frozenset({"mer", "jeu", "sam", "vend", "ven", "dem", "dm", "mat", "jan", "se", "hardi", "domain"})
_STEMS = frozenset(word[:2] for word in _DAYS)
_HIDDEN = "_"
# Longer runs of characters stay out of the caches, which would keep them whole.
_LONGEST_CACHED = 64

_NUMBER = rf"(?:\d\d?|premier|{'|'.join(sorted(NUMBERS))})"
_MONTH, _DAY = (f"(?:{'|'.join(sorted(words))})" for words in (MONTHS, _DAYS))
_LENGTH = rf"(?:{_NUMBER} (?:a |ou ))?{_NUMBER} h(?: \d\d)?"
_LOOKALIKES = (
    rf"{_DAY} (?:dernier|passe)|bon apres midi",
    r"(?:en|pendant|depuis|dure\w*|met\w*|ai|avec|sous|que|depasse\w*|au (?:moins|plus)|y a|toutes les"
    rf"|(?:moins|plus|trajet|voyage|duree|retard|attente|correspondance|escale|pause|arret|marge) de?) {_LENGTH}",
    rf"{_LENGTH} (?:de?(?! {_HIDDEN}| la gare| gare| l apres| apres| chez)|sur|/)",
)
_PHRASES = (
    rf"(?:apres )?{_DAY}|2 main|2 m 1|asap|tantot|des que possible|tout de suite",
    rf"(?:[01]?\d|2[0-3]) (?:h|: [0-5]\d)|(?:a|vers|avant|apres|pour) (?:{_NUMBER} h|midi|minuit)",
    rf"{_NUMBER} {_MONTH}|(?:en|debut|mi|fin) {_MONTH}|[0-3]?\d / (?:0\d|1[0-2])",
    r"le [0-3]?\d(?= [,.?!]| $| (?:a|vers|avant|apres) \d| en (?:debut|fin))",
    r"(?:ce|le|la|l|de|en) (?:matin|apres midi|soir)|ce (?:midi|nuit|semaine|week end)",
    rf"(?:semaine|mois|week end) prochain|dans {_NUMBER} (?:min|h|jour|semaine|mois)",
    rf"(?:a|pour) (?:la |l )?(?:{'|'.join(sorted(_FEASTS))})",
)


def missed_dates(text: str, entities: Sequence[tuple[int, int, str]]) -> list[tuple[int, int]]:
    """The offsets of the unmistakable time words outside the DATEs among `entities`: start, end and label."""
    cuts = [0, *(cut for start, end, label in entities if label == "DATE" for cut in (start, end)), len(text)]
    undated = " ".join([text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)])
    chunks = undated.split()
    if max(map(len, chunks), default=0) <= _LONGEST_CACHED and not any(map(_may_tell_time, chunks)):
        return []
    labels = {offset: label for start, end, label in entities for offset in range(start, end)}
    tokens = [token for token in TOKEN.finditer(text) if token[0] != "-"]
    forms = [_form_within(token[0], labels.get(token.start())) for token in tokens]
    token_at = dict(zip(accumulate((len(form) + 1 for form in forms), initial=0), tokens, strict=False))
    spans = []
    for match in _pattern().finditer(" ".join([*forms, ""])):
        if match["time"] and (found := [token_at[at] for at in range(*match.span()) if at in token_at]):
            spans.append((found[0].start(), found[-1].end()))
    return spans


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{'|'.join(_LOOKALIKES)}|(?P<time>{'|'.join(_PHRASES)}))(?= )")


@lru_cache(maxsize=2**14)
def _may_tell_time(chunk: str) -> bool:
    return any(token.isdigit() or _form(token) in _HINTS for token in TOKEN.findall(chunk))


@lru_cache(maxsize=4096)
def _form(token: str) -> str:
    word = plain(token)
    return word if word in _TWO_MEANINGS else usual_spelling(word, mend=word[:2] in _STEMS)


def _form_within(token: str, label: str | None) -> str:
    """Of a name, only what no name holds counts: "rennes 9h30", but not "Bruxelles-Midi"."""
    if label is None:
        return _form(token) if len(token) <= _LONGEST_CACHED else plain(token)
    word = plain(token)
    return word if label != "DATE" and (word.isdigit() or word in _DAYS or word in ("h", ":")) else _HIDDEN
