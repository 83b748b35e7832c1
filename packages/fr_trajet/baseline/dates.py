"""Find time phrases with one regular expression."""

import re

from spacy.tokens import Doc, Span

_WEEKDAY = "(?:lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche)"
_MONTH = "(?:janvier|f[ée]vrier|mars|avril|mai|juin|juillet|ao[uû]t|septembre|octobre|novembre|d[ée]cembre)"
_PART = "(?:matin(?:[ée]e)?|apr[èe]s[- ]midi|aprem|soir(?:[ée]e)?|nuit|journ[ée]e)"
_PERIOD = "(?:semaine|week[- ]?end|mois|[ée]t[ée]|hiver|ann[ée]e|an)"
_COUNT = r"(?:\d+|une?|deux|trois|quatre|cinq|six|sept|huit|neuf|dix|onze|quinze|vingt)"
_NEXT = "(?:prochaine?|derni[eè]re?|en huit)"
_PIECES = (
    rf"(?:(?:le|ce) )?{_WEEKDAY}(?: {_NEXT}| \d\d?(?:er)?\b(?! ?[h:])(?: {_MONTH})?)?",
    r"(?:apr[èe]s[- ]|avant[- ])?(?:demain|2main|dem1|hier)|aujourd.?hui|auj|ajd|maintenant|no[ëe]l|p[âa]ques",
    rf"(?:le |du |au )?\d\d?(?:er)?(?: au \d\d?)? {_MONTH}(?: \d{{4}})?|(?:le )?\d\d?/\d\d?(?:/\d{{2,4}})?",
    rf"du \d\d? au \d\d?|le \d\d?(?:er)?\b(?! ?[h:])|(?:en|fin|d[ée]but|mi)[- ](?:{_MONTH}(?: \d{{4}})?|\d{{4}})",
    rf"(?:(?:ce|cette|cet|le|la|dans la|en(?: (?:fin|d[ée]but) d.)?) ?)?{_PART}",
    rf"(?:ce|cette|cet) {_PERIOD}|(?:l[ae] |l.){_PERIOD} {_NEXT}",
    rf"(?:dans|il y a) {_COUNT} (?:minutes?|heures?|jours?|semaines?|mois|ans?)",
    r"(?:(?:[àa] partir de|[àa]|vers|avant|apr[èe]s|d[èe]s|entre) )?(?<!en )"
    rf"(?:\d\d? ?h(?: ?\d\d)?|\d\d?:\d\d|{_COUNT} heures?(?: et demie)?|midi|minuit)",
)
_PIECE = rf"(?:{'|'.join(_PIECES)})"
DATE = re.compile(rf"\b{_PIECE}\b(?: (?:et )?{_PIECE}\b)*", re.IGNORECASE)


def find_dates(doc: Doc) -> list[Span]:
    spans = (doc.char_span(*match.span(), "DATE", alignment_mode="expand") for match in DATE.finditer(doc.text))
    return [span for span in spans if span]
