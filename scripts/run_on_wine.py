"""Run the tests on Windows Python, under Wine on x86-64 Linux. Other arguments go to pytest.

It tests the last commit, cloned as Git for Windows would: with no symbolic links, and with CRLF wherever
.gitattributes allows it. Python comes from conda-forge, and runs in a virtual environment.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tools import ROOT, WHEELS_ONLY, program, run, uv

PYTHON = "3.12"


def wine_variables(home: Path) -> dict[str, str]:
    ours = ("PYTHONPATH", "TMPDIR", "VIRTUAL_ENV")
    return {name: value for name, value in os.environ.items() if name not in ours} | {
        "WINEPREFIX": str(home / "prefix"),
        "WINEDEBUG": "-all",
        # NumPy needs Microsoft's C library, which conda-forge ships. A crash must not wait for a debugger.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe,mscoree,mshtml=d",
        "WINEPATH": f"Z:{home / 'python'};Z:{home / 'python/Library/bin'}",
    }


def wine(home: Path, *words: object, cwd: Path = ROOT) -> None:
    """Through pipes, as Windows Python cannot use a file that the shell has opened for it."""
    line = [program("wine", "apt install wine wine64"), *map(str, words)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(line, cwd=cwd, env=wine_variables(home), **pipes) as process:
        process.stdin.close()
        while printed := process.stdout.read1():
            sys.stdout.buffer.write(printed)
            sys.stdout.flush()
    if process.returncode:
        sys.exit(process.returncode)


def make_environment(home: Path) -> None:
    python = home / "python"
    if not (python / "python.exe").exists():
        create = (program("micromamba", "it comes with conda-forge"), "create", "--yes", "--quiet")
        run(*create, "-p", python, "--platform", "win-64", "-c", "conda-forge", f"python={PYTHON}")
    shutil.rmtree(python / "lib", ignore_errors=True)  # pip, laid out for Linux; Wine would take it for Lib
    (python / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # it crashes Wine 8, and `platform` does without
    wine(home, "winecfg", "-v", "win10")
    wine(home, python / "python.exe", "-m", "venv", "--without-pip", f"Z:{home / 'venv'}")


def install(home: Path, clone: Path) -> None:
    shutil.rmtree(clone, ignore_errors=True)
    run("git", "clone", "--quiet", "-c", "core.symlinks=false", "-c", "core.autocrlf=true", ROOT, clone)
    where = ("--python", sys.executable, "--target", home / "venv/Lib/site-packages")
    windows = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON)
    words = (uv(), "pip", "install", "--quiet", *where, *windows)
    run(*words, *WHEELS_ONLY, "-r", "pyproject.toml", "--extra", "test", cwd=clone)
    run(*words, "--no-deps", "--reinstall", clone)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "--home", type=Path, default=ROOT / "build/wine", help="where to keep it all for reuse"
    )
    chosen, for_pytest = parser.parse_known_args()
    home = chosen.home.resolve()
    home.mkdir(parents=True, exist_ok=True)
    python, clone = home / "venv/Scripts/python.exe", home / "puzzlesat-clone"
    if not python.exists():
        make_environment(home)
    install(home, clone)
    wine(home, python, "-m", "pytest", "-q", "-ra", *for_pytest, cwd=clone)


if __name__ == "__main__":
    main()
