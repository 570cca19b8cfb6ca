"""How a grid looks: its letters, and a table of its 16 puzzles."""

from toolkit.core.description import Description, Table
from toolkit.core.results import Result


def describe(result: Result) -> Description:
    rows = []
    for part in result.puzzles or ():
        view = f"{'mirrored, ' if part.mirrored else ''}{part.rotation}°"
        texts = [solution.text for solution in part.solutions] or [f"sum {part.value}" if part.value else ""]
        count = f"{part.count}{'' if part.complete else '+'}"
        verdict = f"multiple ({count})" if part.verdict == "multiple" else part.verdict
        rows.append([view, part.puzzle, part.goal or "", texts[0], verdict])
        rows += [["", "", "", text, ""] for text in texts[1:]]
    letters = "\n".join("  " + " ".join(row) for row in result.rows or ())
    table = Table(["turned", "puzzle", "goal", "solution", "verdict"], rows)
    return Description(
        result.code or "it has no code", [letters, table], _verdict(result) if result.puzzles else None
    )


def _verdict(result: Result) -> str:
    alike = sum(part.verdict == result.verdict for part in result.puzzles or ())
    return {
        "unique": "each of the 16 has exactly one solution, so the grid qualifies.",
        "multiple": f"the grid does not qualify. Optima reached more than once: {alike} of 16.",
        "none": f"the grid does not qualify. Puzzles with no solution: {alike} of 16.",
        "unknown": f"time ran out, with {alike} of the 16 undecided.",
    }[result.verdict]
