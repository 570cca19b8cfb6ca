"""A cryptogram's figure: its message, with room under each symbol."""

from toolkit.core.figures import MOST_CELLS, Cell, Figure
from toolkit.core.text import upper
from toolkit.kinds.cryptogram.puzzle import Message


def figure(message: Message) -> Figure | None:
    if len(message.statement) > MOST_CELLS:
        return None
    letters = set(message.letters)
    cells = {x: Cell(x, upper(x) if upper(x) in letters else None) for x in set(message.statement)}
    cells["\t"] = Cell(" ")
    rows = tuple(tuple(cells[x] for x in line) for line in message.statement.split("\n"))
    return Figure(rows, "message", tuple(sorted(letters)))
