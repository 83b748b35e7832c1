from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fr_trajet.tagging.decoding import Lattice, TagScheme, best_paths, softmax

SCHEME = TagScheme(["PER", "LOC"])
N_TAGS = len(SCHEME.tags)


@st.composite
def chains(draw):
    lengths = np.array(draw(st.lists(st.integers(1, 4), min_size=1, max_size=3)))
    rng, spread = np.random.default_rng(draw(st.integers(0, 1000))), draw(st.sampled_from([0.1, 2, 15]))
    scores = rng.normal(0, spread, (len(lengths), lengths.max(), N_TAGS))
    starts, transitions = rng.normal(size=N_TAGS), rng.normal(size=(N_TAGS, N_TAGS))
    return scores, starts + SCHEME.starts, transitions + SCHEME.transitions, lengths


def is_valid(path):
    tags = ["O", *(SCHEME.tags[tag] for tag in path)]
    return all(tag[0] != "I" or before[2:] == tag[2:] for before, tag in pairwise(tags))


def enumerated(scores, starts, transitions, length):
    """The log-partition, and the probability of each valid path."""
    paths = list(filter(is_valid, product(range(N_TAGS), repeat=length)))
    totals = np.array(
        [starts[p[0]] + scores[range(length), p].sum() + sum(transitions[move] for move in pairwise(p)) for p in paths]
    )
    log_partition = np.logaddexp.reduce(totals)
    return log_partition, dict(zip(paths, np.exp(totals - log_partition), strict=True))


@settings(max_examples=40)
@given(chains())
def test_the_lattice_and_the_best_path_agree_with_enumeration(chain):
    scores, starts, transitions, lengths = chain
    lattice, best = Lattice(*chain), best_paths(*chain)
    marginals, moves = np.zeros_like(scores), np.zeros_like(transitions)
    for i, length in enumerate(lengths):
        log_partition, paths = enumerated(scores[i], starts, transitions, length)
        assert lattice.log_partition[i] == pytest.approx(log_partition)
        assert tuple(best[i, :length]) == max(paths, key=paths.get)
        entities = {}
        for path, probability in paths.items():
            marginals[i, range(length), path] += probability
            for move in pairwise(path):
                moves[move] += probability
            for start, end, _ in SCHEME.spans(path):
                entities[start, end, path[start]] = entities.get((start, end, path[start]), 0) + probability
        assert {key: lattice.entity_probability(i, *key) for key in entities} == pytest.approx(entities, abs=1e-9)
    np.testing.assert_allclose(lattice.marginals, marginals, atol=1e-9)
    np.testing.assert_allclose(lattice.transition_counts(), moves, atol=1e-9)


@settings(max_examples=20)
@given(chains())
def test_the_shortcut_without_transitions_finds_the_best_valid_path(chain):
    scores = chain[0]
    for each, path in zip(scores, SCHEME.decode(softmax(scores / 10)), strict=True):
        _, paths = enumerated(each, SCHEME.starts, SCHEME.transitions, len(each))
        assert tuple(path) == max(paths, key=paths.get)


def test_long_sequences_of_extreme_scores_keep_proper_probabilities():
    scores = np.random.default_rng(0).normal(0, 1000, (1, 3000, N_TAGS)).astype(np.float32)
    lattice = Lattice(scores, SCHEME.starts, SCHEME.transitions, np.array([3000]))
    np.testing.assert_allclose(lattice.marginals.sum(-1), 1)
