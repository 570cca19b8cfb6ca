"""What `puzzlesat backends` reports: the solvers, and any missing package that adds speed or accuracy."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from importlib.metadata import version
from importlib.util import find_spec
from typing import NamedTuple

from toolkit.backends.registry import BACKENDS, Backend, is_installed
from toolkit.jobs.planning import first_for
from toolkit.kinds.registry import KINDS

# Programs that the tests run, with their Debian packages. Any other works the same way.
KNOWN_PROGRAMS = {
    "exec:cadical": "cadical",
    "exec:cryptominisat5": "cryptominisat",
    "exec:minisat": "minisat",
    "exec:picosat": "picosat",
    "smt:cvc5": "cvc5",
}


@dataclass(frozen=True)
class BackendInfo:
    name: str
    installed: bool
    version: str | None
    kinds: tuple[str, ...]
    formulas: tuple[str, ...]
    how_to_get: str | None


def backend_infos() -> list[BackendInfo]:
    """Every built-in backend and the well-known outside solvers, installed or not."""
    infos = []
    for backend in BACKENDS.values():
        if not backend.is_program:
            installed = is_installed(backend)
            infos.append(_info(backend, installed, version(backend.distribution) if installed else None))
    for name, package in KNOWN_PROGRAMS.items():
        prefix, colon, program = name.partition(":")
        backend = BACKENDS[prefix + colon]._replace(name=name, how_to_get=f"apt install {package}")
        installed = shutil.which(program) is not None
        infos.append(_info(backend, installed, _program_version(program) if installed else None))
    return infos


def _info(backend: Backend, installed: bool, found_version: str | None) -> BackendInfo:
    kinds = tuple(name for name, kind in sorted(KINDS.items()) if first_for(backend, kind.encodings()))
    formulas = tuple(formula.__name__.lower() for formula in backend.takes)
    return BackendInfo(
        backend.name, installed, found_version, kinds, formulas, None if installed else backend.how_to_get
    )


def _program_version(program: str) -> str | None:
    try:
        done = subprocess.run(
            [program, "--version"], stdin=subprocess.DEVNULL, capture_output=True, timeout=5
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(rb"\b(?:\d+(?:\.\d+)+|sc\d+|\d{3})\b", done.stdout)
    return found[0].decode() if found and done.returncode == 0 else None


class Helper(NamedTuple):
    module: str
    without_it: str
    how_to_get: str


_HELPERS = (
    Helper(
        "pocketsphinx",
        "English cryptograms are read without weighing neighbouring words",
        'pip install ".[context]" in the clone, which may need a C compiler',
    ),
    Helper("cdclkit_native", "`verify` is slower", "pip install cdclkit-native, which may need Rust"),
    Helper("numba", "`search` is slower on long work", 'pip install ".[fast]" in the clone'),
)


def missing() -> list[str]:
    """A sentence for each that is not installed."""
    return [
        f"Without {each.module.replace('_', '-')}, {each.without_it}: {each.how_to_get}."
        for each in _HELPERS
        if find_spec(each.module) is None
    ]
