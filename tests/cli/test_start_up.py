"""Start-up is mostly importing, so these tests name what must not be imported."""

import subprocess
import sys
from fnmatch import fnmatch

# The worker's part is run in this process, so that its imports are seen too.
PROGRAM = """
import sys
from toolkit.runtime import worker
worker.fork_one = lambda: None
worker.stream = lambda job, *arguments, **limits: job(*arguments)
from toolkit.cli.main import run
code = run(sys.argv[1:])
print(*sys.modules, file=sys.stderr)
sys.exit(code)
"""
HEAVY = ["numpy", "numba", "pysat", "ortools", "wordfreq", "matplotlib", "jinja2", "rich", "dask", "hashlib"]
UNRELATED_TO_A_SUM = [
    "toolkit.core.deduction",
    "toolkit.encodings.c*",
    "toolkit.encodings.order",
    "toolkit.encodings.direct",
    "toolkit.jobs.minimal_clues",
    "toolkit.kinds.*.serialize",
    "toolkit.kinds.*.rules",
    "toolkit.kinds.alphametic.long_arithmetic",
    "toolkit.kinds.alphametic.prose",
    "toolkit.kinds.alphametic.question",
    "toolkit.kinds.alphametic.syntax.latex",
    "toolkit.kinds.[cg]*.puzzle",
    "toolkit.kinds.[cg]*.display",
    "toolkit.cryptanalysis",
    "toolkit.generators",
]


def imported_by(*arguments):
    done = subprocess.run([sys.executable, "-c", PROGRAM, *arguments], capture_output=True, check=True)
    return done.stderr.decode().split()


def matching(modules, patterns):
    return [module for module in modules if any(fnmatch(module, pattern) for pattern in patterns)]


def test_a_plain_sum_imports_nothing_heavy_or_unrelated():
    modules = imported_by("solve", "SEND + MORE = MONEY")
    assert "toolkit.backends.z3" in modules
    assert matching(modules, HEAVY + UNRELATED_TO_A_SUM) == []


def test_a_command_imports_no_other_command():
    modules = imported_by("solve", "--help")
    others = [f"toolkit.cli.{name}" for name in ("explain", "sheet", "certificates", "export", "generate")]
    assert "toolkit.cli.solve" in modules
    assert matching(modules, others) == []


def test_help_imports_no_job_kind_or_solver():
    modules = imported_by("--help")
    assert "toolkit.cli.generate" in modules
    assert matching(modules, [*HEAVY, "z3", "toolkit.jobs", "toolkit.kinds.*.kind", "toolkit.backends"]) == []
