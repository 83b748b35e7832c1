import json

import pytest
import spacy

from fr_trajet import Conversation, Timetable

NOW = "2026-02-10T09:30"  # A Tuesday
STOPS = {
    "87686006": ("Paris Gare de Lyon", 48.845, 2.373),
    "87723197": ("Lyon Part Dieu", 45.761, 4.859),
    "87751008": ("Marseille Saint-Charles", 43.303, 5.381),
}


@pytest.fixture(scope="package")
def read():
    """Process a text whose entities are marked, as in "de <DEPARTURE Metz>", so that no model plays a part."""
    nlp = spacy.blank("fr_trajet")
    nlp.add_pipe("station_resolver")
    nlp.add_pipe("trip_builder")

    def read(marked, sure=True):
        text, spans = "", []
        for piece in marked.replace(">", "<").split("<"):
            label, _, words = piece.partition(" ")
            if label in {"DEPARTURE", "ARRIVAL", "VIA", "AVOID", "LOC", "PER", "DATE", "PARTY", "WISH"}:
                spans.append((len(text), len(text) + len(words), label))
                piece = words
            text += piece
        doc = nlp.make_doc(text)
        doc.ents = [doc.char_span(*span) for span in spans]
        doc.cats = {} if sure else {"TRIP": 0.6, "NOT_TRIP": 0.4}
        doc._.now = NOW
        return nlp(doc)

    return read


@pytest.fixture(scope="package")
def timetable(tmp_path_factory):
    """In February 2026, a train leaves each end of Paris-Lyon-Marseille at 12 past every hour from 6 to 20.

    It takes two hours to Lyon, and two more from there.
    """
    trips, calls = [], []
    for way, stops in enumerate([list(STOPS), list(STOPS)[::-1]]):
        for hour in range(6, 21):
            trips.append(f"{way}-{hour},R,S,{6000 + 100 * way + hour}")
            for n, stop in enumerate(stops):
                calls.append(f"{way}-{hour},{n},StopArea:OCE{stop},{hour + 2 * n}:12:00,{hour + 2 * n}:12:00")
    tables = {
        "agency": ["agency_name,agency_timezone", "Rail,Europe/Paris"],
        "routes": ["route_id,route_type", "R,2"],
        "stops": ["stop_id,stop_name,stop_lat,stop_lon"]
        + [f"StopArea:OCE{uic},{name},{lat},{lon}" for uic, (name, lat, lon) in STOPS.items()],
        "calendar_dates": ["service_id,date,exception_type"] + [f"S,202602{day:02},1" for day in range(1, 29)],
        "trips": ["trip_id,route_id,service_id,trip_short_name", *trips],
        "stop_times": ["trip_id,stop_sequence,stop_id,arrival_time,departure_time", *calls],
    }
    folder = tmp_path_factory.mktemp("line")
    for name, rows in tables.items():
        (folder / f"{name}.txt").write_text("\n".join(rows))
    return Timetable.load(folder)


@pytest.fixture(scope="package")
def resume(nlp, timetable):
    """The conversation after some messages. Its state goes through JSON before each, as it does in the service."""

    def resume(*messages, trains=timetable, now=NOW):
        chat, turn = Conversation(nlp, trains, now=NOW), None
        for message in messages:
            turn = (chat := Conversation.from_dict(json.loads(json.dumps(chat.to_dict())), nlp, trains)).say(message)
        return Conversation.from_dict(json.loads(json.dumps(chat.to_dict())), nlp, trains, now=now), turn

    return resume


@pytest.fixture(scope="package")
def say(resume, read):
    """The last turn. Messages are marked as for `read`, so that the tests hold whatever the model."""
    return lambda *messages, **options: resume(*map(read, messages), **options)[1]
