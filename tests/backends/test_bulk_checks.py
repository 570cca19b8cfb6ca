"""A table of answers passes just when each of its answers does, and nothing is counted unchecked."""

import random
from itertools import product

import numpy as np
import oracles
import pytest
from hypothesis import given

import toolkit
from toolkit import BackendError
from toolkit.backends.search.solver import SearchSession
from toolkit.core.answer_tables import NO_OPTION, WORTH_A_BULK_CHECK, ChoiceTable, DigitTable
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source


def check_agreement(problem, rows, table):
    """Each row is tried among copies of the good ones, at a place of its own."""
    verdicts = list(map(problem.accepts, table(rows)))
    good = [row for row, verdict in zip(rows, verdicts, strict=True) if verdict][:WORTH_A_BULK_CHECK]
    for at, (row, verdict) in enumerate(zip(rows, verdicts, strict=True)):
        others = (good or [row]) * WORTH_A_BULK_CHECK
        others = others[:WORTH_A_BULK_CHECK]
        others.insert(at % len(others), row)
        assert problem.accepts_all(table(others)) == verdict, row


@given(oracles.alphametics() | oracles.conditions() | oracles.alphametics(sums_only=True))
def test_digits(puzzle):
    problem = read_source(load(puzzle.text, **puzzle.options))
    names = [*problem.letters, *problem.wildcards]
    rows = list(product(range(-1, problem.base + 1), repeat=len(names)))
    solutions = [row for row in rows[:3000] if problem.accepts(dict(zip(names, row, strict=True)))]
    rows = solutions[:8] + random.Random(0).sample(rows, min(len(rows), 25))
    check_agreement(problem, rows, lambda some: DigitTable(np.array(some), names))


@pytest.mark.parametrize(
    ("text", "options", "row"),
    [
        ("AB < CD", {}, (1, 2, 2, 3)),
        ("AB < CD", {}, (0, 1, 2, 3)),
        ("AB < CD", {}, (3, 4, 1, 2)),
        ("AB < CD", {"given": {"D": 4}}, (1, 2, 3, 5)),
        ("AB < CD", {"digits": [1, 2, 3, 4, 6]}, (1, 2, 3, 5)),
        ("A * 4294967296 * B * 4294967296 = C - D", {"distinct": False}, (1, 1, 0, 0)),  # true modulo 2 ^ 64
    ],
)
def test_each_rule_of_an_alphametic_holds_in_bulk(text, options, row):
    table = DigitTable(np.array([row] * WORTH_A_BULK_CHECK), "ABCD")
    assert not read_source(load(text, **options)).accepts_all(table)


@given(oracles.covers())
def test_choices(puzzle):
    problem = read_source(load(puzzle[0], kind="cover"))
    choices = product(*((at, NO_OPTION) for at in range(len(problem.options))), [NO_OPTION])
    rows = random.Random(0).sample(every := list(choices), min(len(every), 40))
    check_agreement(problem, rows, lambda some: ChoiceTable(np.array(some), problem.facts))


@pytest.mark.parametrize("row", [(0, 0), (0, 0, -1), (0, 1, 2), (0, 1, 3), (0, -2), (1, -1, -1, 1)])
def test_an_option_is_real_and_chosen_once(row):
    problem = read_source(load("2|a\na\na", kind="cover"))
    assert problem.accepts_all(ChoiceTable(np.array([(0, 1)]), problem.facts))
    assert not problem.accepts_all(ChoiceTable(np.array([row]), problem.facts))


def test_one_false_model_among_thousands_is_not_counted(monkeypatch):
    def batches(session, at_least=None):
        rows = np.array([(1, 2, *others) for others in np.ndindex(2, 10, 10, 10, 10)])
        rows[-1, :2] = 2, 1
        yield DigitTable(rows, "ABCDEFG")

    monkeypatch.setattr(SearchSession, "batches", batches)
    with pytest.raises(BackendError, match="does not solve"):
        toolkit.solve("A < B; C + D + E + F + G >= 0", distinct=False, count=True, backend="search")
