import json
import os
import re
import shutil
import subprocess
from html import unescape

import pytest
from helpers import EXAMPLES, SEND, TWO, needs

from toolkit import generate_sums
from toolkit.cli.main import run
from toolkit.core.settings import Settings
from toolkit.generators.vocabulary import themed_lists
from toolkit.inputs.sources import load
from toolkit.jobs.exercises import exercise_for
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.options import OPTIONS

SUMS = [SEND, "TO + GO = OUT", "FORTY + TEN + TEN = SIXTY", "AB + B = BA", "BASE + BALL = GAMES"]
PLAIN = "The cat sat on the mat."
CIPHER = {"puzzle": "Uif dbu tbu po uif nbu.", "expect": {"text": PLAIN}}


@pytest.fixture
def sheet(tmp_path):
    def sheet(lines, *flags):
        records = [{"puzzle": line} if isinstance(line, str) else line for line in lines]
        (tmp_path / "batch.jsonl").write_text("\n".join(map(json.dumps, records)))
        page = tmp_path / "sheet.html"
        code = run(["sheet", str(tmp_path / "batch.jsonl"), "-o", str(page), *map(str, flags)])
        assert (code == 0) == page.exists()
        return page.read_text("utf-8") if code == 0 else code

    return sheet


def captions(page):
    return [unescape(each) for each in re.findall(r'"caption">(.*)</p>', page)]


def written_in(html):
    return "".join(re.findall(r"</small><b>(\w*)</b>", html))


def test_only_the_clues_are_filled_in_before_the_answers(sheet):
    puzzles, answers = sheet([{"puzzle": TWO, "given": {"O": 4}}]).split("<h2>Answers")
    assert (written_in(puzzles), written_in(answers)) == ("444", "7347341468")


def test_rules_that_are_not_the_usual_ones_are_printed(sheet):
    page = sheet([{"puzzle": "A + B = C", "base": 4, "maximize": "B", "digits": [1, 2, 3]}])
    assert all(rule in page for rule in ("base is 4", "digits 1, 2 and 3", "Make B as large"))


def test_users_text_stays_text(sheet):
    page = sheet(["A < B; B < 2"], "--title", "<script>x</script> & co", "--worked")
    assert "<script" not in page and "&lt;script&gt;x&lt;/script&gt; &amp; co" in page
    assert "A &lt; B" in page


def test_hints_are_the_first_steps_and_come_before_the_answers(sheet):
    hints, answers = sheet([SEND], "--hints", 2, "--worked").split("<h2>Hints")[1].split("<h2>Answers")
    first, every = (re.findall(r"<b>(\d+)\.</b>\s*<div>\s*<p>(.*)", part) for part in (hints, answers))
    assert len(every) > 2 and first == every[:2] and hints.count("<i>Hint") == 2


def test_hints_stop_short_of_the_answer(sheet):
    hints = sheet(["AB + B = BA"], "--hints", 9).split("<h2>Hints")[1].split("<h2>Answers")[0]
    assert "Hint 1" in hints and not ("A = 8" in hints and "B = 9" in hints)


def test_nested_steps_have_numbers_and_cases_have_a_table(sheet):
    page = sheet(["CROSS + ROADS = DANGER"], "--worked")
    assert re.search(r"<b>\d+\.1\.</b>", page) and "<td>total</td>" in page


def test_the_setters_text_is_the_answer_to_a_cipher_only_if_a_key_gives_it(sheet):
    page = sheet([CIPHER], "--hints", 1)
    assert PLAIN in page and "not proved" not in page and "Hint 1" in page
    assert re.search(r"<span>U</span><b></b>\s*<small>5</small>", page)
    wrong = sheet([{"puzzle": (EXAMPLES / "newspaper.txt").read_text(), "expect": {"text": PLAIN}}])
    assert PLAIN not in wrong and "LOCKED ROOM" in wrong and "not proved" in wrong


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"id": "two", "puzzle": TWO}, "line 2, 'two': it has more than one solution"),
        ("AA + BB = AA", "'AA + BB = AA': it has no solution"),
        ("L=-U", "cannot draw this grid"),
        ({"puzzle": "AB " * 900, "register": ["to"]}, "too large for one page"),
        ({"id": 7}, 'line 2, 7: "puzzle" is missing'),
        ({"puzzle": 7}, 'line 2: "puzzle" must be text'),
    ],
)
def test_one_unsound_puzzle_stops_the_sheet(line, cause, sheet, capsys):
    assert sheet([SUMS[1], line]) == 2
    assert cause in capsys.readouterr().err


def test_picks_differ_and_go_from_easy_to_hard(sheet, capsys):
    batch = [*SUMS, "MORE + SEND = MONEY", "XY + ZY = YWX"]
    page = sheet(batch, "--pick", 5)
    grades = re.findall(r"Puzzle \d <i>(\w+)", page)
    assert grades == sorted(grades, key=["easy", "medium", "hard", "fiendish"].index) and len(set(grades)) > 1
    assert sum("MONEY" in each for each in captions(page)) == 1
    assert sheet(batch, "--pick", 5) == page


def test_a_pick_is_spread_over_the_grades_however_scarce_the_easy_ones(sheet):
    hard = [x["puzzle"] for x in generate_sums(themed_lists()["animals"], max_addends=2, limit=40)]
    grades = re.findall(r"Puzzle \d <i>(\w+)", sheet([*hard, "TO + GO = OUT"], "--pick", 3))
    assert grades == ["easy", "medium", "hard"]


def test_a_mix_has_just_the_grades_asked_for(sheet):
    page = sheet([*SUMS, "DONALD + GERALD = ROBERT"], "--mix", "hard=1, Easy=2")
    assert re.findall(r"Puzzle \d <i>(\w+)", page) == ["easy", "easy", "hard"]


@pytest.mark.parametrize("seed", range(4))
def test_of_one_sum_with_different_clues_a_mix_takes_the_one_that_it_needs(seed, sheet):
    batch = [SEND, {"puzzle": SEND, "given": {"E": 5, "M": 1}}, "TO + GO = OUT"]
    for mix, grades in (("easy=2", ["easy", "easy"]), ("easy=1,medium=1", ["easy", "medium"])):
        assert re.findall(r"Puzzle \d <i>(\w+)", sheet(batch, "--mix", mix, "--seed", seed)) == grades


@pytest.mark.parametrize(
    ("flags", "fault"),
    [
        ("--mix fiendish=1", "asks for 1 fiendish, and the batch has 0"),
        ("--mix simple=1", "the grades are easy"),
        ("--mix easy", "say how many"),
        ("--mix easy=-1", "say how many"),
        ("--mix easy=1,easy=2", "given twice"),
        ("--mix easy=0", "no puzzles"),
        ("--mix easy=1 --pick 1", "not both"),
        ("--answers {}/sheet.html", "a file of their own"),
        ("--answers {}/answers.pdf", "must end in .html"),
        ("--answers {}/nowhere/answers.html", "does not exist"),
    ],
)
def test_nothing_is_written_for_a_bad_request(flags, fault, sheet, capsys, tmp_path):
    assert sheet(SUMS[:2], *(flag.format(tmp_path) for flag in flags.split())) == 2
    assert fault in capsys.readouterr().err and [x.name for x in tmp_path.iterdir()] == ["batch.jsonl"]


def test_the_pupils_page_has_no_help_and_the_teachers_has_it_all(sheet, tmp_path):
    pupils = sheet(SUMS[:2], "--hints", 1, "--worked", "--answers", tmp_path / "teacher.html")
    teacher, both = (tmp_path / "teacher.html").read_text("utf-8"), sheet(SUMS[:2], "--hints", 1, "--worked")
    assert "Puzzle 2" in pupils and "<span>Name" in pupils and "<span>Date" in pupils
    assert not re.search("Answer|Hint|carr", pupils) and not written_in(pupils)
    assert teacher.split("<h2>Hints")[1] == both.split("<h2>Hints")[1] and "<span>Name" not in teacher


def test_too_few_different_puzzles_to_pick(sheet, capsys):
    assert sheet([SUMS[1], "GO + TO = OUT"], "--pick", 2) == 2
    assert "only 1 different" in capsys.readouterr().err


def test_it_never_writes_over_its_input(tmp_path):
    (tmp_path / "p.html").write_text(SEND)
    assert run(["sheet", str(tmp_path / "p.html"), "-o", str(tmp_path / "p.html")]) == 2
    page, answers = str(tmp_path / "q.html"), str(tmp_path / "p.html")
    assert run(["sheet", answers, "-o", page, "--answers", answers]) == 2
    assert (tmp_path / "p.html").read_text() == SEND


def printed(html, paper, folder):
    """The text of each page, with a mark at the end of each puzzle."""
    style = f"@page {{ size: {paper} }} article {{ position: relative }}"
    style += " article::after { content: 'THE-END'; position: absolute; bottom: 0; right: 0 }"
    (folder / "print.html").write_text(html.replace("</style>", f"{style}</style>"), "utf-8")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--no-pdf-header-footer"]
    flags += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    flags += [f"--user-data-dir={folder / 'profile'}", f"--print-to-pdf={folder / 'sheet.pdf'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    browser = [shutil.which("chromium"), *flags, (folder / "print.html").as_uri()]
    subprocess.run(browser, check=True, capture_output=True, timeout=200)
    text = subprocess.run(["pdftotext", folder / "sheet.pdf", "-"], check=True, capture_output=True).stdout
    return text.decode().split("\f")[:-1]


@needs("chromium")
@needs("pdftotext")
def test_in_print_no_puzzle_is_split_and_no_answer_is_beside_one(sheet, tmp_path):
    tall = {"puzzle": " + ".join(["A"] * 30) + " = BC", "given": {"A": 3}}
    long_message = {"puzzle": "Uif dbu tbu po uif nbu. " * 30, "expect": {"text": f"{PLAIN} " * 30}}
    codeword = (EXAMPLES / "codeword.txt").read_text()
    lines = [long_message, *SUMS, CIPHER, *SUMS[:3], codeword, tall]
    html = sheet(lines, "--hints", 1)
    for paper in ("A4", "letter"):
        pages = printed(html, paper, tmp_path)
        with_puzzles = [page for page in pages if re.search(r"Puzzle \d", page)]
        assert len(with_puzzles) > 3 and with_puzzles == pages[: len(with_puzzles)]
        assert "Puzzle 1" in pages[0] and not re.search("Answer|Hint", "".join(with_puzzles))
        assert sum(page.count("THE-END") for page in with_puzzles) == len(lines)
        for page in with_puzzles:
            assert len(re.findall(r"Puzzle \d", page)) == page.count("THE-END")


@needs("chromium")
@needs("pdftotext")
def test_twelve_worked_puzzles_take_few_pages(sheet, tmp_path):
    sums = list(generate_sums(themed_lists()["animals"], max_addends=2, limit=60))
    assert len(printed(sheet(sums, "--pick", 12, "--worked"), "A4", tmp_path)) <= 10


def test_an_option_with_no_sentence_of_its_own_is_still_stated(monkeypatch):
    monkeypatch.setitem(OPTIONS, "digits", OPTIONS["digits"]._replace(on_sheet=None))
    monkeypatch.setattr(Alphametic, "stated_options", lambda self: {})
    exercise = exercise_for(load("A + A = B", digits="1-2"), Settings(), None, must_fit=True)
    assert exercise.rules == ("The option digits is 1 and 2.",)
