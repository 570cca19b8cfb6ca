"""Making puzzles and sheets, as whole commands on one core."""

import re
import shutil
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from processes import timed

import toolkit
from toolkit.core.settings import Settings
from toolkit.generators import products
from toolkit.generators.vocabulary import read_words, themed_lists
from toolkit.inputs.sources import load
from toolkit.jobs.enumeration import settle
from toolkit.jobs.reading import read_source

SEEDS = range(5)
DRAWN = [
    "division --limit 3",
    "multiplication --limit 3",
    *(
        f"skeleton --operation {x} --limit 3"
        for x in ("addition", "subtraction", "multiplication", "division")
    ),
    "cross --limit 3",
    "codeword --size 13",
    "sums animals --grade easy --reveal --limit 12",
]


def row(command, times, **more):
    return {
        "command": command,
        "median s": f"{statistics.median(times):.1f}",
        "longest s": f"{max(times):.1f}",
        **more,
    }


def generators():
    with tempfile.TemporaryDirectory() as folder:
        for command in DRAWN:
            yield row(command, [timed(["generate", *command.split(), "--seed", x], folder)[0] for x in SEEDS])
        for command in ("products greek", "products greek --both-sides"):
            yield row(command, [timed(["generate", *command.split()], folder)[0] for _ in range(3)])


def screen():
    """The screen for products beside the general search, on every tenth candidate from the Greek letters."""
    words = read_words(themed_lists()["greek"]).words
    candidates = list(products._candidates(words, both_sides=True))[::10]
    problems = [read_source(load(" = ".join(map(" * ".join, sides)))) for sides in candidates]
    start = time.process_time()
    ours = [products.count_solutions(*sides) == 1 for sides in candidates]
    middle = time.process_time()
    theirs = [settle(problem, Settings(backend="search")).verdict == "unique" for problem in problems]
    ratio = (middle - start) / (time.process_time() - middle)
    assert ours == theirs
    yield {
        "products": len(candidates),
        "screen s": f"{middle - start:.1f}",
        "ratio to search": f"{ratio:.2f}",
    }


def sheets():
    """Twelve worked puzzles, picked from 144 sums of two or three animals. Each seed has its own 144."""
    every = [line["puzzle"] for line in toolkit.generate_sums(themed_lists()["animals"], max_addends=3)]
    times, pages = [], []
    with tempfile.TemporaryDirectory() as folder:
        for seed in SEEDS:
            Path(folder, "sums.txt").write_text("\n".join(Random(seed).sample(every, 144)))
            times.append(
                timed(["sheet", "sums.txt", "--lines", "--pick", 12, "--worked", "-o", "a.html"], folder)[0]
            )
            pages.append(pages_of(Path(folder, "a.html")))
    yield row("sheet --pick 12 --worked", times, **{"pages of A4": " ".join(map(str, pages))})


def pages_of(path):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(path.as_uri())
        return len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))
