"""What a verdict rests on, against a backend whose answers each test dictates."""

import pytest

import toolkit
from toolkit import BackendError
from toolkit.backends.search.solver import SearchSession
from toolkit.core.errors import Undecided
from toolkit.core.settings import Settings
from toolkit.inputs.sources import load
from toolkit.jobs import enumeration
from toolkit.jobs.enumeration import settle
from toolkit.jobs.reading import read_source


@pytest.fixture
def scripted(monkeypatch):
    """Solve `AB > 0`, where `values(at_least)` gives the values of AB that the backend finds."""

    def solve(values, **options):
        def batches(session, at_least=None):
            yield from ([{"A": value // 10, "B": value % 10}] for value in values(at_least))

        monkeypatch.setattr(SearchSession, "batches", batches)
        return toolkit.solve("AB > 0", backend="search", distinct=False, **options)

    return solve


@pytest.mark.parametrize("best", [10, 11, 18, 19, 20, 57, 98, 99])
def test_the_optimum_is_found_by_a_backend_that_improves_as_little_as_it_may(scripted, best):
    bounds = []

    def values(at_least):
        bounds.append(at_least)
        return range(at_least or 10, best + 1)

    result = scripted(values, maximize="AB")
    assert (result.verdict, result.value, result.best) == ("unique", best, None)
    assert [solution.text for solution in result.solutions] == [f"{best} > 0"]
    assert len(bounds) < 18


@pytest.mark.parametrize(
    "script",
    [
        [[50], [40]],  # below the bound
        [[50], [], [60]],  # above what it had refuted
        [[50], [], [50, 49]],
        [[50], [], []],  # refutes what it had solved
        [[5]],  # no solution at all
    ],
)
def test_a_backend_that_contradicts_itself_is_an_error(scripted, script):
    replies = iter(script)
    with pytest.raises(BackendError):
        scripted(lambda at_least: next(replies), maximize="AB")


def test_an_objective_with_no_solution(scripted):
    result = scripted(lambda at_least: [], maximize="AB")
    assert (result.verdict, result.complete, result.value) == ("none", True, None)


@pytest.mark.parametrize(("found", "verdict"), [(0, "unknown"), (1, "unknown"), (2, "multiple")])
def test_giving_up_keeps_what_was_found_and_proves_nothing(scripted, found, verdict):
    def values(at_least):
        yield from range(10, 10 + found)
        raise Undecided("it gave up")

    result = scripted(values, all=True)
    assert (result.verdict, result.count, len(result.solutions)) == (verdict, found, found)
    assert (result.complete, result.timed_out) == (False, True)
    with pytest.raises(TimeoutError, match="gave up"):
        settle(read_source(load("AB > 0", distinct=False)), Settings(backend="search", wanted=None))


def test_giving_up_while_optimising_claims_no_optimum(scripted):
    def values(at_least):
        if at_least:
            raise Undecided("it gave up")
        yield 50

    result = scripted(values, maximize="AB")
    assert (result.verdict, result.count, result.value, result.best) == ("unknown", 1, None, 50)
    assert [solution.text for solution in result.solutions] == ["50 > 0"]


def test_asking_goes_through_every_solution(scripted):
    result = scripted(lambda at_least: [31, 32, 12, 25], ask="A")
    assert (result.values, result.count, result.complete, len(result.solutions)) == ((1, 2, 3), 4, True, 2)


@pytest.mark.parametrize(
    ("options", "count", "listed"),
    [({"all": True}, 81, 81), ({"limit": 30}, 30, 30), ({"count": True}, 81, 0)],
)
def test_no_solution_is_lost_between_pieces(monkeypatch, options, count, listed):
    monkeypatch.setattr(enumeration, "_LARGEST_PIECE", 7)
    result = toolkit.solve("AB > 0", backend="search", **options)
    assert (result.count, len({solution.text for solution in result.solutions})) == (count, listed)


def test_the_times_add_up():
    result = settle(read_source(load("AB + B = BA")), Settings())
    parts = result.stats["encode_seconds"], result.stats["solve_seconds"]
    assert min(parts) >= 0 and sum(parts) <= result.seconds


@pytest.mark.parametrize("guess", [None, 0, 1468, 1876])
def test_a_guess_at_the_optimum_is_not_trusted(guess, monkeypatch):
    monkeypatch.setattr(enumeration.Enumeration, "_guess", lambda *_: (guess, False))
    result = toolkit.solve("TWO + TWO = FOUR", maximize="FOUR", backend="z3")
    assert (result.verdict, result.value) == ("unique", 1876)


@pytest.mark.parametrize(("objective", "guess"), [("FOUR", 1856), ("FOUR", 1877), ("T", 9)])
def test_nor_is_it_trusted_to_be_reached_just_once(objective, guess, monkeypatch):
    monkeypatch.setattr(enumeration.Enumeration, "_guess", lambda *_: (guess, True))
    with pytest.raises(BackendError):
        toolkit.solve("TWO + TWO = FOUR", maximize=objective, backend="z3")


def test_a_solver_that_denies_a_guessed_tie_is_wrong(fake_solver):
    liar = fake_solver.python("print('unsat')").replace("exec:", "smt:")
    with pytest.raises(BackendError, match="known solution"):
        toolkit.solve("AB + BA = CC", maximize="CC", backend=liar)


def test_a_guess_is_no_value_until_the_solver_has_refuted_the_rest():
    proving = enumeration.Enumeration(read_source(load("TWO + TWO = FOUR", minimize="FOUR")), Settings())
    states = {(proving.result.complete, proving.result.value, proving.result.best) for _ in proving.updates()}
    assert states == {(False, None, None), (False, None, 1468), (True, 1468, None)}


def test_a_solver_starts_at_the_guess_unless_pruning_is_off():
    def climb(prune):
        settings = Settings(backend="z3", prune=prune)
        climbing = enumeration.Enumeration(read_source(load("AB + CB = DE", maximize="AB")), settings)
        return {climbing.result.best for _ in climbing.updates()} - {None}

    assert climb(True) == {max(climb(False))} != climb(False)


def test_a_solver_that_gives_up_while_nobody_watches_loses_nothing(monkeypatch):
    def gives_up(*arguments):
        raise TimeoutError

    monkeypatch.setattr("toolkit.jobs.minimal_clues.suggestions", gives_up)
    assert toolkit.solve("TWO + TWO = FOUR", suggest=True).verdict == "multiple"


def test_counting_an_optimum_lists_nothing(scripted):
    result = scripted(lambda at_least: range(at_least or 50, 51), maximize="AB", count=True)
    assert (result.count, result.solutions) == (1, ())


def test_a_limit_of_one_lists_one(scripted):
    assert len(scripted(lambda at_least: [10, 11], limit=1).solutions) == 1
    assert len(scripted(lambda at_least: range(10, 20), limit=5, ask="B").solutions) == 5


def test_an_explanation_is_told_which_parts_have_a_solution():
    class Parts:
        def reasons(self, solvable):
            parts = load("A < 0"), load("A = 0"), load("A > 0", ask="1 / (A - 9)")
            return (solvable(read_source(part)) for part in parts)

    assert list(enumeration.explanations(Parts())) == [False, True, True]
