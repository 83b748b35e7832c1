"""`trajet route`."""

import sys

from ..components.extensions import dated_doc, result_of
from ..components.loading import DEFAULT_MODEL, load_pipeline
from .chat import ask_what_is_missing, show_board
from .commands import fail
from .display import show_json
from .options import AsJson, Feeds, Model, Now, Refresh, Sentence, load_timetable, sentence_of


def route(
    sentence: Sentence,
    feeds: Feeds = None,
    refresh: Refresh = False,
    as_json: AsJson = False,
    model: Model = DEFAULT_MODEL,
    now: Now = None,
) -> None:
    """Find the trains for one request. On a terminal, ask for what it lacks."""
    from ..timetable import NOT_A_TRIP, Offer

    text, nlp = sentence_of(sentence), load_pipeline(model)
    doc = nlp(dated_doc(nlp, text, now))
    result = result_of(doc)
    offer = Offer(result, reason=NOT_A_TRIP)
    if result.intent == "TRIP":
        timetable = load_timetable(feeds, now, refresh)
        if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
            result = ask_what_is_missing(doc, nlp, timetable, now)
        offer = timetable.offer(result, now=now)

    if as_json:
        show_json(offer.to_dict())
    else:
        show_board(offer)
    if failures := [part.no_journey for part in offer.offers or [offer] if part.no_journey]:
        fail("\n".join(failures))
