"""Answer the rows of a Ray dataset, with one pipeline for each worker."""

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from ..components.loading import DEFAULT_MODEL, load_pipeline
from ..errors import TrajetError
from ..text.folding import fold
from .answers import Answerer
from .csv_reader import ID_COLUMNS, TEXT_COLUMNS, column_of
from .jobs import BATCH_ROWS, batches
from .rows import InputRow
from .writers import JsonlWriter, flat, free_titles, result_columns

try:
    import pyarrow as pa
    from ray.data import ActorPoolStrategy, Dataset
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}: pip install 'fr_trajet[ray]'", name=error.name) from None

if TYPE_CHECKING:
    from ..timetable import Timetable

# Stated, because a batch whose column is all null would not tell. The others are strings.
TYPES = {"confidence": pa.float64(), "ready": pa.bool_(), "journey_changes": pa.int64(), "return_changes": pa.int64()}


def parse_dataset(
    dataset: Dataset,
    column: str | None = None,
    *,
    model: str = DEFAULT_MODEL,
    now: datetime | str | None = None,
    timetable: "Timetable | None" = None,
    workers: int | None = None,
) -> Dataset:
    """Add the columns of `trajet batch --to csv`, and `result`, the row's line of `--to jsonl`."""
    if not (titles := dataset.columns()):
        return dataset
    index = titles.index(column) if column in titles else column_of(titles, [fold(column)] if column else TEXT_COLUMNS)
    if index is None:
        raise TrajetError(f"No column of {titles} is named {column or 'text'!r}. Name the text's with column=.")
    answerer = Answerer(partial(load_pipeline, model), now, timetable)
    return dataset.map_batches(
        _Worker,
        fn_constructor_args=(answerer, titles[index]),
        batch_format="pyarrow",
        batch_size=BATCH_ROWS,
        compute=ActorPoolStrategy(size=workers),
        num_cpus=1,
    )


class _Worker:
    def __init__(self, answerer: Answerer, column: str) -> None:
        self._answerer, self._column = answerer, column
        self._writer = JsonlWriter(route=answerer.timetable is not None)
        answerer.load_now()

    def __call__(self, table: pa.Table) -> pa.Table:
        answers = [answer for batch in batches(self._rows(table)) for answer in self._answerer(batch.items)]
        records = [flat(answer) | {"result": self._writer.line(answer).decode()} for answer in answers]
        names = [*result_columns(self._writer.route), "result"]
        for name, title in zip(names, free_titles(names, table.column_names), strict=True):
            values = [record.get(name) for record in records]
            table = table.append_column(title, pa.array(values, TYPES.get(name, pa.string())))
        return table

    def _rows(self, table: pa.Table) -> list[InputRow]:
        ids, nows = (
            [None] * len(table) if (index := column_of(table.column_names, names)) is None else table[index].to_pylist()
            for names in (ID_COLUMNS, ["now"])
        )
        rows = []
        for id, text, now in zip(ids, table[self._column].to_pylist(), nows, strict=True):
            row = InputRow(None, id if isinstance(id, int | float | None) else str(id), "", now and str(now))
            problem = f'"{self._column}" must be a string, not {"null" if text is None else type(text).__name__}.'
            rows.append(row._replace(text=text) if isinstance(text, str) else row._replace(error=problem))
        return rows
