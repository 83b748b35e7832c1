"""A labelled sentence."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..labels import PLACE_LABELS
from ..text.folding import fold


class Segment(NamedTuple):
    """A stretch of text. Edits are made inside segments, so they cannot move a label."""

    text: str
    label: str | None = None


@dataclass
class Sentence:
    text: str
    spans: list[tuple[int, int, str]]
    """Character offsets, and a label."""
    intent: str | None = None
    notes: dict[str, str] = field(default_factory=dict)
    """Such as its `kind` and its `augmentation`."""

    @classmethod
    def from_segments(cls, segments: Iterable[Segment], intent: str, **notes: str) -> "Sentence":
        text, spans = "", []
        for segment in segments:
            if segment.label and (name := segment.text.strip()):
                start = len(text) + segment.text.index(name)
                spans.append((start, start + len(name), segment.label))
            text += segment.text
        return cls(text, spans, intent, notes)

    def masked(self) -> str:
        """The folded words with the places hidden: equal for two sentences that differ only in their places."""
        text = self.text
        for start, end, label in sorted(self.spans, reverse=True):
            if label in PLACE_LABELS:
                text = f"{text[:start]} xxx {text[end:]}"
        return fold(text).replace(" d xxx", " de xxx")
