"""Puzzles with their wording, as whole commands: each beside the formal command that it was read as."""

import json
import shlex
import statistics
import tempfile
from pathlib import Path

import workloads
from processes import timed

from toolkit.core.command_line import command_line

REPEATS = 3
CHAPTER = "Each of the digits in the sum below was rubbed out by a careless clerk. " * 1_000


def both_ways(line):
    """The seconds for the text, and for its formal command if it has a question."""
    options = {key: line[key] for key in line.keys() - {"id", "puzzle", "source", "expect"}}
    _, verb, *arguments = shlex.split(command_line("solve", line["puzzle"], options))
    seconds, printed = timed([verb, "--count", "--json", *arguments], repeats=REPEATS)
    result = json.loads(printed)
    assert line.get("expect", {}).items() <= result.items(), line["puzzle"]
    if "command" not in result:
        return seconds, None
    _, verb, *arguments = shlex.split(result["command"])
    return seconds, timed([verb, "--json", *arguments], repeats=REPEATS)[0]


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
    yield row(f"{len(lines)} puzzles", list(map(both_ways, lines)))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "chapter.txt").write_text(CHAPTER)
        seconds, _ = timed(["solve", "chapter.txt"], folder, codes=(2,), repeats=REPEATS)
    yield row(f"refusing {len(CHAPTER):,} characters", [(seconds, None)])
