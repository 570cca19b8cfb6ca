"""How long the explanations of short sums are, and the processor time to find and confirm them.

The sums are those with two or three addends and one solution: from the given batches, or else the
ones that our word lists make.
"""

import re
import statistics
import time
from collections import Counter
from pathlib import Path

import toolkit
from toolkit.core.steps import GRADES, every_step

SEND = "SEND + MORE = MONEY"
SHORT_SUM = re.compile(r"[A-Z]+( \+ [A-Z]+){1,2} = [A-Z]+")
WORD_LISTS = sorted((Path(__file__).resolve().parents[1] / "data" / "words").glob("*.txt"))
MOST_GENERATED = 15  # from each list


def short_sums(lines):
    if not lines:
        made = (toolkit.generate_sums(path, max_addends=3, limit=MOST_GENERATED) for path in WORD_LISTS)
        return [each["puzzle"] for sums in made for each in sums]
    plain = (line for line in lines if line.keys() <= {"id", "puzzle", "expect", "source"})
    texts = (line["puzzle"] for line in plain if line.get("expect", {}).get("count", 1) == 1)
    return [text for text in texts if SHORT_SUM.fullmatch(text)]


def measure(lines):
    send = list(every_step(toolkit.explain(SEND).steps))  # this also loads the solvers
    puzzles, sizes, seconds, grades = short_sums(lines), [], [], Counter()
    for puzzle in puzzles:
        start = time.process_time()
        try:
            result = toolkit.explain(puzzle)
        except toolkit.PuzzleError:
            sizes.append(float("inf"))
        else:
            sizes.append(sum(1 for _ in every_step(result.steps)))
            grades[result.difficulty.grade] += 1
        seconds.append(time.process_time() - start)
    ninth = sorted(sizes)[len(sizes) * 9 // 10]
    figures = {
        SEND: f"{len(send)} steps, {sum(step.rule == 'suppose' for step in send)} supposing",
        "Sums explained": f"{grades.total()} of {len(puzzles)}",
        "Steps, median and 90th percentile": f"{statistics.median(sizes)} and {ninth}",
        "Seconds, median and longest": f"{statistics.median(seconds):.2f} and {max(seconds):.1f}",
        "Grades": ", ".join(f"{grades[grade]} {grade}" for grade in GRADES),
    }
    return [{"measure": name, "result": figure} for name, figure in figures.items()]
