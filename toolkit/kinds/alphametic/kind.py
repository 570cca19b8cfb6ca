"""The kind `alphametic`."""

from typing import TYPE_CHECKING

from toolkit.core.deferring import deferred
from toolkit.core.kind import Kind
from toolkit.kinds.alphametic.display import describe, figure
from toolkit.kinds.alphametic.reader import read_alphametic

if TYPE_CHECKING:
    from toolkit.kinds.alphametic import serialize
    from toolkit.kinds.alphametic.rules import board
else:
    serialize, board = deferred(__package__, "serialize", "rules.board")

ALPHAMETIC = Kind(
    name="alphametic",
    read=read_alphametic,
    options=(
        "base",
        "leading_zeros",
        "case_sensitive",
        "given",
        "maximize",
        "minimize",
        "digits",
        "distinct",
        "ask",
        "spell",
    ),
    store=serialize.store,
    restore=serialize.restore,
    encodings=("bitvector", "cnf", "order", "direct"),
    steps=board.board_for,
    describe=describe,
    figure=figure,
)
