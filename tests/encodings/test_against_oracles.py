"""Every encoding gives exactly the solutions that brute force does."""

import random

import oracles
import pytest
from helpers import as_output, projected_models
from hypothesis import example, given, settings
from hypothesis import strategies as st

import toolkit
from toolkit.core.errors import Unsupported

BACKENDS = ["z3", "glucose42", "search", "cpsat", None]


def check_alphametic(puzzle, backend, prune=True):
    try:
        result = toolkit.solve(puzzle.text, all=True, backend=backend, prune=prune, **puzzle.options)
    except Unsupported:
        assert backend == "cpsat"  # only its integers are bounded
        return
    solutions, optimum = puzzle.solutions()
    assert [(s.assignment, s.wildcards or ()) for s in result.solutions] == solutions
    assert (result.complete, result.count, result.value) == (True, len(solutions), optimum)


@pytest.mark.parametrize("backend", BACKENDS)
@given(oracles.alphametics(sums_only=True), st.booleans())
def test_sums(backend, puzzle, prune):
    check_alphametic(puzzle, backend, prune)


@pytest.mark.parametrize("backend", BACKENDS)
@given(oracles.alphametics())
def test_any_equation(backend, puzzle):
    check_alphametic(puzzle, backend)


@pytest.mark.parametrize("backend", BACKENDS)
@given(oracles.conditions())
def test_conditions(backend, puzzle):
    check_alphametic(puzzle, backend)


@pytest.mark.parametrize("encoding", ["colouring", "exclusion"])
@pytest.mark.parametrize(("backend", "prune"), [(None, True), (None, False), ("cpsat", False), ("z3", True)])
@given(oracles.cryptograms())
def test_cryptograms(encoding, backend, prune, puzzle):
    message, options, keys = puzzle
    result = toolkit.solve(message, all=True, encoding=encoding, backend=backend, prune=prune, **options)
    assert result.complete
    assert [solution.assignment for solution in result.solutions] == keys


@pytest.mark.parametrize("backend", [None, "cpsat"])
@given(oracles.covers())
def test_covers(backend, puzzle):
    text, solutions = puzzle
    result = toolkit.solve(text, kind="cover", all=True, backend=backend)
    assert result.complete
    assert [solution.options for solution in result.solutions] == solutions


def decoded(text, **options):
    dimacs = toolkit.export(text, **options)
    return [toolkit.decode(dimacs, as_output(model)).solutions[0] for model in projected_models(dimacs)]


@given(oracles.alphametics(sums_only=True))
def test_exported_sums_keep_their_solutions(puzzle):
    found = sorted(tuple(s.assignment.values()) for s in decoded(puzzle.text, **puzzle.options))
    assert found == [tuple(key.values()) for key, _ in puzzle.solutions()[0]]


@pytest.mark.parametrize("encoding", ["colouring", "exclusion"])
@given(oracles.cryptograms())
def test_exported_cryptograms_keep_their_solutions(encoding, puzzle):
    message, options, keys = puzzle
    found = sorted(tuple(s.assignment.values()) for s in decoded(message, encoding=encoding, **options))
    assert found == [tuple(key.values()) for key in keys]


@given(oracles.covers())
@example(("0:1|a\na", [(), (1,)]))
def test_exported_covers_keep_their_solutions(puzzle):
    text, solutions = puzzle
    assert sorted(s.options for s in decoded(text, kind="cover")) == solutions
    rewritten = toolkit.export(text, kind="cover", format="dlx")
    assert toolkit.solve(rewritten, kind="cover", count=True).count == len(solutions)


@given(oracles.cryptograms())
def test_a_cryptogram_as_dlx_keeps_its_count(puzzle):
    message, options, keys = puzzle
    dlx = toolkit.export(message, format="dlx", **options)
    assert toolkit.solve(dlx, kind="cover", count=True).count == len(keys)


def test_exclusion_pairs_alone_would_allow_cat():
    result = toolkit.solve("XYZ", register=["CAR", "COT", "BAT"], encoding="exclusion", all=True, prune=False)
    assert [solution.text for solution in result.solutions] == ["BAT", "CAR", "COT"]


def test_exclusions_are_counted_over_the_whole_alphabet():
    # X=A, X=T, Y=T and Y=O each exclude two of A, O and T; X=A/Y=O and X=T/Y=T are met twice.
    assert toolkit.solve("XY", register=["AT", "TO"], encoding="exclusion").stats["exclusions"] == 6


@pytest.mark.parametrize("backend", ["glucose42", "cpsat"])
def test_a_large_item_keeps_its_count_without_pairwise_clauses(backend):
    result = toolkit.solve("a b\n" + "a\n" * 1500 + "a b\n" * 3, kind="cover", count=True, backend=backend)
    assert (result.count, result.stats["clauses"] < 10_000) == (3, True)


@pytest.mark.parametrize("backend", ["z3", "cadical195", "search"])
def test_values_past_64_bits_are_exact(backend):
    result = toolkit.solve(f"{'A' * 30} + {'B' * 30} = {'3' * 29}3", backend=backend, all=True)
    assert [s.assignment for s in result.solutions] == [{"A": 1, "B": 2}, {"A": 2, "B": 1}]


@pytest.mark.parametrize("prune", [True, False])
@settings(max_examples=20)
@given(st.integers(0, 999).map(random.Random), st.integers(0, 9))
def test_crowded_sums_keep_their_planted_solution(prune, chance, padding):
    key = dict(zip("ABCDEFG", map(str, chance.sample(range(1, 10), 7)), strict=True))
    words = ["".join(chance.choices("ABCDEFG", k=3)) + "A" * padding for _ in range(60)]
    text = f"{' + '.join(words)} = {sum(int(word.translate(str.maketrans(key))) for word in words)}"
    solutions = toolkit.solve(text, backend="z3", all=True, prune=prune).solutions
    assert solutions == toolkit.solve(text, backend="search", all=True).solutions
    assert any(all(str(digit) == key[x] for x, digit in s.assignment.items()) for s in solutions)
