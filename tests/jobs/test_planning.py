import pytest
from helpers import EXAMPLES, SEND

import toolkit

DOMINOES = EXAMPLES / "dominoes.dlx"


@pytest.mark.parametrize(
    ("puzzle", "options", "backend", "encoding"),
    [
        (SEND, {}, "z3", "bitvector"),
        (SEND, {"limit": 100, "given": {"M": 1}}, "z3", "bitvector"),
        (SEND, {"limit": 101}, "search", "bitvector"),
        (SEND, {"count": True}, "search", "bitvector"),
        (SEND, {"encoding": "cnf", "count": True}, "glucose42", "cnf"),
        (SEND, {"at_most_one": "ladder"}, "glucose42", "cnf"),
        ("ABCD + EFGH = IJKL", {"base": 16}, "z3", "bitvector"),
        ("ABCDEFGH > IJKLMNOP", {"base": 36}, "z3", "bitvector"),
        ("AB + CD + EF + GH + AC + EG + BD = IJA", {}, "search", "bitvector"),
        ("AB * C = DE", {}, "search", "bitvector"),
        ("A ^ BC > D ^ EF", {}, "search", "bitvector"),
        ("ABCDE < FGHIJ", {}, "search", "bitvector"),
        ("XYZ", {"register": "car cot"}, "glucose42", "colouring"),
        ("XYZ", {"register": "car cot", "count": True}, "search", "colouring"),
        ("XYZ", {"register": "car cot", "count": True, "encoding": "colouring"}, "glucose42", "colouring"),
        (DOMINOES, {}, "glucose42", "cover"),
        (DOMINOES, {"count": True}, "search", "cover"),
        (DOMINOES, {"count": True, "at_most_one": "ladder"}, "glucose42", "cover"),
        (EXAMPLES / "rota.dlx", {"count": True}, "glucose42", "cover"),
    ],
)
def test_the_default_rule(puzzle, options, backend, encoding):
    result = toolkit.solve(puzzle, **options)
    assert (result.backend, result.encoding) == (backend, encoding)
    assert result.count


def test_a_cover_too_large_for_search_goes_to_sat(monkeypatch):
    monkeypatch.setattr("toolkit.backends.search.solver._MOST_OPTIONS", 9)
    assert toolkit.solve(DOMINOES, count=True).backend == "glucose42"
    with pytest.raises(toolkit.PuzzleError, match="too large for search"):
        toolkit.solve(DOMINOES, backend="search")


@pytest.mark.parametrize("limit", [1, 2, 9000, 10_000])
def test_a_limit_cuts_a_table_of_models_short(limit):
    result = toolkit.solve("AB * C > DE", limit=limit, backend="search")
    assert (len(result.solutions), result.count, result.complete) == (limit, max(limit, 2), False)
