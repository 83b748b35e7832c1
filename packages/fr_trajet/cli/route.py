"""`trajet route`."""

import sys
from datetime import datetime
from typing import TYPE_CHECKING

from spacy.language import Language

from ..components.extensions import dated_doc, result_of
from ..components.loading import DEFAULT_MODEL, load_pipeline
from ..errors import TrajetError
from ..results import Result
from ..text.printable import printable
from .commands import fail
from .display import show, show_json
from .options import AsJson, Feeds, Model, Now, Refresh, Sentence, load_timetable, sentence_of

if TYPE_CHECKING:
    from ..timetable import Timetable


def route(
    sentence: Sentence,
    feeds: Feeds = None,
    refresh: Refresh = False,
    as_json: AsJson = False,
    model: Model = DEFAULT_MODEL,
    now: Now = None,
) -> None:
    """Find the trains for one request. On a terminal, ask for what it lacks."""
    from ..timetable import NOT_A_TRIP, Offer, format_offer

    text, nlp = sentence_of(sentence), load_pipeline(model)
    result = result_of(nlp(dated_doc(nlp, text, now)))
    offer = Offer(result, reason=NOT_A_TRIP)
    if result.intent == "TRIP":
        timetable = load_timetable(feeds, now, refresh)
        if (
            sys.stdin
            and sys.stdin.isatty()
            and sys.stderr.isatty()
            and not result.parts
            and not timetable.offer(result, now=now).board
        ):
            result = _converse(result, nlp, timetable, now)
        offer = timetable.offer(result, now=now)

    if as_json:
        show_json(offer.to_dict())
    elif board := format_offer(offer):
        show(board if "→".encode(sys.stdout.encoding or "ascii", "ignore") else board.replace("→", "->"))
    if failures := [part.no_journey for part in offer.offers or [offer] if part.no_journey]:
        fail("\n".join(failures))


def _converse(result: Result, nlp: Language, timetable: "Timetable", now: datetime | None) -> Result:
    """Ask until the trip is ready or the reply is empty. Questions go to standard error, clear of the answer."""
    trip = timetable.locate(result)
    while not trip.ready:
        print(printable(f"{trip.question} "), end="", file=sys.stderr, flush=True)
        if not (reply := sys.stdin.readline().strip()):
            break
        try:
            trip = timetable.locate(trip.complete(reply, nlp=nlp, now=now))
        except TrajetError as error:
            print(printable(str(error)), file=sys.stderr)
    return trip
