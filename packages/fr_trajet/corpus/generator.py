"""Cross the grammar with the gazetteer."""

from collections.abc import Collection, Iterator
from itertools import accumulate
from random import Random

from ..errors import TrajetError
from ..gazetteer import Gazetteer
from ..text.tokens import TOKEN
from .augmentations import augment
from .expansion import Expander
from .grammar import Frame, Grammar, parse
from .names import People, Places
from .sentences import Segment, Sentence

# What may stand before and after a French frame, and how often.
SURROUNDINGS = {
    ("", ""): 70,
    ("<opener> ", ""): 8,
    ("", " <closer>"): 7,
    ("<opener> ", " <closer>"): 2,
    ("<aside> ", ""): 3,
    ("", " <aside>"): 2,
    ("<aside> <aside> [<aside> |]", "[ <aside>|]"): 1,
    (r"<email_opening>[<aside> |]", r"\n[<closer>\n|]<signature>"): 1.5,
}
TRIP_EXTRA_SHARE = 0.08
# Edited prose keeps its capitals, which are most of what marks a name in it.
PROSE_KINDS, PROSE_CLEAN_SHARE = ("free_encyclopedia", "free_documents"), 0.7
PROSE_BEFORE_SHARE = 0.015


class Generator:
    """An endless, seeded stream of the sentences of one split."""

    def __init__(
        self, grammar: Grammar, gazetteer: Gazetteer, split: str, seed: int, banned: Collection[str] = ()
    ) -> None:
        """No sentence comes out whose masked form is in `banned`."""
        self._random = random = Random(f"{seed} {split}")
        self._expand = Expander(grammar, Places(gazetteer, split, random), People(random), random)
        self._frames = [frame for frame in grammar.frames if frame.split == split]
        if not self._frames:
            raise TrajetError(f"The grammar is too small to hold frames out for {split}.")
        self._prose = [frame for frame in self._frames if frame.kind in PROSE_KINDS]
        self._weights = list(accumulate(frame.weight for frame in self._frames))
        self._surroundings = [[parse(side, __name__) for side in pair] for pair in SURROUNDINGS]
        self._extra = parse("[ |, ]<trip_extra>", __name__)
        self._banned = banned

    def __iter__(self) -> Iterator[Sentence]:
        while True:
            frame = self._random.choices(self._frames, cum_weights=self._weights)[0]
            try:
                segments = self._segments(frame)
            except TrajetError as error:
                raise TrajetError(f"{frame.origin}: {error}") from None
            segments, augmentation = augment(segments, self._random, PROSE_CLEAN_SHARE * (frame.kind in PROSE_KINDS))
            sentence = Sentence.from_segments(
                _stripped(segments), frame.intent, kind=frame.kind, augmentation=augmentation
            )
            if _is_aligned(sentence) and sentence.masked() not in self._banned:
                yield sentence

    def _segments(self, frame: Frame) -> list[Segment]:
        random = self._random
        segments = self._expand(frame.template, french=frame.intent != "NOT_FRENCH")
        if frame.intent == "NOT_FRENCH" or not segments:
            return segments
        if frame.intent == "TRIP" and segments[-1].label and random.random() < TRIP_EXTRA_SHARE:
            segments += self._expand(self._extra)
        if not segments[0].label and random.random() < 0.6:
            segments[0] = Segment(segments[0].text[:1].upper() + segments[0].text[1:])
        if self._prose and random.random() < PROSE_BEFORE_SHARE:
            return [*self._expand(random.choice(self._prose).template), Segment(" "), *segments]
        before, after = random.choices(self._surroundings, list(SURROUNDINGS.values()))[0]
        return [*self._expand(before), *segments, *self._expand(after)]


def _stripped(segments: list[Segment]) -> list[Segment]:
    segments = [segment for segment in segments if segment.text] or [Segment("")]
    segments[0] = segments[0]._replace(text=segments[0].text.lstrip())
    segments[-1] = segments[-1]._replace(text=segments[-1].text.rstrip())
    return segments


def _is_aligned(sentence: Sentence) -> bool:
    """A dropped mark can glue a name to its neighbour, which no tagger of words could undo."""
    bounds = {bound for token in TOKEN.finditer(sentence.text) for bound in token.span(1)}
    return bool(sentence.text.strip()) and all(start in bounds and end in bounds for start, end, _ in sentence.spans)
