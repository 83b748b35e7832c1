"""Elision and contraction before a name: d'Épinal, du Mans, aux Sables-d'Olonne."""

import re

from .folding import strip_accents

CONTRACTIONS = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}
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
