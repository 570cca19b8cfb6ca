"""Long working: each puzzle as a whole command, the backends side by side, and the largest proof."""

import json
import statistics
import tempfile
from pathlib import Path

import workloads
from processes import saved, timed


def solved(lines, folder, *flags):
    seconds, printed = timed(["solve", saved(lines, folder), "--all", "--json", *flags], codes=(0, 1))
    results = [json.loads(line) for line in printed.splitlines()]
    for line, result in zip(lines, results, strict=True):
        assert result["complete"] and result["count"] == line.get("expect", result)["count"], line["puzzle"]
    return seconds, results


def row(work, seconds, beside=None):
    return {"work": work, "s": f"{seconds:.2f}", "time / z3's": f"{seconds / beside:.2f}" if beside else ""}


def measure(lines):
    lines = lines or workloads.batch(workloads.EXAMPLES / "long-working.jsonl")
    with tempfile.TemporaryDirectory() as folder:
        alone = [solved([line], folder)[0] for line in lines]
        yield row(f"one command for each of {len(lines)}: median", statistics.median(alone))
        yield row("the same: slowest", max(alone))
        z3_seconds, results = solved(lines, folder, "-b", "z3")
        yield row("all in one batch: default", solved(lines, folder)[0], z3_seconds)
        yield row("the same: cadical195", solved(lines, folder, "-b", "cadical195")[0], z3_seconds)
        yield row("the same: z3", z3_seconds, z3_seconds)
        unknowns = [result["puzzle"].count("?") if result["count"] == 1 else -1 for result in results]
        largest, proof = lines[unknowns.index(max(unknowns))], Path(folder, "proof")
        proving, _ = timed(["prove", saved([largest], folder), "-o", proof])
        yield row(f"prove the unique puzzle with most unknown digits ({max(unknowns)})", proving)
        verifying, printed = timed(["verify", proof])
        assert "Valid" in printed
        yield row("verify that", verifying)
