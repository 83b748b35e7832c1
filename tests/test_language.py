import gc

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from fr_trajet import TrajetError
from fr_trajet.text.folding import fold
from fr_trajet.text.french import with_preposition

BLANK = spacy.blank("fr_trajet")
TEXTS = st.text() | st.text(" \n\t\u00a0\u0301'’\u02bc-_dlqué1🚆")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Paris->Lyon", "Paris - > Lyon"),
        ("Saint-Malo-Rennes 8h-10h", "Saint - Malo - Rennes 8h - 10h"),
        ("d'Épinal jusqu’à L'Isle", "d' Épinal jusqu’ à L' Isle"),
        ("E\u0301pinal🚆", "E\u0301pinal 🚆"),
    ],
)
def test_tokens(text, words):
    assert [token.text for token in BLANK(text)] == words.split()


@given(TEXTS)
def test_the_text_and_its_offsets_are_kept(text):
    doc = BLANK(text)
    assert doc.text == text
    assert all(text[token.idx : token.idx + len(token)] == token.text for token in doc)


def test_half_an_emoji_keeps_the_offsets():
    assert BLANK("\ud83d Lyon")[1].idx == 2


def test_a_text_past_the_limit_is_refused():
    assert len(BLANK("a" * 100_000)) == 1
    with pytest.raises(TrajetError, match="100,001 characters, and the limit is 100,000"):
        BLANK("a" * 100_001)


@pytest.mark.parametrize(
    ("name", "folded"),
    [("St-Étienne", "saint etienne"), ("Villeneuve-dʼAscq", "villeneuve d ascq"), ("ŒUILLY", "oeuilly")],  # noqa: RUF001
)
def test_folding(name, folded):
    assert fold(name) == folded


@pytest.mark.parametrize(
    ("word", "name", "joined"),
    [
        ("de", "Épinal", "d'Épinal"),
        ("de", "Le Mans", "du Mans"),
        ("à", "Les Sables-d'Olonne", "aux Sables-d'Olonne"),
        ("de", "La Rochelle", "de La Rochelle"),
        ("à", "Lens", "à Lens"),
    ],
)
def test_elision_and_contraction(word, name, joined):
    assert with_preposition(word, name) == joined


def test_pipe_leaves_the_garbage_collector_as_it_found_it():
    usual = gc.get_threshold()
    assert [gc.get_threshold() for _ in BLANK.pipe(["à Gap"] * 3, batch_size=2)] == [usual] * 3
    with pytest.raises(TrajetError):
        list(BLANK.pipe(["a" * 100_001]))
    assert gc.get_threshold() == usual
