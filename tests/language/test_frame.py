import pytest
from ciphers import TEXT, best, enciphered, solved

from toolkit.core.options import Options
from toolkit.kinds.cryptogram.reader import read_message
from toolkit.language.cache import finished
from toolkit.language.frame import plain_lines

CIPHER = enciphered(TEXT)


def set_aside(text, **options):
    return finished(plain_lines(read_message(text, Options(**options))))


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
