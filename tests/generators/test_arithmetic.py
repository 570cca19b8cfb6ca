"""Products, long workings, skeletons, cross grids and picture sums, against arithmetic done here."""

import re
from itertools import combinations, permutations, product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

import toolkit
from toolkit.generators import products, workings
from toolkit.generators.vocabulary import common_words, looks_rude

WORDS = st.text("ABCD", min_size=1, max_size=3)


def solutions_of(left, right):
    words = (*left, *right)
    letters = "".join(set("".join(words)))
    for digits in permutations("0123456789", len(letters)):
        numbers = [word.translate(str.maketrans(letters, "".join(digits))) for word in words]
        if all(len(number) == 1 or number[0] != "0" for number in numbers):
            values = list(map(int, numbers))
            yield prod(values[:2]) == prod(values[2:])


@given(
    st.tuples(WORDS, WORDS), st.lists(WORDS | st.builds(str.__add__, WORDS, WORDS), min_size=1, max_size=2)
)
def test_the_screen_counts_as_a_brute_force_does(left, right):
    assert products.count_solutions(left, tuple(right)) == sum(solutions_of(left, right))


def test_the_screen_is_exact_past_64_bits():
    left, right = ("A" * 11, "B" * 11), ("C" * 11, "D" * 11)
    assert products.count_solutions(left, right) == sum(solutions_of(left, right)) > 0
    assert products.count_solutions(("A" + "B" * 70, "C"), ("D" + "B" * 70, "A")) == sum(
        solutions_of(("A" + "B" * 70, "C"), ("D" + "B" * 70, "A"))
    )


def test_a_lesson_does_not_have_the_same_product_in_other_letters(generate):
    words = "beta,zeta,mu,nu,xi,theta"
    assert len(generate("products", words)) == 6
    assert len(generate("products", words, "--grade", "medium", "--reveal")) == 1


def test_no_product_of_a_list_is_missed(generate):
    words = "A AT PI CHI PSI TAU ALPHA SIGMA OMEGA".split()
    pairs = list(combinations(words, 2))
    every = [(left, (word,)) for left in pairs for word in words] + list(combinations(pairs, 2))
    every = [(left, right) for left, right in every if not set(left) & set(right)]
    unique = [" = ".join(map(" * ".join, x)) for x in every if products.count_solutions(*x) == 1]
    made = [line["puzzle"] for line in generate("products", ",".join(words), "--both-sides")]
    assert sorted(made) == sorted(unique) and {text.count("*") for text in made} == {1, 2}
    plain = [line["puzzle"] for line in generate("products", ",".join(words))]
    assert plain == [text for text in made if text.count("*") == 1]


@given(st.integers(100, 99_999), st.integers(2, 999), st.sampled_from(["division", "multiplication"]))
def test_a_working_is_the_one_that_the_reader_expects(first, second, operation):
    if text := getattr(workings, operation)(first, second):
        result = toolkit.solve("?" + text[1:], backend="search")
        assert (result.verdict, result.solutions[0].wildcards) == ("unique", (int(text[0]),))


@pytest.mark.parametrize("operation", ["division", "multiplication"])
@pytest.mark.parametrize("keyword", ["BLACKSMITH", None])
def test_a_working_spells_its_keyword(operation, keyword, generate):
    lines = generate(operation, "--limit", 8, *["--keyword", "Black-smith"] * bool(keyword))
    operands = [re.findall(r"\w+", line["puzzle"])[:2] for line in lines]
    for line, words in zip(lines, operands, strict=True):
        spelt = line["expect"]["keyword"]
        answer = toolkit.solve(line["puzzle"]).solutions[0].assignment
        assert answer == {letter: digit for digit, letter in enumerate(spelt)}
        assert set(words) <= set(common_words())
        stepped = re.findall(r"\w+", line["puzzle"])[2 if operation == "division" else 1]
        assert len(stepped) > 2 and spelt[1] not in stepped
    keywords = {line["expect"]["keyword"] for line in lines}
    if keyword:
        assert keywords == {keyword} and len({word for words in operands for word in words}) == 16
    else:
        assert len(keywords) == 8


@pytest.mark.parametrize("operation", ["addition", "subtraction", "multiplication", "division"])
@pytest.mark.parametrize("size", [3, 4])
def test_a_skeleton_has_no_digit_to_spare(operation, size, generate):
    for line in generate("skeleton", "--operation", operation, "--size", size, "--limit", 2):
        text = line["puzzle"]
        operands = re.findall(r"[?\d]+", text)[:2]
        assert max(map(len, operands)) == size and all("?" in each for each in operands)
        assert toolkit.solve(text).solutions[0].text == line["expect"]["text"]
        for shown in re.finditer(r"\d", text.removesuffix(" = 0")):
            barer = text[: shown.start()] + "?" + text[shown.end() :]
            assert toolkit.solve(barer, backend="search").verdict == "multiple"


def test_a_graded_skeleton_shows_just_what_the_grade_takes(generate):
    (line,) = generate("skeleton", "--size", 5, "--grade", "easy")
    text, outcomes = line["puzzle"], set()
    for shown in re.finditer(r"\d", text):
        result = toolkit.explain(text[: shown.start()] + "?" + text[shown.end() :])
        outcomes.add((result.verdict, result.difficulty.grade))
    assert toolkit.explain(text).difficulty.grade == "easy" and ("unique", "medium") in outcomes


def test_a_cross_grid_is_true_across_and_down(generate):
    worked = {"+": int.__add__, "-": int.__sub__, "*": int.__mul__, "/": int.__truediv__}
    signs = set()
    for line in generate("cross", "--limit", 10):
        digits = {ord(letter): str(digit) for letter, digit in line["expect"]["assignment"].items()}
        first, down, second, _, last = (row.split() for row in line["puzzle"].translate(digits).split("\n"))
        rows = [first, second, last]
        columns = [[first[2 * at], down[at], second[2 * at], "=", last[2 * at]] for at in range(3)]
        assert all(worked[sign](int(a), int(b)) == int(c) for a, sign, b, _, c in rows + columns)
        assert len({cell for row in rows for cell in row[::2]}) == 9 and not looks_rude(line["puzzle"])
        signs |= {each[1] for each in rows + columns}
    assert signs == worked.keys()


@pytest.mark.parametrize("typed", ["🍎,🍌,👍🏽,🇫🇷", "🍎🍌⭐️", "a,b,c", "🐟, 🐙"])
def test_each_row_of_a_picture_sum_settles_one_more_picture(typed, generate):
    for line in generate("sums", typed, "--limit", 5):
        answer, rows = line["expect"]["assignment"], line["puzzle"].replace("\ufe0f", "").split("; ")
        assert all(picture.lower() in typed for picture in answer) and len(rows) == len(answer)
        for count in range(1, len(rows) + 1):
            names = list(dict.fromkeys(x for row in rows[:count] for x in row.split() if x in answer))
            keys = (dict(zip(names, each, strict=True)) for each in product(range(30), repeat=len(names)))
            assert [key for key in keys if all(holds(row, key) for row in rows[:count])] == [
                {name: answer[name] for name in names}
            ]


def holds(row, key):
    *terms, _, total = ["+", *row.split()]
    signed = zip(terms[::2], terms[1::2], strict=True)
    return sum(key[name] if sign == "+" else -key[name] for sign, name in signed) == int(total)
