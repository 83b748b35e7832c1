"""Words that only say why a field was asked for: "le moins cher, je suis fauché"."""

from collections.abc import Iterable

from ...text.patterns import either, pattern
from .hints import has_hint
from .statements import Statement
from .vocabulary import STATUSES

_STATUS = rf"{either(STATUSES)}s?|\d\d ans"
_REASONS: dict[tuple[str, object], str] = {
    ("pick", "fastest"): "pressee?s?",
    ("pick", "first"): "pressee?s?",
    (
        "pick",
        "cheapest",
    ): rf"fauchee?s?|budget|serre|(?:beaucoup de )?(?:sous|argent)|economies?|chomeu\w+|boursiere?|{_STATUS}",
    ("max_changes", 0): "changement|changer",
    ("travel_class", 1): r"confort\w*",
    ("night", True): "dormir|allongee?",
    ("mode", "train"): r"ecolo\w*|carbone|co2|polluant|peur (?:de le|en) avion",
    ("brings", "wheelchair"): r"handicap\w*|mobilite reduite|\w+plegique",
    **{("cards", card): rf"abonnee?|reduction|reduc|{_STATUS}" for card in ("avantage", "liberte", "max", "other")},
}


def is_a_reason(words: str, statements: Iterable[Statement]) -> bool:
    """Whether these `unread` words explain one of the statements, and ask for nothing more."""
    wanted = [(each.topic, each.value) for each in statements if each.stance == "wanted"]
    rest = words
    for source in filter(None, map(_REASONS.get, wanted)):
        rest = pattern(rf"\b(?:{source}) ").sub("", rest)
    return rest != words and not has_hint(rest)
