import socket
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
import spacy
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

from fr_trajet import TrajetError, result_of
from fr_trajet.service import create_app, serve

from .helpers import JSON, NOW, REQUEST, TWO_JOURNEYS, leaving, post, refusal


@pytest.fixture
def remote(server):
    with httpx2.Client(base_url=server[0], trust_env=False, timeout=60) as client:
        yield client


def test_parse_gives_the_library_s_result(client, nlp):
    doc = nlp.make_doc(REQUEST)
    doc._.now = NOW
    assert post(client, "/parse", text=REQUEST, id=7, now=NOW) == result_of(nlp(doc), 7).to_dict()


def test_a_batch_keeps_its_order(client):
    items = [{"id": str(n), "text": f"{REQUEST} pour {n} personnes"} for n in range(200)]
    items[3]["now"] = "2026-03-01T08:00"
    results = post(client, "/parse/batch", items=items, now=NOW)["results"]
    assert [(each["id"], each["text"]) for each in results] == [(item["id"], item["text"]) for item in items]
    assert [each["now"][:10] for each in results[2:4]] == ["2026-02-10", "2026-03-01"]


def test_a_conversation_ends_in_journeys(client):
    trip = post(client, "/parse", text="Je voudrais un train pour Lyon", now=NOW)
    waiting = post(client, "/route", trip=trip)
    assert (waiting["journeys"], waiting["trip"]["question"]) == ([], "D'où partez-vous ?")
    for reply in "de Metz", "demain", "retour dimanche":
        trip = post(client, "/complete", trip=trip, reply=reply)
    routes = post(client, "/route", trip=trip)
    [leg] = routes["journeys"][0]["legs"]
    assert (leg["from"]["name"], leg["number"], leg["departure"]) == ("Metz", "2006", "2026-02-11T06:00:00+01:00")
    assert routes["return_journeys"][0]["departure"] == "2026-02-15T18:00:00+01:00"


def test_a_choice_and_a_default_departure(client):
    trip = post(client, "/parse", text="Je voudrais un train pour Metz", default_departure="Brest")
    assert trip["departure"]["town"] == "Brest"
    trip = post(client, "/complete", trip=trip, reply="non, à Sainte-Colombe")
    choice = trip["choices"][1]
    assert post(client, "/complete", trip=trip, choice=choice)["arrival"] == choice


def test_an_empty_batch(client):
    assert post(client, "/parse/batch", items=[]) == {"results": []}


def test_each_endpoint_keeps_the_party_the_wishes_and_what_is_unread(client):
    text = "Je voudrais aller de Metz à Lyon demain pour 2 adultes, en première classe, côté fenêtre"
    parsed = post(client, "/parse", text=text, now=NOW)
    for trip in (
        parsed,
        post(client, "/parse/batch", items=[{"text": text}], now=NOW)["results"][0],
        post(client, "/complete", trip=parsed, reply="plutôt jeudi"),
        post(client, "/route", trip=parsed)["trip"],
        post(client, "/chat", message=text, now=NOW)["turn"]["trip"],
    ):
        assert (trip["party"]["size"], trip["wishes"]["travel_class"]) == (2, 1)
        assert [each["text"] for each in trip["unread"]] == ["côté fenêtre"]


def test_each_part_gets_its_journeys(client):
    trip = post(client, "/parse", text=TWO_JOURNEYS, now=NOW)
    routes = post(client, "/route", trip=trip)
    assert (routes["journeys"], routes["reason"]["code"]) == ([], "several")
    assert [leaving(offer)[0] for offer in routes["offers"]] == ["12T06:00", "16T08:00"]


def test_a_journey_has_its_waits_and_notes(client):
    routes = post(client, "/route", text="Je voudrais aller de Metz à Dijon demain", now=NOW)
    [journey] = routes["journeys"]
    assert [leg["wait_minutes"] for leg in journey["legs"]] == [0, 5]
    assert [note["code"] for note in journey["notes"]] == ["tight_change"]


def test_later_journeys(client):
    page = {"direction": "later", "than": "2026-02-11T14:00"}
    assert leaving(post(client, "/route", text=REQUEST, now=NOW, page=page))[0] == "11T16:00"


def test_route_asks_what_parse_asks(client):
    text = "De Lille à Bruges samedi"
    question = post(client, "/parse", text=text, now=NOW)["question"]
    assert "Belgique" in question
    assert post(client, "/route", text=text, now=NOW)["trip"]["question"] == question


def test_no_trip_has_no_journey(client):
    routes = post(client, "/route", text="Merci beaucoup et bonne journée")
    assert (routes["trip"]["intent"], routes["journeys"]) == ("NOT_TRIP", [])


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/parse", {}, "text: Field required"),
        ("/parse", {"text": 3}, "text: Input should be a valid string"),
        ("/parse", {"text": "a", "date": NOW}, "date: Extra inputs"),
        ("/parse", {"text": "a", "now": "demain"}, "now: Input should be a valid datetime"),
        ("/parse", {"text": "a", "now": "0001-01-01T00:00"}, "the year is not between"),
        ("/parse", {"text": "a", "id": "\ud83d"}, "id"),
        ("/parse", {"text": "a" * 100_001}, "the limit is 100,000"),
        ("/parse", {"text": "a", "default_departure": "Denver"}, "'Denver' is unknown"),
        ("/parse/batch", {"items": [{"text": "a"}] * 1001}, "at most 1000"),
        ("/parse/batch", {"items": [{"text": "a"}, {"text": "a" * 100_001}]}, "items.1: The text has"),
        ("/complete", {"trip": {}}, "either reply or choice"),
        ("/complete", {"trip": {"intent": "NOT_TRIP"}, "reply": "Metz"}, "no trip to complete"),
        ("/complete", {"trip": {"text": "\ud83d"}, "reply": "Metz"}, "trip"),
        ("/complete", {"trip": {"when": {"text": "", "start": NOW, "end": NOW}}, "reply": "à 9h"}, "no offset"),
        ("/complete", {"trip": {}, "choice": {"text": "Oz", "start": 0, "end": 2}}, "'Oz' is not among"),
        ("/parse/batch", {"items": [{"text": "a"}, {"text": "a", "default_departure": "Denver"}]}, "items.1: "),
        ("/route", {"trip": {"parts": [{"now": NOW}]}}, "no offset"),
        (
            "/route",
            {"text": REQUEST, "page": {"direction": "later", "than": "0001-01-01T00:00"}, "now": NOW},
            "the year is not between",
        ),
        ("/route", {}, "either text or trip"),
        ("/route", {"text": REQUEST, "now": "2026-06-01T08:00"}, "2026-02-19"),
    ],
)
def test_bad_values_are_named(client, path, body, cause):
    assert cause in refusal(client, path, **body)


def test_bodies_that_are_not_json(client):
    assert client.post("/parse", content="{", headers=JSON).status_code == 400
    assert client.post("/parse", content=b'{"text": "\xe9"}', headers=JSON).status_code == 400
    assert client.post("/parse", data={"text": REQUEST}).status_code == 415


@settings(max_examples=40)
@given(st.text(st.characters(exclude_categories=())))
def test_any_text_is_answered(client, noise):
    result = post(client, "/parse", text=f"{noise} {REQUEST}")
    assert all(result["text"][each["start"] : each["end"]] == each["text"] for each in result["entities"])
    assert not post(client, "/complete", trip={}, reply=noise)["ready"]


def test_words_do_not_pile_up(client, own_nlp):
    trip = post(client, "/parse", text=f"{REQUEST} avec Zébulonette")
    post(client, "/complete", trip=trip, reply="de Trifouillis")
    assert not {"Zébulonette", "Trifouillis"} & set(own_nlp.vocab.strings)


def test_openapi_and_health(client):
    api = client.get("/openapi.json").json()
    assert set(api["paths"]) == {"/parse", "/parse/batch", "/complete", "/route", "/chat", "/health"}
    schema = api["paths"]["/parse"]["post"]["responses"]["200"]["content"]["application/json"]["schema"]
    fields = api["components"]["schemas"][schema["$ref"].split("/")[-1]]["properties"]
    assert set(fields) == set(post(client, "/parse", text=REQUEST))
    assert client.get("/health").json()["timetable"] == {"first_day": "2026-02-10", "last_day": "2026-02-19"}


def test_each_example_of_the_reference_works(client):
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        if "post" in methods:
            examples = methods["post"]["requestBody"]["content"]["application/json"]["examples"]
            for example in examples.values():
                answer = post(client, path, **example["value"])
                answer = answer.get("turn") or answer.get("results", [answer])[0]
                assert answer["journeys"] if path in ("/route", "/chat") else answer["ready"], example


def test_a_crash_is_logged_without_the_sentence(caplog, monkeypatch):
    def crash(docs):
        raise KeyError(docs[0].text)

    nlp = spacy.blank("fr_trajet")
    monkeypatch.setattr(nlp, "pipe", crash)
    response = TestClient(create_app(nlp)).post("/parse", json={"text": REQUEST})
    assert response.status_code == 500
    assert "KeyError" in caplog.text
    assert "Metz" not in caplog.text + response.text


def test_the_server_logs_no_sentence(remote, server):
    post(remote, "/parse", text=REQUEST)
    assert remote.get("/parse", params={"text": REQUEST}).status_code == 405
    assert remote.post("/parse", json={"sentence": REQUEST}).status_code == 422
    assert "Metz" not in server[1].read_text()


def test_the_body_limit_holds_with_and_without_a_length(remote):
    pieces = [b'{"text": "a"', *[b" " * 2**16] * 65, b"}"]
    for content in b"".join(pieces), iter(pieces):
        refusal = remote.post("/parse", content=content, headers=JSON)
        assert refusal.status_code == 413
        assert refusal.json() == {"detail": "The body is larger than the limit of 4,194,304 bytes."}
    assert remote.post("/parse", content=iter(pieces[:9] + pieces[-1:]), headers=JSON).status_code == 200


def test_concurrent_requests_get_their_own_answers(remote):
    def ask(n):
        return post(
            remote, "/parse", text=f"{REQUEST} à 9h{n:02} avec Zoé{n}", id=n, now=f"2026-02-{n % 28 + 1:02}T08:00"
        )

    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(ask, range(60))) == list(map(ask, range(60)))


def test_a_port_in_use_is_named(own_nlp):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(TrajetError, match="Cannot listen on"):
        serve(own_nlp, None, "127.0.0.1", taken.getsockname()[1])
