"""Open the output so that a failed run leaves nothing half-written, and never touches the input."""

import gzip
import os
import shutil
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

from ..errors import TrajetError
from ..files.drafts import replacing


@contextmanager
def open_output(path: Path | None, inputs: Sequence[IO[bytes] | Path]) -> Iterator[IO[bytes]]:
    """Standard output if there is no `path`. A name that ends in .gz is written through gzip."""
    with _open(path, inputs) as stream:
        if path and path.suffix.lower() == ".gz":
            with gzip.GzipFile(path.name, "wb", compresslevel=4, fileobj=stream, mtime=0) as packed:
                yield cast(IO[bytes], packed)
        else:
            yield stream


@contextmanager
def _open(path: Path | None, inputs: Sequence[IO[bytes] | Path]) -> Iterator[IO[bytes]]:
    target = _identity(path or sys.stdout.buffer)
    if target and target in map(_identity, inputs):
        raise TrajetError(f"{path or 'The output'} is also an input. Write to another file.")
    if path is None:
        yield sys.stdout.buffer
    elif path.exists() and (not path.is_file() or path.parent in (Path("/dev"), Path("/dev/fd"))):
        with path.open("ab") as device:
            yield device
    else:
        with _new_file(path) as file:
            yield file


@contextmanager
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    final = path.resolve()
    if not final.parent.is_dir():
        raise TrajetError(f"{path}: its folder does not exist.")
    if not os.access(final.parent, os.W_OK) or (final.exists() and not os.access(final, os.W_OK)):
        raise TrajetError(f"{path}: Permission denied")
    with replacing(final) as draft, draft.open("xb") as file:
        with suppress(FileNotFoundError):
            shutil.copymode(final, draft)
        yield file
        file.flush()
        os.fsync(file.fileno())


def _identity(file: IO[bytes] | Path) -> tuple[int, int] | None:
    """The same for all names of one regular file."""
    try:
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
