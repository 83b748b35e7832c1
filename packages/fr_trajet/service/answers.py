"""What each endpoint answers: a thin layer over the pipeline, the timetable and `Conversation`."""

import json
from collections.abc import Sequence
from datetime import datetime
from functools import partial

from fastapi.concurrency import run_in_threadpool
from spacy.tokens import Doc

from ..components.extensions import result_of
from ..conversation import Conversation
from ..dates import read_now
from ..errors import TrajetError
from ..results import Result, Trip, adapter
from ..timetable import NOT_A_TRIP, DownloadError, Offer, Timetable
from .pipeline import SharedPipeline, turns_of
from .schemas import (
    BatchRequest,
    ChatAnswer,
    ChatRequest,
    CompleteRequest,
    Health,
    ParseRequest,
    RouteRequest,
    TimetableDays,
)
from .timetables import TimetableSource

# A state holds several characters of JSON for each that the traveller wrote.
STATE_BYTES_PER_CHARACTER = 20


class Answers:
    def __init__(self, pipeline: SharedPipeline, timetables: TimetableSource) -> None:
        self._pipeline, self._nlp, self._timetables = pipeline, pipeline.nlp, timetables

    async def parse(self, request: ParseRequest) -> Result:
        return await self._pipeline.read([(request.text, request.now)], lambda docs: self._result(request, docs[0]))

    async def parse_batch(self, batch: BatchRequest) -> list[bytes]:
        """The pieces of a `BatchAnswer`. Each turn writes its own: all at once, they would stall every request."""
        lengths = [len(item.text) for item in batch.items]
        for index, length in enumerate(lengths):
            if length > (limit := self._nlp.max_length):
                raise TrajetError(f"items.{index}: The text has {length:,} characters, and the limit is {limit:,}.")
        pieces = [b'{"results":[']
        for turn in turns_of([len(item.text) + len(item.default_departure or "") for item in batch.items]):
            texts = [(batch.items[index].text, batch.items[index].now or batch.now) for index in turn]
            pieces.append(await self._pipeline.read(texts, partial(self._json_items, batch.items, turn)))
        return [*pieces, b"]}"]

    async def complete(self, request: CompleteRequest) -> Result:
        def finish(docs: list[Doc]) -> Result:
            return request.trip.complete(request.choice or docs[0], nlp=self._nlp, now=request.now)

        texts = [] if request.reply is None else [(request.reply, request.now)]
        return await self._pipeline.read(texts, finish, len(request.trip.text))

    async def route(self, request: RouteRequest) -> Offer[Result]:
        trip = request.trip or await self.parse(ParseRequest(text=request.text or "", now=request.now))
        if trip.intent != "TRIP":
            return Offer(trip, reason=NOT_A_TRIP)
        if (timetable := await self._timetables.get()) is None:
            raise DownloadError(self._timetables.failure or "")
        now = request.now or _present_for(trip, timetable)
        offer = await run_in_threadpool(
            timetable.offer, trip, now=now, page=request.page, return_page=request.return_page
        )
        if offer.reason and offer.reason.code == "outside_feed" and not offer.journeys:
            raise TrajetError(offer.reason.message)
        return offer

    async def chat(self, request: ChatRequest) -> ChatAnswer:
        timetable, no_timetable = await self._timetables.get(), self._timetables.failure

        def finish(docs: list[Doc]) -> ChatAnswer:
            if request.state is None:
                chat = Conversation(self._nlp, timetable, now=request.now)
            else:
                chat = Conversation.from_dict(request.state, self._nlp, timetable, now=request.now)
            entities = result_of(docs[0]).entities if docs else ()
            if docs or request.choice:
                turn = chat.say(request.choice or docs[0])
            elif request.page:
                turn = chat.page(request.page, back=request.back)
            elif request.pick is not None:
                turn = chat.pick(request.pick, back=request.back)
            elif request.part is not None:
                turn = chat.open_part(request.part)
            else:
                turn = chat.turn
            return ChatAnswer(turn=turn, entities=entities, no_timetable=no_timetable, state=chat.to_dict())

        texts = [] if request.message is None else [(request.message, request.now)]
        return await self._pipeline.read(texts, finish, len(json.dumps(request.state)) // STATE_BYTES_PER_CHARACTER)

    async def health(self) -> Health:
        source, meta = self._timetables, self._nlp.meta
        if source.loaded:
            await source.get()  # Only a router that has started is known to work.
        timetable, faults = source.loaded, [source.failure] if source.failure else []
        is_broken = bool(timetable and faults)
        if timetable and timetable.last_day < read_now(None).date():
            faults.append(
                f"The timetable ended on {timetable.last_day}: only a request with an earlier now has trains."
            )
        return Health(
            status="broken" if is_broken else "degraded" if faults else "ok",
            model=f"{meta['lang']}_{meta['name']} {meta['version']}",
            timetable=TimetableDays.model_validate(timetable, from_attributes=True) if timetable else None,
            publishers=list(timetable.publishers if timetable else ()),
            warnings=[*faults, *(timetable.warnings if timetable else ())],
        )

    def _result(self, request: ParseRequest, doc: Doc) -> Result:
        result = result_of(doc, request.id)
        if request.default_departure is None:
            return result
        return result.with_default_departure(request.default_departure, nlp=self._nlp)

    def _json_items(self, items: Sequence[ParseRequest], turn: range, docs: list[Doc]) -> bytes:
        pieces = [b""] if turn.start else []
        for index, doc in zip(turn, docs, strict=True):
            try:
                pieces.append(adapter(Result).dump_json(self._result(items[index], doc)))
            except TrajetError as error:
                raise TrajetError(f"items.{index}: {error}") from None
        return b",".join(pieces)


def _present_for(trip: Trip, timetable: Timetable) -> datetime:
    """The clock, since the trip may be days old. Its own time holds if it is later, or for a timetable of the past."""
    clock = read_now(None)
    return trip.now if trip.now and (trip.now > clock or clock.date() > timetable.last_day) else clock
