"""What the scripts share."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# docopt, which num2words needs, has no wheel. It is pure Python, so it needs no compiler either.
WHEELS_ONLY = ("--only-binary", ":all:", "--no-binary", "docopt")


def program(name: str, how_to_get: str) -> str:
    """Look beside this Python first, as its virtual environment may not be active."""
    folders = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    return shutil.which(name, path=folders) or sys.exit(f"error: this needs {name}: {how_to_get}")


def uv() -> str:
    return program("uv", 'pip install ".[lint]"')


def run(*words: object, cwd: Path = ROOT) -> None:
    """Stop at the first failure, with its exit code."""
    if exit_code := subprocess.run(list(map(str, words)), cwd=cwd).returncode:
        sys.exit(exit_code)
