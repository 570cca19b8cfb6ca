"""How outside solvers are named and started."""

import sys

import pytest
from helpers import SEND, WINDOWS

import toolkit
from toolkit.runtime.programs import command_words

# As the real one: the result file has UNSAT, or else the model alone, and the exit code is 10 or 20.
GLUCOSE = """
from pysat.formula import CNF
from pysat.solvers import Solver
formula, result = sys.argv[1:]
assert b"\\r" not in Path(formula).read_bytes()
solver = Solver(bootstrap_with=CNF(from_file=formula))
solved = solver.solve()
print("c This is glucose 4.2.1\\ns", "SATISFIABLE" if solved else "UNSATISFIABLE")
Path(result).write_text(" ".join(map(str, [*solver.get_model(), 0])) + "\\n" if solved else "UNSAT\\n")
sys.exit(10 if solved else 20)
"""


def test_glucose_writes_its_model_with_no_status_line(fake_solver):
    result = toolkit.solve(SEND, backend=fake_solver.python(GLUCOSE, name="glucose"))
    assert (result.verdict, result.solutions[0].text) == ("unique", "9567 + 1085 = 10652")


def test_an_empty_result_file_leaves_the_answer_to_standard_output(fake_solver):
    backend = fake_solver.python("Path(sys.argv[2]).touch(); print('s UNSATISFIABLE')", name="glucose")
    assert toolkit.solve("A + A = B; A > 5", backend=backend, prune=False).verdict == "none"


@pytest.mark.skipif(not WINDOWS, reason="elsewhere a backslash escapes, as in the shell")
def test_backslashes_part_folders_on_windows():
    command = rf'''"{sys.executable}" C:\Users\O'Neil\new.py "\\host\a b"'''
    assert command_words(command) == [sys.executable, r"C:\Users\O'Neil\new.py", r"\\host\a b"]


def test_a_hash_starts_no_comment():
    assert command_words(f'"{sys.executable}" #1 "a b"') == [sys.executable, "#1", "a b"]


def test_a_missing_checker_is_not_called_a_solver(tmp_path):
    with pytest.raises(toolkit.PuzzleError, match="the program 'nosuch' is not installed"):
        toolkit.verify(tmp_path, checker="nosuch")
