import json

import pytest

from toolkit import PuzzleError
from toolkit.encodings import colouring
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source
from toolkit.kinds.registry import KINDS

LETTERS = ("‘Xy’z ab,’ 42", {"register": "it's on", "given": {"A": "o"}, "no_self": True})
NUMBERS = ("1-12'3 4-5, 1", {"register": "it's on i"})
MARKS = ("'= +\n;'", {"register": "on a no", "symbols": True})
GRID = ("1 2 3\n4 # #\n5 # #\n1=C", {"register": "cat cow"})
NO_REGISTER = ("Xy zw", {"language": "de", "crib": ["ab"], "key": "k1"})


def stored(text, options):
    puzzle = read_source(load(text, **options))
    return puzzle, KINDS[puzzle.kind], json.loads(json.dumps(KINDS[puzzle.kind].store(puzzle)))


@pytest.mark.parametrize("case", [LETTERS, NUMBERS, MARKS, GRID, NO_REGISTER])
def test_a_restored_puzzle_is_the_same(case):
    puzzle, kind, data = stored(*case)
    restored = kind.restore(data)
    assert kind.store(restored) == data
    assert (restored.statement, restored.stated_options()) == (puzzle.statement, puzzle.stated_options())
    if kind.is_exact(puzzle):
        assert colouring.encode(restored).clauses == colouring.encode(puzzle).clauses


def test_the_terms_identify_the_register():
    terms = [
        stored("XY", {"register": words})[0].stated_options()["register"]
        for words in ("on to", "To On", "on go")
    ]
    assert terms[0] == terms[1] != terms[2] and terms[0].startswith("2 words, sha256 ")


@pytest.mark.parametrize(
    ("case", "change"),
    [
        (LETTERS, {"pieces": [["A", "B"], " and more"]}),
        (LETTERS, {"pieces": [["A"], ["B"]]}),
        (LETTERS, {"pieces": [["AB"]]}),
        (LETTERS, {"pieces": [["A", " ", "B"]]}),
        (LETTERS, {"pieces": [["A", 1]]}),
        (LETTERS, {"pieces": [["A"], "\x1b[2;"]}),
        (NUMBERS, {"pieces": []}),
        (NUMBERS, {"pieces": [["1", "12"], " 7-8"]}),
        (NUMBERS, {"pieces": [["1-2", "3"]]}),
        (NUMBERS, {"pieces": [["01", "1"]]}),
        (NUMBERS, {"pieces": [["1"], " \u4e00"]}),
        (NUMBERS, {"pieces": [["\u4e00"], " x"]}),
        (MARKS, {"pieces": [["+"], " ;;"]}),
        (LETTERS, {"given": {"Q": "A"}}),
        (LETTERS, {"given": {"A": "o"}}),
        (LETTERS, {"no_self": 1}),
        (LETTERS, {"register": []}),
        (LETTERS, {"register": ["on"]}),
        (LETTERS, {"register": ["ON TO"]}),
        (LETTERS, {"register": ["ON", "ON"]}),
        (NO_REGISTER, {"key": "K9"}),
        (NO_REGISTER, {"language": 5}),
        (NO_REGISTER, {"cribs": ["a1"]}),
        (GRID, {"squares": []}),
        (GRID, {"squares": [[1, 2], [3]]}),
        (GRID, {"squares": [[1, "2"]]}),
        (GRID, {"squares": [[1, True]]}),
        (GRID, {"squares": [[1, 2, None, 3]]}),
    ],
)
def test_a_damaged_form_is_refused(case, change):
    _, kind, data = stored(*case)
    with pytest.raises(PuzzleError):
        kind.restore(data | change)
