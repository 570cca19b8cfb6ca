"""Check that puzzlesat installs with no compiler, on each platform and Python that it supports.

Each install is resolved twice: as an installer would do it, and from wheels alone. A package on which
the two differ would be compiled. Nothing is installed.
"""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from tools import ROOT, WHEELS_ONLY, uv

PLATFORMS = {
    "Windows x86-64": "x86_64-pc-windows-msvc",
    "macOS 14, Apple silicon": "aarch64-apple-darwin",
    "Linux x86-64, glibc 2.35": "x86_64-manylinux_2_35",
    "Linux ARM, glibc 2.35": "aarch64-manylinux_2_35",
}
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
EXTRAS = (None, "all", "test")
OPTIONAL = ("cdclkit-native", "pocketsphinx", "pyganak")


class NeedsCompiler(Exception):
    pass


def resolved(platform: str, python: str, extra: str | None, *flags: str) -> set[str]:
    words = [uv(), "pip", "compile", "pyproject.toml", "--quiet", "--no-header", "--no-annotate", *flags]
    words += ["--python", sys.executable, "--python-platform", platform, "--python-version", python]
    words += ["--extra", extra] if extra else []
    variables = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "14.0"}
    done = subprocess.run(words, cwd=ROOT, env=variables, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise NeedsCompiler(f"{extra or 'plain'} does not resolve: {' '.join(done.stderr.split())[:300]}")
    return set(done.stdout.split())


def check(platform: str, python: str) -> tuple[bool, str]:
    """Whether every install is from wheels, and the reason if not, or else what is left out."""
    names: set[str] = set()
    try:
        for extra in EXTRAS:
            wheels = resolved(platform, python, extra, *WHEELS_ONLY)
            if compiled := resolved(platform, python, extra) - wheels:
                raise NeedsCompiler(f"{extra or 'plain'} would compile {', '.join(sorted(compiled))}")
            names |= {pin.partition("==")[0] for pin in wheels}
    except NeedsCompiler as reason:
        return False, f"FAILED: {reason}"
    left_out = [name for name in OPTIONAL if name not in names]
    return True, f"ok, without {', '.join(left_out)}" if left_out else "ok"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    pairs = list(product(PLATFORMS, PYTHONS))
    good = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = pool.map(lambda pair: check(PLATFORMS[pair[0]], pair[1]), pairs)
        for (name, python), (holds, remark) in zip(pairs, outcomes, strict=True):
            print(f"{name:26}{python}  {remark}", flush=True)
            good += holds
    print(f"{good} of {len(pairs)} install from wheels: plain, and with the extras `all` and `test`")
    sys.exit(good < len(pairs))


if __name__ == "__main__":
    main()
