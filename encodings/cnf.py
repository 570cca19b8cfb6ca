"""An alphametic as CNF: its arithmetic, split into columns with carries, and built from adders.

The variable `S=9` says that S is 9. All others are bits of digits, carries and sums, which those
determine, so models are solutions one for one.
"""

from toolkit.encodings import bitvector
from toolkit.encodings.encoding import CnfEncoding
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.integer.presolve import presolve
from toolkit.formulas.lowering.bitblast import bitblast
from toolkit.kinds.alphametic.puzzle import Alphametic


def encode(puzzle: Alphametic, at_most_one: str | None = None) -> Cnf:
    return bitblast(presolve(bitvector.encode(puzzle)), at_most_one)


ENCODING = CnfEncoding("cnf", encode, pinned_since=1)
