"""Write days and hours in French, whatever the locale."""

from datetime import date, datetime, timedelta

_WEEKDAYS = ("lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi", "dimanche")
_MONTHS = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre".split()  # noqa: SIM905


def french_day(day: date) -> str:
    """As in "samedi 1er février"."""
    return f"{_WEEKDAYS[day.weekday()]} {day.day if day.day > 1 else '1er'} {_MONTHS[day.month - 1]}"


def french_hour(moment: datetime) -> str:
    return f"{moment.hour}h{moment.minute:02}"


def hours_and_minutes(duration: timedelta) -> str:
    hours, minutes = divmod(round(duration.total_seconds() / 60), 60)
    return f"{hours} h {minutes:02}" if hours else f"{minutes} min"
