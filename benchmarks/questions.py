"""Puzzles with their wording, as whole commands: each beside the formal command that it was read as."""

import json
import shlex
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import workloads
from processes import COMMAND

from toolkit.core.command_line import command_line

REPEATS = 3
CHAPTER = "Each of the digits in the sum below was rubbed out by a careless clerk. " * 1_000


def run(*arguments, code=0):
    """The median of the wall times, and what it printed."""
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        done = subprocess.run([COMMAND, *arguments], capture_output=True, encoding="utf-8")
        times.append(time.perf_counter() - start)
        assert done.returncode == code, done.stderr
    return statistics.median(times), done.stdout


def timed(line):
    """The seconds for the text, and for its formal command if it has a question."""
    options = {key: line[key] for key in line.keys() - {"id", "puzzle", "source", "expect"}}
    _, verb, *arguments = shlex.split(command_line("solve", line["puzzle"], options))
    seconds, printed = run(verb, "--count", "--json", *arguments)
    result = json.loads(printed)
    assert line.get("expect", {}).items() <= result.items(), line["puzzle"]
    if "command" not in result:
        return seconds, None
    _, verb, *arguments = shlex.split(result["command"])
    return seconds, run(verb, "--json", *arguments)[0]


def row(name, runs):
    ratios = [worded / formal for worded, formal in runs if formal]
    return {
        "texts": name,
        "median s": f"{statistics.median(seconds for seconds, _ in runs):.2f}",
        "longest s": f"{max(seconds for seconds, _ in runs):.2f}",
        "median ratio to the formal command": f"{statistics.median(ratios):.2f}" if ratios else "",
    }


def measure(lines):
    lines = lines or workloads.batch(workloads.EXAMPLES / "questions.jsonl")
    yield row(f"{len(lines)} puzzles", list(map(timed, lines)))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "chapter.txt").write_text(CHAPTER)
        seconds, _ = run("solve", Path(folder, "chapter.txt"), code=2)
    yield row(f"refusing {len(CHAPTER):,} characters", [(seconds, None)])
