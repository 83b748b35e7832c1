"""Add parties and wishes to a request, wherever people put them. Their words are in rules/conditions.txt."""

import re
from collections.abc import Iterator
from random import Random

from ..labels import ROLES
from .expansion import Expander, capitalized, joined
from .grammar import parse
from .sentences import Segment

# Each position: its frame, and how often it is taken when a request offers it.
POSITIONS = {
    "before": ("<conditions_before>", 2),
    "noun": (" <conditions_on_noun>", 4),
    "inside": ("[ | | |, ][<condition>|<condition>|<conditions>]", 2),
    "after": ("<conditions_after>", 8),
    "sentence": ("<conditions_sentence>", 4),
}
SECOND_POSITION_SHARE = 0.12

_TEMPLATES = {position: parse(frame, __name__) for position, (frame, _) in POSITIONS.items()}
_NOUN = re.compile(r"\b[Uu]n (?:billet de train|train|billet|trajet)(?= (?:de |d'|pour |depuis |vers |entre |$))")
# What shows that the phrase before it is whole.
_NEXT_PHRASE = re.compile(r" $| ?[.?!](?:\s|$)|, | (?:à|au|vers|pour|depuis|jusqu'à|via|en passant par) $")
# "Ma sœur habite à Metz" is no place for "en première".
_STAY = re.compile(r"\b(?:suis|est|sont|sommes|habit\w+|vi[st]|attend\w*|ai)\b[^,.]*$")


def with_conditions(segments: list[Segment], expand: Expander, random: Random) -> list[Segment]:
    for _ in range(1 + (random.random() < SECOND_POSITION_SHARE)):
        spots = list(_spots(segments))
        if not spots:
            break
        position, index, offset = random.choices(spots, [POSITIONS[spot[0]][1] for spot in spots])[0]
        text, label = segments[index]
        added = expand(_TEMPLATES[position])
        if position == "sentence":
            added = [Segment(" "), *capitalized(added)]
        head, tail = Segment(text[:offset], label), Segment(text[offset:], label)
        segments = joined([*segments[:index], head, *added, tail, *segments[index + 1 :]])
    return segments


def _spots(segments: list[Segment]) -> Iterator[tuple[str, int, int]]:
    """Each position on offer, with the segment and the offset in it."""
    before = ""
    for index, (text, label) in enumerate(segments[:-1]):
        if label is None:
            before = text
            if noun := _NOUN.search(text):
                yield "noun", index, noun.end()
        elif label in ROLES and _NEXT_PHRASE.match(segments[index + 1].text) and not _STAY.search(before):
            yield "inside", index, len(text)
    # A message of several lines opens with a greeting and ends with a signature.
    if not any("\n" in segment.text for segment in segments):
        last = segments[-1].text
        yield "before", 0, 0
        yield "sentence" if last.endswith((".", "?", "!")) else "after", len(segments) - 1, len(last)
