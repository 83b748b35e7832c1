import copy
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fr_trajet import Conversation, TrajetError

REQUESTS = [
    "<DEPARTURE Paris> <ARRIVAL Lyon> <DATE demain à 10h>",
    "<DEPARTURE Paris> <ARRIVAL Marseille> par <VIA Lyon> <DATE jeudi>, retour <DATE le 25 à 15h>, <PARTY pour 3>",
    "un train <WISH direct> pour <ARRIVAL Lyon> <DATE vendredi matin>",
]
FIELDS = ["departure", "arrival", "via", "avoid", "when", "return_when", "party", "class", "changes", "pick", "exclude"]
# Each reply, with the fields that it names. A time with no leg names the one last spoken of.
REPLIES = {
    "depuis Lille": {"departure"},
    "je vais à Nice": {"arrival"},
    "en passant par Dijon": {"via"},
    "en évitant Valence": {"avoid"},
    "l'aller vendredi": {"when"},
    "je pars à 9h": {"when"},
    "retour le 26": {"return_when"},
    "pas de retour": {"return_when"},
    "à 17h": {"when", "return_when"},
    "on est 4": {"party"},
    "pour deux": {"party"},
    "avec mon vélo": {"party"},
    "en 1ère": {"class"},
    "sans changement": {"changes"},
    "le dernier train": {"pick"},
    "pas de Ouigo": {"exclude"},
    **{reply: set() for reply in ("plus tard au retour", "plus tôt", "le deuxième", "le dernier", "merci", "oui")},
    **{reply: set() for reply in ("il pleuvra dimanche ?", "j'ai 3 chats à nourrir ailleurs", "zzz")},
}
WORDS = """oui non pas de à le la par ou et dans celui premier deuxième 2 26 Metz Lyon Vienne demain 9h
11h12 retour l'aller , ? départ plus tard trop tôt annule remplace au lieu trajet suivant
décale d'une heure reste jours même pour direct sans 🙂"""


def values(trip):
    places = [
        [place and (place.id or place.text) for place in each]
        for each in ([trip.departure], [trip.arrival], trip.via, trip.avoid)
    ]
    wishes = trip.wishes
    rest = trip.when, trip.return_when, trip.party, wishes.travel_class, wishes.max_changes, wishes.pick, wishes.exclude
    return dict(zip(FIELDS, [*places, *rest], strict=True))


@settings(max_examples=120)
@given(
    st.sampled_from(REQUESTS),
    st.lists(
        st.tuples(
            st.sampled_from(["", "ah, ", "finalement "]), st.sampled_from(list(REPLIES)), st.sampled_from(["", " svp"])
        ),
        min_size=1,
        max_size=5,
    ),
)
def test_no_reply_changes_a_field_that_it_does_not_name(resume, read, request_, replies):
    chat, turn = resume(read(request_))
    for lead, reply, tail in replies:
        before, turn = values(turn.trip), chat.say(read(lead + reply + tail))
        changed = {name for name, value in values(turn.trip).items() if value != before[name]}
        assert changed <= REPLIES[reply] and len(changed) <= 1, reply
        assert turn.understood or not changed


@settings(max_examples=150)
@given(
    st.sampled_from(REQUESTS),
    st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join) | st.text(max_size=12), max_size=5),
)
def test_any_messages_leave_a_state_that_comes_back_whole(nlp, timetable, resume, read, request_, messages):
    chat, _ = resume(read(request_))
    for message in messages:
        before, turn = chat.to_dict(), chat.say(message)
        state = json.loads(json.dumps(chat.to_dict()))
        assert turn.understood or state == before
        assert turn.message and turn.chosen in (None, *turn.all_chosen)
        assert Conversation.from_dict(state, nlp, timetable).to_dict() == state


def test_the_state_does_not_grow_with_the_talk(resume, read):
    chat, _ = resume(read(REQUESTS[0]))
    sizes = []
    for _ in range(10):
        for reply in "retour dimanche", "plus tard", "l'aller jeudi", "le premier", "zzz", "non", "non", "aller simple":
            chat.say(read(reply))
        sizes.append(len(json.dumps(chat.to_dict())))
    assert len(set(sizes)) == 1 and sizes[0] < 8_000


def test_input_past_the_limits_is_refused(nlp, resume, read):
    chat, _ = resume(read(REQUESTS[0]))
    with pytest.raises(TrajetError, match="limit is 10,000"):
        chat.say("a " * 6_000)
    state = chat.to_dict()
    state["bookings"] *= 200
    with pytest.raises(TrajetError, match="over 200,000 bytes"):
        Conversation.from_dict(state, nlp)


@pytest.mark.parametrize(
    ("state", "problem"),
    [
        (None, "with its 'format'"),
        ({"format": 2}, "its format is 2"),
        ({"format": 1, "at": 3}, "no journey 3"),
        ({"format": 1, "now": "2026-02-10T09:30"}, "with its offset"),
        ({"format": 1, "bookings": [{"trip": {"party": {"size": "many"}}}]}, "party.size is 'many'"),
        ({"format": 1, "bookings": [{"trip": {}, "out": {"chosen": 0}}]}, "train 0 is chosen, out of 0"),
    ],
)
def test_a_bad_state_is_named(nlp, state, problem):
    with pytest.raises(TrajetError, match=problem):
        Conversation.from_dict(state, nlp)


def paths(value, path=()):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*path, key)
        yield from paths(inner, (*path, key))


@pytest.fixture(scope="module")
def stored(resume, read):
    talks = [[REQUESTS[1], "plus tard", "le premier", "Nîmes"], [REQUESTS[2], "Vienne", "le 31 avril"]]
    return [resume(*map(read, messages))[0].to_dict() for messages in talks]


@settings(max_examples=200)
@given(st.data())
def test_a_damaged_state_is_refused_or_works(nlp, timetable, read, stored, data):
    state = holder = copy.deepcopy(data.draw(st.sampled_from(stored)))
    *parents, last = data.draw(st.sampled_from(list(paths(state))))
    for key in parents:
        holder = holder[key]
    odd = [None, -1, 10**30, 1e308, "", "x", "\ud800", [], {}, True, "0001-01-01T00:00Z", "2030-01-01T00:00Z"]
    holder[last] = data.draw(st.sampled_from(odd))
    with suppress(TrajetError):
        chat = Conversation.from_dict(state, nlp, timetable)
        for reply in "le deuxième", "plus tôt", "oui", "l'arrivée", "à 9h", "celle près de Lyon", "retour le 26":
            assert json.dumps(chat.say(read(reply)).to_dict())
