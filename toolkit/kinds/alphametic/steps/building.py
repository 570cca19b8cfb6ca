"""From an alphametic to its board, or to a plain refusal."""

from collections.abc import Iterator

from toolkit.core.errors import Unsupported
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.steps.equations import Equation, equations
from toolkit.kinds.alphametic.working.cells import placements
from toolkit.kinds.alphametic.working.model import Placement, Working
from toolkit.kinds.alphametic.working.relations import relations_at

_MOST_UNKNOWNS = 80
_MOST_EQUATIONS = 60
_MOST_DIGITS = 24
_TOO_LARGE = "this is too large to explain usefully"


def equations_of(puzzle: Alphametic) -> list[Equation]:
    if puzzle.goal:
        raise Unsupported(
            "explain finds the solutions, not the best of them; leave out maximize and minimize"
        )
    if len(puzzle.letters) + len(puzzle.wildcards) > _MOST_UNKNOWNS:
        raise Unsupported(f"{_TOO_LARGE}: it has more than {_MOST_UNKNOWNS} unknown digits")
    found = list(_of_working(puzzle, puzzle.working)) if puzzle.working else []
    for comparison in puzzle.comparisons:
        found += equations(comparison, puzzle.base)
        if len(found) > _MOST_EQUATIONS:
            raise Unsupported(f"{_TOO_LARGE}: it has more than {_MOST_EQUATIONS} equations and conditions")
    if any(each.width > _MOST_DIGITS for each in found):
        raise Unsupported(f"{_TOO_LARGE}: it has a number of more than {_MOST_DIGITS} digits")
    if puzzle.base != 10 and not all(each.is_sum or each.width == 1 for each in found):
        raise Unsupported(
            "in a base other than 10, explain takes only sums and differences that make one number"
        )
    return found


def _of_working(puzzle: Alphametic, working: Working) -> Iterator[Equation]:
    seen = set()
    for role, _, comparison in relations_at(working, _placement(puzzle, working)):
        if comparison not in seen:
            seen.add(comparison)
            # Its rows are padded with zeros that the puzzle does not print.
            title = "the final addition" if role == "total" and working.multiplies else ""
            yield from (each._replace(title=title) for each in equations(comparison, puzzle.base))


def _placement(puzzle: Alphametic, working: Working) -> Placement:
    """Which digits have a row. Where the text leaves that open, the clues must say."""
    options = placements(working, puzzle.distinct)
    given = {place: puzzle.given.get(str(working.digit_at(place))) for place in working.places}
    allowed = [
        option
        for option in options
        if all(digit is None or (digit != 0) == (place in option) for place, digit in given.items())
    ]
    if len(allowed) > 1:
        raise Unsupported(
            f"explain needs to know which digits of the {working.names.stepped} are 0;"
            " lay the working out in columns, or name them with --given"
        )
    return (allowed or options)[0]
