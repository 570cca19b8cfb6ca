"""A cover as CNF. The variable `3=1` says that the third option is chosen."""

from toolkit.encodings.encoding import CnfEncoding, CoverEncoding
from toolkit.formulas.cnf import KEEP_COUNTS, Cnf
from toolkit.formulas.exact_cover import ExactCover, NamedCover
from toolkit.formulas.lowering.cover_to_cnf import add_cover
from toolkit.kinds.cover.puzzle import Cover


def as_cover(puzzle: Cover) -> NamedCover:
    return NamedCover(puzzle.primary, puzzle.secondary, puzzle.options)


def _numbered(puzzle: Cover) -> ExactCover:
    return as_cover(puzzle).numbered(puzzle.facts)


def encode(puzzle: Cover, at_most_one: str | None = None) -> Cnf:
    return _encoded(puzzle, Cnf(at_most_one), may_sort=at_most_one != KEEP_COUNTS)


def as_first_pinned(puzzle: Cover) -> Cnf:
    """Early certificates have the unary counter, however large."""
    return _encoded(puzzle, Cnf(), may_sort=False)


def _encoded(puzzle: Cover, cnf: Cnf, may_sort: bool) -> Cnf:
    cnf.nested = any(least < most for least, most in puzzle.primary.values())
    add_cover(cnf, as_cover(puzzle), {at: cnf.fresh((str(at), 1)) for at in puzzle.options}, {}, may_sort)
    return cnf


ENCODING = CnfEncoding(
    "cover",
    encode,
    CoverEncoding("cover", as_cover, _numbered),
    pinned_since=1,
    as_first_pinned=as_first_pinned,
)
