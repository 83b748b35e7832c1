"""Find which columns of a table hold the text, the id and the time."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from ..errors import TrajetError
from ..files.cells import cell_text
from ..text.folding import fold
from .rows import NEXT_NUMBER, InputRow

_TEXT_WORDS = (
    *("text", "texte", "sentence", "phrase", "message", "demande", "requete", "request", "query", "question"),
    *("utterance", "enonce", "contenu", "content", "body"),
)
TEXT_COLUMNS = (*_TEXT_WORDS, *(f"{word}s" for word in _TEXT_WORDS), "corps", "corps du message", "texte du message")
BODY_COLUMNS, SUBJECT_COLUMNS = ("corps", "body"), ("objet", "subject")
ID_COLUMNS = ("id", "sentenceid", "sentence id", "identifiant")


class NoTextColumn(TrajetError):
    def __init__(self, column: str | None, advice: str) -> None:
        wanted = repr(column) if column else "text, texte, sentence, phrase, message or the like"
        super().__init__(f"No column is named {wanted}. {advice}")


class ColumnRoles(NamedTuple):
    text: int
    id: int | None
    now: int | None
    title: str
    """Of the text's column."""
    notes: Sequence[str] = ()

    def row(self, line: int | None, cells: Sequence[Any], error: str | None = None) -> InputRow:
        id = NEXT_NUMBER if self.id is None else cells[self.id]
        if not (id is NEXT_NUMBER or isinstance(id, int | None) or (isinstance(id, float) and id.is_integer())):
            id = cell_text(id).strip()
        now = None if self.now is None else cells[self.now]
        now = now.isoformat() if isinstance(now, date) else cell_text(now).strip()
        return InputRow(line, int(id) if isinstance(id, float) else id, cell_text(cells[self.text]), now, cells, error)

    def strict_row(self, line: int | None, cells: Sequence[Any]) -> InputRow:
        """For a table with types, where a text that is no string is a mistake."""
        if isinstance(text := cells[self.text], str):
            return self.row(line, cells)
        kind = "null" if text is None else type(text).__name__
        return self.row(line, cells, f'"{self.title}" must be a string, not {kind}.')._replace(text="")


def find_roles(titles: Sequence[str], column: str | None = None) -> ColumnRoles:
    """Of several columns that may hold the text, only one named `text` is taken unasked."""
    folded = [fold(title) for title in titles]
    if column in titles:
        found = [titles.index(column)]
    else:
        found = [index for index, name in enumerate(folded) if name in ((fold(column),) if column else TEXT_COLUMNS)]
    if len(found) > 1 and not column:
        # In a table that we wrote, `question` comes after `missing`.
        found = [index for index in found if folded[max(index - 1, 0) : index + 1] != ["missing", "question"]]
    if not found:
        listed = ", ".join(map(repr, titles))[:300]
        raise NoTextColumn(column, f"The columns are {listed}. Name the text's column with --column.")
    notes = []
    if len(found) > 1:
        doubt = f"The text may be in {' or in '.join(repr(titles[index]) for index in found)}"
        if len(found := [index for index in found if folded[index] == "text"]) != 1:
            raise TrajetError(f"{doubt}. Name its column with --column.")
        notes.append(f"{doubt}: reading {titles[found[0]]!r}. Name another column with --column.")
    if folded[found[0]] in BODY_COLUMNS and (subject := column_of(titles, SUBJECT_COLUMNS)) is not None:
        notes.append(f"Only {titles[found[0]]!r} is read, not {titles[subject]!r}.")
    return ColumnRoles(found[0], column_of(titles, ID_COLUMNS), column_of(titles, ["now"]), titles[found[0]], notes)


def column_of(titles: Sequence[str], names: Sequence[str]) -> int | None:
    folded = [fold(title) for title in titles]
    return next((folded.index(name) for name in names if name in folded), None)
