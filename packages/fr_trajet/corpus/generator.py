"""Cross the grammar with the gazetteer."""

from collections.abc import Collection, Iterator
from itertools import accumulate
from random import Random

from ..errors import TrajetError
from ..gazetteer import Gazetteer
from .augmentations import augment
from .conditions import with_conditions
from .expansion import Expander, capitalized, joined
from .grammar import CONDITION_LABELS, Frame, Grammar, parse
from .names import People, Places
from .sentences import Segment, Sentence
from .weighted import Weighted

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
# With those that frames hold themselves, over a third of the requests then have a party or a wish.
CONDITIONS_SHARE = 0.21
# Edited prose keeps its capitals, which are most of what marks a name in it.
PROSE_TOPIC, PROSE_CLEAN_SHARE = "not_trip/prose", 0.7
PROSE_BEFORE_SHARE = 0.015
# Outside a request, only a reply has its parties and wishes marked.
REPLY_TOPIC = "not_trip/replies"


class Generator:
    """An endless, seeded stream of the sentences of one split."""

    def __init__(
        self, grammar: Grammar, gazetteer: Gazetteer, split: str, seed: int, banned: Collection[str] = ()
    ) -> None:
        """No sentence comes out whose masked form is in `banned`, before or after its augmentation."""
        self._random = random = Random(f"{seed} {split}")
        self._expand = Expander(grammar, Places(gazetteer, split, random), People(random), random)
        self._frames = [frame for frame in grammar.frames if frame.split == split]
        if not self._frames:
            raise TrajetError(f"The grammar is too small to hold frames out for {split}.")
        self._prose = [frame for frame in self._frames if frame.topic == PROSE_TOPIC]
        self._weights = list(accumulate(frame.weight for frame in self._frames))
        self._surroundings = Weighted(SURROUNDINGS)
        self._sides = {side: parse(side, __name__) for pair in SURROUNDINGS for side in pair}
        self._banned = banned

    def __iter__(self) -> Iterator[Sentence]:
        while True:
            frame = self._random.choices(self._frames, cum_weights=self._weights)[0]
            clean = self._dressed(self.expand(frame), frame)
            segments, augmentation = augment(clean, self._random, PROSE_CLEAN_SHARE * (frame.topic == PROSE_TOPIC))
            sentence = Sentence.from_segments(
                _stripped(segments), frame.intent, kind=frame.topic, augmentation=augmentation
            )
            wordings = [sentence] if segments is clean else [sentence, Sentence.from_segments(clean, frame.intent)]
            if sentence.is_aligned() and not (self._banned and any(each.masked() in self._banned for each in wordings)):
                yield sentence

    def expand(self, frame: Frame) -> list[Segment]:
        """One wording of the frame alone, with nothing around it and no augmentation."""
        try:
            segments = self._expand(frame.template, french=frame.intent != "NOT_FRENCH")
        except TrajetError as error:
            raise TrajetError(f"{frame.origin}: {error}") from None
        if frame.intent == "TRIP" or frame.topic == REPLY_TOPIC:
            return segments
        return joined([Segment(each.text) if each.label in CONDITION_LABELS else each for each in segments])

    def _dressed(self, segments: list[Segment], frame: Frame) -> list[Segment]:
        random = self._random
        if frame.intent == "NOT_FRENCH" or not segments:
            return segments
        if frame.intent == "TRIP" and random.random() < CONDITIONS_SHARE:
            segments = with_conditions(segments, self._expand, random)
        if random.random() < 0.6:
            segments = capitalized(segments)
        if self._prose and random.random() < PROSE_BEFORE_SHARE:
            return [*self.expand(random.choice(self._prose)), Segment(" "), *segments]
        before, after = self._surroundings.draw(random)
        # Nobody signs a reply in a dialogue, and its frames have their own few words around them.
        if not (before or after) or frame.topic.endswith("/replies"):
            return segments
        return [*self._expand(self._sides[before]), *segments, *self._expand(self._sides[after])]


def _stripped(segments: list[Segment]) -> list[Segment]:
    segments = [segment for segment in segments if segment.text] or [Segment("")]
    segments[0] = segments[0]._replace(text=segments[0].text.lstrip())
    segments[-1] = segments[-1]._replace(text=segments[-1].text.rstrip())
    return segments
