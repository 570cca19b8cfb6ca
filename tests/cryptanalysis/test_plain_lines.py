import pytest
from ciphers import TEXT, best, enciphered, solved

from toolkit.cryptanalysis.cache import finished
from toolkit.cryptanalysis.plain_lines import find_plain_lines, parted
from toolkit.kinds.cryptogram.reader import read_message
from toolkit.kinds.options import AllOptions

CIPHER = enciphered(TEXT)


def set_aside(text, **options):
    return finished(find_plain_lines(read_message(text, AllOptions(**options))))


@pytest.mark.parametrize(
    "line",
    [
        "WEEKEND PUZZLE",
        "Cryptoquip",
        "A X Y D L B A A X R",
        "is L O N G F E L L O W",
        "By Wojtek Brzezinski",
        "Last week's solution: Haste makes waste.",
        "A-12.",
        "25/12/1999",
    ],
)
def test_a_plain_line_is_found_above_or_below(line):
    assert set_aside(f"{line}\n{CIPHER}") == {0}
    assert set_aside(f"{CIPHER}\n\n{line}") == {2}
    assert set_aside(f"{line}\n{CIPHER}", keep_all=True) == set()


def test_something_is_always_left():
    assert set_aside("These words are plain,\nand so are these.") == set()


def test_the_last_group_of_five_is_kept_though_it_spells_a_word():
    assert set_aside("QJXZV BNRTK WQPLM ZXQHG TRDFV\nWHICH") == set()


def test_the_reading_is_of_the_message_alone():
    result = solved(f"Puzzle of the day\n{CIPHER}\nYesterday: Haste makes waste.")
    assert (best(result), result.puzzle) == (TEXT, CIPHER)
    assert result.set_aside == ("Puzzle of the day", "Yesterday: Haste makes waste.")


def test_a_cipher_line_that_spells_a_word_comes_back_once_the_key_is_known():
    key = dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "TOWERCZAKQGBUHVMDYSLXJNFPI", strict=True))
    cipher = enciphered(f"{TEXT}\nAND", key)
    assert cipher.endswith("\nTHE") and set_aside(cipher) == {1}
    result = solved(cipher)
    assert (best(result), result.set_aside) == (f"{TEXT}\nAND", ())


def test_plain_words_on_the_line_of_a_cipher_in_capitals_are_set_aside():
    result = solved(f"1. [250 points] Solve this quote. (81) {CIPHER}. - Mark Twain")
    assert best(result) == f"{TEXT}."
    assert result.set_aside == ("1. [250 points] Solve this quote. (81)", "- Mark Twain")


@pytest.mark.parametrize(
    "line",
    [
        "A puzzle by JK Rowling today",
        "The last answer: HASTE MAKES WASTE, THEY SAY",
        enciphered("He shouted GET DOWN FROM THAT LADDER at the children"),
    ],
)
def test_a_line_that_is_all_plain_or_all_cipher_stays_whole(line):
    assert finished(parted(read_message(f"{line}\n{CIPHER}", AllOptions()))).lines == (line, CIPHER)


def test_plain_text_is_called_that_and_not_a_shift():
    result = solved("SEND\nMORE\nMONEY")
    assert result.key is None and "already plain" in result.notes[-1]
