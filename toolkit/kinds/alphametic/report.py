"""How an alphametic looks with its solutions, and what differs between them."""

from textwrap import indent

from toolkit.core.description import Block, Description, SideBySide, differences, pairs
from toolkit.core.results import Result

_MOST_SIDE_BY_SIDE = 3


def describe(result: Result) -> Description:
    solutions, figure = result.solutions, result.figure
    if not solutions:
        return Description(result.puzzle)
    few = len(solutions) <= _MOST_SIDE_BY_SIDE
    blocks: list[Block] = []
    if few and figure and figure.style == "columns":
        blocks.append(SideBySide([figure, *(figure.filled(each.unknowns()) for each in solutions)]))
    else:
        blocks.append(indent("\n".join(each.text for each in solutions), "  "))
    if few and solutions[0].assignment:
        blocks.append(indent("\n".join(pairs(each.assignment or {}) for each in solutions), "  "))
    answers = [each.unknowns() for each in solutions]
    blocks += differences(answers[0], [answer.values() for answer in answers], result.complete)
    return Description(result.puzzle, blocks)
