"""Open the output so that a failed run leaves nothing half-written, and never touches the input."""

import os
import shutil
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import TrajetError
from ..files.drafts import replacing


@contextmanager
def open_output(path: Path | None, inputs: Sequence[BinaryIO | Path]) -> Iterator[BinaryIO]:
    """Standard output if there is no `path`."""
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
def _new_file(path: Path) -> Iterator[BinaryIO]:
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


def _identity(file: BinaryIO | Path) -> tuple[int, int] | None:
    """The same for all names of one regular file."""
    try:
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
