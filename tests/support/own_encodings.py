"""Encodings as a user would write them. The one for sums is the tutorial's."""

from helpers import ROOT, files_to_save

SUMS = files_to_save(ROOT / "docs" / "your-own-encoding.md")["mine.py"]

CIPHERS = """
from itertools import combinations
from pysat.formula import IDPool

def encode(puzzle):
    pool, clauses = IDPool(), []
    for word in puzzle.words:
        clauses.append([pool.id((word, plain, "chosen")) for plain in puzzle.candidates(word)])
        for plain in puzzle.candidates(word):
            clauses += [[-pool.id((word, plain, "chosen")), pool.id(pair)] for pair in zip(word, plain)]
    for (x, a), (y, b) in combinations([name for name in pool.obj2id if len(name) == 2], 2):
        if x == y or a == b:
            clauses.append([-pool.id((x, a)), -pool.id((y, b))])
    return clauses, pool.id2obj
"""

COVERS = """
from itertools import combinations

def clauses(puzzle):
    for item in puzzle.items + puzzle.secondary_items:
        users = [at + 1 for at, option in enumerate(puzzle.options) if item in option]
        yield from ([-a, -b] for a, b in combinations(users, 2))
        if item in puzzle.items:
            yield users

def encode(puzzle):
    return clauses(puzzle), {at + 1: at for at in range(len(puzzle.options))}
"""


def saved(folder, code, old="", new="", name="mine.py"):
    """The file, perhaps with one change."""
    assert not old or code.count(old) == 1
    (folder / name).write_text(code.replace(old, new), "utf-8")
    return folder / name


def losing(fact):
    """The encoding of sums, with one fact wrongly ruled out."""
    return SUMS.replace("return clauses,", f"return [*clauses, [-var{fact}]],")
