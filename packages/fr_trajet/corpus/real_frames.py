"""Turn mined sentences into frames, so that they get other names, our augmentations and the ban on test wordings."""

from collections import Counter
from collections.abc import Sequence

from ..labels import PLACE_LABELS
from .grammar import Choice, Frame, Grammar, Slot, Template
from .labelled import Labelled
from .sentences import Segment

# How the real sentences' share is divided among their kinds. Requests are few, and each is seen with many towns.
KIND_SHARES = {"real_commonvoice": 0.46, "real_massive": 0.26, "real_hard": 0.24, "real_request": 0.04}


def with_real_frames(grammar: Grammar, sentences: Sequence[Labelled], share: float) -> Grammar:
    """The grammar, with these sentences making up `share` of what it gives for training."""
    total = sum(frame.weight for frame in grammar.frames if frame.split == "train") * share / (1 - share)
    counts = Counter(each.notes["kind"] for each in sentences)
    total /= sum(KIND_SHARES[kind] for kind in counts) or 1
    frames = [
        Frame(
            list(map(_part, each.segments())),
            each.intent or "NOT_TRIP",
            kind,
            total * KIND_SHARES[kind] / counts[kind],
            "train",
            each.origin,
        )
        for each in sentences
        for kind in [each.notes["kind"]]
    ]
    return Grammar([*grammar.frames, *frames], grammar.rules)


def _part(segment: Segment) -> str | Choice:
    text, label = segment
    if label is None:
        return text
    own: Template = [Slot(label, None, None, [text])]
    town: Template = [Slot(label, "town", None, None)]
    if label == "PER":
        return Choice([own, own, own, town, [Slot(label, None, None, None)]])
    return Choice([own, town, town] if label in PLACE_LABELS else [own])
