"""Set the tagger's entities among those known before it: an earlier pipe's, and the user's own names of places."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from itertools import pairwise

from spacy.tokens import Doc, Span

from ..gazetteer.own_names import OwnNames
from ..tagging.stand_ins import KnownSpan
from .extensions import ROLE_CONFIDENCE

# The spans that the tagger has set, and those of them that it was given. A second run must tell them apart.
TAGGED, GIVEN = "fr_trajet.tagged", "fr_trajet.given"


def given_spans(doc: Doc, place_labels: Collection[str]) -> list[KnownSpan]:
    """The entities that someone else has set, with the labels that they had before any run of the tagger."""
    # A `Doc` that an older tagger has read holds no record of its spans.
    if not (ents := doc.ents) or (ROLE_CONFIDENCE in doc.user_data and TAGGED not in doc.user_data):
        return []
    # The resolver may have taken words off the beginning of a span.
    tagged = {(end, label): start for start, end, label in doc.user_data.get(TAGGED, ())}
    given = {(start, end): label for start, end, label in doc.user_data.get(GIVEN, ())}
    found = []
    for ent in ents:
        is_ours = tagged.get((ent.end_char, ent.label_), ent.end_char) <= ent.start_char
        if label := given.get((ent.start_char, ent.end_char)) if is_ours else ent.label_:
            found.append(KnownSpan(ent.start_char, ent.end_char, label, label in place_labels))
    return found


def with_own_names(given: Sequence[KnownSpan], text: str, names: OwnNames) -> list[KnownSpan]:
    """An entity that was given wins over a name that overlaps it."""
    taken = {offset for span in given for offset in range(span.start, span.end)}
    found = [
        KnownSpan(*span, "LOC", is_place=True, is_alias=True)
        for span in names.find(text)
        if taken.isdisjoint(range(*span))
    ]
    return sorted([*given, *found])


def set_entities(doc: Doc, tagged: Sequence[tuple[int, int, str]]) -> None:
    """Those that were given keep their identifiers."""
    given = given_spans(doc, ())
    ids = {ent.start_char: (ent.id, ent.kb_id) for ent in doc.ents} if given else {}
    spans = _spans(doc, tagged)
    if given or GIVEN in doc.user_data:
        doc.user_data[GIVEN] = [span[:3] for span in given]
        starts = {span.start for span in given}
        for span in spans:
            if span.start_char in starts:
                span.id, span.kb_id = ids[span.start_char]
    doc.set_ents(spans)
    doc.user_data[TAGGED] = tagged


def _spans(doc: Doc, found: Sequence[tuple[int, int, str]]) -> list[Span]:
    spans = [doc.char_span(*each) for each in found]
    if all(span is not None for span in spans):
        return spans  # type: ignore[return-value]
    # Another tokenizer has left "Paris->Lyon" in one piece.
    cuts = sorted({offset for start, end, _ in found for offset in (start, end)})
    with doc.retokenize() as retokenizer:
        for token in doc:
            end = token.idx + len(token)
            if inner := cuts[bisect_right(cuts, token.idx) : bisect_left(cuts, end)]:
                bounds = [0, *(cut - token.idx for cut in inner), len(token)]
                parts = [token.text[a:b] for a, b in pairwise(bounds)]
                retokenizer.split(token, parts, heads=[(token, 0)] * len(parts))
    return [span for each in found if (span := doc.char_span(*each)) is not None]
