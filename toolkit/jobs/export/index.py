"""The `index.csv` of an exported batch: a row for each file."""

import csv
from pathlib import Path
from typing import NamedTuple

from toolkit.core.errors import PuzzleError
from toolkit.core.tables import separator_in, without_separator_note
from toolkit.core.text import tidy
from toolkit.runtime.files import read_file

INDEX = "index.csv"
FORMAT_VERSION = 1


class IndexRow(NamedTuple):
    """A file, or why a puzzle has none."""

    file: str | None
    id: str | None
    line: int
    kind: str | None = None
    encoding: str | None = None
    variables: int | None = None
    constraints: int | None = None
    count: int | None = None  # type: ignore[assignment]
    error: str | None = None
    version: int = FORMAT_VERSION


def read_index(folder: Path) -> dict[int, dict[str, str]]:
    """Its rows by their line, even after a spreadsheet has saved it. Empty if the folder has none."""
    path = folder / INDEX
    if not path.is_file():
        return {}
    lines = without_separator_note(tidy(read_file(path)[0], str(path)).lstrip()).split("\n")
    table = csv.reader(lines, delimiter=separator_in(lines[0], ",;\t") or ",", skipinitialspace=True)
    try:
        heading = [name.strip().lower() for name in next(table, [])]
        rows = [(table.line_num, map(str.strip, row)) for row in table if row]
        return {line: dict(zip(heading, cells, strict=False)) for line, cells in rows}
    except csv.Error as error:
        raise PuzzleError(f"{path}, line {table.line_num}: {error}") from None
