"""How much there is to read in the explanations of short sums, and the processor time to explain and grade.

The sums are those with two or three addends and one solution: from the given batches, or else the
ones that our word lists make.
"""

import re
import statistics
import time
from collections import Counter, defaultdict
from functools import partial

import toolkit
from toolkit.core.steps import GRADES, every_step
from toolkit.generators.vocabulary import themed_lists
from toolkit.inputs.sources import load
from toolkit.jobs.explain.explain import graded
from toolkit.jobs.reading import read_source

SEND = "SEND + MORE = MONEY"
SHORT_SUM = re.compile(r"[A-Z]+( \+ [A-Z]+){1,2} = [A-Z]+")
WORD_LISTS = [themed_lists()[name] for name in ("greek", "metals", "planets", "rainbow")]
MOST_GENERATED = 15  # from each list


def short_sums(lines):
    if not lines:
        made = (toolkit.generate_sums(path, max_addends=3, limit=MOST_GENERATED) for path in WORD_LISTS)
        return [each["puzzle"] for sums in made for each in sums]
    plain = (line for line in lines if line.keys() <= {"id", "puzzle", "expect", "source"})
    texts = (line["puzzle"] for line in plain if line.get("expect", {}).get("count", 1) == 1)
    return [text for text in texts if SHORT_SUM.fullmatch(text)]


def timed(job, puzzle):
    start = time.process_time()
    return job(puzzle), time.process_time() - start


def measure(lines):
    toolkit.explain(SEND)  # this loads the solvers
    puzzles, columns, grades = short_sums(lines), defaultdict(list), Counter()
    for puzzle in puzzles:
        try:
            result, seconds = timed(toolkit.explain, puzzle)
        except toolkit.PuzzleError:
            continue
        texts = [step.text for step in every_step(result.steps)]
        words = [len(line.split()) for text in texts for line in text.splitlines()]
        columns["Steps"].append(len(texts))
        columns["Words"].append(sum(words))
        columns["Words in the longest line"].append(max(words))
        columns["Seconds to explain"].append(seconds)
        grade_alone = partial(graded, answer=result.solutions[0].unknowns())
        columns["Seconds for the grade alone"].append(timed(grade_alone, read_source(load(puzzle)))[1])
        grades[result.difficulty.grade] += 1
    figures = {
        "Sums explained": f"{grades.total()} of {len(puzzles)}",
        **{
            f"{name}, median and most": f"{round(statistics.median(each), 3)} and {round(max(each), 2)}"
            for name, each in columns.items()
        },
        "Grades": ", ".join(f"{grades[grade]} {grade}" for grade in GRADES),
    }
    return [{"measure": name, "result": figure} for name, figure in figures.items()]
