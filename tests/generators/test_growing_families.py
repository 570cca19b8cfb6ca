"""`generate family`: each member has the count that it states, and its size means what the help says."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import toolkit
from toolkit.generators import families


def solved(line, **settings):
    return toolkit.solve(**{key: line[key] for key in line.keys() - {"id", "expect"}}, **settings)


@pytest.mark.parametrize(
    ("name", "sizes"), [("queens", range(1, 11)), ("langford", range(2, 12)), ("mutilated", range(3, 7))]
)
def test_the_published_counts(name, sizes):
    for line in map(families.FAMILIES[name].fixed, sizes):
        assert solved(line, count=True).count == line["expect"]["count"]


@pytest.mark.parametrize(("name", "size"), [("sums", 9), ("products", 3), ("ciphers", 30)])
def test_a_planted_family_is_seeded_and_counted(name, size, generate):
    lines = generate("family", name, "--size", size, "--limit", 3)
    assert len({line["puzzle"] for line in lines}) == len({line["id"] for line in lines}) == 3
    for line in lines:
        assert solved(line, count=True, backend="glucose42").count == line["expect"]["count"] > 0
    assert generate("family", name, "--size", size) == lines[:1]
    assert generate("family", name, "--size", size, "--seed", 1)[0]["puzzle"] != lines[0]["puzzle"]


@given(st.integers(3, 6), st.randoms(use_true_random=True))
def test_a_sum_has_a_solution_with_every_digit(base, chance):
    words = families.sums(base, chance)["puzzle"].split()[::2]
    letters = "".join(set("".join(words)))
    keys = (str.maketrans(letters, "".join(order)) for order in permutations("012345"[:base]))
    numbers = ([word.translate(key) for word in words] for key in keys)
    assert any(
        int(a, base) + int(b, base) == int(c, base) and "0" not in a[0] + b[0] + c[0] for a, b, c in numbers
    )


def test_the_largest_sizes_can_be_read(generate):
    (line,) = generate("family", "sums", "--size", 36)
    assert "expect" not in line and len(set(filter(str.isalpha, line["puzzle"]))) == 36
    assert toolkit.export(line["puzzle"], base=36, format="smt2").count("(declare-const") >= 36
    (line,) = generate("family", "ciphers", "--size", 1001)
    assert "expect" not in line and len(set(line["register"])) == 1001
    assert "expect" not in families.queens(21) and "expect" not in families.langford(19)


def test_a_fixed_family_has_one_member(generate):
    assert [line["id"] for line in generate("family", "queens", "--size", 5, "--limit", 3)] == ["queens-5"]


@pytest.mark.parametrize("arguments", [["sums"], ["sums", "--size", 37], ["kings", "--size", 4], []])
def test_a_bad_name_or_size(arguments, generate):
    assert not generate("family", *arguments, exit_code=2) and generate.said.startswith("error:")
