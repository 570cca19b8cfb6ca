"""A result as text for a person: the puzzle's own picture, then the verdict in plain words."""

from toolkit.cli import pictures
from toolkit.cli.terminal import paint
from toolkit.core.results import Result

_PICTURES = {
    "alphametic": pictures.alphametic,
    "grid": pictures.grid,
    "cryptogram": pictures.cryptogram,
    "cover": pictures.cover,
}
_COLOURS = {"unique": "green", "multiple": "yellow", "none": "red", "unknown": "magenta", "ranked": "cyan"}
_GOALS = {"max": "largest", "min": "smallest"}


def report(result: Result) -> str:
    blocks = _PICTURES[result.kind](result) if result.kind in _PICTURES else []
    if result.hint:
        blocks.append(f"Hint: {pictures.pairs(result.hint)}")
    verdict = paint(f"{result.verdict.capitalize()}:", _COLOURS[result.verdict], bold=True)
    how = [part for part in (result.backend, result.encoding) if part] + [f"{result.seconds:.2f} s"] * bool(
        result.backend
    )
    lines = [*_optimum(result), f"{verdict} {_grid_verdict(result) if result.puzzles else _verdict(result)}"]
    return "\n\n".join(
        [*blocks, "\n".join([*lines, paint(f"({', '.join(how)})", dim=True)] if how else lines)]
    )


def _optimum(result: Result) -> list[str]:
    if result.goal and result.value is not None:
        return [f"The {_GOALS[result.goal]} value is {result.value}; only solutions that reach it count."]
    if result.goal and result.best is not None:
        return [f"The best value so far is {result.best}. It is not proved to be the {_GOALS[result.goal]}."]
    return []


def _verdict(result: Result) -> str:
    match result.verdict:
        case "unique":
            return "there is exactly one solution."
        case "none":
            return f"there is no solution: {result.reason}." if result.reason else "there is no solution."
        case "ranked":
            early = " when time ran out" if result.timed_out else ""
            return (
                f"the likeliest reading found{early}. With no register, it is not proved to be the only one."
            )
        case "multiple" if result.complete:
            return f"there are exactly {result.count:,} solutions."
        case "multiple":
            advice = "Time ran out." if result.timed_out else "--count counts them, and --all lists them."
            return f"there are at least {result.count:,} solutions. {advice}"
    found = "There is a solution, but there may be others." if result.count else "No solution was found."
    return f"time ran out. {found}" if result.timed_out else found[0].lower() + found[1:]


def _grid_verdict(result: Result) -> str:
    alike = sum(part.verdict == result.verdict for part in result.puzzles or ())
    return {
        "unique": "each of the 16 has exactly one solution, so the grid qualifies.",
        "multiple": f"the grid does not qualify. Optima reached more than once: {alike} of 16.",
        "none": f"the grid does not qualify. Puzzles with no solution: {alike} of 16.",
        "unknown": f"time ran out, with {alike} of the 16 undecided.",
    }[result.verdict]
