"""Count true literals with Batcher's odd-even merge sort, in O(n log² n) clauses.

A comparator puts the larger of two wires first: its outputs are their OR and their AND. After sorting,
wire k is true just when more than k of the literals are. It propagates as well as a unary counter, which
needs O(nk) clauses. See Eén and Sörensson, "Translating Pseudo-Boolean Constraints into SAT" (2006).
"""

from collections.abc import Iterator, Sequence

from toolkit.formulas.cnf import FALSE, TRUE, Cnf

_CLAUSES_PER_COMPARATOR = 6


def comparators(wires: int) -> Iterator[tuple[int, int]]:
    """The pairs of wires to compare, in order.

    >>> list(comparators(4))
    [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)]
    """
    for level in range((wires - 1).bit_length()):
        run = 1 << level  # sorted runs of this length are merged in pairs
        for gap in (run >> halvings for halvings in range(level + 1)):
            for first in range(wires - gap):
                is_upper = first // gap % 2 == (gap < run)
                if is_upper and first // (2 * run) == (first + gap) // (2 * run):
                    yield first, first + gap


def clause_estimate(wires: int) -> int:
    levels = (wires - 1).bit_length()
    return _CLAUSES_PER_COMPARATOR * wires * levels * (levels + 1) // 4


def add_between(cnf: Cnf, literals: Sequence[int], least: int, most: int) -> None:
    """From `least` to `most` of the literals hold. They determine every new variable."""
    wires = list(literals)
    for first, second in comparators(len(wires)):
        a, b = wires[first], wires[second]
        either, both = wires[first], wires[second] = cnf.fresh(), cnf.fresh()
        cnf.clauses += [(-a, either), (-b, either), (a, b, -either), (a, -both), (b, -both), (-a, -b, both)]
    reached = [TRUE, *wires]
    cnf.add(reached[least : least + 1] or [FALSE])
    if most < len(wires):
        cnf.add([-reached[most + 1]])
