"""`trajet chat`, and the questions of `trajet route`. What is said goes to standard error, clear of the trains."""

import sys
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer
from spacy.language import Language
from spacy.tokens import Doc

from ..components.extensions import result_of
from ..components.loading import DEFAULT_MODEL, load_pipeline
from ..errors import TrajetError
from ..files.decoding import decode
from ..results import Result
from ..text.printable import printable
from ..trips.building import with_parts
from .display import show
from .options import Feeds, Model, Now, Refresh, load_timetable

if TYPE_CHECKING:
    from ..conversation import Conversation, Turn
    from ..timetable import Offer, Timetable

FirstWords = Annotated[list[str] | None, typer.Argument(metavar="[SENTENCE]", help="The first message, in French.")]


def chat(
    sentence: FirstWords = None,
    feeds: Feeds = None,
    refresh: Refresh = False,
    model: Model = DEFAULT_MODEL,
    now: Now = None,
) -> None:
    """Talk until a train is chosen, one message a line. An empty line ends it."""
    from ..conversation import Conversation
    from ..timetable import Offer

    conversation = Conversation(load_pipeline(model), load_timetable(feeds, now, refresh), now=now)
    turn = conversation.say(" ".join(sentence)) if sentence else conversation.turn
    shown: object = None
    while True:
        print(printable(turn.message), file=sys.stderr, flush=True)
        if turn.trip:
            # The message has told how the trains stand to the times asked.
            trip = replace(turn.trip, when=None, return_when=None)
            if turn.chosen in turn.journeys and not turn.question:
                return show_board(Offer(trip, turn.all_chosen))
            if (turn.journeys, turn.return_journeys) != shown:
                show_board(Offer(trip, turn.journeys, turn.return_journeys, board=turn.board))
        shown = (turn.journeys, turn.return_journeys)
        if (answered := _next_turn(conversation, "> " * sys.stdin.isatty())) is None:
            return None
        turn = answered


def ask_what_is_missing(request: Doc, nlp: Language, timetable: "Timetable", now: datetime | None) -> Result:
    """Ask until every journey of the request is ready, or until an empty reply."""
    from ..conversation import MAX_MESSAGE_CHARACTERS, Conversation
    from ..conversation.completion import in_place_of

    result = result_of(request)
    if len(result.text) > MAX_MESSAGE_CHARACTERS or all(trip.ready for trip in result.parts or [result]):
        return result
    conversation = Conversation(nlp, timetable, now=now)
    turn = conversation.say(request)
    while turn.trip and not turn.board:
        waiting = [index for index, trip in enumerate(turn.parts or [turn.trip]) if not trip.ready]
        if waiting and turn.trip.ready:
            turn = conversation.open_part(waiting[0])
        elif waiting and (answered := _next_turn(conversation, f"{turn.message} ")):
            turn = answered
        else:
            break
    if turn.trip is None:
        raise TrajetError("The request was called off.")
    return in_place_of(result, with_parts(turn.parts) if turn.parts else turn.trip)


def show_board(offer: "Offer[Any]") -> None:
    from ..timetable import format_offer

    if board := format_offer(offer):
        show(board if "→".encode(sys.stdout.encoding or "ascii", "ignore") else board.replace("→", "->"))


def _next_turn(conversation: "Conversation", prompt: str) -> "Turn | None":
    while True:
        print(printable(prompt), end="", file=sys.stderr, flush=True)
        try:
            reply = decode(sys.stdin.buffer.readline()).strip()
            return conversation.say(reply) if reply else None
        except TrajetError as error:
            print(printable(str(error)), file=sys.stderr)
