"""A grid as strict JSON, from which it is rebuilt with no reader."""

from typing import Any

from toolkit.core.strict_json import one_of, part, require
from toolkit.kinds.alphametic.options import LARGEST_BASE
from toolkit.kinds.grid.gridcode import CELLS, LETTERS
from toolkit.kinds.grid.puzzle import Grid


def store(grid: Grid) -> dict[str, Any]:
    return {
        "cells": grid.cells,
        "base": grid.base,
        "leading_zeros": grid.leading_zeros,
        "given": dict(grid.given),
    }


def restore(data: Any) -> Grid:
    cells, given = part(data, "cells", str), part(data, "given", dict)
    require(len(cells) == CELLS and cells.isalpha() and len(set(cells)) <= LETTERS, "cells")
    base = one_of(data.get("base"), int, range(2, LARGEST_BASE + 1), "base")
    require(given.keys() <= set(cells), "given")
    for digit in given.values():
        one_of(digit, int, range(base), "given")
    return Grid(cells, base, part(data, "leading_zeros", bool), given)
