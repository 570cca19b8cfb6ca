import textwrap
from itertools import permutations
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from ciphers import RANDOM_KEY, TEXT, best, enciphered, read, solved

from toolkit.core.progress import Deadline
from toolkit.cryptanalysis.letter_beam import ORDER, cheapest_keys, sequences_in

RUN = enciphered(TEXT).replace(" ", "")


@pytest.mark.parametrize("group", [5, 4])
def test_the_breaks_are_restored(group):
    result = solved(" ".join(textwrap.wrap(RUN, group)), language="en")
    assert (best(result), result.readable) == (TEXT, True)
    assert any("spaces" in note for note in result.notes) == (group != 5)


def test_a_long_message_is_split_to_its_end(monkeypatch):
    monkeypatch.setattr("toolkit.cryptanalysis.letter_beam._PIECE", 100)
    plain = " ".join([TEXT] * 6) + " WITH A QUIZ"
    assert best(solved(enciphered(plain).replace(" ", ""))) == plain


def test_a_crib_is_in_every_reading():
    assert all("FIDDLE" in each.text for each in read("THE FIDDLE", crib=["fiddle"]).solutions)
    plain = "WE LEFT FOR ZBORVIK AT THE END OF THE WINTER WITH TWO HORSES AND A LITTLE BREAD"
    result = solved(enciphered(plain).replace(" ", ""), crib=["Zbórvik", "two horses"], limit=9)
    assert best(result) == plain and RANDOM_KEY["Z"] not in result.doubtful


@pytest.mark.parametrize("seed", range(5))
def test_a_beam_that_drops_nothing_ranks_as_brute_force_does(seed):
    chance, size = Random(seed), 5
    costs = np.random.default_rng(seed).integers(0, 256, (size + 1) ** ORDER, np.uint8)
    model = SimpleNamespace(unknown=size, base=size + 1, costs=costs)
    text = [0, 1, 2, 3, *chance.choices(range(4), k=12)]
    allowed = np.ones((4, size), bool)
    allowed[1, 2] = False
    seeds = np.array([[4, size, size, size], [0, size, 3, size]], np.uint8)

    def cost(key):
        return int(costs[sequences_in(np.array([key[x] for x in text], np.uint8), size + 1)].sum())

    keys = [k for k in permutations(range(size), 4) if k[1] != 2 and (k[0] == 4 or (k[0], k[2]) == (0, 3))]
    found = list(map(tuple, cheapest_keys(model, text, seeds, allowed, 1000, Deadline()).tolist()))
    assert sorted(found) == keys and list(map(cost, found)) == sorted(map(cost, keys))
