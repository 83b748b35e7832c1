"""Lay statements over a party and its wishes. Only what they name changes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

from ...results import Doubt, Party, Unread, Wishes
from ..questions import AnyTrip, with_way_back
from .heads import HeadCount, recount, vague_among, without
from .statements import Statement

_PARTY_FIELDS, _WISH_FIELDS = ([field.name for field in fields(each)] for each in (Party, Wishes))
_QUESTIONS = {
    "travel_class": "Voulez-vous voyager en première ou en seconde classe ?",
    "max_changes": "Combien de changements acceptez-vous ?",
    "pick": "Voulez-vous le premier train ou le dernier ?",
    "mode": "Par quel moyen de transport voulez-vous voyager ?",
    "brand": "Quels trains acceptez-vous ?",
}
HOW_MANY = Doubt("party", "Combien de personnes voyagent, enfants compris ?", kind="rivals")
_NO_WISH = {"night": False, "round_trip": False}
_COVERS = {"tgv": {"tgv", "inoui", "ouigo"}}


class TravelTerms(NamedTuple):
    party: Party = Party()
    wishes: Wishes = Wishes()
    unread: tuple[Unread, ...] = ()
    doubts: tuple[Doubt, ...] = ()


_NO_TERMS = TravelTerms()


def apply_statements(text: str, statements: Sequence[Statement], current: TravelTerms = _NO_TERMS) -> TravelTerms:
    """`text` is the one that the statements come from. Statements that contradict each other give a doubt."""
    if not statements:
        return current
    draft = _Draft(current)
    by_topic: dict[str, list[Statement]] = defaultdict(list)
    for statement in _corrected(_with_coach_as_brand(statements)):
        by_topic[statement.topic].append(statement)
    for topic, said in by_topic.items():
        if topic == "people":
            draft.count(said)
        elif topic == "brand":
            draft.choose_brands(said)
        elif topic in ("cards", "brings"):
            draft.pack(topic, said)
        elif topic == "unread":
            draft.unread += said
        else:
            draft.choose(topic, said)
    if draft.values["only"] and draft.values["mode"] in ("plane", "car", "boat"):
        draft.ask_about("mode", True)
    unread = _as_unread(text, draft.unread)
    party = Party(**{name: draft.values.pop(name) for name in _PARTY_FIELDS})
    return TravelTerms(
        party, Wishes(**draft.values), tuple(dict.fromkeys([*current.unread, *unread])), tuple(draft.doubts)
    )


def with_statements(trip: AnyTrip, text: str, statements: Sequence[Statement]) -> AnyTrip:
    """The trip after the statements of a reply. It has yet to be reviewed."""
    terms = apply_statements(text, statements, TravelTerms(trip.party, trip.wishes, trip.unread, trip.doubts))
    revised = replace(trip, **terms._asdict())
    if any(each.topic == "round_trip" for each in statements) and not terms.wishes.round_trip:
        kept = tuple(doubt for doubt in terms.doubts if doubt.field != "return_when")
        return replace(revised, return_when=None, doubts=kept)
    return with_way_back(revised)


class _Draft:
    def __init__(self, current: TravelTerms) -> None:
        self.values: dict[str, Any] = {name: getattr(current.party, name) for name in _PARTY_FIELDS}
        self.values |= {name: getattr(current.wishes, name) for name in _WISH_FIELDS}
        self.doubts = list(current.doubts)
        self.unread: list[Statement] = []

    def count(self, said: list[Statement]) -> None:
        coming = [each.value for each in said if each.stance == "wanted"]
        leaving = [each.value for each in said if each.stance != "wanted"]
        vague = vague_among(coming)
        self.unread += [each for each in said if each.stance == "wanted" and each.value in vague]
        heads = HeadCount(self.values["size"], self.values["children"])
        heads = recount(heads, coming) if coming else without(heads, leaving)
        self.values |= {"size": heads.size, "children": heads.children}
        self._ask(HOW_MANY, not heads.is_sure)

    def pack(self, topic: str, said: list[Statement]) -> None:
        kept = list(self.values[topic])
        for each in said:
            if each.stance == "wanted":
                kept.append(each.value)
            else:  # "Sans carte" is without any.
                kept = [value for value in kept if each.value not in (value, "other")]
        if len(set(kept)) > 1 and topic == "cards" and any(each.link == "correction" for each in said):
            kept = kept[-1:]
        self.values[topic] = tuple(dict.fromkeys(kept))

    def choose_brands(self, said: list[Statement]) -> None:
        wanted, refused, waived = (_values(said, stance) for stance in ("wanted", "refused", "waived"))
        is_narrowed = {"tgv"} < set(wanted) <= _covered(["tgv"]) and not any(each.link == "or" for each in said)
        if is_narrowed:
            wanted.remove("tgv")  # "un TGV, en Inoui"
        only, exclude = ((), ()) if None in waived else (self.values["only"], self.values["exclude"])
        if not wanted:
            wanted_before = [brand for brand in only if brand not in _covered(refused)]
            only = (*wanted_before, *waived) if wanted_before and not set(waived) & set(only) else ()
        else:
            only = (*wanted, *filter(None, waived))  # "un TGV, sinon un TER"
        exclude = [brand for brand in exclude if _covered([brand]).isdisjoint(wanted + waived)]
        self.values |= {"only": tuple(dict.fromkeys(only)), "exclude": tuple(dict.fromkeys([*exclude, *refused]))}
        self.ask_about("brand", not _covered(refused).isdisjoint(wanted))

    def choose(self, topic: str, said: list[Statement]) -> None:
        wanted, refused = _values(said, "wanted"), _values(said, "refused")
        if topic == "travel_class" and len(refused) == 1 and not wanted:
            wanted = [3 - refused[0]]
        is_open = len(wanted) > 1 and any(each.link == "or" for each in said)
        is_in_doubt = not set(wanted).isdisjoint(refused) or (len(wanted) > 1 and not is_open)
        if topic == "max_changes" and is_open:
            wanted = [max(wanted)]
        elif topic == "pick" and len(wanted) > 1 and not {"first", "last"} <= set(wanted):
            self.unread += [each for each in said if each.stance == "wanted" and each.value != wanted[0]]
            is_in_doubt = False
        elif is_open:
            self.unread += [said[0]._replace(end=said[-1].end)] * (topic != "travel_class")
            wanted = []
            self.values[topic] = None
        if wanted:
            self.values[topic] = wanted[0]
        elif any(each.value in (None, self.values[topic]) for each in said):
            self.values[topic] = _NO_WISH.get(topic)
        elif topic in ("night", "pick") and refused:
            self.unread += said
        if topic in _QUESTIONS:
            self.ask_about(topic, is_in_doubt)

    def ask_about(self, topic: str, is_in_doubt: bool) -> None:
        self._ask(Doubt("wishes", _QUESTIONS[topic], kind="rivals"), is_in_doubt)

    def _ask(self, doubt: Doubt, is_in_doubt: bool) -> None:
        """Whatever is said on a topic answers the earlier question about it."""
        self.doubts = [each for each in self.doubts if each != doubt] + [doubt] * is_in_doubt


def _as_unread(text: str, statements: Iterable[Statement]) -> list[Unread]:
    """Pieces of one phrase that only a space parts are put together again."""
    stretches: list[tuple[int, int]] = []
    for each in sorted(statements, key=lambda each: each.start):
        if stretches and each.link == "same_span" and not text[stretches[-1][1] : each.start].strip(" '’"):
            stretches[-1] = stretches[-1][0], max(stretches[-1][1], each.end)
        else:
            stretches.append((each.start, each.end))
    return [Unread(text[start:end], start, end) for start, end in stretches]


def _values(said: Iterable[Statement], stance: str) -> list[Any]:
    return list(dict.fromkeys(each.value for each in said if each.stance == stance))


def _covered(brands: Iterable[str]) -> set[str]:
    return {each for brand in brands for each in _COVERS.get(brand, {brand})}


def _with_coach_as_brand(statements: Sequence[Statement]) -> Iterable[Statement]:
    """A coach is a means of transport, but the timetable's coaches can be refused or accepted like a brand."""
    for index, each in enumerate(statements):
        if each.value != "coach":
            yield each
            continue
        neighbours = [statements[index - 1]] * (index > 0 and each.link == "or")
        neighbours += [other for other in statements[index + 1 : index + 2] if other.link == "or"]
        if each.stance != "wanted" or any(other.topic == "brand" for other in neighbours):
            yield each._replace(topic="brand")
            if each.stance == "wanted":
                continue
        yield each


def _corrected(statements: Iterable[Statement]) -> list[Statement]:
    """After "non" or "plutôt", a statement takes the place of the last of its kind."""
    kept: dict[int, Statement] = {}
    last: dict[object, int] = {}
    for index, each in enumerate(statements):
        kind = (each.topic, each.stance) if each.topic != "people" else (each.value.kind, bool(each.value.children))
        is_detail = each.topic == "people" and each.value.link == "among"  # "3 finalement, dont un enfant"
        if each.link == "correction" and each.topic not in ("unread", "brings") and not is_detail:
            kept.pop(last.get(kind, last.get("people", -1) if each.topic == "people" else -1), None)
        kept[index], last[kind], last[each.topic] = each, index, index
    return list(kept.values())
