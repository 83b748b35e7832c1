"""Answer the rows of a Ray dataset, with one pipeline for each worker."""

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from ..components.loading import DEFAULT_MODEL, load_pipeline
from ..errors import TrajetError
from ..files.parquet import arrow_array
from .answers import Answerer
from .column_roles import find_roles
from .columns import ResultColumns, free_titles
from .jobs import BATCH_ROWS, batches
from .rows import InputRow
from .writers import JsonlWriter

try:
    import pyarrow as pa
    from ray.data import ActorPoolStrategy, Dataset
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}: pip install 'fr_trajet[ray]'", name=error.name) from None

if TYPE_CHECKING:
    from ..timetable import Timetable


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
    try:
        roles = find_roles(titles, column)
    except TrajetError as error:
        raise TrajetError(str(error).replace("--column", "column=")) from None
    answerer = Answerer(partial(load_pipeline, model), now, timetable)
    return dataset.map_batches(
        _Worker,
        fn_constructor_args=(answerer, roles.title),
        batch_format="pyarrow",
        batch_size=BATCH_ROWS,
        compute=ActorPoolStrategy(size=workers),
        num_cpus=1,
    )


class _Worker:
    def __init__(self, answerer: Answerer, column: str) -> None:
        self._answerer, self._column = answerer, column
        self._json = JsonlWriter(route=answerer.timetable is not None)
        self._columns = ResultColumns(self._json.route)
        answerer.load_now()

    def __call__(self, table: pa.Table) -> pa.Table:
        answers = [answer for batch in batches(self._rows(table)) for answer in self._answerer(batch.items)]
        records = [self._columns.cells(answer) | {"result": self._json.line(answer).decode()} for answer in answers]
        # Types are stated, because a batch whose column is all null would not tell. Times are text, as in CSV.
        kinds = {name: kind if kind in (bool, int, float) else str for name, kind in self._columns.kinds.items()}
        kinds["result"] = str
        for (name, kind), title in zip(kinds.items(), free_titles(kinds, table.column_names), strict=True):
            table = table.append_column(title, arrow_array([record.get(name) for record in records], kind))
        return table

    def _rows(self, table: pa.Table) -> list[InputRow]:
        names = table.column_names
        table = table.select([index for index in find_roles(names, self._column)[:3] if index is not None])
        roles = find_roles(table.column_names, self._column)
        rows = [roles.strict_row(None, cells) for cells in zip(*table.to_pydict().values(), strict=True)]
        return [row._replace(id=None) for row in rows] if roles.id is None else rows
