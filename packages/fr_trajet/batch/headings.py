"""Read the date in the heading that a mail program writes above a quoted, forwarded or saved message."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from ..dates import read_now
from ..text.folding import strip_accents

_DATED_LINE = re.compile(
    r"^[ \t>*]*(?:(?:le|on) (?=.*\n?.*(?:ecrit|wrote))|(?:date|envoye(?: le)?|sent)\s?:)(.{0,80})", re.MULTILINE
)
_SAVED_HEADING = re.compile(r"\s*(?:(?P<french>de)|from)\s?:.*\n(?:.+\n){1,8}", re.IGNORECASE)
_SUBJECT = re.compile(r"^(?:objet|sujet|subject)\s?:", re.IGNORECASE | re.MULTILINE)
_MONTHS = ("jan", "fe", "mar", "a[vp]r", "ma[iy]", "jui?n", "jui?l", "a[ou]", "sep", "oct", "nov", "dec")
_DAY = re.compile(
    r"(?P<iso>\d{4}-\d\d-\d\d)|(?P<first>\d\d?)[/.](?P<second>\d\d?)[/.](?P<in>\d{4}|\d\d)"
    r"|(?:(?P<day>\d\d?)(?:er)? )?(?P<month>[a-z]{3,9})\.? (?:(?P<late_day>\d\d?),? )?(?P<year>\d{4})"
)
_HOUR = re.compile(r"(\d\d?) ?[:h] ?(\d\d)(?::\d\d)?\s?([ap]m)?")


def written_at(heading: str, later: datetime) -> datetime:
    """The last date that a mail program wrote above a quoted message, or else that of the `later` one."""
    for line in reversed(_DATED_LINE.findall(strip_accents(heading).lower())):
        if (day := _DAY.search(line)) and (moments := [it for it in _readings(day, line) if it <= later]):
            return max(moments)
    return later


def sent_at(text: str) -> datetime | None:
    """The date of a message that was saved as text, under "De :" and "Envoyé :". In French, the day comes first."""
    if not (heading := _SAVED_HEADING.match(text[:2000].replace("\r", ""))):
        return None
    if not _SUBJECT.search(heading[0]):  # "De : Metz", "À : Paris" and "Date : …" make a form.
        return None
    for line in _DATED_LINE.findall(strip_accents(heading[0]).lower()):
        if (day := _DAY.search(line)) and (moments := list(_readings(day, line))):
            return moments[0] if heading["french"] else moments[-1]
    return None


def _readings(day: re.Match[str], line: str) -> Iterator[datetime]:
    """02/03 is either way round, as the program's language has it."""
    if day["iso"]:
        days = [day["iso"].split("-")]
    elif day["first"]:
        year = f"20{day['in'][-2:]}"
        days = [[year, day["second"], day["first"]], [year, day["first"], day["second"]]]
    else:
        months = (str(number) for number, start in enumerate(_MONTHS, 1) if re.match(start, day["month"]))
        days = [[day["year"], month, day["day"] or day["late_day"] or "0"] for month in months]
    clock = _HOUR.search(line, day.end())
    hour, minute, half = (int(clock[1]), int(clock[2]), clock[3]) if clock else (0, 0, None)
    hour = hour % 12 + 12 * (half == "pm") if half else hour
    for year, month, number in days:
        with suppress(ValueError):
            yield read_now(f"{year}-{month:0>2}-{number:0>2}T{hour:02}:{minute:02}")
