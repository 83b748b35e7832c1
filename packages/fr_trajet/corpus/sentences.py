"""A labelled sentence."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..labels import PLACE_LABELS
from ..text.folding import fold
from ..text.tokens import TOKEN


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

    def segments(self) -> list[Segment]:
        segments: list[Segment] = []
        offset = 0
        for start, end, label in self.spans:
            segments += Segment(self.text[offset:start]), Segment(self.text[start:end], label)
            offset = end
        return [segment for segment in (*segments, Segment(self.text[offset:])) if segment.text]

    def is_aligned(self) -> bool:
        """A dropped mark can glue a name to its neighbour, which no tagger of words could undo."""
        padded = f" {self.text} "
        for start, end, _ in self.spans:
            # No token holds a space, so only the stretch between two spaces needs cutting into tokens.
            if padded[start] != " " or padded[end + 1] != " ":
                first, last = padded.rindex(" ", 0, start + 1), padded.index(" ", end + 1) - 1
                if not {start, end} <= {
                    bound for each in TOKEN.finditer(self.text, first, last) for bound in each.span(1)
                }:
                    return False
        return not padded.isspace()

    def masked(self) -> str:
        """The folded words with the places hidden: equal for two sentences that differ only in their places."""
        text = self.text
        for start, end, label in sorted(self.spans, reverse=True):
            if label in PLACE_LABELS:
                text = f"{text[:start]} xxx {text[end:]}"
        return fold(text).replace(" d xxx", " de xxx")
