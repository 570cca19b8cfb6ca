import re
from itertools import pairwise
from random import Random

import pytest

import toolkit
from toolkit.core.settings import Settings
from toolkit.generators import codewords
from toolkit.generators.generator import rejections
from toolkit.generators.lattices import lattice
from toolkit.generators.vocabulary import are_related, common_words, full_dictionary
from toolkit.jobs.generate import ORACLE
from toolkit.kinds.cryptogram.options import WordOptions


def words_of(rows):
    return re.findall("[A-Z]{2,}", " ".join([*rows, *map("".join, zip(*rows, strict=True))]))


@pytest.mark.parametrize("size", [9, 13, 15])
def test_a_codeword_is_fit_to_print_and_unique_in_the_whole_dictionary(size, generate):
    (line,) = generate("codeword", "--size", size)
    result = toolkit.solve(line["puzzle"], register=full_dictionary(), given=line["given"])
    assert (result.verdict, result.solutions[0].text) == ("unique", line["expect"]["text"])
    rows = line["expect"]["text"].split("\n")
    words, blacks = words_of(rows), [[square == "#" for square in row] for row in rows]
    assert len(rows) == len(rows[0]) == size and blacks == [row[::-1] for row in blacks[::-1]]
    assert len(set("".join(words))) == 26 and len(line["given"]) == 3 and set(words) <= set(common_words())
    assert not any(are_related(word, other) for at, word in enumerate(words) for other in words[:at])


def test_the_line_keeps_every_word_that_could_fit_but_the_rude_ones(generate):
    def shape(word):
        return tuple(map(word.index, word))

    (line,) = generate("codeword", "--size", 11)
    shapes = set(map(shape, words_of(line["expect"]["text"].split("\n"))))
    fitting = {word for word in full_dictionary() if shape(word) in shapes}
    left_out = fitting - set(line["register"])
    assert set(line["register"]) <= fitting and "SHIT" in left_out and len(left_out) < len(fitting) / 100


@pytest.mark.parametrize("size", [9, 13, 21])
def test_a_lattice_is_one_piece_and_each_word_is_crossed_twice(size):
    grids = list(filter(None, (lattice(size, Random(seed)) for seed in range(60))))
    assert grids
    for slots in grids:
        crossed = {slot: {other for other in slots if set(slot) & set(other)} - {slot} for slot in slots}
        assert all(len(slot) >= 3 and len(crossed[slot]) >= 2 for slot in slots)
        squares = [square for slot in slots for square in slot]
        assert all(squares.count(a) + squares.count(b) > 2 for slot in slots for a, b in pairwise(slot))
        reached = {slots[0]}
        for _ in slots:
            reached = reached.union(*map(crossed.get, reached))
        assert reached == set(slots)


def test_our_words_are_all_in_the_dictionary():
    assert set(common_words()) <= set(full_dictionary())


def test_a_grid_that_needs_four_starters_is_thrown_out(monkeypatch):
    monkeypatch.setattr(codewords, "for_one_solution", lambda *_: ["1", "2", "3", "4"])
    task = next(codewords.Codewords(options=WordOptions(), settings=Settings()).tasks(ORACLE))
    assert rejections(task().tallies) == ["1 in need of more than 3 starters"]
