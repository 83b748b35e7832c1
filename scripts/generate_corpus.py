from itertools import islice
from pathlib import Path

from tqdm import tqdm

from fr_trajet.cli.commands import run
from fr_trajet.corpus.bio import format_bio
from fr_trajet.corpus.generator import Generator
from fr_trajet.corpus.grammar import SPLITS, Grammar
from fr_trajet.corpus.labelled import iter_labelled
from fr_trajet.corpus.real_frames import with_real_frames
from fr_trajet.evaluation.leaks import read_held_out
from fr_trajet.gazetteer import Gazetteer

MAX_HELD_OUT = 3_000


def main(
    grammar: Path,
    frozen: Path,
    output: Path,
    size: int = 1_000,
    seed: int = 0,
    real: Path | None = None,
    real_share: float = 0.17,
) -> None:
    """Write train, dev and test BIO files, with the mined sentences of --real among those of train.

    No sentence has the wording of one in FROZEN: a file, or the dev and test files of a folder.
    """
    output.mkdir(parents=True, exist_ok=True)
    frames, banned = Grammar.read(grammar), {sentence.masked() for sentence in read_held_out(frozen)}
    if real and real_share:
        frames = with_real_frames(frames, list(iter_labelled([real])), real_share)
    for split in SPLITS:
        count = size if split == "train" else min(size // 4, MAX_HELD_OUT)
        sentences = islice(Generator(frames, Gazetteer.default(), split, seed, banned), count)
        with (output / f"{split}.bio").open("w", encoding="utf-8") as file:
            file.writelines(map(format_bio, tqdm(sentences, split, count, unit=" sentences", disable=None)))


if __name__ == "__main__":
    run(main)
