from collections.abc import Iterator
from pathlib import Path

from fr_trajet.cli.commands import run
from fr_trajet.corpus.generator import Generator
from fr_trajet.corpus.grammar import Frame, Grammar, parse
from fr_trajet.errors import TrajetError
from fr_trajet.gazetteer import Gazetteer


def main(frame: str, count: int = 5, grammar: Path = Path("corpus/grammar"), seed: int = 0) -> None:
    """Print COUNT labelled expansions of FRAME. Given the path of a topic's file, do so for each frame in it."""
    whole = Grammar.read(grammar)
    frames = _frames_of(Path(frame), whole) if frame.endswith(".txt") else [_request(frame)]
    if faults := list(_faults(frames, whole)):
        raise TrajetError("\n".join(faults))
    generator = Generator(whole, Gazetteer.default(), "train", seed)
    for each in frames:
        for _ in range(count):
            shown = "".join(f"[{text}]({label})" if label else text for text, label in generator.expand(each))
            print(shown.replace("\n", r"\n"))


def _request(line: str) -> Frame:
    return Frame(parse(line, "The frame"), "TRIP", "", 1, "train", "The frame")


def _frames_of(path: Path, grammar: Grammar) -> list[Frame]:
    topic = f"{path.resolve().parent.name}/{path.stem}"
    if frames := [frame for frame in grammar.frames if frame.topic == topic]:
        return frames
    raise TrajetError(f"The grammar has no frames in {topic}.txt. To see a rule, give its name: '<ticket>'.")


def _faults(frames: list[Frame], grammar: Grammar) -> Iterator[str]:
    for frame in frames:
        for name in sorted(grammar.unknown_rules(frame.template)):
            yield f"{frame.origin}: the grammar has no rule <{name}>."


if __name__ == "__main__":
    run(main)
