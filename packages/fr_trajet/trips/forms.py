"""In a form, the label of a line says what its value is, whatever the model made of it."""

import re
from collections.abc import Sequence

from ..labels import PLACE_LABELS
from ..text.folding import fold
from .marks import Marking

_LABEL = re.compile(r"(?:^|[\n/|;,.])([^\n/|;,.:]{1,40}):[^\S\n]*\Z")
_SPOT = r"(?:(?:gare|ville|lieu|point) (?:de |d )?)?"
_ROLES = {
    "DEPARTURE": re.compile(rf"{_SPOT}(?:depart|origine|provenance)|au depart de"),
    "ARRIVAL": re.compile(rf"{_SPOT}(?:arrivee|destination)"),
}
_PAPERWORK = re.compile(
    r"\b(?:centre de (?:couts?|frais|profit)|code|matricule|service|agence|societe|entreprise|adresse|tel|telephone|ref"
    r"|reference|dossier|projet|factur\w+|imputation|budget|rattachement|etablissement|naissance|ne le|nee le|siege"
    r"|date de (?:la )?(?:demande|saisie|commande|creation)|fait le|valid\w+)\b"
)
_REACH = 50


def as_labelled(text: str, marks: Sequence[Marking]) -> list[Marking]:
    """Paperwork is no part of the trip: its places become `LOC`, and its dates go."""
    kept = []
    for mark in marks:
        found = _LABEL.search(text, max(mark.start - _REACH, 0), mark.start)
        label = fold(found[1]) if found else ""
        if label and mark.label in PLACE_LABELS:
            role = next((role for role, words in _ROLES.items() if words.fullmatch(label)), None)
            mark = mark._replace(label=role or ("LOC" if _PAPERWORK.search(label) else mark.label))
        if not (mark.label == "DATE" and _PAPERWORK.search(label)):
            kept.append(mark)
    return kept
