import subprocess
import sys
from datetime import UTC, date, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from fr_trajet.dates import PARIS, in_paris, read_times, revise

seeded = settings(derandomize=True, max_examples=600, deadline=None, database=None)

WORDS = """demain hier lundi dimanche mars février le du au à de entre et ou non pas
avant après vers dans jusqu'à ce prochain dernier matin soir nuit midi minuit 8h 2h30 23h59 0h 24h 0 1 3 29 31 999 2026
1800 03/04 vingt sept heures jours
mois ans semaine week-end tôt tard fin Noël Pâques
 les 2e vacances boulot réunion match quinzaine premier heure 2h
lendemain veille retour partir arriver maintenant , - . {text}"""
pieces = st.lists(st.tuples(st.sampled_from(WORDS.split()) | st.text(max_size=3), st.booleans()), max_size=8)
moments = st.datetimes(
    datetime.fromisoformat("2000-01-01"),
    datetime.fromisoformat("2090-01-01"),
    timezones=st.sampled_from([None, UTC, PARIS]),
)


def request(pieces):
    text, spans = "", []
    for word, tagged in pieces:
        if tagged:
            spans.append((len(text), len(text) + len(word)))
        text += word + " "
    return text, spans


def check(times, now):
    for when in filter(None, (times.when, times.return_when)):
        assert when.start.timestamp() <= when.end.timestamp()
        assert when.end.timestamp() > in_paris(now).timestamp() - 60
        for bound in (when.start, when.end):
            assert bound.isoformat() == bound.astimezone(UTC).astimezone(PARIS).isoformat()
    if times.when and times.return_when:
        assert times.when.start.timestamp() <= times.return_when.end.timestamp()
    for doubt in times.doubts:
        assert getattr(times, doubt.field) is None
        assert doubt.question.endswith(" ?")


@seeded
@given(pieces, pieces, moments)
def test_any_words_give_sound_windows_or_a_question(first, reply, now):
    times = read_times(*request(first), now)
    check(times, now)
    check(revise(times.when, *request(reply), now), now)
    check(revise(times, *request(reply), now, leg="return_when"), now)


@seeded
@given(st.text(), st.lists(st.tuples(st.integers(-2, 30), st.integers(-2, 30)), max_size=3), moments)
def test_any_text_with_any_spans(text, spans, now):
    check(read_times(text, spans, now), now)


@seeded
@given(st.dates(date(2000, 1, 1), date(2090, 1, 1)), st.integers(1, 330), st.integers(3, 23), st.integers(0, 59))
def test_a_date_with_no_year_is_the_next_such_date(today, ahead, hour, minute):
    day = today + timedelta(ahead)
    text = f"le {day.day}/{day.month} à {hour}h{minute:02}"
    when = read_times(text, [(0, len(text))], datetime.fromisoformat(f"{today}T12:00")).when
    assert when.start == when.end == datetime(day.year, day.month, day.day, hour, minute, tzinfo=PARIS)


def test_common_phrases_import_no_library():
    code = """
import sys, datetime, fr_trajet.dates as dates
assert dates.read_times("demain à 8h", [(0, 11)], datetime.datetime(2026, 2, 10)).when
assert not {"holidays", "text_to_num", "rapidfuzz"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], check=True)
