from itertools import permutations

import pytest
from ciphers import enciphered
from hypothesis import given
from hypothesis import strategies as st

from toolkit import PuzzleError
from toolkit.backends.pysat import cheapest_model
from toolkit.core.settings import Settings
from toolkit.cryptanalysis.maxsat import weighted_formula
from toolkit.encodings import likelihood
from toolkit.kinds.cryptogram.reader import read_message
from toolkit.kinds.cryptogram.register import pattern
from toolkit.kinds.options import AllOptions


@given(
    st.lists(st.text("XYZ", min_size=1, max_size=3), min_size=1, max_size=4),
    st.dictionaries(st.text("ABCD", min_size=1, max_size=3), st.integers(1, 6), min_size=5),
)
def test_maxsat_finds_the_cheapest_key(words, costs):
    def cost(key):
        return sum(costs.get("".join(key.get(letter, "?") for letter in word), 7) for word in words)

    choices = [
        likelihood.Choice(word, {w: c for w, c in costs.items() if pattern(w) == pattern(word)}, 7)
        for word in words
    ]
    least = min(cost(dict(zip("XYZ", plains, strict=True))) for plains in permutations("ABCD", 3))
    assert cost(cheapest_model(*likelihood.encode(choices), "glucose42", 60)) == least


def test_the_formula_is_by_symbols_and_leaves_out_the_frame():
    formula = weighted_formula(
        read_message("7-3-9-7-5-3 11-13-14-14-5-3", AllOptions(given={"11": "m"})), Settings()
    )
    key = cheapest_model(formula.cnf, formula.soft, "glucose42", 60)
    assert "".join(key[x] for x in "7 3 9 7 5 3 11 13 14 14 5 3".split()) == "PEOPLEMIDDLE"
    framed = weighted_formula(
        read_message(f"Puzzle of the day\n{enciphered('GOOD PEOPLE')}", AllOptions()), Settings()
    )
    assert framed.problem.set_aside == ("Puzzle of the day",)
    with pytest.raises(PuzzleError, match="cribs"):
        weighted_formula(read_message("ABC DEF", AllOptions(crib=("the",))), Settings())
