import json
import subprocess
import sys
from itertools import pairwise, permutations, product
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example
from thinc.api import Adam

from fr_trajet import TrajetError
from fr_trajet.corpus.conversion import any_language, convert
from fr_trajet.training.crf_evaluation import judge, tune_and_evaluate

pytest.importorskip("spacy_transformers", reason="needs the train extra")

CONFIGS = Path(__file__).parents[2] / "configs"
SENTENCE = "Marie Paul va de Metz à Lyon."
ENTITIES = [("Marie Paul", "WHO"), ("Metz", "FROM"), ("Lyon", "TO")]


def entities(doc):
    return [(ent.text, ent.label_) for ent in doc.ents]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    bio = "".join(
        f"Marie B-WHO\nPaul I-WHO\nva O\nde O\n{start} B-FROM\nà O\n{end} B-TO\n. O\n\n"
        for start, end in permutations(["Paris", "Lyon", "Lille", "Metz"], 2)
    )
    for split in ("train", "dev", "test"):
        (folder / f"{split}.conllu").write_text(bio, encoding="utf-8")
        convert([folder / f"{split}.conllu"], folder / split, travel=False)
    return folder


@pytest.fixture(scope="module")
def saved(corpus, tiny_encoder):
    from spacy.cli.train import train

    overrides = {
        "paths.train": str(corpus / "train"),
        "paths.dev": str(corpus / "dev"),
        "paths.encoder": str(tiny_encoder),
        "training.max_steps": 60,
        "training.eval_frequency": 60,
        "training.optimizer.learn_rate.warmup_steps": 1,
        "training.optimizer.learn_rate.initial_rate": 4e-4,
    }
    train(CONFIGS / "crf.cfg", corpus / "trained", overrides=overrides)
    return corpus / "trained/model-best"


@pytest.fixture(scope="module")
def trained(saved):
    return spacy.load(saved)


def untrained(encoder, **model):
    nlp = any_language()
    nlp.add_pipe("transformer", config={"model": {"name": str(encoder)}})
    nlp.add_pipe("crf_ner", config={"model": model}).add_label("X")
    nlp.initialize()
    return nlp


def example(nlp, tags):
    return Example.from_dict(nlp.make_doc(" ".join("abcd"[: len(tags)])), {"entities": tags})


@pytest.mark.parametrize("crf", [True, False])
@pytest.mark.parametrize(
    ("gold", "agrees"),
    [
        (["B-X", "L-X", "O"], lambda path: path == (1, 2, 0)),
        (["O", "-", "-"], lambda path: path[0] == 0),
        (["U-X", "-", "U-X"], lambda path: path[::2] == (1, 1) and path[1] != 2),
    ],
)
def test_the_loss_and_its_gradient_agree_with_enumeration(tiny_encoder, crf, gold, agrees):
    nlp, rng = untrained(tiny_encoder, crf=crf), np.random.default_rng(0)
    scores = rng.normal(size=(1, 3, 3)), crf * rng.normal(size=(4, 3))

    def enumerated():
        paths = [path for path in product(range(3), repeat=3) if not crf or (0, 2) not in pairwise((0, *path))]
        weights = {
            path: np.exp(scores[0][0, range(3), path].sum() + sum(scores[1][move] for move in pairwise((-1, *path))))
            for path in paths
        }
        return -np.log(sum(weights[path] for path in filter(agrees, paths)) / sum(weights.values()))

    loss, gradients = nlp.get_pipe("crf_ner").get_loss([example(nlp, gold)], scores)
    assert loss == pytest.approx(enumerated())
    assert crf or not gradients[1].any()
    for array, gradient in list(zip(scores, gradients, strict=True))[: 1 + crf]:
        for index in np.ndindex(array.shape):
            array[index] += 1e-6
            assert gradient[index] == pytest.approx((enumerated() - loss) / 1e-6, abs=1e-4)
            array[index] -= 1e-6


def test_gold_tokens_need_not_be_those_of_the_tokenizer(tiny_encoder):
    nlp = untrained(tiny_encoder)
    gold = Doc(
        nlp.vocab, ["d'", "Saint-Dié", "Paris", "Lyon"], [False, True, False, False], ents=["O", "B-X", "O", "B-X"]
    )
    pair = Example(nlp.make_doc("d'Saint-Dié \n ParisLyon"), gold)
    _, (gradient, _) = nlp.get_pipe("crf_ner").get_loss([pair], (np.zeros((1, 6, 3)), np.zeros((4, 3))))
    assert gradient[0, :5].argmin(1).tolist() == [0, 0, 1, 2, 2]
    # "ParisLyon" is neither O nor an entity.
    assert gradient[0, 5, :2].tolist() == pytest.approx([gradient[0, 5, 0]] * 2)


def test_unannotated_and_empty_documents_teach_nothing(tiny_encoder):
    nlp = untrained(tiny_encoder)
    examples = [Example(nlp.make_doc(text), nlp.make_doc(text)) for text in ("", "Marie va à Metz", "\n")]
    assert nlp.update(examples)["crf_ner"] == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("lstm", [True, False])
def test_the_head_takes_larger_steps_than_the_encoder(tiny_encoder, lstm):
    nlp = untrained(tiny_encoder, lstm=lstm)
    head = nlp.get_pipe("crf_ner").model.get_ref("head").shims[0]._model
    weights = [nlp.get_pipe("transformer").model.transformer.embeddings.LayerNorm.bias, head.projection.bias]
    before = [each.detach().clone() for each in weights]
    nlp.update([example(nlp, ["U-X", "O"])], sgd=False)
    for _, pipe in nlp.pipeline:
        pipe.finish_update(Adam(3e-5))
    steps = [float((new.detach() - old).abs().max()) for new, old in zip(weights, before, strict=True)]
    assert steps == pytest.approx([3e-5, 50 * 3e-5], rel=0.01)
    assert (head.lstm is not None) == lstm


def test_a_label_that_initialization_did_not_see_is_named(tiny_encoder):
    nlp = untrained(tiny_encoder)
    with pytest.raises(TrajetError, match="'Y' is new"):
        nlp.update([example(nlp, ["U-Y"])])


def test_it_learns_and_reads_raw_text(trained):
    assert entities(trained(SENTENCE)) == ENTITIES
    assert entities(trained(f"\n{SENTENCE.replace(' va', '  va')}\n")) == ENTITIES


def test_a_document_reads_alike_in_any_batch(trained):
    docs = list(trained.pipe(["", SENTENCE, " ", f"{SENTENCE} " * 300, "x" * 2000]))
    assert [ent._.confidence for ent in docs[1].ents] == pytest.approx(
        [ent._.confidence for ent in trained(SENTENCE).ents], abs=1e-4
    )
    assert not docs[0].ents and not docs[2].ents and not trained("").ents
    assert docs[3].ents[-1].start > len(docs[3]) - 10


def test_confidence_survives_a_docbin(trained):
    doc = trained(SENTENCE)
    (copy,) = DocBin().from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes()).get_docs(trained.vocab)
    assert [ent._.confidence for ent in copy.ents] == [ent._.confidence for ent in doc.ents]
    assert all(0.5 < ent._.confidence <= 1 for ent in copy.ents)


def test_the_threshold_drops_the_least_sure(saved, trained):
    _, middle, _ = sorted(ent._.confidence for ent in trained(SENTENCE).ents)
    strict = spacy.load(saved, config={"components.crf_ner.threshold": middle})
    assert min(ent._.confidence for ent in strict(SENTENCE).ents) == middle


def test_earlier_entities_are_kept(trained):
    doc = trained.make_doc(SENTENCE)
    doc.ents = [Span(doc, 3, 5, "RULE")]
    assert entities(trained(doc)) == [ENTITIES[0], ("de Metz", "RULE"), ENTITIES[2]]


def test_it_loads_with_only_spacy_imported(saved):
    script = f"import spacy; print(len(spacy.load({str(saved)!r})({SENTENCE!r}).ents))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "3"


def test_its_package_will_require_trajet(trained):
    from spacy.cli.package import get_third_party_dependencies

    assert any("trajet" in each for each in get_third_party_dependencies(trained.config))


def test_the_factory_imports_without_torch():
    script = "import sys; sys.modules['torch'] = None; import fr_trajet.ner.crf_ner"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_scoring_wants_whole_gold_tokens_and_skips_missing_ones():
    nlp = any_language()
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "X", "pattern": each} for each in ("Saint", "Metz", "Lyon")])
    gold = Doc(nlp.vocab, words=["Saint-Dié", "Metz", "Lyon"], ents=["B-X", "B-X", None])
    assert judge(nlp, [gold]).score() == {"p": 0.5, "r": 0.5, "f": 0.5, "false_positives": 1, "entities": 2}


def test_evaluation_saves_the_threshold(saved, corpus):
    assert tune_and_evaluate(saved, corpus / "dev", corpus / "test", 1.0)["test"]["r"] == 0
    assert not spacy.load(saved)(SENTENCE).ents
    assert tune_and_evaluate(saved, corpus / "dev", corpus / "test")["test"]["f"] == 1


def test_the_experiment_runs_all_five_systems(corpus, tiny_encoder, tmp_path):
    from ner_experiment import SYSTEMS, Settings, run_system, table

    for name in SYSTEMS:
        run_system(name, corpus, tmp_path, Settings(CONFIGS, str(tiny_encoder), -1, epochs=2, seed=0, cnn_steps=2))
        report = json.loads((tmp_path / f"{name}.json").read_text())
        assert report["test"]["entities"] == 36
        assert report["dev_by_threshold"]["0.0"]["f"] == max(point["f"] for point in report["dev_curve"])
    assert len(table(tmp_path).splitlines()) == 2 + len(SYSTEMS)
