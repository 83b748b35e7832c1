"""Read and write Parquet files, a few rows at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any

from ..errors import TrajetError
from .cells import cell_text
from .extra import library

MAX_GROUP_BYTES = 2_000_000_000
"""Of a row group that is read, once unpacked."""
GROUP_BYTES = 8_000_000
"""Of one that is written."""


def read_parquet(file: IO[bytes]) -> tuple[list[tuple[str, Any]], Iterator[tuple[Any, ...]]]:
    """The title and Arrow type of each column, and the rows."""
    parquet = library("pyarrow.parquet", "Reading Parquet")
    with _reading():
        table = parquet.ParquetFile(file, buffer_size=2**20, pre_buffer=False)
        sizes = [table.metadata.row_group(group).total_byte_size for group in range(table.num_row_groups)]
        columns = [(field.name, field.type) for field in table.schema_arrow]
    if max(sizes, default=0) > MAX_GROUP_BYTES:
        raise TrajetError(f"A row group unpacks to more than the limit of {MAX_GROUP_BYTES // 10**9} GB.")

    def rows() -> Iterator[tuple[Any, ...]]:
        with _reading():
            for group, size in enumerate(sizes):
                # Each row may repeat one value as large as its whole group.
                count = min(max(MAX_GROUP_BYTES // 8 // (size + 1), 1), 1000)
                for batch in table.iter_batches(count, [group], use_threads=False):
                    yield from zip(*map(_values, batch.columns), strict=True)

    return columns, rows()


def _values(column: Any) -> list[Any]:
    """Without pandas, Python has no time finer than a microsecond."""
    try:
        return column.to_pylist()
    except ValueError:
        pa, kind = library("pyarrow", "Reading Parquet"), column.type
        if pa.types.is_timestamp(kind):
            return column.cast(pa.timestamp("us", kind.tz), safe=False).to_pylist()
        if pa.types.is_duration(kind):
            return column.cast(pa.duration("us"), safe=False).to_pylist()
        raise


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (library("pyarrow", "Reading Parquet").ArrowException, OSError, ValueError, OverflowError) as error:
        raise TrajetError(f"This is no Parquet file, or it is damaged ({str(error).strip()[:200]}).") from None


def arrow_array(cells: Sequence[Any], kind: Any) -> Any:
    """Where the kind is `str`, any cell is taken as its text."""
    values = [None if cell is None else cell_text(cell) for cell in cells] if kind is str else cells
    return library("pyarrow", "Writing Parquet").array(values, _arrow_type(kind))


def _arrow_type(kind: Any) -> Any:
    """Of a Python type, of a list of records given as their fields' types, or of an Arrow type."""
    pa = library("pyarrow", "Writing Parquet")
    if isinstance(kind, Mapping):
        return pa.list_(pa.struct({name: _arrow_type(inner) for name, inner in kind.items()}))
    moment = pa.timestamp("us", "Europe/Paris")
    return {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_(), datetime: moment}.get(kind, kind)


@contextmanager
def writing_parquet(
    stream: IO[bytes], columns: Mapping[str, Any]
) -> Iterator[Callable[[Sequence[Sequence[Any]]], None]]:
    """Give a function that adds rows. `columns` holds the type of each, as `_arrow_type` takes it."""
    pa, parquet = library("pyarrow", "Writing Parquet"), library("pyarrow.parquet", "Writing Parquet")
    schema = pa.schema({title: _arrow_type(kind) for title, kind in columns.items()})
    group: list[Any] = []

    def add(rows: Sequence[Sequence[Any]]) -> None:
        arrays = list(map(arrow_array, zip(*rows, strict=True), columns.values()))
        group.append(pa.record_batch(arrays, schema=schema))
        if len(group) >= 100 or sum(batch.nbytes for batch in group) >= GROUP_BYTES:
            flush()

    def flush() -> None:
        if group:
            writer.write_table(pa.Table.from_batches(group))
        group.clear()

    with parquet.ParquetWriter(stream, schema) as writer:
        yield add
        flush()
