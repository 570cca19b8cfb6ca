"""An option that changes the solutions must be used, checked, stated, stored, encoded and explained.

A part that is forgotten would give a wrong answer in silence, so each new option needs a line here.
"""

import json
from contextlib import suppress

import numpy as np
import pytest

import toolkit
from toolkit.core.answer_tables import WORTH_A_BULK_CHECK, DigitTable
from toolkit.core.errors import Unsupported
from toolkit.core.settings import Settings
from toolkit.inputs.sources import load
from toolkit.jobs.enumeration import settle
from toolkit.jobs.reading import read_source
from toolkit.kinds.options import OPTIONS
from toolkit.kinds.registry import KINDS, canonical_form, restored

SUM = {"puzzle": "AB + AB = C_"}
CIPHER = {"puzzle": "CAX", "kind": "cryptogram", "register": ["car", "cot", "bat", "dog"]}
# For each option: a puzzle, and a value that changes its solutions.
EXAMPLES = {
    "given": (SUM, {"A": 2}),
    "base": (SUM, 7),
    "leading_zeros": (SUM, True),
    "case_sensitive": ({"puzzle": "a + A = B"}, True),
    "digits": (SUM, "1-3,6"),
    "range": ({"puzzle": "A + B = 12"}, "2-70"),
    "distinct": (SUM, False),
    "maximize": (SUM, "A"),
    "minimize": (SUM, "A"),
    "register": (CIPHER, ["cat", "dog"]),
    "no_self": (CIPHER, True),
}
# These change how the text is read, what is shown, or a reading that has no exact verdict.
OTHERS = {"kind", "lines", "symbols", "keep_all", "ask", "spell", "language", "crib", "key"}


def test_each_option_is_listed_here():
    assert EXAMPLES.keys() | OTHERS == OPTIONS.keys()


def answers(problem, **settings):
    result = settle(problem, Settings(wanted=None, listed=None, **settings))
    return {frozenset(problem.answer_in(solution).items()) for solution in result.solutions}


class Example:
    def __init__(self, name):
        plain, value = EXAMPLES[name]
        self.name, self.keywords = name, {**plain, name: value}
        self.plain, self.puzzle = read_source(load(**plain)), read_source(load(**self.keywords))
        self.answers = answers(self.puzzle)


@pytest.fixture(params=EXAMPLES, scope="module")
def example(request):
    return Example(request.param)


def test_it_is_used(example):
    assert example.answers and example.answers != answers(example.plain)


def test_it_is_encoded(example):
    for encoding in KINDS[example.puzzle.kind].encodings():
        assert answers(example.puzzle, encoding=encoding.name, prune=False) == example.answers


def test_it_is_checked_one_answer_at_a_time_and_in_bulk(example):
    puzzle = example.puzzle
    for items in answers(example.plain) | example.answers:
        answer = dict(items)
        assert puzzle.accepts(answer) == (items in example.answers) or puzzle.goal
        if all(isinstance(value, int) for value in answer.values()):
            table = DigitTable(np.array([list(answer.values())] * WORTH_A_BULK_CHECK, np.int64), list(answer))
            assert puzzle.accepts_all(table) == puzzle.accepts(answer)


def test_it_is_stated(example):
    puzzle, plain = example.puzzle, example.plain
    assert (puzzle.statement, puzzle.stated_options()) != (plain.statement, plain.stated_options())


def test_it_is_stored(example):
    puzzle = example.puzzle
    stored = restored(puzzle.kind, json.loads(json.dumps(canonical_form(puzzle))))
    assert (answers(stored), stored.stated_options()) == (example.answers, puzzle.stated_options())


def test_it_is_explained_or_refused(example):
    """Steps that ignore an option cannot reach the one solution that is left."""
    one = dict(min(example.answers, key=sorted))
    letters = [name for name in one if not name.startswith("?")]
    for left_open in letters:
        given = {name: one[name] for name in letters if name != left_open}
        with suppress(Unsupported):
            result = toolkit.explain(**{**example.keywords, "given": given})
            assert result.verdict in ("unique", "multiple") and result.steps is not None
