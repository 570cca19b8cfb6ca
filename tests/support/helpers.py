import atexit
import ctypes
import json
import re
import shutil
import signal
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest

from toolkit.backends.registry import BACKENDS, is_installed

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "data" / "examples"
FROZEN = ROOT / "tests" / "frozen"
COMMAND = [sys.executable, "-m", "toolkit"]

SEND = "SEND + MORE = MONEY"
TWO = "TWO + TWO = FOUR"
# It has more solutions than any backend can count, and each is quick to find.
ENDLESS = {"puzzle": "ABCDEFGH > IJKLMNOP", "base": 36}


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def needs_package(name):
    return pytest.mark.skipif(find_spec(name) is None, reason=f"the package {name} is not installed")


WINDOWS = sys.platform == "win32"


def if_installed(*backends):
    return [
        pytest.param(
            x, marks=pytest.mark.skipif(not is_installed(BACKENDS[x]), reason=f"{x} is not installed")
        )
        for x in backends
    ]


WINE = WINDOWS and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
posix_only = pytest.mark.skipif(WINDOWS, reason="it needs POSIX signals, devices, links or permissions")


def run(*arguments, stdin="", **options):
    words = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(words, input=stdin, capture_output=True, encoding="utf-8", timeout=200, **options)
    assert "Traceback" not in done.stderr and "unexpected failure" not in done.stderr
    return done


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    if WINDOWS:
        options["creationflags"] = subprocess.CREATE_NO_WINDOW  # a console of its own, for `interrupt`
    process = subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes, **options)
    atexit.register(process.kill)  # in case its test fails first
    return process


# Windows sends Ctrl-C only to a whole console, and only from a process that is attached to it.
_PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.WinDLL("kernel32")
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
assert kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def interrupt(process):
    """Ctrl-C for a process from `start`."""
    if WINDOWS:
        # Not through a virtual environment's launcher, which would stay on our console.
        subprocess.run([sys._base_executable, "-c", _PRESS_CTRL_C, str(process.pid)], check=True)
    else:
        process.send_signal(signal.SIGINT)


def files_to_save(page):
    """By name, the Python blocks of a page of the docs that start with their file's name."""
    blocks = re.findall(r"```python\n(# (\w+\.py)\n.*?)```", page.read_text("utf-8"), re.DOTALL)
    return {name: code for code, name in blocks}


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def eventually(condition):
    """Wait for something that must happen. The limit only stops a hang; it measures nothing."""
    give_up = time.monotonic() + 90
    while not (outcome := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return outcome


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def projected_models(dimacs):
    """The models of a DIMACS text on its `c p show` variables, with none of our own reading of it."""
    from pysat.formula import CNF
    from pysat.solvers import Solver

    (line,) = [line for line in dimacs.splitlines() if line.startswith("c p show ")]
    shown = set(map(int, line.split()[3:-1]))
    models = []
    with Solver(name="minisat22", bootstrap_with=CNF(from_string=dimacs).clauses) as solver:
        solver.add_clause([max(shown), -max(shown)])  # or a model would omit a variable that is in no clause
        while solver.solve():
            models.append(solver.get_model())
            solver.add_clause([-literal for literal in models[-1] if abs(literal) in shown])
    return models


def as_output(model):
    return f"s SATISFIABLE\nv {' '.join(map(str, model))} 0\n"
