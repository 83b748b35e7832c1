"""The intents and entity labels, which docs/labels.md explains."""

from typing import get_args

from .results import Intent

INTENTS: tuple[Intent, ...] = get_args(Intent)
ROLES = ("DEPARTURE", "ARRIVAL", "VIA", "AVOID")
PLACE_LABELS = (*ROLES, "LOC")
LABELS = (*PLACE_LABELS, "PER", "DATE", "PARTY", "WISH")
