"""The examples in the docs and docstrings are run, and must print what they show."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from helpers import EXAMPLES, ROOT, files_to_save, json_lines, posix_only, run

from toolkit.kinds.alphametic.prose.grammar import GRAMMAR
from toolkit.kinds.detection import RULES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def sessions(page):
    """Each command of a `console` block, with the lines shown under it. `...` stands for any lines."""
    for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, *shown = step.splitlines()
            yield command, shown


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text("utf-8")], ids=lambda p: p.name
)
@posix_only
def test_commands(page, tmp_path):
    if "$ cadical" in page.read_text("utf-8") and not shutil.which("cadical"):
        pytest.skip("cadical is not installed")
    (tmp_path / "data").symlink_to(ROOT / "data")
    for name, code in files_to_save(page).items():
        (tmp_path / name).write_text(code, "utf-8")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for command, shown in sessions(page):
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        printed = "".join(
            line.rstrip() + "\n" for line in (done.stdout or done.stderr * bool(shown)).splitlines()
        )
        wanted = "".join(
            r"(?:.*\n)*" if line == "..." else re.escape(line).replace(r"\.\.\.", ".*") + "\n"
            for line in shown
        )
        assert re.fullmatch(wanted, printed) and (shown or done.returncode == 0), (
            f"{command}\n{done.stdout}{done.stderr}"
        )


def test_the_rules_of_detection_are_listed_in_their_order():
    section = (ROOT / "docs" / "commands.md").read_text("utf-8").partition("## Which kind is it?")[2]
    listed = re.findall(r"^\d+\. (.*)", section.partition("\n## ")[0], re.MULTILINE)
    assert listed == [rule.wording for rule in RULES]


def test_the_grammar_of_questions_is_listed_in_full():
    assert f"```\n{GRAMMAR}```" in (ROOT / "docs" / "questions.md").read_text("utf-8")


def test_the_python_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / "python.md").read_text("utf-8").replace("```", "")
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0))
    assert outcome.attempted and not outcome.failed


def modules_with_examples():
    for path in sorted({*(ROOT / "toolkit").rglob("*.py"), *(ROOT / "encodings").rglob("*.py")}):
        if ">>> " in path.read_text("utf-8"):
            yield ".".join(path.relative_to(ROOT).with_suffix("").parts).removeprefix("toolkit.")


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_docstrings(name):
    outcome = doctest.testmod(import_module(f"toolkit.{name}"))
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{file}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_source_files_that_are_named_exist(page):
    folders = ("toolkit", "encodings", "tests", "benchmarks", "scripts")
    paths = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*.py")]
    named = re.findall(r"`([\w/]+\.py)`", page.read_text("utf-8"))
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in paths)] == []


@pytest.mark.parametrize("name", ["sums.jsonl", "equations.jsonl"])
def test_the_example_batches_have_the_counts_they_state(name):
    results = json_lines(run("solve", EXAMPLES / name, "--count", "--json").stdout)
    assert [r["count"] for r in results] == [
        x["expect"]["count"] for x in json_lines((EXAMPLES / name).read_text("utf-8"))
    ]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
