"""Of the journeys that no other beats, keep those that a clerk would mention."""

from collections.abc import Callable, Iterable

from ..routing.query import Candidate

MINUTE, HOUR = 60, 3600
# A change is worth making if it lets one leave this much later, and not worth avoiding if it saves this much.
CHANGE_COSTS_AT_LEAST, CHANGE_COSTS_AT_MOST = 20 * MINUTE, 2 * HOUR
# Nobody travels that much longer to arrive this little sooner.
MUCH_LONGER, LITTLE_SOONER = 2 * HOUR, 30 * MINUTE
NEIGHBOURS = 8


def _uses_better_stations(a: Candidate, b: Candidate) -> bool:
    loss = max(b.start - a.start, 0) + max(a.finish - b.finish, 0)
    return a.journey.changes <= b.journey.changes and loss < b.handicap - a.handicap


def _beats(a: Candidate, b: Candidate) -> bool:
    ours, theirs = (-a.start, a.finish, a.journey.changes), (-b.start, b.finish, b.journey.changes)
    return ours != theirs and all(x <= y for x, y in zip(ours, theirs, strict=True))


def _is_simpler(a: Candidate, b: Candidate) -> bool:
    saved = b.journey.changes - a.journey.changes
    return saved > 0 and a.finish <= b.finish and b.start - a.start <= saved * CHANGE_COSTS_AT_LEAST


def _is_much_quicker(a: Candidate, b: Candidate) -> bool:
    saved = (b.finish - b.start) - (a.finish - a.start)
    if (added := a.journey.changes - b.journey.changes) > 0:
        return a.start >= b.start and a.finish <= b.finish and saved > added * CHANGE_COSTS_AT_MOST
    return a.start >= b.start and a.finish <= b.finish + LITTLE_SOONER and saved > MUCH_LONGER


_REASONS_TO_PREFER: tuple[Callable[[Candidate, Candidate], bool], ...] = (
    _uses_better_stations,
    _beats,
    _is_simpler,
    _is_much_quicker,
)


def sift(candidates: Iterable[Candidate]) -> list[Candidate]:
    """In order of start."""
    kept = sorted(candidates, key=lambda each: (each.start, each.finish))
    for is_preferred in _REASONS_TO_PREFER:
        kept = [b for n, b in enumerate(kept) if not any(is_preferred(a, b) for a in _around(kept, n))]
    return kept


def leading(candidates: Iterable[Candidate], count: int) -> list[Candidate]:
    """The first `count` departures that nothing overtakes, with the slower and simpler journeys between them."""
    seen: list[Candidate] = []
    for candidate in candidates:
        seen.append(candidate)
        if candidate.fastest and len(seen) >= count:
            settled = [each for each in sift(seen) if each.start <= candidate.reached]
            if chosen := _up_to(settled, count):
                return chosen
    kept = sift(seen)
    return _up_to(kept, count) or kept


def _up_to(kept: list[Candidate], count: int) -> list[Candidate]:
    ahead = [n for n, b in enumerate(kept) if all(a.finish > b.finish or a.start <= b.start for a in _around(kept, n))]
    # Two that start together are never parted, or the next page would lose one.
    return [each for each in kept if each.start <= kept[ahead[count - 1]].start] if len(ahead) >= count else []


def _around(candidates: list[Candidate], index: int) -> list[Candidate]:
    return candidates[max(index - NEIGHBOURS, 0) : index] + candidates[index + 1 : index + 1 + NEIGHBOURS]
