"""French that people wrote. The project holds none of it: only our labels, keyed by a hash of each sentence."""

import json
import tarfile
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from ..files.decoding import decode

# The tenths of each source that go to train, dev and test. The treebanks are share-alike: nothing trains on them.
SPLIT_TENTHS = {"commonvoice": (10, 0, 0), "massive": (8, 1, 1), "rhapsodie": (0, 5, 5), "gsd": (0, 5, 5)}
_PLAYS_AND_NOVELS = frozenset({"framabook", "libretheatre", "wikisource"})
_CONLLU_TEXT = "# text = "


class RealLine(NamedTuple):
    source: str
    text: str

    @property
    def key(self) -> str:
        return blake2b(self.text.encode(), digest_size=6).hexdigest()

    @property
    def split(self) -> str:
        train, dev, _ = SPLIT_TENTHS[self.source]
        tenth = int(self.key, 16) % 10
        return "train" if tenth < train else "dev" if tenth < train + dev else "test"


def read_source(folder: Path, source: str) -> list[RealLine]:
    """The distinct sentences of the files, folders and tar archives whose names hold that of the source."""
    texts = (
        text.strip()
        for path in sorted(folder.glob(f"*{source}*"))
        for name, data in _files(path)
        if source != "commonvoice" or not _PLAYS_AND_NOVELS.isdisjoint(name.split("/"))
        for text in _sentences(name, data)
    )
    return [RealLine(source, text) for text in dict.fromkeys(texts) if text]


def _files(path: Path) -> Iterator[tuple[str, bytes]]:
    if path.is_dir():
        yield from ((file.as_posix(), file.read_bytes()) for file in sorted(path.rglob("*")) if file.is_file())
    elif ".tar" in path.suffixes:
        with tarfile.open(path) as archive:
            for member in archive:
                if file := archive.extractfile(member):
                    yield member.name, file.read()
    else:
        yield path.name, path.read_bytes()


def _sentences(name: str, data: bytes) -> list[str]:
    if name.endswith("fr-FR.jsonl"):
        return [row["utt"] for row in map(json.loads, data.splitlines()) if row["partition"] == "train"]
    if name.endswith(".conllu"):
        return [line.removeprefix(_CONLLU_TEXT) for line in decode(data).splitlines() if line.startswith(_CONLLU_TEXT)]
    return decode(data).splitlines() if name.endswith(".txt") else []
