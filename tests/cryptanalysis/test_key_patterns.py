from itertools import permutations
from math import exp
from random import Random
from string import ascii_uppercase

import pytest
from ciphers import TEXT, best, enciphered, read, solved

from toolkit.cryptanalysis.cache import finished
from toolkit.cryptanalysis.keyed_alphabets import AlphabetPrior
from toolkit.cryptanalysis.language_model import load_language
from toolkit.cryptanalysis.model_selection import patterned
from toolkit.cryptanalysis.passage import Passage
from toolkit.cryptanalysis.word_beam import WordSearch
from toolkit.kinds.cryptogram.keys import SPANISH_ALPHABET, keyed_alphabet, table


def whole_key(result):
    return dict(zip(result.key["plain"], result.key["cipher"], strict=True))


def pattern_in(plain, key):
    """With the search spared: the true reading and its neighbours are all that is known."""
    reader = WordSearch(Passage(enciphered(plain, key)), finished(load_language("en")))
    list(reader.climb({key[letter]: letter for letter in plain if letter != " "}))
    found = finished(patterned(reader))
    return found and found.key


@pytest.mark.parametrize(
    ("family", "details"),
    [
        ("caesar", {"shift": 7}),
        ("atbash", {}),
        ("affine", {"multiplier": 5, "shift": 8}),
        ("K1", {"keyword": "LANTERN", "offset": 3}),
        ("K2", {"keyword": "HARBOUR", "offset": 25}),
        ("K3", {"keyword": "WHISPER", "offset": 13}),
    ],
)
def test_each_family_is_named_and_its_unused_letters_filled(family, details):
    key = table(family, ascii_uppercase, **details)
    found = pattern_in(TEXT, key)
    assert found.items() >= {"family": family, **details}.items()
    assert dict(zip(found["plain"], found["cipher"], strict=True)) == key


@pytest.mark.parametrize("family", ["K1", "K2", "K3"])
def test_a_phrase_is_given_away_by_its_tail_and_no_letter_is_made_up(family):
    key = table(family, ascii_uppercase, keyword="WINDYCOAST", offset=9)
    found = pattern_in(TEXT, key)
    assert (found["family"], found["offset"], found["keyword"][1:6]) == (family, 9, "INDYC")
    row = found["cipher" if family == "K2" else "plain"]
    assert all(
        x in (true, "?") for x, true in zip(row, keyed_alphabet("WINDYCOAST", ascii_uppercase), strict=True)
    )


def test_a_pattern_reads_a_misspelling_that_a_random_key_corrects():
    plain = TEXT.replace("BEFORE", "PEFORE")
    assert best(read(plain)) == TEXT
    result = read(plain, table("K1", ascii_uppercase, keyword="LANTERN", offset=3))
    assert (best(result), result.backend, result.key["keyword"]) == (plain, "patterns", "LANTERN")


def test_a_spanish_key_has_27_letters_and_may_have_an_english_keyword():
    plain = "MAÑANA VAMOS A CAMINAR POR EL PARQUE CON LOS NIÑOS PORQUE HACE BUEN TIEMPO Y TODOS QUIEREN SALIR"
    key = table("K2", SPANISH_ALPHABET, keyword="WHISPERING", offset=4)
    result = read(plain, key)
    assert (best(result), result.language, whole_key(result)) == (plain, "es", key)


def test_numbers_from_one_are_a_caesar_key_and_a_short_run_is_split():
    result = solved("2 18 9 14 7 20 8 5 12 1 4 4 5 18")
    assert (best(result), result.key["family"], result.key["shift"]) == ("BRING THE LADDER", "caesar", 0)
    assert whole_key(result)["Z"] == "26"


def test_a_named_family_is_believed_on_less_but_not_against_the_text():
    key = table("caesar", ascii_uppercase, shift=3)
    assert read("GO", key, language="en").key is None
    assert solved(enciphered("GO ON", key), key="caesar").key["shift"] == 3
    result = solved(enciphered(TEXT), key="K1")
    assert (best(result), result.key) == (TEXT, None) and "no K1 key" in result.notes[-1]


def test_a_keyword_is_not_claimed_on_so_few_letters_that_chance_could_fit_one():
    assert pattern_in("THE OTHER DAY", table("K1", ascii_uppercase, keyword="LANTERN", offset=3)) is None


def test_no_pattern_is_claimed_in_random_keys():
    chance = Random(1)
    for length in 2, 3, 4, 6, 9, 20:
        for _ in range(3):
            key = dict(zip(ascii_uppercase, chance.sample(ascii_uppercase, 26), strict=True))
            assert pattern_in(" ".join(TEXT.split()[:length]), key) is None


def test_the_chance_of_an_alphabet_with_holes_is_that_of_all_its_fillings():
    heads = AlphabetPrior(finished(load_language("en")), "ABCDE")
    chances = {row: exp(-heads.cost(row)) for row in permutations(range(5))}
    assert sum(chances.values()) == pytest.approx(1)
    for holed in [2, None, None, 1, None], [None, None, 0, None, 4], [None, 4, None, None, None]:
        fillings = [row for row in chances if all(x in (None, y) for x, y in zip(holed, row, strict=True))]
        assert exp(-heads.cost(holed)) == pytest.approx(sum(chances[row] for row in fillings))
