"""A table as a reduced binary decision diagram, which reads its argument from the highest bit down."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from toolkit.formulas.cnf import FALSE, TRUE, Cnf
from toolkit.formulas.integer.terms import Table, Term, linear


class Branch(NamedTuple):
    place: int
    if_clear: int
    if_set: int


@dataclass(frozen=True)
class Diagram:
    """Node 0 is "no" and node 1 is "yes". The branches are nodes 2, 3, …, each after those it leads to."""

    index: Term  # whose bits are read: the argument, raised if need be so that it is never negative
    branches: list[Branch]
    root: int


def diagram_of(table: Table) -> Diagram:
    (argument,) = table.arguments
    shift = max(-argument.low, 0)
    index = linear([(1, argument)], shift) if shift else argument
    # The answer flips at each edge. Block b of level k is the numbers whose bits from k up spell b, and it
    # needs a node only if an edge falls strictly inside it.
    edges = [edge + shift for first, last in table.runs() for edge in (first, last + 1)]
    by_lowest_bit = defaultdict(list)
    for edge in edges:
        by_lowest_bit[(edge & -edge).bit_length() - 1].append(edge)
    numbers: dict[Branch, int] = {}
    nodes: dict[int, int] = {}

    def node_of(block: int, level: int) -> int:
        return nodes[block] if block in nodes else bisect_right(edges, block << level) % 2

    for place in range(index.width):
        blocks = {block >> 1 for block in nodes} | {edge >> place + 1 for edge in by_lowest_bit[place]}
        above = {}
        for block in sorted(blocks):
            if_clear, if_set = node_of(2 * block, place), node_of(2 * block + 1, place)
            if if_clear == if_set:
                above[block] = if_set
            else:
                above[block] = numbers.setdefault(Branch(place, if_clear, if_set), len(numbers) + 2)
        nodes = above
    return Diagram(index, list(numbers), node_of(0, index.width))


def write_diagram(cnf: Cnf, diagram: Diagram, bits: Sequence[int]) -> int:
    """The root's literal. A node holds just when the one that its bit leads to does."""
    nodes = [FALSE, TRUE]
    for place, if_clear, if_set in diagram.branches:
        nodes.append(node := cnf.fresh())
        for chosen, next_node in ((-bits[place], nodes[if_clear]), (bits[place], nodes[if_set])):
            cnf.require((-chosen, -next_node, node))
            cnf.require((-chosen, next_node, -node))
    return nodes[diagram.root]
