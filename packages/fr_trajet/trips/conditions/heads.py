"""Add the phrases about travellers up to a head count."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .nouns import CHILDREN, OFFSPRING
from .statements import Travellers

_YOUNG = frozenset(noun.replace("-", " ") for noun in f"{CHILDREN} {OFFSPRING}".split())


class HeadCount(NamedTuple):
    size: int | None
    children: int
    is_sure: bool = True


def vague_among(phrases: Sequence[Travellers]) -> set[Travellers]:
    """Those with no number. A crowd has one once its people are counted: "en famille, 2 adultes et 2 enfants"."""
    is_counted = any(each.number and each.number > each.children and not each.hosts for each in phrases)
    has_total = any(each.kind == "total" and each.number and each.name != "alone" for each in phrases)
    is_listed = any(each.link == "besides" for each in phrases)

    def is_covered(who: Travellers) -> bool:
        if who.name == "crowd" or not who.name or who.name in _YOUNG:  # No total tells how many are children.
            return is_counted and who.name == "crowd"
        # "Avec des amis, on sera 4", and "des randonneurs, 14 adultes"
        return has_total or (is_counted and who.kind == "counted" and not who.hosts and not is_listed)

    return {each for each in phrases if each.number is None and not is_covered(each)}


def recount(before: HeadCount, phrases: Sequence[Travellers]) -> HeadCount:
    """The count after a reply, which may add to it ("plus un enfant"), detail it ("dont un enfant") or replace it."""
    first = phrases[0]
    is_new_child = not before.children and all(who.hosts and who.kind == "counted" and who.children for who in phrases)
    if before.size and first.link == "among":
        return _count_heads([Travellers("total", before.size), *phrases])
    if before.size and (first.link == "besides" or is_new_child) and all(who.number for who in phrases):
        newcomers = [who for who in phrases if who.link != "among"]
        is_sure = not any(who.is_guess for who in phrases)
        return HeadCount(before.size + _sum(newcomers), before.children + sum(who.children for who in phrases), is_sure)
    heads = _count_heads(phrases)
    keeps_children = all(who.kind == "total" for who in phrases) and before.children < (heads.size or 0)
    return heads._replace(children=before.children) if keeps_children else heads


def without(before: HeadCount, leaving: Iterable[Travellers]) -> HeadCount:
    """The count after "sans les enfants". One traveller is always left."""
    size, children, _ = before
    for who in leaving:
        if size and who.kind != "total":
            is_young = who.children or who.name in _YOUNG
            number = who.number or (children if is_young else 0)
            size, children = max(size - number, 1), max(children - number * bool(is_young), 0)
    return HeadCount(size, children)


def _count_heads(phrases: Sequence[Travellers]) -> HeadCount:
    """A total that is given holds. Otherwise everyone is added up, with the speaker if the others come along."""
    if phrases[0].name == "alone" and any(each.hosts for each in phrases):
        phrases = phrases[1:]  # "seule avec mon fils"
    groups = _once_each(each for each in phrases if each.kind != "total")
    totals = [each for each in phrases if each.kind == "total" and each.number]
    children = sum(each.children for each in groups)
    if not totals:
        is_known = groups and not vague_among(phrases)
        return HeadCount(_added_up(groups) if is_known else None, children, not any(each.is_guess for each in groups))
    size = _sum(total for total in totals if total is totals[0] or total.link == "besides")
    if totals[0].link == "besides" and phrases[0].kind == "speaker" and totals[0].name not in ("billet", "place"):
        size += 1  # "moi + 2"
    is_sure = all(total.number == size or total.link for total in totals[1:]) and not totals[0].is_guess
    following = phrases[phrases.index(totals[-1]) + 1 :]
    if following and totals[0].name not in ("billet", "place") and (following[0].kind == "counted" or size == 1):
        if following[0].link == "besides" or (following[0].hosts and size - _sum(following) < 2):
            return HeadCount(size + _sum(following), children, is_sure)  # "2 personnes et un bébé"
        is_sure &= not following[0].hosts  # Is the baby one of the three in "on est 3 avec un bébé"?
    return HeadCount(size, children, is_sure and _added_up(groups) <= size)


def _once_each(groups: Iterable[Travellers]) -> list[Travellers]:
    kept: dict[object, Travellers] = {}
    for index, each in enumerate(groups):
        kept.setdefault(each.name if each.kind in ("known", "speaker") else index, each)
    return list(kept.values())


def _added_up(groups: Sequence[Travellers]) -> int:
    groups = [each for each in groups if each.link != "among"]
    adults = [each for each in groups if each.kind == "adults"]
    others = [each for each in groups if each.kind != "adults"]
    known_adults = sum((each.number or 0) - each.children for each in others if each.kind != "counted")
    hosts = 0
    if others and all(each.hosts for each in others):
        has_partner = known_adults > 0  # "avec ma femme et nos enfants"
        hosts = 1 if has_partner else max(each.hosts for each in others)
    elif others and others[0] is groups[0] and others[0].kind == "known" and others[0].link == "besides":
        hosts = 1  # "J'ai une carte, et ma femme aussi"
    # "Mes parents, deux seniors" are two, and "un senior et sa fille" too.
    is_restated = adults and adults[0] is not groups[0] and not adults[0].link and _sum(adults) == known_adults + hosts
    return _sum(others) + (_sum(adults) if adults and not is_restated else hosts)


def _sum(phrases: Iterable[Travellers]) -> int:
    return sum(each.number or 0 for each in phrases)
