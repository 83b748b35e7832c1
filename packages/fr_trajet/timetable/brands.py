"""What a ride is: its mode, the name to show, and the brands that a traveller may ask for or refuse."""

import re
from collections.abc import Iterable
from functools import cache
from typing import get_args

from ..results import Brand
from ..text.folding import fold
from .journeys import Mode

BITS = {brand: 1 << n for n, brand in enumerate(get_args(Brand))}
_WORDS = {
    "tgv": "tgv|inoui|ouigo|lyria|ice|eurostar|thalys|trenitalia|frecciarossa",
    "inoui": "inoui",
    "ouigo": "ouigo",
    "ter": "ter|tramtrain|navette",
    "intercites": "intercites",
}
# The basic route types of GTFS, then the extended ones by their hundreds.
_MODES: dict[Mode, tuple[set[int], set[int]]] = {
    "train": ({0, 1, 2, 12}, {1, 3, 4, 5, 6, 9}),
    "coach": ({3, 11}, {2, 7, 8}),
    "boat": ({4}, {10, 12}),
    "cable": ({5, 6, 7}, {13, 14}),
    "plane": (set(), {11}),
    "taxi": (set(), {15}),
}


def mode_of(route_type: int) -> Mode:
    modes = (mode for mode, (basic, extended) in _MODES.items() if route_type in basic or route_type // 100 in extended)
    return next(modes, "other")


def sncf_ride(brand: str, mode: Mode) -> tuple[Mode, str]:
    """SNCF files its replacement coaches under rail routes, and calls OUIGO's slow trains just "Train"."""
    mode = "coach" if brand.startswith("Car") else "train" if brand.startswith("Train") else mode
    return mode, "OUIGO Train Classique" if brand == "Train" else brand


def bits_of(brands: Iterable[str]) -> int:
    return sum({BITS[brand] for brand in brands})


MAIN_LINE = bits_of(["tgv", "intercites"])


@cache
def ride_bits(mode: str, brand: str) -> int:
    named = [name for name, words in _WORDS.items() if re.search(rf"\b({words})\b", fold(brand))]
    return bits_of([*named, "coach"] if mode == "coach" else named)
