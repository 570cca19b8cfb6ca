import random
import re
from itertools import pairwise
from string import ascii_uppercase

import pytest
from ciphers import RANDOM_KEY, TEXT, enciphered
from helpers import EXAMPLES, run

import toolkit
from toolkit.cryptanalysis.cache import finished
from toolkit.cryptanalysis.language_model import load_language

CHAT = "I DON'T SEE WHY A SMALL BOAT SHOULD NOT CARRY ALL OF US ACROSS THE LAKE BEFORE IT GETS TOO DARK"
NOISE = "QJXZ VBNRT KWQPLM ZXQ HGTRDFV MNBQW PLKJHGF"


def explained(plain, key=RANDOM_KEY, **options):
    return toolkit.explain(enciphered(plain, key), kind="cryptogram", **options)


def check_path(result):
    """The steps keep every letter of the reading, and settle them all."""
    key, found = result.solutions[0].assignment, {}
    for step in result.steps:
        assert step.leaves and all(key[symbol] in plains for symbol, plains in step.leaves.items())
        assert ("\nForced" in step.text) == step.forced != ("\nLikely" in step.text)
        found |= {symbol: plains[0] for symbol, plains in step.leaves.items() if len(plains) == 1}
    assert found == key and result.verdict == "ranked"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("plain", [TEXT, CHAT])
def test_the_steps_reach_the_reading(plain, seed):
    key = dict(zip(ascii_uppercase, random.Random(seed).sample(ascii_uppercase, 26), strict=True))
    check_path(explained(plain, key))


def test_a_codeword_says_where_each_word_is():
    result = toolkit.explain(EXAMPLES / "codeword.txt")
    check_path(result)
    assert re.search(r"\((row|column) \d+\) reads", result.steps[1].text)


def test_the_openings_come_first():
    steps = explained(CHAT).steps
    assert [step.rule for step in steps[:3]] == ["one letter", "apostrophe", "doubled letter"]
    assert all(set(steps[0].leaves[RANDOM_KEY[letter]]) == {"A", "I"} for letter in "AI")
    assert not any(step.to_json()["forced"] for step in steps[:3])


@pytest.mark.parametrize("plain", [TEXT, CHAT])
def test_a_forced_word_has_no_rival_in_the_dictionary(plain):
    language, steps, checked = finished(load_language("en")), explained(plain).steps, 0
    for before, step in pairwise(steps):
        if step.forced and (said := re.match(r"([\w']+)\W.*reads ([A-Z?']+)", step.text)):
            word = next(each for each in plain.split() if enciphered(each) == said[1])
            free = f"[^{''.join(before.known.values())}]"
            fits = re.compile(said[2].replace("?", free)).fullmatch
            assert list(filter(fits, language.bucket(word)[0].words)) == [word]
            checked += 1
    assert checked


def test_word_breaks_that_were_guessed_force_nothing_and_get_no_grade():
    result = explained(TEXT.replace(" ", ""))
    check_path(result)
    assert "no word breaks" in result.steps[0].text and not any(step.forced for step in result.steps)
    assert result.difficulty is None


def test_rare_words_are_harder():
    rare = "FRUMPY DOWAGER SNUBS UNCOUTH PLUTOCRAT WHILST GULPING LUKEWARM BORSCHT AMID HUBBUB"
    assert explained(CHAT).difficulty.score < explained(rare).difficulty.score


def test_nonsense_gets_no_steps():
    result = toolkit.explain(NOISE, kind="cryptogram", language="en")
    assert (result.readable, result.steps, result.difficulty) == (False, (), None)


def test_the_first_steps_keep_the_reading_back():
    result = explained(CHAT, steps=2)
    assert len(result.steps) == 2 and not result.solutions and "doubtful" not in result.to_json()


def test_hints_have_reasons_that_stand_alone():
    result = toolkit.solve(enciphered(CHAT), kind="cryptogram", hint=2)
    settled = [x for step in explained(CHAT).steps for x, plains in step.leaves.items() if len(plains) == 1]
    assert list(result.hint) == list(result.hint_reasons) == settled[:2]
    assert all(symbol in reason for symbol, reason in result.to_json()["hint_reasons"].items())


def test_the_command_prints_the_reasons():
    printed = run("solve", EXAMPLES / "newspaper.txt", "--hint", 1).stdout
    assert "Hint: W=A" in printed and "W is a word of one letter" in printed and "LOCKED" not in printed


@pytest.mark.parametrize(
    ("family", "times", "plus", "steps_before"),
    [("atbash", 25, 25, 0), ("caesar", 1, 3, 1), ("affine", 5, 8, 1)],
)
def test_a_key_whose_family_is_known_gives_the_rest(family, times, plus, steps_before):
    key = {x: ascii_uppercase[(at * times + plus) % 26] for at, x in enumerate(ascii_uppercase)}
    result = toolkit.explain(enciphered("THE BRAVE FOX AND THE DOG", key), kind="cryptogram", key=family)
    check_path(result)
    assert [step.rule == "key" for step in result.steps] == [False] * steps_before + [True]


def test_a_crib_is_used_first():
    result = explained(TEXT, crib="ferryman")
    check_path(result)
    assert enciphered("FERRYMAN") in result.steps[0].text and len(result.steps[0].leaves) == 7


def test_no_letter_is_offered_for_itself_where_that_is_ruled_out():
    first = explained(f"A BOAT THAT I SAW {TEXT}", RANDOM_KEY | {"I": "A", "H": "K"}, no_self=True).steps[0]
    assert first.rule == "one letter" and first.leaves["A"] == ("I",)
