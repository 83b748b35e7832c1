import unicodedata

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.training import Corpus

from fr_trajet import TrajetError
from fr_trajet.corpus.bio import format_bio, read_bio
from fr_trajet.corpus.conversion import any_language, convert
from fr_trajet.corpus.sentences import Sentence

ANY, TRAVEL = any_language(), spacy.blank("fr_trajet")
WORDS = ["Zoé", "Roy", "Paul", "aime", "#", "Saint-Dié", "."]
IOB2 = ["B-PER", "I-PER", "B-PER", "O", "O", "B-LOC", "O"]
SCHEMES = {
    "IOB1": "I-PER I-PER B-PER O O I-LOC O",
    "IOB2": " ".join(IOB2),
    "BILUO": "B-PER L-PER U-PER O O U-LOC O",
    "BIOES": "B-PER E-PER S-PER O O S-LOC O",
    "lower case": "b-PER i-PER b-PER o o b-LOC o",
}
ENTITIES = [("Zoé Roy", "PER"), ("Paul", "PER"), ("Saint-Dié", "LOC")]


@pytest.fixture
def read(tmp_path):
    def read(content, nlp=ANY):
        (path := tmp_path / "corpus.bio").write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_bio(path, nlp))

    return read


def rows(layout="{word}\t{tag}", tags=IOB2):
    pairs = enumerate(zip(WORDS, tags, strict=True), 1)
    return "".join(layout.format(i=i, word=word, tag=tag) + "\n" for i, (word, tag) in pairs)


def entities(doc):
    return [(ent.text, ent.label_) for ent in doc.ents]


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize(
    "layout",
    [
        "{word}\t{tag}",
        "{word} {tag}",
        "  {word}   {tag} ",
        "{word}\t{tag}\t\t",
        "{i}\t{word}\t{tag}",
        "{word} NN B-NP {tag}",
        "{i}\t{word}\t{tag}\tO",
        "{i}\t{word}\t_\tNOUN\t{tag}\t-",
    ],
)
def test_every_scheme_and_layout_reads_alike(read, scheme, layout):
    sentence = rows(layout, SCHEMES[scheme].split())
    docs = read(f"# A corpus\n-DOCSTART- -X- O O\n\n# id = 1\n{sentence}\t\n\n#second\n{sentence}")
    assert [([token.text for token in doc], entities(doc)) for doc in docs] == [(WORDS, ENTITIES)] * 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_files_as_people_save_them(read, encoding, newline):
    (doc,) = read(f"Token\tTag\n{rows()}".rstrip().replace("\n", newline).encode(encoding))
    assert entities(doc) == ENTITIES


@pytest.mark.parametrize("separator", ";,\t")
@pytest.mark.parametrize("head", ["", "Mot|Étiquette\n", "Corpus de février|\n|\nToken|Tag\n", "Corpus NER\nmot|tag\n"])
def test_files_as_a_spreadsheet_saves_them(read, separator, head):
    sentence = "# text = Zoé, Metz|\nZoé|B-PER\n,|O\nMetz|B-LOC\n".replace(
        "\n,", '\n","' if separator == "," else "\n,"
    )
    docs = read(f"{head}{sentence}|\n\n|\n{rows('{word}|{tag}')}".replace("|", separator).encode("cp1252"))
    assert [entities(doc) for doc in docs] == [[("Zoé", "PER"), ("Metz", "LOC")], ENTITIES]
    assert docs[0].text == "Zoé, Metz"


def test_a_column_of_sentence_numbers_is_not_read_as_tokens(read):
    with pytest.raises(TrajetError, match=":1: put an empty line between sentences"):
        read("sentence_id;word;tag\n7;Zoé;B-PER\n7;dort;O\n")


def test_decomposed_accents_keep_their_entities(read):
    (doc,) = read(unicodedata.normalize("NFD", f"# text = {' '.join(WORDS)}\n{rows()}"))
    assert [(unicodedata.normalize("NFC", text), label) for text, label in entities(doc)] == ENTITIES


@pytest.mark.parametrize("separator", ["\t", " "])
def test_no_break_spaces_between_and_inside_tokens(read, separator):
    lines = "Le\xa0Mans|B-LOC\n\xa0|O\n?|O\n".replace("|", separator)
    (doc,) = read(f"# text = Le\xa0Mans\xa0?\n{lines}")
    assert (doc.text, entities(doc)) == ("Le\xa0Mans\xa0?", [("Le\xa0Mans", "LOC")])


@pytest.mark.parametrize("separator", ["\t", " "])
def test_a_hashtag_or_a_number_can_open_a_sentence(read, separator):
    docs = read("#Paris B-LOC\n\n# O\n= O\n\n1 O\n2 O\n".replace(" ", separator))
    assert [doc.text for doc in docs] == ["#Paris", "# =", "1 2"]


def test_a_missing_tag_is_not_outside(read):
    (doc,) = read("Zoé\tB-PER\naime\tO\nMetz\t_\net\t\nLyon\tB-LOC\n")
    assert [token.ent_iob_ for token in doc] == ["B", "O", "", "", "B"]


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("Il vient d' Épinal ( Vosges ) , dit -il .", "Il vient d'Épinal (Vosges), dit-il."),
        ("l ' Italie", "l'Italie"),
        ('" Ann \'s " cat', '"Ann\'s" cat'),
        ("我 在 北京 。", "我在北京。"),
    ],
)
def test_own_tokens_are_spaced_like_raw_text(read, tokens, text):
    (doc,) = read("".join(f"{token}\tB-X\n" for token in tokens.split()))
    assert doc.text == text
    assert [token.text for token in doc] == [ent.text for ent in doc.ents] == tokens.split()


def test_the_tokenizer_keeps_vowel_signs_with_their_letters():
    assert [token.text for token in ANY("दिल्ली में, Paris-Lyon")] == ["दिल्ली", "में", ",", "Paris", "-", "Lyon"]


def test_a_text_in_quotes_from_another_tool(read):
    assert read('# text = "Metz"\n"\tO\nMetz\tB-LOC\n"\tO\n')[0].text == '"Metz"'


@given(st.text('aé #="\t\n\r\u00a0_-O', max_size=12), st.text('a #="\t\n', max_size=6))
def test_what_is_written_is_read_back(tmp_path_factory, before, after):
    text = f"{before} Metz {after}"
    path = tmp_path_factory.getbasetemp() / "written.bio"
    path.write_bytes(format_bio(Sentence(text, [(len(before) + 1, len(before) + 5, "ARRIVAL")], "TRIP")).encode())
    (doc,) = read_bio(path, TRAVEL)
    assert (doc.text, entities(doc), doc.cats["TRIP"]) == (text, [("Metz", "ARRIVAL")], 1)
    assert sum(not token.is_space for token in doc) == sum(not token.is_space and token.ent_iob > 0 for token in doc)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("Metz", ":9: expected a token"),
        ("Metz\tLOC", ":9: expected a token"),
        ("#Metz\tLOC", ":9: expected a token"),
        ("New York B-LOC", ":9: expected a token"),
        ("# text = à Lyon\nà\tO\nMetz\tB-LOC", ":11: 'Metz' is not the next word"),
        ("# text = à Lyon\nà\tO", ":10: .* goes on with 'Lyon'"),
        ("# text = ParisLyon\nParis\tO\nLyon\tB-LOC", ":11: the LOC 'Lyon' starts or ends inside a token"),
    ],
)
def test_a_bad_line_is_named(read, lines, message):
    with pytest.raises(TrajetError, match=f"corpus.bio{message}"):
        read(f"{rows()}\n{lines}\n")


def test_an_empty_file_is_refused(read):
    with pytest.raises(TrajetError, match="no sentences"):
        read("# nothing yet\n")


def test_files_are_shuffled_together_by_the_seed(tmp_path):
    files = [tmp_path / "Metz", tmp_path / "Lyon"]
    for path in files:
        path.write_text("".join(f"# intent = TRIP\n{path.name}\tB-ARRIVAL\n{i}\tO\n\n" for i in range(20)))

    def texts(seed):
        convert(files, tmp_path, travel=True, seed=seed)
        docs = [example.reference for example in Corpus(tmp_path)(TRAVEL)]
        assert all(doc.cats["TRIP"] and doc.ents for doc in docs)
        return [doc.text for doc in docs]

    assert texts(0) == texts(0) != texts(1)
    assert len(set(texts(0))) == 40
    assert {text[:4] for text in texts(0)[:10]} == {"Metz", "Lyon"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("# intent = TRIP\nMetz\tB-CITY", ":2: the label 'CITY'"),
        ("# intent = TRIP\nMetz\t_", ":2: the tag is missing"),
        ("# intent = VOYAGE\nMetz\tO", ":1: the intent 'VOYAGE'"),
    ],
)
def test_travel_requests_are_checked_before_anything_is_replaced(tmp_path, content, message):
    (path := tmp_path / "real.bio").write_text(content)
    convert([path], tmp_path / "out", travel=False)
    with pytest.raises(TrajetError, match=message):
        convert([path], tmp_path / "out", travel=True)
    assert (tmp_path / "out/000.spacy").exists()


def test_a_corrected_intent_takes_the_roles_away_and_a_trip_needs_its_spans(tmp_path):
    path = tmp_path / "mine.jsonl"
    path.write_text('{"text": "vent de Metz", "intent": "NOT_TRIP", "entities": [{"text": "Metz", "label": "VIA"}]}')
    convert([path], tmp_path / "out", travel=True)
    assert [ent.label_ for example in Corpus(tmp_path / "out")(TRAVEL) for ent in example.reference.ents] == ["LOC"]
    path.write_text('{"text": "de Nice a Lyon", "label": "TRIP", "answer": "accept"}')
    with pytest.raises(TrajetError, match="needs its 'entities' or 'spans'"):
        convert([path], tmp_path / "out", travel=True)
