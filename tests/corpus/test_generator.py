import re
import runpy
from itertools import islice
from pathlib import Path
from random import Random

import pytest
import spacy
from rapidfuzz.fuzz import ratio

from fr_trajet import TrajetError
from fr_trajet.corpus.augmentations import SHARES, hesitations
from fr_trajet.corpus.bio import format_bio, read_bio
from fr_trajet.corpus.conditions import with_conditions
from fr_trajet.corpus.expansion import Expander
from fr_trajet.corpus.generator import Generator
from fr_trajet.corpus.grammar import CONDITION_LABELS, SPLITS, Grammar, Rule, parse, split_of
from fr_trajet.corpus.names import People, Places
from fr_trajet.corpus.sentences import Segment, Sentence
from fr_trajet.gazetteer import Gazetteer
from fr_trajet.labels import INTENTS, LABELS, PLACE_LABELS, ROLES
from fr_trajet.text.folding import fold

GRAMMAR = Path(__file__).parents[2] / "corpus" / "grammar"


@pytest.fixture(scope="module")
def grammar():
    return Grammar.read(GRAMMAR)


def generate(grammar, split, count, seed=0, banned=()):
    return list(islice(Generator(grammar, Gazetteer.default(), split, seed, banned), count))


def small_grammar(folder, files, weights=""):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / f"{name}.txt").write_text(text, "utf-8")
    (folder / "weights.toml").write_text(weights)
    return Grammar.read(folder)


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
    assert len({sentence.notes["augmentation"] for sentence in train} - {"none"}) == len(SHARES)


def test_a_banned_wording_does_not_come_out_with_typos_either(tmp_path):
    grammar = small_grammar(tmp_path, {"not_french/english": "a ticket to {LOC=London}\nthank you kindly"})
    banned = {Sentence("a ticket to Rome", [(12, 16, "LOC")]).masked()}
    assert any(each.spans for each in generate(grammar, "train", 20))
    assert not any(each.spans for each in generate(grammar, "train", 200, banned=banned))


def test_every_rule_that_a_frame_calls_for_exists(grammar):
    everything = [part for frame in grammar.frames for part in frame.template]
    assert not grammar.unknown_rules([*everything, *map(Rule, grammar.rules)])
    assert grammar.unknown_rules(parse("[<ticket>|{WISH:absent}]", "frame")) == {"wish_absent"}


def test_a_third_of_the_requests_have_a_party_or_a_wish(corpus):
    requests = [each for each in corpus["train"] if each.intent == "TRIP"]
    assert 0.3 < sum(any(span[2] in CONDITION_LABELS for span in each.spans) for each in requests) / len(requests) < 0.5


def test_plain_conditions_are_labelled_throughout(corpus):
    plain = re.compile(r"en première|sans changement|aller.retour|aller simple|\d adultes|Avantage|Ouigo|moins cher")
    requests = [each for each in corpus["train"] if each.intent == "TRIP"]
    found = [(each, match) for each in requests for match in plain.finditer(each.text)]
    missed = [each.text for each, match in found if not any(a <= match.start() < b for a, b, _ in each.spans)]
    assert len(found) > 50
    assert len(missed) <= len(found) / 25


def test_only_requests_and_replies_keep_their_parties_and_wishes(tmp_path):
    topics = ["trip/plain", "not_trip/replies", "not_trip/chat", "not_french/english"]
    grammar = small_grammar(tmp_path, dict.fromkeys(topics, "{PARTY=pour 2} {WISH=en première}"))
    generator = Generator(grammar, Gazetteer.default(), grammar.frames[0].split, 0)
    marked = {frame.topic for frame in grammar.frames if any(label for _, label in generator.expand(frame))}
    assert marked == {"trip/plain", "not_trip/replies"}


@pytest.mark.parametrize(
    ("frame", "spans"),
    [
        ("{PARTY=2 adultes} {PARTY=1 enfant}, {PARTY=un chat} et {PARTY=moi}", ["2 adultes 1 enfant, un chat et moi"]),
        ("{WISH=direct} {WISH=en première} et {WISH=de nuit}", ["direct", "en première", "de nuit"]),
        ("{PARTY=pour 2} {WISH=direct} {PARTY=avec le chien}", ["pour 2", "direct", "avec le chien"]),
        ("à {WISH=le moins cher} de {PARTY=un adulte}", ["le moins cher", "un adulte"]),
    ],
)
def test_parties_that_touch_are_one_span_and_wishes_are_not(grammar, frame, spans):
    segments = Expander(grammar, None, None, Random(0))(parse(frame, "frame"))
    assert [text for text, label in segments if label] == spans


def test_conditions_go_in_every_position_and_leave_the_places_whole(grammar):
    random = Random(0)
    expand = Expander(grammar, Places(Gazetteer.default(), "train", random), People(random), random)
    request = [Segment("un train de "), Segment("Metz", "DEPARTURE"), Segment(" à "), Segment("Lyon", "ARRIVAL")]
    shapes = set()
    for _ in range(200):
        segments = with_conditions(request, expand, random)
        assert [each for each in segments if each.label in ROLES] == request[1::2]
        shapes.add("".join("+" if label in CONDITION_LABELS else label[0] for _, label in segments if label))
    assert {"+DA", "D+A", "DA+"} <= shapes


def test_stations_are_written_as_timetables_write_them(corpus):
    names = [each.text[a:b] for each in corpus["train"] for a, b, label in each.spans if label in ROLES]
    for form in (r"\w - \w", r" - .* - ", r" (Mairie|Église|Centre)$", r"\bSte? ", r"^St\. "):
        assert any(re.search(form, name) for name in names), form


def test_a_venue_leaves_its_article_outside_the_span(tmp_path):
    files = {"trip/plain": "[de|à|pour|Lille] {ARR:venue}", "rules/names": "<place_venue>:\nle Stade de France"}
    grammar = small_grammar(tmp_path, files)
    expand = Expander(grammar, None, None, Random(0))
    assert {tuple(text for text, _ in expand(grammar.frames[0].template)) for _ in range(50)} == {
        (before, "Stade de France") for before in ("du ", "au ", "pour le ", "Lille ")
    }


def test_hesitations_suit_a_sentence_with_no_span():
    spoken = [hesitations([Segment("Il fait beau, je crois.")], Random(seed)) for seed in range(50)]
    texts = [Sentence.from_segments(each, "NOT_TRIP").text for each in spoken]
    assert any("euh" in text and "," not in text for text in texts)
    assert all("crois" in text for text in texts)


def test_weights_go_by_topic(tmp_path):
    grammar = small_grammar(tmp_path, {"trip/plain": "a", "trip/other": "b"}, "[trip]\nplain = 3")
    assert {frame.topic: frame.weight for frame in grammar.frames} == {"trip/plain": 3, "trip/other": 1}


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ("[trip]\nplane = 3", "no topic trip/plane"),
        ('[trip]\nplain = "3"', "must be a number"),
        ("plain = 3", "under a folder"),
        ("[trip", "end of document"),
    ],
)
def test_bad_weights_are_named(tmp_path, weights, message):
    with pytest.raises(TrajetError, match=rf"weights\.toml: .*{message}"):
        small_grammar(tmp_path, {"trip/plain": "a"}, weights)


def test_the_preview_shows_labels_and_names_an_unknown_rule(tmp_path, capsys):
    preview = runpy.run_path(str(GRAMMAR.parents[1] / "scripts" / "preview_frame.py"))["main"]
    small_grammar(tmp_path, {"trip/plain": "un {WISH=TGV}", "trip/broken": "a\n[b|<absent>]"})
    preview(str(tmp_path / "trip" / "plain.txt"), 2, tmp_path)
    assert capsys.readouterr().out == "un [TGV](WISH)\n" * 2
    with pytest.raises(TrajetError, match=r"broken\.txt:2: .*<absent>"):
        preview(str(tmp_path / "trip" / "broken.txt"), 1, tmp_path)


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
