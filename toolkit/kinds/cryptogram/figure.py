"""A message as a figure: a cell for each character, with room for its plain letter under each symbol."""

from collections.abc import Iterable

from toolkit.core.figures import MOST_CELLS, Cell, Figure
from toolkit.core.text import upper
from toolkit.core.wordlist import straighten
from toolkit.kinds.cryptogram.message import Message


def figure(message: Message) -> Figure | None:
    if len(message.lettered) > MOST_CELLS:
        return None

    def cell(character: str) -> Cell:
        symbol = message.symbol_of.get(upper(straighten(character)))
        return Cell(message.text.stand_ins.get(character, character), symbol)

    rows = tuple(tuple(map(cell, line)) for line in message.lettered.replace("\t", " ").split("\n"))
    return Figure(rows, "message", in_order(message.letters))


def in_order(symbols: Iterable[str]) -> tuple[str, ...]:
    """Letters by the alphabet, and numbers by size."""
    return tuple(sorted(symbols, key=lambda symbol: (len(symbol), symbol)))
