"""Tell whether two publishers' names may be those of one station."""

from functools import lru_cache

from ..text.folding import fold

_FILLER = frozenset("d de des du gare hall int international l la le les rer sncf station".split())  # noqa: SIM905


@lru_cache(2**14)
def telling_words(name: str) -> frozenset[str]:
    return frozenset(word for word in fold(name).split() if word not in _FILLER and not word.isdigit())


def are_alike(first: str, second: str) -> bool:
    """One says all that the other does: "Gare du Nord" and "Paris Nord", but not "Paris Nord" and "Paris Est"."""
    fewer, more = sorted(map(telling_words, (first, second)), key=len)
    return bool(fewer) and fewer <= more
