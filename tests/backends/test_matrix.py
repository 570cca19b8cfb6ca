"""Every backend, with every encoding and every at-most-one, on every kind, against a brute force."""

from functools import cache
from itertools import combinations, permutations, product

import oracles
import pytest
from helpers import if_installed, needs

from toolkit.backends.registry import BACKENDS
from toolkit.core.errors import Unsupported
from toolkit.core.settings import AT_MOST_ONE, Settings
from toolkit.inputs.sources import load
from toolkit.jobs.enumeration import settle
from toolkit.jobs.reading import read_source
from toolkit.kinds.registry import KINDS

REGISTER = ["AT", "TO", "ON", "NO", "AN", "TEN", "TAN", "NET", "ONE", "ATE"]
OPTIONS = ["a x", "a y:1", "a", "a b", "b", "b y:1", "b y:2 c", "b x", "c", "c a"]
ROWS = ["AABA", "ABAB", "AAAC", "CAAB"]

EVERY_BACKEND = [
    *if_installed(*(name for name, backend in BACKENDS.items() if not backend.is_program)),
    pytest.param("exec:cadical", marks=needs("cadical")),
    pytest.param("smt:cvc5", marks=needs("cvc5")),
]


def keys(symbols, words):
    plains = permutations(sorted(set("".join(REGISTER))), len(symbols))
    tried = (dict(zip(symbols, each, strict=True)) for each in plains)
    return [key for key in tried if all("".join(map(key.get, word)) in REGISTER for word in words)]


def alphametic():
    puzzle = oracles.Alphametic([("=", ("+", "AB", "C"), "D?")], 5, False, {})
    found = [key | {"?1": digit} for key, (digit,) in puzzle.solutions()[0]]
    return read_source(load(puzzle.text, **puzzle.options)), found


def grid():
    """Its first sum. The grid's other 15 go the same way."""
    problem = read_source(load("\n".join(ROWS), base=5, leading_zeros=True)).problems()[0]
    total = ("+", ("+", ROWS[0], ROWS[1]), ROWS[2])
    puzzle = oracles.Alphametic([("=", total, ROWS[3])], 5, True, {}, ROWS[3], f"{problem.goal}imize")
    return problem, [key for key, _ in puzzle.solutions()[0]]


def cryptogram():
    return read_source(load("XY YZ", register=REGISTER)), keys("XYZ", ["XY", "YZ"])


def codeword():
    return read_source(load("1 2\n# 3", register=REGISTER)), keys("123", ["12", "23"])


def cover():
    found = []
    for chosen in (each for size in (1, 2, 3) for each in combinations(range(len(OPTIONS)), size)):
        uses = [use for at in chosen for use in OPTIONS[at].split()]
        if (
            list(map(uses.count, "abc")) == [1, 1, 1]
            and uses.count("x") < 2
            and not {"y:1", "y:2"} <= {*uses}
        ):
            found.append({str(at + 1): 1 for at in chosen})
    return read_source(load("\n".join(["a b c | x y", *OPTIONS]), kind="cover")), found


SAMPLES = {each.__name__: cache(each) for each in (alphametic, grid, cryptogram, codeword, cover)}


def postorder(answers):
    return sorted(sorted(answer.items()) for answer in answers)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("backend", EVERY_BACKEND)
def test_each_cell_gives_the_solutions_or_is_refused_for_a_stated_reason(backend, kind):
    problem, wanted = SAMPLES[kind]()
    assert problem.kind in (kind, "alphametic") and wanted
    only_counts, refused = backend == "ganak", set()
    cells = set(product([each.name for each in KINDS[kind].encodings()], [None, *AT_MOST_ONE]))
    for encoding, method in cells:
        choice = {"backend": backend, "encoding": encoding, "at_most_one": method}
        try:
            result = settle(
                problem, Settings(**choice, prune=False, wanted=None, listed=0 if only_counts else None)
            )
        except Unsupported:
            refused.add((encoding, method))
            continue
        assert (result.count, result.complete) == (len(wanted), True), choice
        assert only_counts or postorder(map(problem.answer_in, result.solutions)) == postorder(wanted), choice
    assert cells - refused == {cell for cell in cells if is_offered(backend, problem, *cell)}


def is_offered(backend, problem, encoding, method):
    if backend in ("search", "xcover"):
        return not method and encoding in ("colouring", "cover", "bitvector" * (backend == "search"))
    if encoding == "bitvector":
        return not method and backend in ("z3", "cpsat", "smt:cvc5")
    return not (backend == "ganak" and problem.goal)
