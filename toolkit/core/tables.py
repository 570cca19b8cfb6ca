"""Split a table as people type or save it: a word list, a codeword, a matrix or a cipher in numbers."""

import csv
import re
from collections.abc import Sequence

from toolkit.core.errors import PuzzleError, brief

# The rows of a table that a program printed as nested lists. NumPy's have no commas, so they are not JSON.
INNER_LIST = re.compile(r"\[([^\[\]]*)\]")


def without_separator_note(text: str) -> str:
    """A spreadsheet may name its separator in a first line, such as `sep=;`."""
    return re.sub(r"\Asep=.\n", "", text)


def separator_in(line: str, marks: str) -> str | None:
    """The first of these marks that the line has. None stands for white space."""
    return next((mark for mark in marks if mark in line), None)


def text_cells(line: str, separator: str | None) -> list[str]:
    """A quoted cell may hold the separator.

    >>> text_cells('"cat, the", 12', ",")
    ['cat, the', '12']
    """
    if separator is None or '"' not in line:
        return [cell.strip(' "') for cell in line.split(separator)]
    try:
        cells = next(csv.reader([line], delimiter=separator), [])
    except csv.Error as error:
        raise PuzzleError(f"the row {brief(line)} cannot be read: {error}") from None
    return [cell.strip() for cell in cells]


def number_cells(line: str, marks: str) -> list[str]:
    """No number holds a separator, so quotes mean nothing, even round a whole row.

    >>> number_cells('"1, 0, 1"', ",;")
    ['1', '0', '1']
    """
    return [cell.strip(" \t\"'") for cell in line.split(separator_in(line, marks))]


def counts_from(fields: Sequence[str], *firsts: int) -> bool:
    """Whether three or more fields count up from one of these numbers, as a table's labels do."""
    runs = (list(map(str, range(first, first + len(fields)))) for first in firsts)
    return len(fields) > 2 and list(fields) in runs
