"""What every generator gets from the one driver."""

import pytest
from helpers import json_lines

import toolkit
from toolkit.cli.main import run
from toolkit.core.settings import Settings
from toolkit.generators import cross_grids, workings
from toolkit.generators.cross_grids import CrossGrids
from toolkit.generators.generator import Rejected
from toolkit.generators.skeletons import Skeletons
from toolkit.jobs.generate import ORACLE
from toolkit.kinds.alphametic.options import DigitOptions

QUOTES = "A stitch in time saves nine.\nStill waters run deep.\nLook before you leap.\nHaste makes waste."
DRAWN = [
    ["division"],
    ["multiplication", "--keyword", "downstream"],
    ["skeleton", "--operation", "subtraction"],
    ["cross"],
    ["codeword", "--size", 11],
    ["sums", "🍎,🍌,🍒"],
]
EVERY = [
    *DRAWN,
    ["products", "chi,psi,alpha,sigma,eta,beta,gamma,omega,tau"],
    ["cryptogram", QUOTES, "--lines"],
]


def solved(line, job=toolkit.solve, **more):
    return job(line["puzzle"], **{x: line[x] for x in line.keys() - {"puzzle", "expect"}}, **more)


@pytest.mark.parametrize("command", EVERY, ids=lambda command: command[0])
def test_stops_and_workers_change_nothing(command, generate, tmp_path):
    whole, path = generate(*command, "--limit", 3, "--seed", 5), tmp_path / "made.jsonl"
    for limit, jobs in ((1, 1), (3, 2)):
        generate(*command, "--limit", limit, "--seed", 5, "--jobs", jobs, "-o", path)
    assert json_lines(path.read_text()) == whole and len({line["puzzle"] for line in whole}) == 3


@pytest.mark.parametrize("command", DRAWN, ids=lambda command: command[0])
def test_one_puzzle_is_drawn_and_the_seed_chooses_it(command, generate, tmp_path):
    (first,), (second,) = generate(*command), generate(*command, "--seed", 1)
    assert first["puzzle"] != second["puzzle"]
    generate(*command, "-o", tmp_path / "made")
    generate(*command, "-o", tmp_path / "made", "--seed", 1, exit_code=2)
    assert "other arguments (seed)" in generate.said


@pytest.mark.parametrize("command", DRAWN, ids=lambda command: command[0])
def test_what_is_printed_reads_back_as_the_same_puzzle(command, generate, capsys):
    command = [*command, *["--grade", "easy", "--reveal"] * (command[0] in ("multiplication", "cross"))]
    (line,) = generate(*command)
    run(["generate", *map(str, command)])
    register = {"register": line["register"]} if "register" in line else {}
    printed, stored = toolkit.solve(capsys.readouterr().out, **register), solved(line)
    assert printed.verdict == stored.verdict == "unique"
    assert printed.solutions[0].unknowns() == stored.solutions[0].unknowns()


@pytest.mark.parametrize("command", EVERY[:-1], ids=lambda command: command[0])
def test_a_second_solver_must_agree(command, generate, fake_solver):
    assert generate(*command, "-b", fake_solver("echo s UNSATISFIABLE"), exit_code=4) == []
    assert "says none" in generate.said


@pytest.mark.parametrize("command", DRAWN, ids=lambda command: command[0])
def test_the_finder_cannot_confirm_itself(command, generate):
    generate(*command, "-b", "search", exit_code=2)
    assert "another backend must confirm it" in generate.said


@pytest.mark.parametrize(
    "command",
    [
        ["division", "--grade", "medium"],
        ["multiplication", "--grade", "easy", "--reveal"],
        ["skeleton", "--operation", "division", "--grade", "easy"],
        ["cross", "--grade", "hard"],
        ["codeword", "--size", 11, "--grade", "easy"],
        ["products", "chi,psi,alpha", "--grade", "medium", "--reveal"],
    ],
    ids=lambda command: command[0],
)
def test_the_grade_is_the_one_that_explain_gives(command, generate):
    (line,) = generate(*command)
    result = solved(line, toolkit.explain)
    assert (result.verdict, result.difficulty.grade) == ("unique", command[command.index("--grade") + 1])


def test_what_cannot_be_made_is_given_up_with_the_reason(generate, monkeypatch, tmp_path):
    monkeypatch.setattr(Skeletons, "patience", 4)
    for _ in range(2):  # the second time from its state
        generate("skeleton", "--operation", "addition", "--grade", "hard", "-o", tmp_path / "x", exit_code=1)
        assert "of 4 tried" in generate.said and "gave up" in generate.said and "too easy" in generate.said


def test_batches_of_two_grades_do_not_share_their_puzzles(generate):
    easy, medium = (generate("cross", "--grade", x, "--reveal", "--limit", 3) for x in ("easy", "medium"))
    assert not {line["puzzle"] for line in easy} & {line["puzzle"] for line in medium}


def test_a_time_out_names_the_puzzle(generate, fake_solver, tmp_path):
    (tmp_path / "words").write_text("cat\ndog")
    flags = ["--register", tmp_path / "words", "-b", fake_solver("sleep 60"), "--timeout", 0.5]
    generate("cryptogram", "cat\ndog", "--lines", *flags, exit_code=3)
    assert "time ran out on puzzle 1" in generate.said


def test_a_search_that_finds_only_hard_ones_says_what_to_do(generate):
    generate("sums", "send,more,money", "--grade", "easy", exit_code=1)
    assert "1 too hard" in generate.said and "--reveal" in generate.said


@pytest.mark.parametrize(
    ("command", "fault"),
    [
        ("division --keyword short", "needs 10 letters"),
        ("division --keyword bookkeeper", "repeats O, K and E"),
        ("division --keyword pathfind3r", "A to Z"),
        ("multiplication --keyword qwxzjkvbpf", "too few common words"),
        ("skeleton --operation root", "addition, subtraction"),
        ("skeleton --size 1", "from 2 to 6"),
        ("skeleton --size 7", "from 2 to 6"),
        ("cross --grade simple", "fiendish"),
        ("cross --reveal", "give --grade too"),
        ("cross --limit 0", "above 0"),
        ("codeword --size 5", "no room for all 26"),
        ("codeword --size 99", "from 9 to 21"),
        ("codeword --size 12", "11 or 13"),
        ("products", "give a word list"),
        ("products cat,dog", "3 different words"),
        ("products 🍎,🍌,🍒", "generate sums"),
        ("sums 🍎,🍌 --base 8", "base 10"),
        ("sums 🍎,🍌 --grade hard", "all easy"),
        ("cryptogram", "give the text"),
        ("cryptogram word --no-spaces --grade easy", "has no grade"),
    ],
)
def test_an_impossible_request_is_refused(command, fault, generate):
    generate(*command.split(), exit_code=2)
    assert fault in generate.said


def test_the_second_solver_must_not_find_another_solution():
    setter = CrossGrids(options=DigitOptions(), settings=Settings())
    with pytest.raises(toolkit.BackendError, match="another solution"):
        setter.confirmed(ORACLE.read({"puzzle": "A + A = 6"}), ORACLE, {"A": 4})


def test_a_candidate_with_several_solutions_is_thrown_out():
    with pytest.raises(Rejected, match="several solutions"):
        CrossGrids(options=DigitOptions(), settings=Settings()).batch_line("A + B = 6", ORACLE)


@pytest.mark.parametrize(("module", "generator"), [(workings, workings.Divisions), (cross_grids, CrossGrids)])
def test_a_candidate_that_looks_rude_is_thrown_out(module, generator, monkeypatch):
    monkeypatch.setattr(module, "looks_rude", lambda text: True)
    assert not next(generator(options=DigitOptions(), settings=Settings()).tasks(ORACLE))().lines
