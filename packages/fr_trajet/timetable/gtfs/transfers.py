"""Where and how fast one can change, from transfers.txt and the links within cities."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, cast

from ..loading.feed import BadValue, Feed, look_up, parse
from ..schedule import DAY, ChangeKind
from .links import link_seconds
from .stops import Stations
from .trips import FeedTrip

RECOMMENDED, TIMED, MINIMUM_TIME, FORBIDDEN, IN_SEAT, NOT_IN_SEAT = range(6)
_TYPES = {"": RECOMMENDED} | {str(kind): kind for kind in range(6)}


class Node(NamedTuple):
    """One side of a change. What no rule asks about is left empty, so that most stations are a single node."""

    station: int
    stop: str = ""
    route: str = ""
    trip: str = ""

    def generalisations(self) -> set["Node"]:
        return {Node(self.station, *parts) for parts in product(*[("", part) for part in self[1:]])}


class TransferRule(NamedTuple):
    precedence: tuple[int, int, int]
    """The specification's order: trips before routes before platforms."""
    type: int
    seconds: int | None


class Transfers:
    def __init__(self, stations: Stations) -> None:
        self.nodes: dict[Node, int] = {}
        self._stations = stations
        self._rules: dict[tuple[Node, Node], TransferRule] = {}
        self._named: dict[int, set[Node]] = defaultdict(set)
        self._plain_nodes: dict[int, int] = {}
        """Of the stations that no rule names."""
        self._no_entry: set[tuple[int, str]] = set()
        self._no_exit: set[tuple[int, str]] = set()

    def read(self, feed: Feed, number: int, stops: dict[str, int], trips: dict[str, FeedTrip]) -> None:
        def side(stop: str, route: str, trip: str, end: int) -> Node:
            if not stop and trip:
                stop = trips[trip].calls[end].stop
            station = look_up(stops, stop, "stop_id")
            platform = "" if stop == self._stations.stops[station].id else stop
            node = Node(station, *[part and f"{number}:{part}" for part in (platform, "" if trip else route, trip)])
            self._named[station].add(node)
            return node

        columns = "from_stop_id from_route_id from_trip_id to_stop_id to_route_id to_trip_id min_transfer_time"
        with feed.table("transfers", "transfer_type", columns, needed=False) as rows:
            for kind, from_stop, from_route, from_trip, to_stop, to_route, to_trip, time in rows:
                with rows.skipping:
                    transfer_type = look_up(_TYPES, kind, "transfer_type")
                    seconds = parse(int, time, "min_transfer_time") if time else None
                    if not 0 <= (seconds or 0) <= DAY:
                        raise BadValue(f"invalid min_transfer_time {time!r}")
                    if transfer_type == NOT_IN_SEAT or any(trip and trip not in trips for trip in (from_trip, to_trip)):
                        continue
                    a, b = side(from_stop, from_route, from_trip, -1), side(to_stop, to_route, to_trip, 0)
                    stop_count, route_count, trip_count = (bool(x) + bool(y) for x, y in zip(a[1:], b[1:], strict=True))
                    self._rules[a, b] = TransferRule((trip_count, route_count, stop_count), transfer_type, seconds)
                    if transfer_type == IN_SEAT and from_trip and to_trip:
                        self._let_stay(trips[from_trip], trips[to_trip], a, b)

    def _let_stay(self, first: FeedTrip, second: FeedTrip, a: Node, b: Node) -> None:
        """Those who stay seated need no leave to alight or to board, so open these calls, to them alone."""
        if not first.calls[-1].alights:
            first.calls[-1] = first.calls[-1]._replace(alights=True)
            self._no_exit.add((a.station, a.trip))
        if not second.calls[0].boards:
            second.calls[0] = second.calls[0]._replace(boards=True)
            self._no_entry.add((b.station, b.trip))

    def entries(self) -> list[bool]:
        return [(node.station, node.trip) not in self._no_entry for node in self.nodes]

    def exits(self) -> list[bool]:
        return [(node.station, node.trip) not in self._no_exit for node in self.nodes]

    def nodes_of(self, trip: FeedTrip, number: int, stops: dict[str, int]) -> tuple[int, ...]:
        """The nodes at which a trip calls."""
        stations = [stops[call.stop] for call in trip.calls]
        if None not in (nodes := tuple(map(self._plain_nodes.get, stations))):
            return cast(tuple[int, ...], nodes)
        return tuple(
            self._node(station, number, call.stop, trip) for station, call in zip(stations, trip.calls, strict=True)
        )

    def _node(self, station: int, number: int, stop: str, trip: FeedTrip) -> int:
        node = Node(station)
        if named := self._named.get(station):
            exact = Node(station, *[f"{number}:{part}" for part in (stop, trip.route.id, trip.id)])
            matching = [node, *named & exact.generalisations()]
            node = Node(*[max(parts) for parts in zip(*matching, strict=True)])
        index = self.nodes.setdefault(node, len(self.nodes))
        if not named:
            self._plain_nodes[station] = index
        return index

    def changes(self, links: dict[tuple[int, int], int]) -> Iterator[tuple[int, int, int, int]]:
        """Every possible change, as the rows of `Schedule.changes`."""
        served = {node.station for node in self.nodes}
        for station in sorted(self._named.keys() - served):  # One can still walk from where nothing calls.
            for node in sorted(self._named[station]):
                self.nodes[node] = len(self.nodes)
        nodes = defaultdict(list)
        for node, index in self.nodes.items():
            nodes[node.station].append((index, node.generalisations() & self._named[node.station]))
        entries, exits = self.entries(), self.exits()
        pairs = {(station, station) for station in nodes} | {(a.station, b.station) for a, b in self._rules}
        for here, there in sorted(pairs | set(links)):
            for (source, source_sides), (target, target_sides) in product(nodes[here], nodes[there]):
                rules = [self._rules[sides] for sides in product(source_sides, target_sides) if sides in self._rules]
                if not (exits[source] and entries[target]) and all(rule.type != IN_SEAT for rule in rules):
                    continue
                if rules:
                    rule = max(rules, key=lambda rule: (rule.precedence, rule.type, rule.seconds or 0))
                    if rule.type != FORBIDDEN:
                        yield source, target, *self._apply(rule, here, there)
                elif here == there:
                    yield source, target, 0, ChangeKind.ORDINARY
                elif (here, there) in links:
                    yield source, target, links[here, there], ChangeKind.CITY_LINK

    def _apply(self, rule: TransferRule, here: int, there: int) -> tuple[int, ChangeKind]:
        if rule.type in (TIMED, IN_SEAT):
            return rule.seconds or 0, ChangeKind.GUARANTEED
        if rule.seconds is None and here != there:
            return link_seconds(self._stations.stops[here], self._stations.stops[there]), ChangeKind.ORDINARY
        return rule.seconds or 0, ChangeKind.ORDINARY
