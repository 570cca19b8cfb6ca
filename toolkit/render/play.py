"""A page of HTML on which puzzles are played. Its script has no solver, so all that it needs is put in it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from string import ascii_uppercase, digits
from typing import Any

from toolkit.core.figures import BLANK, DIGIT_SYMBOLS, Cell, Figure
from toolkit.core.results import Answer
from toolkit.render.arithmetic import sums_in
from toolkit.render.exercise import Exercise, rendered, words_of

_CHARACTER = 0.5  # the width of a printed one, in boxes


def page(title: str, exercises: Sequence[Exercise]) -> str:
    puzzles = list(map(_for_the_script, exercises))
    return rendered("play.html", title=title, exercises=exercises, puzzles=puzzles, across=_across)


def _for_the_script(exercise: Exercise) -> dict[str, Any]:
    """The type `Puzzle` in `rules.js` says what each part is."""
    answer, figure = exercise.answer, exercise.figure
    largest = 0 if exercise.is_cipher else max(exercise.base - 1, *map(int, answer.values()))
    if whole_numbers := figure.in_decimal or largest >= len(DIGIT_SYMBOLS):
        figure = replace(figure, in_decimal=True)

    def written(values: Answer) -> dict[str, str]:
        return {name: figure.text_of(value) for name, value in values.items() if name in answer}

    if exercise.is_cipher:
        letters = set(map(str, answer.values()))
        keys = sorted(letters.union(ascii_uppercase if letters & set(ascii_uppercase) else ""))
    else:
        keys = list(digits if whole_numbers else DIGIT_SYMBOLS[: largest + 1])
    additions, equations = sums_in(figure, answer, exercise.base)
    posed = json.dumps([exercise.statement, exercise.rules, written(exercise.given), written(answer)])
    return {
        "id": hashlib.sha256(posed.encode()).hexdigest()[:20],
        "style": figure.style,
        "keys": keys,
        "isCipher": exercise.is_cipher,
        "wholeNumbers": whole_numbers,
        "base": exercise.base,
        "answer": written(answer),
        "given": written(exercise.given),
        "named": figure.key,
        "distinct": exercise.distinct,
        "barred": dict.fromkeys(exercise.initials, "0") | {name: name for name in answer if exercise.no_self},
        "additions": [[column._asdict() for column in addition] for addition in additions],
        "equations": [{"where": x.where, "terms": [term._asdict() for term in x.terms]} for x in equations],
        "steps": [
            {"about": [name for name in step.leaves if name in answer], "known": list(written(step.known))}
            for step in exercise.steps
        ],
        "ending": exercise.answer_text if figure.style == "message" else exercise.conclusion,
    }


def _across(figure: Figure) -> float:
    """How many boxes wide it is, where it cannot wrap. A message's longest word should not have to."""

    def size(cell: Cell) -> float:
        return 1 if cell.unknown or figure.style == "squares" else _CHARACTER * len(cell.text.strip())

    rows = figure.cell_rows
    if figure.style == "message":
        return max(sum(map(size, word)) for row in rows for word in words_of(row))
    if figure.style == "lines":
        return max(sum(size(cell) + _CHARACTER for cell in row) for row in rows)
    widths = (max(map(size, column)) for column in zip_longest(*rows, fillvalue=BLANK))
    return sum(width if width == 1 else width + _CHARACTER / 2 for width in widths if width)
