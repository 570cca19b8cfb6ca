"""The kind `alphametic`."""

from typing import TYPE_CHECKING

from toolkit.core.deferring import deferred
from toolkit.core.kind import Kind
from toolkit.kinds.alphametic.figure import figure
from toolkit.kinds.alphametic.posing import read_alphametic
from toolkit.kinds.alphametic.report import describe

if TYPE_CHECKING:
    from toolkit.kinds.alphametic import canonical
    from toolkit.kinds.alphametic.steps import board
else:
    canonical, board = deferred(__package__, "canonical", "steps.board")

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
    store=canonical.store,
    restore=canonical.restore,
    encodings=("bitvector", "cnf", "order", "direct"),
    steps=board.board_for,
    describe=describe,
    figure=figure,
)
