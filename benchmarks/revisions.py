"""Time one command in this checkout and in an earlier revision, by turns.

python benchmarks/revisions.py HEAD~5 solve "SEND + MORE = MONEY"
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
REPEATS = 40


def seconds(arguments, checkout):
    # Both must start from compiled code, as an installed copy does.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-m", "toolkit", *arguments]
    start = time.perf_counter()
    subprocess.run(command, cwd=checkout, env=environment, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("revision")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as earlier:
        archive = subprocess.check_output(["git", "archive", asked.revision], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", earlier], input=archive, check=True)
        runs = [[seconds(asked.command, each) for each in (earlier, ROOT)] for _ in range(REPEATS + 1)][1:]
    before, now = map(statistics.median, zip(*runs, strict=True))
    ratio = statistics.median(new / old for old, new in runs)
    print(f"{asked.revision}: {before:.3f} s; this checkout: {now:.3f} s; median ratio: {ratio:.2f}")


if __name__ == "__main__":
    main()
