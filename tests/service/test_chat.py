import json

import pytest

from fr_trajet import Conversation, Timetable

from .helpers import JSON, NOW, REQUEST, TWO_JOURNEYS, leaving, post, refusal


@pytest.fixture
def chat(client):
    """Takes one step, and gives the turn."""

    def step(**body):
        answer = post(client, "/chat", state=step.state, now=NOW, **body)
        step.state = answer["state"]
        return answer["turn"]

    step.state = None
    return step


def test_each_turn_is_the_library_s(chat, nlp, feed):
    library = Conversation(nlp, Timetable.load(feed), now=NOW)
    assert chat() == library.turn.to_dict()
    for message in "Je voudrais un train pour Lyon demain", "de Metz", "retour dimanche", "merci":
        assert chat(message=message) == library.say(message).to_dict()


def test_the_buttons_page_and_pick_each_way(chat):
    assert leaving(chat(message=f"{REQUEST} à 7h, retour dimanche"))[0] == "11T08:00"
    assert leaving(chat(page="earlier"))[-1] == "11T06:00"
    assert leaving(chat(page="later"))[0] == "11T08:00"
    assert chat(pick=1)["chosen"]["departure"][8:16] == "11T10:00"
    assert leaving(chat(page="later", back=True), "return_journeys")[0] == "16T18:00"
    turn = chat(pick=0, back=True)
    assert [turn[key]["departure"][8:16] for key in ("chosen", "chosen_return")] == ["11T10:00", "16T18:00"]


def test_a_choice(chat):
    choice = chat(message="Je voudrais aller de Metz à Sainte-Colombe")["trip"]["choices"][1]
    assert chat(choice=choice)["trip"]["arrival"]["insee"] == choice["insee"]


def test_no_part_is_lost(chat):
    turn = chat(message=TWO_JOURNEYS)
    assert (turn["part"], turn["part_count"]) == (1, 2)
    assert [part["arrival"]["town"] for part in turn["parts"]] == ["Lyon", "Dijon"]
    assert leaving(chat(part=1))[0] == "16T08:00"


def test_the_entities_are_the_message_s(client):
    assert post(client, "/chat", message=REQUEST)["entities"] == post(client, "/parse", text=REQUEST)["entities"]


def test_an_old_state_offers_no_train_that_has_left(client):
    state = post(client, "/chat", message=REQUEST, now=NOW)["state"]
    assert leaving(post(client, "/chat", state=state, now="2026-02-11T15:00")["turn"]) == ["11T16:00", "11T18:00"]
    assert leaving(post(client, "/chat", state=state, now="2026-02-15T08:00")["turn"]) == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"state": "a"}, "state: Input should be a valid dictionary"),
        ({"state": {}}, "conversation"),
        ({"state": {"format": 99}}, "conversation"),
        ({"message": "a", "pick": 0}, "only one of message and pick"),
        ({"message": "a" * 10_001}, "at most 10000 characters"),
        ({"pick": -1}, "pick: "),
        ({"pick": 0}, "journey"),
        ({"page": "sideways"}, "'earlier' or 'later'"),
    ],
)
def test_bad_values_are_named(client, body, cause):
    assert cause in refusal(client, "/chat", **body)


def test_a_huge_state_is_refused(client, chat):
    chat(message=REQUEST)
    response = client.post("/chat", json={"state": chat.state | {"padding": "a" * 2**22}})
    assert (response.status_code, "limit" in response.json()["detail"]) == (413, True)


def test_a_damaged_state_is_refused_or_answered(client, chat):
    def damaged(value):
        yield from (None, -1, "\ud83d", [[]])
        if isinstance(value, dict):
            yield from (value | {key: wrong} for key in value for wrong in damaged(value[key]))

    chat(message=f"{REQUEST}, retour dimanche")
    chat(pick=0)
    for state in list(damaged(chat.state))[::3]:
        body = json.dumps({"state": state, "message": "plus tard"})
        assert client.post("/chat", content=body, headers=JSON).status_code in (200, 422), state
