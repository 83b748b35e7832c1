"""Time the embedded pipeline and its peers side by side."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from statistics import mean, median
from typing import Any

from fr_trajet.components.loading import is_trained
from fr_trajet.errors import TrajetError
from fr_trajet.evaluation import score
from fr_trajet.evaluation.pipelines import load_for_scoring
from fr_trajet.workers import cores

from .processes import System, Worker, spread
from .workload import Workload, split

SYSTEMS = ("embedded", "transformer", "baseline", "cnn", "encoder")
FOLDERS = {
    "transformer": "training/transformer/pipeline",
    "baseline": "training/baseline",
    "cnn": "training/cnn/model-best",
}
TURNS_PER_ROUND = 7


def find_systems(
    names: Sequence[str], root: Path, python: str, folders: Mapping[str, str]
) -> tuple[list[System], list[str]]:
    """The named systems that are at hand in `folders` or in the project at `root`, and notices about the others."""
    for name, folder in folders.items():
        if name not in FOLDERS:
            raise TrajetError(f"{name!r} is none of {', '.join(FOLDERS)}.")
        if not is_trained(folder):
            raise TrajetError(f"{folder!r} is neither an installed pipeline nor the folder of one.")
    places = {name: str(root / folder) for name, folder in FOLDERS.items()} | dict(folders)
    found, notices = {"embedded": System("embedded", "fr_trajet", python)}, {}
    if source := next(filter(is_trained, [places["transformer"], "fr_trajet_trf"]), None):
        found["transformer"] = System("transformer", source, sys.executable, slow=True)
        notices["transformer"] = f"fr_trajet_trf is that of {source}. What it loses to 8 bits is left to `evaluate`."
    else:
        notices["transformer"] = f"Left out fr_trajet_trf: it is neither in {places['transformer']} nor installed."
    if is_trained(places["baseline"]):
        found["baseline"] = System("baseline", places["baseline"], sys.executable, "baseline")
    else:
        notices["baseline"] = f"Left out the baseline: it is not in {places['baseline']}."
    if is_trained(places["cnn"]):
        found["cnn"] = System("cnn", places["cnn"], python)
        notices["cnn"] = f"The CNN has the trained weights of {places['cnn']}."
    else:
        found["cnn"] = System("cnn", str(root / "configs" / "cnn.cfg"), python, "config")
        notices["cnn"] = f"The CNN has initialised weights, and so no accuracy: {places['cnn']} is absent."
    if find_spec("torch") and find_spec("transformers"):
        found["encoder"] = System("encoder", "", sys.executable, "encoder", slow=True)
    else:
        notices["encoder"] = "Left out the 12 × 768 encoder: it needs torch and transformers."
    chosen = [name for name in SYSTEMS if name in names or name == "embedded"]
    return [found[name] for name in chosen if name in found], [notices[name] for name in chosen if name in notices]


def compare_systems(systems: Sequence[System], workload: Workload) -> dict[str, dict[str, Any]]:
    """The first system is the one to compare: `embedded_speedup` is its gain over each, on the same sentences."""
    with ExitStack() as stack:
        contenders = [stack.enter_context(closing(_Contender(system, workload))) for system in systems]
        singly = _one_by_one(contenders, workload.size.rounds * TURNS_PER_ROUND)
        for contender, seconds in zip(contenders, singly, strict=True):
            contender.figures |= spread(seconds) | contender.worker.loading
            contender.figures["loaded_mb"] = contender.worker.peak_mb()
            contender.figures["embedded_speedup"] = median(seconds) / median(singly[0][: len(seconds)])
        # Each round has all the sentences, since a part of them would not fill a batch.
        rounds = [[each.time_pipe("pipe") for each in contenders] for _ in range(workload.size.rounds)]
        for contender, *seconds in zip(contenders, *rounds, strict=True):
            contender.figures["pipe_per_s"] = contender.count / mean(seconds)
            contender.figures["peak_mb"] = max(contender.worker.peak_mb(), contender.figures["loaded_mb"])
        for contender in contenders:
            two_batches_each = -(-contender.count // (2 * cores()))
            on_the_clock = contender.time_pipe("pipe_on_cores", cores(), two_batches_each)
            contender.figures["pipe_all_cores_per_s"] = contender.count / on_the_clock
    return {each.system.name: each.figures | {"exact": _exact_match(each.system, workload)} for each in contenders}


class _Contender:
    def __init__(self, system: System, workload: Workload) -> None:
        size = workload.size
        self.system, self._workload = system, workload
        self.count = min(size.slow_sentences if system.slow else size.sentences, len(workload.texts))
        self.figures: dict[str, Any] = {}
        self.worker, self._seen = Worker(system), 0

    def unseen(self, method: str) -> list[str]:
        """Sentences that the worker has not read. Once they run out, a fresh worker takes its place."""
        if self._seen + self.count > len(self._workload.texts):
            self.worker.close()
            self.worker, self._seen = Worker(self.system), 0
        if not self._seen:
            self.worker(method, self._workload.warm_up[: self.count // 8 + 1 if self.system.slow else None])
        self._seen += self.count
        return self._workload.texts[self._seen - self.count : self._seen]

    def time_each(self, texts: list[str]) -> list[float]:
        """The other systems have emptied the processor's caches, so an untimed sentence opens the turn."""
        return self.worker("each", [self._workload.warm_up[0], *texts])[1:]

    def time_pipe(self, method: str, *arguments: int) -> float:
        texts = self.unseen("pipe")
        return self.worker(method, texts, *arguments)

    def close(self) -> None:
        self.worker.close()


def _one_by_one(contenders: Sequence[_Contender], turns: int) -> list[list[float]]:
    """Each one's seconds for each sentence. They take turns, so that a change in the machine's load touches all."""
    shares = [split(contender.unseen("each"), turns) for contender in contenders]
    seconds: list[list[float]] = [[] for _ in contenders]
    for turn in zip(*shares, strict=True):
        for contender, texts, own in zip(contenders, turn, seconds, strict=True):
            own += contender.time_each(texts)
    return seconds


def _exact_match(system: System, workload: Workload) -> dict[str, Any] | None:
    if not (system.trained and workload.labelled):
        return None
    sentences = workload.labelled[: 4 * workload.size.slow_sentences if system.slow else None]
    return asdict(score(load_for_scoring(system.source), sentences).overall.exact)
