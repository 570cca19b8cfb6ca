"""The stored form of an alphametic means the same puzzle, shows the same puzzle, and admits no other."""

import json

import oracles
import pytest
from hypothesis import given

from toolkit import PuzzleError
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source
from toolkit.kinds.alphametic.ast import TOO_LARGE, Word, past_limits
from toolkit.kinds.alphametic.serialize import restore, store

A, ONE = ["word", "A"], ["number", 1]


def read(text, **options):
    return read_source(load(text, **options))


def through_json(puzzle):
    return restore(json.loads(json.dumps(store(puzzle))))


@given(oracles.alphametics() | oracles.conditions())
def test_a_restored_puzzle_is_the_same_and_its_statement_says_so(sample):
    puzzle = read(sample.text, **sample.options)
    restored = through_json(puzzle)
    assert store(restored) == store(puzzle)
    assert (restored.letters, restored.wildcards) == (puzzle.letters, puzzle.wildcards)
    assert store(read(restored.statement, kind="alphametic", **restored.stated_options())) == store(puzzle)


def test_the_form_itself():
    options = {"digits": "1-3", "distinct": False, "given": {"A": 1}, "maximize": "A ^ 2"}
    assert store(read("-A + 2? / 3 < 7; A is not odd", **options)) == {
        "working": None,
        "comparisons": [
            [
                ["sum", "++", ["sum", "-", A], ["product", "*/", ["word", 2, "?1"], ["number", 3]]],
                "<",
                ["number", 7],
            ],
            [["call", "odd", A], "=", ["number", 0]],
        ],
        "base": 10,
        "leading_zeros": False,
        "distinct": False,
        "digits": [1, 2, 3],
        "given": {"A": 1},
        "goal": "max",
        "objective": ["power", A, ["number", 2]],
    }


@pytest.mark.parametrize(
    "text",
    ["A < ? < B", "A? ÷ C = D r E; even(?A)", "1 + A * (" * 100 + "A" + ")" * 100 + " > 0"],
    ids=["chain", "working", "deepest"],
)
def test_statements_survive(text):
    puzzle = read(text)
    assert through_json(puzzle).statement.replace("(A)", "A") == puzzle.statement.replace("(A)", "A")


def nested(depth):
    expression = A
    for _ in range(depth):
        expression = ["sum", "-", expression]
    return expression


@pytest.mark.parametrize(
    "side",
    [
        None,
        [],
        "A",
        ["word"],
        ["word", 1, 0],
        ["word", "AB"],
        ["word", "+"],
        ["word", "A\x1b"],
        ["word", "A", 10],
        ["word", "A", True],
        ["word", "?2"],
        ["word", "?1", "?1"],
        ["word", *["A"] * 2000],
        ["number", -1],
        ["number", 1.0],
        ["number", True],
        ["number", 1, 2],
        ["sum", "+", A],
        ["sum", "-+", A, A],
        ["sum", "+*", A, A],
        ["sum", "++", A],
        ["product", "/*", A, A],
        ["power", A],
        ["power", A, ["number", 99999]],
        ["call", "eval", A],
        ["call", ["abs"], A],
        ["call", "mod", A],
        ["call", "prime", A],
        ["sum", "++", ["call", "prime", A], ONE],
        nested(2000),
    ],
    ids=range(30),
)
def test_a_malformed_expression_is_refused(side):
    data = store(read("A < 5"))
    data["comparisons"].append([side, "<", ONE])
    with pytest.raises(PuzzleError):
        restore(data)


@pytest.mark.parametrize(
    "change",
    [
        {"statement": "A = 1"},
        {"comparisons": []},
        {"comparisons": [[ONE, "=", ONE]]},
        {"comparisons": [[A, "=="]]},
        {"comparisons": [[A, "==", ONE]]},
        {"comparisons": [[["call", "odd", A], "=", ["number", 2]]]},
        {"working": {}},
        {"base": 1},
        {"base": "10"},
        {"leading_zeros": 0},
        {"distinct": None},
        {"digits": []},
        {"digits": [2, 1]},
        {"digits": [10]},
        {"given": {"B": 1}},
        {"given": {"A": 10}},
        {"given": {"A": "1"}},
        {"goal": "max"},
        {"objective": A},
        {"goal": "most", "objective": A},
        {"goal": "max", "objective": ["word", "B"]},
        {"goal": "max", "objective": ["product", "*/", A, A]},
        {"goal": "max", "objective": ["call", "prime", A]},
    ],
    ids=str,
)
def test_a_malformed_puzzle_is_refused(change):
    with pytest.raises(PuzzleError):
        restore(store(read("A < 5")) | change)


def test_a_word_that_is_too_long_is_not_even_valued():
    assert past_limits(Word((0,) * 5000), 10) == TOO_LARGE
