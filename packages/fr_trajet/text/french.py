"""Elision and contraction before a name: d'Épinal, du Mans, aux Sables-d'Olonne."""

import re

from .folding import strip_accents

CONTRACTIONS = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}
_RETURN_STEMS = {
    "retour": "- s",
    "rentr retourn": "e es ons ez ent er ant ais ait ions erai eras era erons erez eront erais erait erions eraient",
    "revien": "s t ne nes nent drai dras dra drons drez dront drais drait drions draient",
    "reven": "ir ons ez ant ais ait ions u ue us ues",
    "repar": "s t te tons tez tent tir tant tirai tiras tira tirons tirez tiront tirais tirait tirions",
}
RETURN_WORDS = frozenset(
    stem + ending.strip("-")
    for stems, endings in _RETURN_STEMS.items()
    for stem in stems.split()
    for ending in endings.split()
)
"""The nouns and verbs of going back, without their accents."""
_ARTICLE = re.compile(r"(les?) (.+)", re.IGNORECASE)


def contract(word: str, name: str) -> tuple[str, str]:
    """Join "de", "à" or "que" to a name. Gives what precedes the name, space included, and what is left of the name."""
    if (article := _ARTICLE.fullmatch(name)) and (joined := CONTRACTIONS.get((word, article[1].lower()))):
        return f"{joined} ", article[2]
    if word.endswith("e") and strip_accents(name[:1]).lower() in set("aeiouœ"):
        return f"{word[:-1]}'", name
    return f"{word} ", name


def with_preposition(preposition: str, name: str) -> str:
    return "".join(contract(preposition, name))
