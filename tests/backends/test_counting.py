"""Backends that find many models: none is lost, and none comes twice."""

import pytest
from helpers import TWO, if_installed, needs_package
from hypothesis import given
from hypothesis import strategies as st

import toolkit
from toolkit.backends import pysat
from toolkit.backends.search import algorithm_x

DIRECT = ["search", pytest.param("xcover", marks=needs_package("xcover"))]


def queens(side):
    squares = [(i, j) for i in range(side) for j in range(side)]
    options = [f"r{i} c{j} a{i + j} b{i - j}" for i, j in squares]
    items = sorted({item for option in options for item in option.split()}, reverse=True)
    return "\n".join([" ".join([*items[: 2 * side], "|", *items[2 * side :]]), *options])


@st.composite
def coloured_covers(draw):
    """A DLX text, and its solutions by a plain recursion."""
    primary = "abcd"[: draw(st.integers(1, 4))]
    uses = st.dictionaries(st.sampled_from("xy"), st.sampled_from(["", ":r", ":r", ":g"]))
    options = draw(
        st.lists(st.tuples(st.sets(st.sampled_from(primary), min_size=1, max_size=2), uses), max_size=12)
    )

    def extend(left, colours):
        if not left:
            yield ()
            return
        for at, (items, own) in enumerate(options, 1):
            agrees = all(x not in colours or colours[x] == own[x] != "" for x in own)
            if min(left) in items and items <= left and agrees:
                yield from ((at, *rest) for rest in extend(left - items, colours | own))

    lines = [" ".join([*sorted(items), *map("".join, own.items())]) for items, own in options]
    solutions = sorted(tuple(sorted(chosen)) for chosen in extend(set(primary), {}))
    return "\n".join([" ".join([*primary, "| x y"]), *lines]), solutions


@pytest.mark.parametrize("backend", DIRECT)
@given(coloured_covers())
def test_covers_with_colours(backend, puzzle):
    text, solutions = puzzle
    result = toolkit.solve(text, kind="cover", all=True, backend=backend)
    assert ([solution.options for solution in result.solutions], result.complete) == (solutions, True)


@pytest.mark.parametrize("backend", DIRECT)
def test_the_smallest_covers(backend):
    for text, count in (("a\na", 1), ("a", 0), ("a\na\na", 2), ("a b\na", 0)):
        assert toolkit.solve(text, kind="cover", count=True, backend=backend).count == count


@pytest.mark.parametrize("step", [1, 300, 1 << 14])
def test_a_cover_of_several_words_of_options_in_steps_of_any_size(monkeypatch, step):
    monkeypatch.setattr(algorithm_x, "_FIRST_STEP", step)
    side = 6 if step == 1 else 9
    result = toolkit.solve(queens(side), kind="cover", all=True, backend="search")
    assert result.count == len({solution.options for solution in result.solutions}) == {6: 4, 9: 352}[side]


@pytest.mark.parametrize("backend", if_installed("glucose42", "cadical195", "kissat404"))
@pytest.mark.parametrize(
    ("text", "options", "count"),
    [
        (TWO, {}, 7),
        ("A + B = C + D", {"base": 6, "maximize": "A + B"}, 8),
        (queens(7), {"kind": "cover"}, 40),
        ("0:3|a\na\na\na\na", {"kind": "cover"}, 15),  # one solution can be part of another
    ],
    ids=["sum", "optimum", "queens", "nested"],
)
def test_a_split_enumeration_is_whole_and_drops_its_blocking_clauses(
    monkeypatch, backend, text, options, count
):
    monkeypatch.setattr(pysat, "_MOST_BLOCKED", 3)
    monkeypatch.setattr(pysat, "_CLAUSES_PER_BLOCKED", 10**9)
    restart, forbid, since_restart = pysat.PysatSession._restart, pysat.PysatSession.forbid, [0]

    def restarting(session, added):
        since_restart[0] = 0
        restart(session, added)

    def forbidding(session, answer):
        since_restart[0] += 1
        assert since_restart[0] <= 3
        forbid(session, answer)

    monkeypatch.setattr(pysat.PysatSession, "_restart", restarting)
    monkeypatch.setattr(pysat.PysatSession, "forbid", forbidding)
    result = toolkit.solve(text, all=True, backend=backend, **options)
    assert result.count == len({(each.text, each.options) for each in result.solutions}) == count


def test_a_large_formula_is_split_later_and_loses_nothing(monkeypatch):
    monkeypatch.setattr(pysat, "_CLAUSES_PER_BLOCKED", 1)
    assert toolkit.solve(TWO, count=True, backend="glucose42").count == 7
