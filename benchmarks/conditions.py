"""Puzzles with conditions, as whole commands: the default backend beside Z3."""

import json
import statistics
import tempfile

import workloads
from processes import saved, timed

TARGET_SECONDS = 3


def completed(line, *flags):
    """The seconds that one puzzle takes to solve completely, or None if it runs out of time."""
    with tempfile.TemporaryDirectory() as folder:
        solve = ["solve", saved([line], folder), "--all", "--json", "--timeout", TARGET_SECONDS, *flags]
        seconds, printed = timed(solve, codes=(0, 1, 3))
    result = json.loads(printed)
    if not result["complete"]:
        return None
    assert result["count"] == line.get("expect", result)["count"], line["puzzle"]
    return seconds


def measure(lines):
    lines = lines or workloads.batch(workloads.EXAMPLES / "conditions.jsonl")
    runs = [(completed(line), completed(line, "-b", "z3")) for line in lines]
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
