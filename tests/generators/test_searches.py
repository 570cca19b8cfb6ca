import json
from collections import Counter
from itertools import combinations, combinations_with_replacement, islice

import pytest
from helpers import eventually, json_lines, start
from num2words import num2words

import toolkit
from toolkit import BackendError, PuzzleError
from toolkit.core.settings import Settings
from toolkit.generators import grids, sums
from toolkit.generators.grids import qualifying_grids
from toolkit.generators.vocabulary import themed_lists
from toolkit.jobs.generate import ORACLE
from toolkit.kinds.alphametic.options import DigitOptions
from toolkit.kinds.grid import gridcode

TREES = "oak ash elm tree trees forest leaf root seed pine alder cedar larch aspen"


def puzzles(lines):
    return [line["puzzle"] for line in lines]


def is_unique(text, **options):
    return toolkit.solve(text, backend="glucose42", kind="alphametic", **options).verdict == "unique"


@pytest.mark.parametrize("options", [{"base": 5}, {"base": 4, "leading_zeros": True}])
def test_pruning_loses_no_sum(options):
    words = ["A", "TO", "AT", "TOO", "OAT", "TEA", "TOOT"]
    every = [
        f"{' + '.join(addends)} = {total}"
        for total in words
        for size in range(2, 7)
        for addends in combinations([word for word in words if word != total], size)
    ]
    expected = [text for text in every if is_unique(text, **options)]
    assert expected and sorted(puzzles(toolkit.generate_sums(words, **options))) == sorted(expected)


def test_repeats_add_just_the_sums_that_use_a_word_again():
    words = ["NO", "TO", "TOO", "LATE", "ONE"]
    every = [
        f"{' + '.join(addends)} = {total}"
        for total in words
        for size in (2, 3)
        for addends in combinations_with_replacement([word for word in words if word != total], size)
    ]
    made = puzzles(toolkit.generate_sums(words, max_addends=3, repeats=True))
    assert "NO + NO + TOO = LATE" in made and sorted(made) == sorted(filter(is_unique, every))


@pytest.mark.parametrize("most", [2, 3, 6])
def test_a_varied_order_has_the_same_sums(most):
    facts = sums._WordBounds(TREES.upper().split(), 10, False)
    every = range(len(facts.words))
    plain = [each for total in every for each in sums._sums_to(total, every, facts, most, False)]
    varied = list(sums._varied_sums(facts, most, False, seed="1"))
    assert sorted(varied) == sorted(plain)
    assert len({each[-1] for each in varied[:5]}) == 5


@pytest.mark.parametrize("grade", ["easy", "medium"])
def test_reveal_gives_the_fewest_digits(grade):
    lines = list(toolkit.generate_sums("send more money frost mist winter", grade=grade, reveal=True))
    assert any("given" in line for line in lines)
    for line in lines:
        text, given, answer = line["puzzle"], line.get("given", {}), line["expect"]["assignment"]
        assert toolkit.explain(text, given=given).difficulty.grade == grade
        problem = ORACLE.read({"puzzle": text})
        for fewer in (each for size in range(len(given)) for each in combinations(answer.items(), size)):
            assert ORACLE.grade(problem.changed(given=dict(fewer)), answer, None) != grade


def test_a_lesson_has_no_near_twins_even_after_a_stop(tmp_path):
    words, asked = themed_lists()["animals"], {"grade": "hard", "reveal": True}
    whole = list(toolkit.generate_sums(words, limit=8, **asked))
    for limit in range(1, 9):
        list(toolkit.generate_sums(words, limit=limit, output=tmp_path / "lesson", **asked))
    assert json_lines((tmp_path / "lesson").read_text()) == whole
    assert "like an earlier one" in (tmp_path / "lesson.state").read_text()
    sets = [set(text.split()) - {"+", "="} for text in puzzles(whole)]
    assert all(len(one - other) > 1 for one, other in combinations(sets, 2))


def test_the_shipped_lists():
    lists = themed_lists()
    assert [len(list(toolkit.generate_sums(lists[name]))) for name in ("planets", "rainbow")] == [5, 4]
    assert all(
        text.count("+") == 1 for text in puzzles(toolkit.generate_sums(lists["planets"], max_addends=2))
    )


def test_doubly_true_sums_match_trying_them_all():
    spelt = [num2words(number, lang="fr").upper().replace("-", "") for number in range(13)]
    every = [
        f"{' + '.join(spelt[n] for n in addends)} = {spelt[sum(addends)]}"
        for size in (2, 3, 4)
        for addends in combinations_with_replacement(range(11, 0, -1), size)
        if sum(addends) <= 12
    ]
    made = puzzles(toolkit.generate_sums(doubly_true=True, language="fr", largest=12, max_addends=4))
    assert "NEUF + UN + UN = ONZE" in made and sorted(made) == sorted(filter(is_unique, every))


def test_a_survivor_that_the_solver_denies_stops_the_search(fake_solver):
    with pytest.raises(BackendError, match="says none"):
        list(toolkit.generate_sums("frost mist winter", backend=fake_solver("echo s UNSATISFIABLE")))


@pytest.fixture
def small_tasks(monkeypatch):
    monkeypatch.setattr(sums, "_CANDIDATES_PER_TASK", 40)


def test_results_do_not_depend_on_workers_or_on_stops(small_tasks, tmp_path):
    whole = list(toolkit.generate_sums(TREES, max_addends=3))
    path = tmp_path / "sums.jsonl"
    parts = []
    for limit in (1, 2, 2, 7, None, None):
        parts += toolkit.generate_sums(TREES, max_addends=3, output=path, limit=limit, jobs=2)
        assert len(parts) == (limit or len(whole))
        with path.open("a") as file:
            file.write('{"puzzle": "half a li')  # as a kill would leave it
    list(toolkit.generate_sums(TREES, max_addends=3, output=path))
    assert parts == whole == json_lines(path.read_text())


def test_a_killed_search_resumes(tmp_path):
    path = tmp_path / "greek.jsonl"
    process = start("generate", "sums", "greek", "--max-addends", 4, "-o", path)
    eventually(lambda: path.exists() and path.stat().st_size)
    process.kill()
    process.communicate()
    greek = themed_lists()["greek"]
    assert list(toolkit.generate_sums(greek, max_addends=4, output=path, jobs=2))
    assert json_lines(path.read_text()) == list(toolkit.generate_sums(greek, max_addends=4, jobs=2))


def test_a_file_that_is_not_this_searchs_is_left_alone(tmp_path):
    def refused(cause, **options):
        before = path.read_bytes()
        with pytest.raises(PuzzleError, match=cause):
            list(toolkit.generate_sums(TREES, output=path, **options))
        assert path.read_bytes() == before

    path = tmp_path / "sums.jsonl"
    running = toolkit.generate_sums(TREES, output=path)
    next(running)
    refused("another search")
    running.close()
    refused(r"other arguments \(max_addends", max_addends=2)
    path.write_text(path.read_text().lower())
    refused("has changed")
    (tmp_path / "sums.jsonl.state").write_text("{")
    refused("damaged")
    (tmp_path / "sums.jsonl.state").unlink()
    refused("left alone")


def test_the_grid_screen_agrees_with_a_solver():
    keith = gridcode.shape_of(gridcode.decode("L=-U"))
    near = list(grids.shapes(4, keith[:14]))
    verdicts = qualifying_grids(near)
    assert verdicts[near.index(keith)] and not all(verdicts)
    for shape, qualifies in sorted(zip(near, verdicts, strict=True), key=lambda pair: not pair[1])[:6]:
        result = toolkit.solve(gridcode.encode(shape), kind="grid", backend="glucose42")
        assert (result.verdict == "unique") == qualifies


def test_no_three_character_grid_qualifies(tmp_path):
    assert list(toolkit.generate_grids(3, output=tmp_path / "grids")) == []
    position = json.loads((tmp_path / "grids.state").read_text())["position"]
    assert position["finished"] and position["tallies"]["screened"] == 4200


def grid_search(length):
    return grids.GridSearch(options=DigitOptions(), settings=Settings(), length=length)


@pytest.mark.parametrize("length", [4, 5])
def test_a_grid_search_starts_where_grids_qualify(length):
    assert any(task().lines for task in islice(grid_search(length).tasks(ORACLE), 20))


def test_z3_catches_a_screen_that_is_wrong():
    search = grid_search(4)
    result = next(islice(search.tasks(ORACLE), 1))()
    with pytest.raises(BackendError, match="but Z3 says"):
        search.audit(result._replace(samples={True: result.samples[False]}), Counter(), ORACLE)


@pytest.mark.parametrize("seed", range(5))
def test_a_cryptogram_is_unique_and_needs_every_clue(seed):
    text, register = (
        "The fox sat in my den.",
        [
            "the",
            "she",
            "fox",
            "fog",
            "box",
            "sat",
            "sit",
            "sad",
            "in",
            "on",
            "my",
            "by",
            "den",
            "men",
            "ten",
            "hen",
        ],
    )
    line = toolkit.generate_cryptogram(text, register, seed=seed)
    assert line == toolkit.generate_cryptogram(text, register, seed=seed) and line["given"]
    assert all(a != b for a, b in zip(text, line["puzzle"], strict=True) if a.isalpha())

    def solved(given):
        return toolkit.solve(line["puzzle"], register=register, no_self=True, given=given)

    assert (solved(line["given"]).verdict, solved(line["given"]).solutions[0].text) == ("unique", text)
    for spared in line["given"]:
        assert solved({x: plain for x, plain in line["given"].items() if x != spared}).verdict == "multiple"


def test_missing_words_are_named():
    with pytest.raises(PuzzleError, match="not in the register: FOX and RAN"):
        toolkit.generate_cryptogram("The fox ran", ["the"])


@pytest.mark.parametrize("output", [".", "/"])
def test_a_folder_without_a_name_is_refused_as_output(output):
    with pytest.raises(PuzzleError, match="is a folder"):
        list(toolkit.generate_sums(["send", "more", "money"], output=output))


def test_a_search_looks_at_its_file_when_it_starts_and_not_when_it_is_made(tmp_path):
    output = tmp_path / "found.jsonl"
    first, second = (toolkit.generate_sums(["send", "more", "money"], output=output) for _ in range(2))
    assert (len(list(first)), list(second)) == (1, [])
    third = toolkit.generate_sums(["send", "more", "money"], output=output)
    output.unlink()
    assert len(list(third)) == 1
