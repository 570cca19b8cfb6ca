"""Logic, sets, functions of digits, conditions in words, a base for each word, and ranges."""

import json

import pytest
from helpers import if_installed, projected_models, run
from hypothesis import given, settings
from logic_oracle import puzzles

import toolkit
from toolkit import PuzzleError
from toolkit.core.errors import Unsupported
from toolkit.inputs.sources import load
from toolkit.jobs.certificates.claims import quickest_to_prove
from toolkit.jobs.reading import read_source
from toolkit.kinds.alphametic.serialize import restore, store


def read(text, **options):
    return read_source(load(text, **options))


def as_set(keys):
    return {frozenset(key.items()) for key in keys}


def solved(puzzle, **settings):
    result = toolkit.solve(puzzle.text, kind="alphametic", all=True, **puzzle.options, **settings)
    assert result.complete and result.count == len(result.solutions)
    return as_set(solution.assignment for solution in result.solutions)


@given(puzzles())
def test_the_search_agrees_with_a_brute_force(puzzle):
    assert solved(puzzle, backend="search") == as_set(puzzle.solutions)


@pytest.mark.parametrize("backend", ["z3", *if_installed("cpsat")])
@settings(max_examples=settings().max_examples // 5)
@given(puzzles())
def test_the_solvers_of_arithmetic_agree_with_a_brute_force(backend, puzzle):
    assert solved(puzzle, backend=backend) == as_set(puzzle.solutions)


@pytest.mark.parametrize("encoding", ["cnf", "order", "direct"])
@settings(max_examples=settings().max_examples // 3)
@given(puzzles())
def test_the_clauses_agree_with_a_brute_force(encoding, puzzle):
    assert solved(puzzle, backend="glucose42", encoding=encoding) == as_set(puzzle.solutions)


@given(puzzles())
def test_it_is_stored_and_printed_so_that_it_reads_back(puzzle):
    problem = read(puzzle.text, kind="alphametic", **puzzle.options)
    stored = restore(json.loads(json.dumps(store(problem))))
    for statement in (problem.statement, stored.statement):
        assert store(read(statement, kind="alphametic", **puzzle.options)) == store(problem)


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("A = 1 or B = 2 and C = 3", "A = 1 or (B = 2 and C = 3)"),
        ("A = 1 or B = 2; C = 3", "A = 1 or B = 2; C = 3"),
        ("If A is even, then B > 3", "if A is even then B > 3"),
        ("A is 0, 4 or 8", "A in {0, 4, 8}"),
        ("A ∈ {1, 2}; B is not 3 or 4", "A in {1, 2}; B not in {3, 4}"),
        ("AB, BC and CA are all odd", "AB is odd; BC is odd; CA is odd"),
        ("AB and CD are odd squares", "AB is odd; AB is a square; CD is odd; CD is a square"),
        ("AB is divisible by 2 and 3", "AB is divisible by 2; AB is divisible by 3"),
        ("7 divides AB", "AB is divisible by 7"),
        ("AB is three times C", "AB = 3 * C"),
        ("AB is 2 more than twice C", "AB = 2 * C + 2"),
        ("ABA is a palindrome", "ABA is a palindrome"),
        ("A is 1 less than twice (B + C)", "A = 2 * (B + C) - 1"),
        ("A is 1 less than twice max(B, C)", "A = 2 * max(B, C) - 1"),
        ("A is at least 2 more than B", "A >= B + 2"),
        ("A is at most 5", "A <= 5"),
        ("if -A + B > 0 then A = 1", "if -A + B > 0 then A = 1"),
        ("*OR + CD* = AND", "?OR + CD? = AND"),
        ("OR + IF = THEN", "OR + IF = THEN"),
        ("MIN + MAX = GCD", "MIN + MAX = GCD"),
        ("1[ ] + [ ]2 = 40", "1? + ?2 = 40"),
        ("AB₁₂ = BA₅", "AB₁₂ = BA₅"),
    ],
)
def test_how_it_is_read(text, statement):
    assert read(text).statement == statement


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("if A = 1 then B = 2, and C = 3", {}, "belong to the 'then'"),
        ("A = 1 then B = 2", {}, "has no 'if'"),
        ("exactly 1 of (A = 1, B = 2 and C = 3)", {}, "a part of the list"),
        ("A is odd and prime or even", {}, "both 'and' and 'or'"),
        ("exactly 1 of (A = 1, B = 2 or C = 3)", {}, "a part of the list"),
        ("if A = 1 then B = 2 and if A = 2 then B = 3", {}, "belong to the 'then'"),
        ("A + B = 9\nif A = 1 then B = 8\nand A < 5", {}, "cannot be read"),
        ("A is at least 2 less than B", {}, "the difference that is compared"),
        ("A in {1-5}", {}, "for a range of numbers"),
        ("A in {1, ..., 5}", {}, "for a range of numbers"),
        ("AB > 20; A is 1-5", {}, "for a range of numbers"),
        ("A and B are both odd or even", {}, "must they be alike"),
        ("AB ₇ = BA", {}, "must touch the end"),
        ("A is odd, prime", {}, "end this list"),
        ("A is not odd or prime", {}, "how far this 'not' reaches"),
        ("A and B are 2 and 3", {}, "its own number"),
        ("AB is twice C + D", {}, "what is multiplied"),
        ("AB are odd", {}, "several subjects"),
        ("A in {1,000}", {}, "one number or two"),
        ("gcd(AB) = 3", {}, "two numbers or more"),
        ("(" * 30 + "A = 1 or B = 1" + ")" * 30, {}, "nested deeper"),
        ("A and B are multiples of ?2", {}, "unknown digit"),
        ("A₂ + A₃ = 7", {}, "its own letter"),
        ("A₇B = 12", {}, "end of a word"),
        ("A8₇ = 12", {}, "not a digit in base 7"),
        ("AB₉₉ = 12", {}, "from 2 to 64"),
        ("AB₇ * CD₇ = EF₇ + GH₇ = IJK₇", {}, "one base"),
        ("AB₁₂ = 30", {"ask": "BA"}, "too large for a digit in base 10"),
        ("AB + C = 30", {"range": "0-100"}, "stands alone"),
        ("A + B = 30", {"range": "0-100", "base": 16}, "range or base"),
        ("A + B = 30", {"range": "9-3"}, "the least and the greatest"),
        ("A + B = 30", {"range": "0-10001"}, "from 0 to 10,000"),
        ("A + B = 30", {"range": "0-20", "given": {"A": 21}}, "a symbol is a whole number from 0 to 20"),
    ],
)
def test_refusals(text, options, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(text, **options)


def test_a_part_with_no_value_rules_the_digits_out_even_under_or():
    assert toolkit.solve("A = 0 or 6 / A = 2", ask="A").values == (3,)


def test_the_verdict_names_the_range_and_none_on_lone_symbols_suggests_one():
    text = "A + A = 48; A + B = 100"
    assert "--range" in toolkit.solve(text).reason
    report = run("solve", text, "--range", "0-100").stdout
    assert "24 + 76 = 100" in report and "exactly one solution in whole numbers from 0 to 100" in report


@pytest.mark.parametrize(
    ("text", "options", "count"),
    [
        ("AB + CD = 99; at most 1 of (A > 2, B in {1, 2}, digit_sum(CD) = 9); gcd(AB, CD) = 3", {}, None),
        ("AB₅ = BA₉", {}, 2),
        ("A + B + B = 150; A * B = 2800", {"range": "0-200"}, 2),
    ],
)
def test_it_is_exported_and_proved(tmp_path, text, options, count):
    count = count or toolkit.solve(text, count=True, backend="search").count
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    assert len(projected_models(run("export", text, *flags).stdout)) == count > 1
    toolkit.prove(text, tmp_path / "proof", all=True, **options)
    verification = toolkit.verify(tmp_path / "proof")
    assert (verification.fault, verification.verdict, verification.options) == (None, "multiple", options)


def test_a_wide_range_is_proved_in_bits():
    assert quickest_to_prove(read("A + B = 30", range="0-100")).name == "cnf"


@pytest.mark.parametrize(
    ("text", "options"),
    [("AB₅ = 7", {}), ("A + A = 24", {"range": "0-20"})],
)
def test_steps_that_would_ignore_it_are_refused(text, options):
    with pytest.raises(Unsupported):
        toolkit.explain(text, **options)


@pytest.mark.parametrize(
    "damage",
    [["or"], ["not", ["or"]], ["exactly", "2", "PART"], ["if", "PART"], ["xor", "PART", "PART"], "DEEP"],
)
def test_damaged_logic_is_not_restored(damage):
    stored = store(read("A = 1"))
    (part,) = stored["comparisons"]
    damaged = part if damage == "DEEP" else [part if each == "PART" else each for each in damage]
    for _ in range(500 if damage == "DEEP" else 0):
        damaged = ["not", damaged]
    with pytest.raises(PuzzleError):
        restore({**stored, "comparisons": [damaged]})


def test_a_list_of_subjects_in_capitals_needs_no_note():
    assert toolkit.solve("ONE, SIX and TEN are all triangular", backend="search").notes == ()


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [("if PQ + Q = QP then P = 8", True), ("PQ > 50; if PQ + Q = QP then P = 8", False)],
)
def test_a_sum_that_is_only_supposed_gets_a_note(text, is_noted):
    assert any("need not hold" in note for note in toolkit.solve(text).notes) == is_noted
