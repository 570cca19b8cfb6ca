"""A codeword as strict JSON: `squares` has the rows, with null for a black square."""

from typing import Any

from toolkit.core import limits
from toolkit.core.strict_json import list_of, require
from toolkit.kinds.codeword.puzzle import Codeword, ExactCodeword, grid_fields
from toolkit.kinds.cryptogram.serialize import restore_rules, store_rules

_NUMBERS = range(1000)


def store(codeword: Codeword) -> dict[str, Any]:
    squares = [[None if square is None else int(square) for square in row] for row in codeword.squares]
    return {"squares": squares, **store_rules(codeword)}


def restore(data: Any) -> Codeword:
    rows = list_of(data.get("squares") if isinstance(data, dict) else None, list, "squares")
    require(len(set(map(len, rows))) == 1, "squares")
    limits.check_bytes(len(rows) * len(rows[0]), limits.PUZZLE_BYTES, "the puzzle")
    require(all(x is None or (type(x) is int and x in _NUMBERS) for row in rows for x in row), "squares")
    fields = grid_fields(tuple(tuple(None if x is None else str(x) for x in row) for row in rows))
    fields |= restore_rules(data, fields["text"].symbol_of.values())
    return ExactCodeword(**fields) if "register" in fields else Codeword(**fields)
