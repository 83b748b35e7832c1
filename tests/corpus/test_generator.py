from itertools import islice
from pathlib import Path
from random import Random

import pytest
import spacy
from rapidfuzz.fuzz import ratio

from fr_trajet import TrajetError
from fr_trajet.corpus.augmentations import SHARES
from fr_trajet.corpus.bio import format_bio, read_bio
from fr_trajet.corpus.expansion import Expander
from fr_trajet.corpus.generator import Generator
from fr_trajet.corpus.grammar import SPLITS, Grammar, parse, split_of
from fr_trajet.corpus.sentences import Segment, Sentence
from fr_trajet.gazetteer import Gazetteer
from fr_trajet.labels import INTENTS, LABELS, PLACE_LABELS
from fr_trajet.text.folding import fold

GRAMMAR = Path(__file__).parents[2] / "corpus" / "grammar"


@pytest.fixture(scope="module")
def grammar():
    return Grammar.read(GRAMMAR)


def generate(grammar, split, count, seed=0, banned=()):
    return list(islice(Generator(grammar, Gazetteer.default(), split, seed, banned), count))


@pytest.fixture(scope="module")
def corpus(grammar):
    return {split: generate(grammar, split, 4_000 if split == "train" else 1_000) for split in SPLITS}


def test_the_seed_fixes_the_sentences(grammar, corpus):
    assert generate(grammar, "train", 200) == corpus["train"][:200] != generate(grammar, "train", 200, seed=1)


def test_a_banned_wording_never_comes_out(grammar, corpus):
    banned = {sentence.masked() for sentence in corpus["train"][:100]}
    assert not banned & {sentence.masked() for sentence in generate(grammar, "train", 100, banned=banned)}


def test_every_label_intent_and_augmentation_is_covered(corpus):
    train = corpus["train"]
    assert {label for sentence in train for _, _, label in sentence.spans} == set(LABELS)
    assert {sentence.intent for sentence in train} == set(INTENTS)
    assert len({sentence.notes["augmentation"] for sentence in train} - {"none"}) == 7


def test_no_frame_is_in_two_splits(grammar):
    train, dev, test = ({repr(each.template) for each in grammar.frames if each.split == split} for split in SPLITS)
    assert dev and test
    assert not (train & dev or train & test or dev & test)


def test_dev_and_test_have_places_that_train_never_sees(corpus):
    def names(split):
        clean = [each for each in corpus[split] if each.notes["augmentation"] == "none"]
        return {each.text[start:end] for each in clean for start, end, label in each.spans if label in PLACE_LABELS}

    villages = {entry.name for entry in Gazetteer.default() if entry.department and entry.population < 500}
    for split in ("dev", "test"):
        held_out = {name for name in names(split) & villages if split_of(name) == split}
        assert len(held_out - names("train")) >= 5


@pytest.mark.parametrize(
    ("frame", "text", "name"),
    [
        ("de {DEP=Épinal}", "d'Épinal", "Épinal"),
        ("de {DEP=Le Mans}", "du Mans", "Mans"),
        ("à {ARR=Les Sables-d'Olonne}", "aux Sables-d'Olonne", "Sables-d'Olonne"),
        ("jusqu'à {ARR=Le Havre}", "jusqu'au Havre", "Havre"),
        ("de {DEP=La Rochelle}", "de La Rochelle", "La Rochelle"),
    ],
)
def test_elision_and_contraction(grammar, frame, text, name):
    expand = Expander(grammar, None, None, Random(0))
    sentences = [Sentence.from_segments(expand(parse(frame, "frame")), "TRIP") for _ in range(40)]
    named = [each.text[slice(*each.spans[0][:2])] for each in sentences if each.text == text]
    assert len(named) > 20
    assert set(named) == {name}


@pytest.mark.parametrize("augmentation", SHARES, ids=lambda each: each.__name__)
def test_an_augmentation_keeps_labels_on_their_words(augmentation):
    names = {"DEPARTURE": "Saint-Étienne", "ARRIVAL": "L'Isle-Adam", "DATE": "après-demain"}
    words = ["J'aimerais partir de ", ", et être à ", " dès "]
    segments = [
        each for word, label in zip(words, names, strict=True) for each in (Segment(word), Segment(names[label], label))
    ]
    sentences = [Sentence.from_segments(augmentation(segments, Random(seed)), "TRIP") for seed in range(200)]
    assert any(each.text != Sentence.from_segments(segments, "TRIP").text for each in sentences)
    for sentence in sentences:
        assert [label for _, _, label in sentence.spans] == list(names)
        assert all(ratio(fold(sentence.text[a:b]), fold(names[label])) > 60 for a, b, label in sentence.spans)


def test_bio_keeps_the_text_the_spans_and_the_intent(corpus, tmp_path):
    sentences = corpus["train"][:1_500]
    (tmp_path / "train.bio").write_text("".join(map(format_bio, sentences)), "utf-8")
    for sentence, doc in zip(sentences, read_bio(tmp_path / "train.bio", spacy.blank("fr_trajet")), strict=True):
        assert (doc.text, doc.cats[sentence.intent]) == (sentence.text, 1)
        assert [(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents] == sentence.spans


def test_a_span_inside_a_token_names_its_line(tmp_path):
    (tmp_path / "bad.bio").write_text("# text = deLyon\nde\tO\nLyon\tB-DEPARTURE\n")
    with pytest.raises(TrajetError, match=r"bad\.bio:3: the DEPARTURE 'Lyon'"):
        list(read_bio(tmp_path / "bad.bio", spacy.blank("fr_trajet")))


@pytest.mark.parametrize(
    ("line", "message"),
    [("de [a|b", "missing ']'"), ("de {TOWN}", "'TOWN' is no label"), ("de a]", "stray ']'"), ("<absent>", "<absent>")],
)
def test_a_bad_grammar_line_is_named(tmp_path, line, message):
    (tmp_path / "trip").mkdir()
    (tmp_path / "trip" / "plain.txt").write_text(f"# A comment\n\n{line}\n")
    with pytest.raises(TrajetError, match=rf"plain\.txt:3: .*{message}"):
        generate(Grammar.read(tmp_path), split_of(line), 1)
