"""Run the tests with each dependency at the lowest version that pyproject.toml allows.

Run it with Python 3.11, for which those versions have wheels. Other arguments go to pytest.
"""

import argparse
import sys
from pathlib import Path

from tools import ROOT, WHEELS_ONLY, run, uv


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "--home", type=Path, default=ROOT / "build/lowest", help="where to keep the environment"
    )
    chosen, for_pytest = parser.parse_known_args()
    home = chosen.home.resolve()
    python = home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        run(uv(), "venv", "--quiet", "--python", sys.executable, home)
    install = (uv(), "pip", "install", "--python", python)
    run(
        *install,
        "--upgrade",
        "--resolution",
        "lowest-direct",
        *WHEELS_ONLY,
        "-r",
        "pyproject.toml",
        "--extra",
        "test",
    )
    run(*install, "--quiet", "--no-deps", "--editable", ROOT)
    run(python, "-m", "pytest", "-q", *for_pytest)


if __name__ == "__main__":
    main()
