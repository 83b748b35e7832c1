"""Find test sentences whose wording is also in the training data."""

from collections.abc import Iterable, Sequence

from ..corpus.sentences import Sentence


def find_leaks(test: Sequence[Sentence], training: Iterable[Sentence]) -> list[Sentence]:
    """The test sentences that a training sentence repeats, apart from places, letter case, accents and punctuation."""
    wordings = {sentence.masked() for sentence in test}
    shared = wordings.intersection(sentence.masked() for sentence in training)
    return [sentence for sentence in test if sentence.masked() in shared]
