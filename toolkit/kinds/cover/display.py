"""How a cover's solutions look: the options that each one chooses."""

from toolkit.core.description import Description
from toolkit.core.results import Result
from toolkit.core.text import listing


def describe(result: Result) -> Description:
    blocks = []
    chosen = [solution.options or () for solution in result.solutions]
    for solution, positions in zip(result.solutions, chosen, strict=True):
        lines = [f"  {at:>6}  {text}" for at, text in zip(positions, solution.text.split("\n"), strict=False)]
        blocks.append("\n".join(["  option  items", *lines]))
    if len(chosen) > 1:
        varying = set().union(*chosen) - set(chosen[0]).intersection(*chosen)
        blocks.append(f"These solutions differ in the options {listing(list(map(str, sorted(varying))), 30)}")
    return Description(result.puzzle, blocks)
