"""Whole commands as a user runs them: wall time, and the peak memory of all their processes together."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import workloads

SEND = "SEND + MORE = MONEY"
COMMAND = Path(sys.executable).with_name("puzzlesat")


def timed(arguments, folder=None, codes=(0,), repeats=1):
    """The median wall time of a command, and what it printed."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        done = subprocess.run([COMMAND, *map(str, arguments)], cwd=folder, capture_output=True)
        times.append(time.perf_counter() - start)
        assert done.returncode in codes, (arguments, done.stderr)
    return statistics.median(times), done.stdout.decode()


def saved(lines, folder):
    path = Path(folder, "batch.jsonl")
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")
    return path


def megabytes(arguments, folder):
    """Sampled in a run of its own, as sampling takes time."""
    quiet, peak = subprocess.DEVNULL, 0
    process = subprocess.Popen([COMMAND, *map(str, arguments)], cwd=folder, stdout=quiet, stderr=quiet)
    while process.poll() is None:
        with suppress(psutil.Error):
            top = psutil.Process(process.pid)
            peak = max(peak, sum(each.memory_info().rss for each in (top, *top.children(recursive=True))))
        time.sleep(0.005)
    return peak >> 20


def measure(commands, files, repeats):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        for name, arguments in commands.items():
            peak = megabytes(arguments, folder)  # which also warms the caches
            median, _ = timed(arguments, folder, repeats=repeats)
            yield {"command": name, "s": f"{median:.2f}", "MB": peak}


def everyday():
    message = ["message.txt", "--register", workloads.DICTIONARY]
    commands = {
        "--help": ["--help"],
        f"solve {SEND}": ["solve", SEND],
        "solve L=-U": ["solve", "L=-U"],
        "solve 100 letters, 100,000 words": ["solve", *message],
        "export the same": ["export", *message, "-o", "message.cnf"],
        f"prove {SEND}": ["prove", SEND, "-o", "send"],
        "verify that": ["verify", "send"],
        "prove L=-U": ["prove", "L=-U", "-o", "grid"],
        "verify all 16": ["verify", "grid"],
        "generate sums greek --jobs 2": ["generate", "sums", "greek", "--jobs", 2],
    }
    return measure(commands, {"message.txt": workloads.messages(1, 100, 100)[0]}, repeats=5)


def scale():
    """The usual size, then ten times that."""
    files = {"large.txt": workloads.large_register(1_000_000), "100.txt": workloads.messages(1, 100, 100)[0]}
    commands = {
        "100,000-word register": ["solve", "100.txt", "--register", workloads.DICTIONARY],
        "1,000,000-word register": ["solve", "100.txt", "--register", "large.txt"],
    }
    for length in (150, 1500):
        files[f"{length}.txt"] = workloads.long_message(length)
        commands[f"{length:,}-letter message"] = [
            "solve",
            f"{length}.txt",
            "--register",
            workloads.DICTIONARY,
        ]
    for length in (150, 1500):
        commands[f"{length:,}-letter message, no register"] = ["solve", f"{length}.txt"]
    for addends in (200, 2000):
        files[f"sum{addends}.txt"] = workloads.planted_sum(random.Random(1), addends, 9)["puzzle"]
        commands[f"{addends:,} addends"] = ["solve", f"sum{addends}.txt"]
    return measure(commands, files, repeats=3)
