"""Puzzles with conditions, as whole commands: the default backend beside Z3."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[1] / "data" / "examples" / "conditions.jsonl"
TARGET_SECONDS = 3


def timed(line, *flags):
    """The seconds that one puzzle takes to solve completely, or None if it runs out of time."""
    with tempfile.TemporaryDirectory() as folder:
        batch = Path(folder, "one.jsonl")
        batch.write_text(json.dumps({key: line[key] for key in line.keys() - {"expect"}}), "utf-8")
        command = [sys.executable, "-m", "toolkit", "solve", batch, "--all", "--json", *flags]
        start = time.perf_counter()
        done = subprocess.run([*command, "--timeout", str(TARGET_SECONDS)], capture_output=True)
        seconds = time.perf_counter() - start
    result = json.loads(done.stdout)
    if not result["complete"]:
        return None
    assert result["count"] == line.get("expect", result)["count"], line["puzzle"]
    return seconds


def measure(lines):
    lines = lines or [json.loads(line) for line in EXAMPLES.read_text("utf-8").splitlines()]
    runs = [(timed(line), timed(line, "-b", "z3")) for line in lines]
    both = [run for run in runs if None not in run]
    for at, name in enumerate(("default", "z3")):
        finished = [run[at] for run in runs if run[at] is not None]
        yield {
            "backend": name,
            f"within {TARGET_SECONDS} s": f"{sum(s <= TARGET_SECONDS for s in finished)} of {len(lines)}",
            "median s": f"{statistics.median(finished):.2f}",
            "slowest finished s": f"{max(finished):.2f}",
            "time / z3's, where both finish": f"{sum(run[at] for run in both) / sum(z for _, z in both):.2f}",
        }
