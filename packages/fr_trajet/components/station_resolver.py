"""The `station_resolver` pipe: gives each place entity its town and stations, after any NER."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, Self

from spacy import util
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.scorer import Scorer
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..errors import TrajetError
from ..gazetteer import Gazetteer, Mention, Resolver, read_places
from ..gazetteer.quantities import end_of_place
from ..language import texts_of
from .extensions import set_places

NUMBER_OWNERS = frozenset({"DATE", "PARTY", "WISH"})
FILE_NAME = "places.bin"
# In place of that file, in the pipeline that ships beside the built-in list.
BUILT_IN_MARK = "built-in"


def make_scorer() -> Callable[..., dict[str, Any]]:
    return score_places


def score_places(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """Compare `kb_id_` wherever the reference has one."""
    return Scorer.score_links(examples, negative_labels=[""])


class StationResolver(Pipe):
    def __init__(self, name: str, *, labels: Sequence[str], margin: float, scorer: Callable | None) -> None:
        self.name = name
        self.scorer = scorer
        self.place_labels = frozenset(labels)
        self._margin = margin
        self._resolver: Resolver | None = None

    @property
    def resolver(self) -> Resolver:
        """Over the built-in list of places, until another is given or loaded."""
        if self._resolver is None:
            self._resolver = Resolver(Gazetteer.default(), self._margin)
        return self._resolver

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        places: str | Path | None = None,
        keep_default: bool = False,
    ) -> None:
        """Use the places of a CSV file or a GTFS feed, instead of the built-in list or on top of it."""
        if places is not None:
            self._resolver = Resolver(read_places(places, Gazetteer.default() if keep_default else None), self._margin)

    def __call__(self, doc: Doc) -> Doc:
        typed, text = texts_of(doc)
        ents, mentions, taken = [], [], []
        for ent, mention in self._with_numbers_given_back(doc, text):
            if mention.label in self.place_labels:
                ents.append(ent)
                mentions.append(mention)
            if mention.label in NUMBER_OWNERS:
                taken.append((mention.start, mention.end))
        places = self.resolver(text, mentions, taken) if ents else []
        for ent, place in zip(ents, places, strict=True):
            kb_id = doc.vocab.strings.add(place.id or "")
            for index in range(ent.start, ent.end):
                doc[index].ent_kb_id = kb_id
        if typed != text:  # A name may hold markup: "Saint&nbsp;Malo".
            places = [replace(place, text=typed[place.start : place.end]) for place in places]
        set_places(doc, places)
        return doc

    def _with_numbers_given_back(self, doc: Doc, text: str) -> list[tuple[Span, Mention]]:
        """The entities, once no time or count begins with a place's own number: "Valence [dans le 26 demain]"."""
        kept, before, is_changed = [], None, False
        for ent in doc.ents:
            mention = Mention(ent.start_char, ent.end_char, ent.label_)
            is_after_place = mention.label in NUMBER_OWNERS and before is not None and before.label in self.place_labels
            if before and is_after_place and (end := end_of_place(text, before.end)) > mention.start:
                is_changed = True
                if rest := [token for token in ent if token.idx >= end and text[token.idx].isalnum()]:
                    kept.append((Span(doc, rest[0].i, ent.end, ent.label), mention._replace(start=rest[0].idx)))
            else:
                kept.append((ent, mention))
            before = mention
        if is_changed:
            doc.set_ents([ent for ent, _ in kept])
        return kept

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """A batch at a time: taking turns with the next pipe, `Doc` by `Doc`, would slow both."""
        for batch in util.minibatch(stream, batch_size):
            yield from list(super().pipe(batch))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.resolver.gazetteer.to_bytes()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._resolver = Resolver(Gazetteer.from_bytes(bytes_data), self._margin)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / FILE_NAME).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        file = Path(path) / FILE_NAME
        if not file.exists() and file.with_name(BUILT_IN_MARK).exists():
            self._resolver = Resolver(Gazetteer.default(), self._margin)
            return self
        return self.from_bytes(file.read_bytes())


def refer_to_built_in_list(folder: Path) -> None:
    """Take the copy of the built-in list out of a saved `station_resolver`, which then opens the package's own."""
    file = folder / FILE_NAME
    if not Gazetteer.from_bytes(file.read_bytes()).is_built_in:
        raise TrajetError(f"{file} is not the built-in list of places.")
    file.with_name(BUILT_IN_MARK).write_text(
        "This pipeline uses the list of places that comes with fr_trajet.\n", "utf-8"
    )
    file.unlink()


def resolver_pipe_of(nlp: Language | None) -> StationResolver | None:
    return next((pipe for _, pipe in nlp.components if isinstance(pipe, StationResolver)), None) if nlp else None


def resolver_of(nlp: Language | None) -> Resolver:
    """The resolver of a pipeline, or else one over the built-in list of places."""
    pipe = resolver_pipe_of(nlp)
    return pipe.resolver if pipe else _default_resolver()


@cache
def _default_resolver() -> Resolver:
    return Resolver(Gazetteer.default())
