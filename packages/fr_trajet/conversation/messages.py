"""What to say back: what became of the reply, the trip as it stands, its trains, and the open question."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from ..text.french import with_preposition
from ..text.moments import french_hour, hours_and_minutes
from ..timetable import Journey
from .edits import Aside, AsideKind, Decline, Enquire, PickOne, StartAgain
from .replies import Reply, quoted
from .state import Booking, DialogueState, Listing
from .summary import day_of, listed, summary
from .trains import leg_on_show, matching

WHERE_TO = "Où voulez-vous aller ?"
_ASIDES: dict[AsideKind, str] = {
    "price": "Je ne connais pas les prix, seulement les horaires.",
    "help": "Dites-moi un trajet, comme « de Paris à Lyon demain à 8h ». Vous pouvez ensuite le corriger, "
    "demander un retour ou des trains « plus tard », et en choisir un.",
    "wait": "Prenez votre temps.",
    "goodbye": "À bientôt !",
    "thanks": "Avec plaisir.",
    "greeting": "Bonjour !",
}
_SHORT_REPLIES = {
    "unsure": ("Oui", "Non"),
    "which_end": ("Le départ", "L'arrivée"),
    "what_to_change": ("Le départ", "L'arrivée", "La date", "Rien"),
}
_MOST_UNREAD = 5


def opening(before: DialogueState, after: DialogueState, reply: Reply, now: datetime) -> str:
    """The first words of the answer to a reply that was understood."""
    kinds = {edit.kind for edit in reply.edits if isinstance(edit, Aside)}
    if before.bookings and not after.bookings:
        return "C'est annulé."
    if after != before:
        picked = " ".join(_trains(left, now)) if (left := after.just_settled(before)) else ""
        return " ".join(filter(None, [_ASIDES["price"] * ("price" in kinds), picked]))
    for edit in reply.edits:
        if isinstance(edit, Enquire) and after.booking:
            return _answer(after.booking, edit.train, now)
    said = next((words for kind, words in _ASIDES.items() if kind in kinds), "")
    is_closing = Decline() in reply.edits or StartAgain() in reply.edits
    return (
        "Très bien." if is_closing or (not said and after.booking and after.booking.trip.ready and not kinds) else said
    )


def apology(state: DialogueState, reply: Reply, reason: str) -> str:
    """The first words when nothing could be done with a reply."""
    if not reason and not reply.is_french and len(reply.text.split()) > 2:
        reason = "Je n'ai pas compris : je ne lis que le français."
    if not state.bookings:
        return reason or "Je n'ai pas compris de demande de trajet."
    return f"{reason} Je ne change rien." if reason else "Je n'ai pas compris, et je ne change rien."


def question_of(state: DialogueState) -> str | None:
    if (booking := state.booking) is None:
        return WHERE_TO
    if booking.trip.question and not booking.out.board:
        return booking.trip.question
    if booking.out.choice and booking.back.journeys and not booking.back.choice:
        return "Lequel prenez-vous au retour ?"
    if booking.back.choice and booking.out.journeys and not booking.out.choice:
        return "Lequel prenez-vous à l'aller ?"
    if state.at + 1 < len(state.bookings):
        is_open = booking.out.journeys and not booking.out.choice
        return "Lequel prenez-vous, avant de passer au trajet suivant ?" if is_open else "On passe au trajet suivant ?"
    return None


def short_replies(state: DialogueState) -> tuple[str, ...]:
    if (booking := state.booking) is None:
        return ()
    if booking.trip.missing == "confirmation":
        kind = next((doubt.kind for doubt in booking.trip.doubts if not doubt.is_remark), "unsure")
        return _SHORT_REPLIES.get(kind, ())
    if booking.trip.missing == "return_when" and not booking.trip.return_when:
        return ("Aller simple",)
    return ("Trajet suivant",) if booking.trip.ready and state.at + 1 < len(state.bookings) else ()


def message(state: DialogueState, first_words: str, now: datetime) -> str:
    said = [first_words]
    if booking := state.booking:
        several = len(state.bookings) > 1
        if understood := summary(booking.trip, now):
            title = f"Trajet {state.at + 1} sur {len(state.bookings)}" if several else "Votre trajet"
            said.append(f"{title} : {understood}." if not booking.out.board else "")
        if unread := [quoted(each.text) for each in booking.trip.unread[-_MOST_UNREAD:]]:
            said.append(f"Je ne peux pas tenir compte de {listed(unread, 'ni de')}.")
        said += _trains(booking, now)
    return " ".join(filter(None, [*said, question_of(state)]))


def _trains(booking: Booking, now: datetime) -> Iterator[str]:
    is_round = booking.trip.wishes.round_trip
    for listing, leg in (booking.out, "à l'aller" * is_round), (booking.back, "au retour"):
        heading = f"{leg[:1].upper()}{leg[1:]}, " * bool(leg)
        if listing.reason:
            yield f"{heading[:-2]} : {_lowered(listing.reason.french)}" if leg else listing.reason.french
        if listing.choice:
            yield _capitalised(f"{heading}vous avez choisi {_journey(listing.choice, now)}.")
            yield from (note.message for note in listing.choice.notes if note.code != "outside_window")
        elif listing.journeys and not listing.reason:
            yield _capitalised(f"{heading}{_offered(booking, listing, now)}")
            yield from _shared_notes(listing)


def _offered(booking: Booking, listing: Listing, now: datetime) -> str:
    journeys, is_arrivals = listing.journeys, listing.board == "arrivals"
    first, last = (each.arrival if is_arrivals else each.departure for each in (journeys[0], journeys[-1]))
    start = f"{day_of(first, now)} à {french_hour(first)}"
    if len(journeys) == 1:
        span = start
    elif first.date() == last.date():
        span = f"{day_of(first, now)} entre {french_hour(first)} et {french_hour(last)}"
    else:
        span = f"entre {start} et {day_of(last, now)} à {french_hour(last)}"
    if listing.board and (place := booking.trip.departure or booking.trip.arrival):
        what = f"arrivées {with_preposition('à', place.name)}" if is_arrivals else "départs "
        return f"voici les {what}{with_preposition('de', place.name) * (not is_arrivals)}, {span}."
    noun = _noun(journeys)
    return (
        f"voici {len(journeys)} {noun}s, qui partent {span}." if journeys[1:] else f"voici un {noun}, qui part {span}."
    )


def _shared_notes(listing: Listing) -> Iterator[str]:
    """What holds for every journey of the list. The rest is told beside each one."""
    first, *others = listing.journeys
    if not listing.page and all(any(note.code == "outside_window" for note in each.notes) for each in listing.journeys):
        yield "Aucun bon trajet ne tombe dans l'horaire demandé."
    for note in first.notes:
        if note.code in ("wish_unmet", "other_station") and all(note in each.notes for each in others):
            yield note.message


def _journey(journey: Journey, now: datetime) -> str:
    first, last = journey.legs[0], journey.legs[-1]
    return (
        f"le {_noun([journey])} de {french_hour(journey.departure)} du {day_of(journey.departure, now)}, "
        f"{_changes(journey)}. Il part {with_preposition('de', first.origin.name)} et arrive "
        f"{with_preposition('à', last.destination.name)} {_arrival(journey, now)}"
    )


def _answer(booking: Booking, train: PickOne, now: datetime) -> str:
    listing = booking.listing(train.leg or leg_on_show(booking, corrects=train.by is None))
    journeys = [listing.journeys[index] for index in matching(listing, train)]
    said = [
        f"Le {_noun([each])} de {french_hour(each.departure)} arrive {_arrival(each, now)}, "
        f"en {hours_and_minutes(each.duration)}, {_changes(each)}."
        for each in journeys
    ]
    return " ".join(said) or "Je ne sais pas de quel train vous parlez."


def _arrival(journey: Journey, now: datetime) -> str:
    other_day = f"{day_of(journey.arrival, now)} " * (journey.arrival.date() != journey.departure.date())
    return f"{other_day}à {french_hour(journey.arrival)}"


def _changes(journey: Journey) -> str:
    if journey.changes < 2:
        return "avec une correspondance" if journey.changes else "sans correspondance"
    return f"avec {journey.changes} correspondances"


def _noun(journeys: Sequence[Journey]) -> str:
    return "train" if all(leg.mode == "train" for each in journeys for leg in each.legs) else "trajet"


def _capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def _lowered(sentence: str) -> str:
    """But for a name."""
    return sentence[0].lower() + sentence[1:] if sentence.startswith(("Je ", "Mes ", "Les trains")) else sentence
