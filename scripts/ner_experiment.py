"""Compare five entity recognizers on one split: the same sentences, tokenizer and scoring for each."""

import math
import time
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import spacy
import srsly
import torch
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training.initialize import init_nlp
from spacy.training.loop import create_train_batches, train_while_improving
from spacy.util import load_config, registry, resolve_dot_names
from wasabi import MarkdownRenderer

from fr_trajet.corpus.conversion import convert
from fr_trajet.errors import TrajetError
from fr_trajet.training.crf_evaluation import evaluate, judge, read_gold, score_cells

WARMUP_SHARE = 0.1
_LSTM, _CRF = "components.crf_ner.model.lstm", "components.crf_ner.model.crf"


class Recognizer(NamedTuple):
    title: str
    config: str
    overrides: dict[str, Any]


SYSTEMS = {
    "cnn": Recognizer("spaCy's CNN, from scratch", "ner_cnn.cfg", {}),
    "ner": Recognizer("Transformer + `ner`", "ner_trf.cfg", {}),
    "softmax": Recognizer("Transformer + softmax", "crf.cfg", {_LSTM: False, _CRF: False}),
    "bilstm": Recognizer("Transformer + BiLSTM", "crf.cfg", {_CRF: False}),
    "crf": Recognizer("Transformer + BiLSTM + CRF", "crf.cfg", {}),
}


class Settings(NamedTuple):
    configs: Path
    encoder: str
    gpu_id: int
    epochs: int
    seed: int
    cnn_steps: int


def run_system(name: str, corpus: Path, output: Path, settings: Settings) -> None:
    """Train on `corpus`/train.conllu, choose on dev, score test once and write `output`/`name`.json."""
    if name not in SYSTEMS:
        raise TrajetError(f"{name!r} is not one of {', '.join(SYSTEMS)}.")
    on_gpu = settings.gpu_id >= 0 and name != "cnn"
    if on_gpu:
        spacy.require_gpu(settings.gpu_id)
        torch.set_float32_matmul_precision("high")
    else:
        spacy.require_cpu()
    device = torch.cuda.get_device_name() if on_gpu else "CPU"
    output.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        train, dev, test = splits = [Path(folder, split) for split in ("train", "dev", "test")]
        sizes = [convert([corpus / f"{split.name}.conllu"], split, travel=False) for split in splits]
        nlp = init_nlp(_config(name, train, dev, sizes[0], settings), use_gpu=settings.gpu_id if on_gpu else -1)
        curve = _train(nlp, dev, name)
        report = {"device": device, "seed": settings.seed, "dev_curve": curve} | evaluate(nlp, dev, test)
        if name != "cnn":
            report |= {"encoder": settings.encoder, "epochs": settings.epochs}
        srsly.write_json(output / f"{name}.json", report | {"words_per_second": _speed(nlp, dev)})


def _config(name: str, train: Path, dev: Path, sentences: int, settings: Settings) -> Any:
    system = SYSTEMS[name]
    path = settings.configs / system.config
    overrides = system.overrides | {"paths.train": str(train), "paths.dev": str(dev), "system.seed": settings.seed}
    if name == "cnn":
        return load_config(path, overrides | {"training.max_steps": settings.cnn_steps})
    epoch = math.ceil(sentences / load_config(path)["training"]["batcher"]["size"])
    steps = settings.epochs * epoch
    overrides |= {
        "paths.encoder": settings.encoder,
        "training.max_steps": steps,
        "training.eval_frequency": epoch,
        "training.optimizer.learn_rate.warmup_steps": round(WARMUP_SHARE * steps),
    }
    return load_config(path, overrides)


def _train(nlp: Language, dev: Path, name: str) -> list[dict[str, float]]:
    """spaCy's own loop, but the best weights stay in memory: saving a gigabyte can take as long as an epoch."""
    config = nlp.config.interpolate()
    training = registry.resolve(config["training"], schema=ConfigSchemaTraining)
    (corpus,) = resolve_dot_names(config, [training["train_corpus"]])
    gold, curve = read_gold(nlp, dev), []
    steps = train_while_improving(
        nlp,
        training["optimizer"],
        create_train_batches(nlp, corpus, training["batcher"], training["max_epochs"]),
        lambda: (judge(nlp, gold).score()["f"], {}),
        exclude=[],
        annotating_components=[],
        before_update=None,
        **{key: training[key] for key in ("dropout", "accumulate_gradient", "patience", "max_steps", "eval_frequency")},
    )
    for _, info, is_best in steps:
        if is_best:
            restore = _snapshot(nlp)
        if is_best is not None:
            curve.append({"step": info["step"], "seconds": info["seconds"], "f": info["score"]})
            print(f"{name}: step {info['step']}, {info['seconds']} s, dev F1 {100 * info['score']:.1f}", flush=True)
    restore()
    return curve


def _snapshot(nlp: Language) -> Callable[[], None]:
    nodes = [node for _, pipe in nlp.pipeline for node in pipe.model.walk()]  # type: ignore[attr-defined]
    arrays = [
        (node, key, node.get_param(key).copy()) for node in nodes for key in node.param_names if node.has_param(key)
    ]
    modules = [(shim._model, deepcopy(shim._model.state_dict())) for node in nodes for shim in node.shims]

    def restore() -> None:
        for node, key, array in arrays:
            node.set_param(key, array)
        for module, state in modules:
            module.load_state_dict(state)

    return restore


def _speed(nlp: Language, corpus: Path) -> float:
    """Gold words a second, from raw text to entities: the best of three passes."""
    gold, seconds = read_gold(nlp, corpus), []
    texts = [doc.text for doc in gold]
    for _ in range(3):
        started = time.perf_counter()
        for _ in nlp.pipe(texts):
            pass
        seconds.append(time.perf_counter() - started)
    return sum(map(len, gold)) / min(seconds)


def table(output: Path) -> str:
    rows = []
    for name, system in SYSTEMS.items():
        if (path := output / f"{name}.json").exists():
            report: Any = srsly.read_json(path)
            *_, plain_f, plain_false = score_cells(report["test_without_threshold"])
            speed = f"{report['words_per_second']:,.0f} ({report['device']})" if "words_per_second" in report else ""
            chosen = [f"{100 * report['dev']['f']:.1f}", f"{report['threshold']:g}"]
            rows.append([system.title, *chosen, *score_cells(report["test"]), f"{plain_f}, {plain_false}", speed])
    if not rows:
        raise TrajetError(f"{output} holds no results. Train a system first.")
    scores = ["P", "R", "F1", "False positives", "Both with no threshold"]
    return MarkdownRenderer().table(rows, ["Recognizer", "Dev F1", "Threshold", *scores, "Words a second"])
