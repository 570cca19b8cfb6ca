"""Encipher a text, and read it back with no register."""

from string import ascii_uppercase

from helpers import needs_package

import toolkit

RANDOM_KEY = dict(zip(ascii_uppercase, "NOWXRCZAKQGBUDVMHYSLEJTFPI", strict=True))
TEXT = "THE OLD FERRYMAN COUNTED HIS COINS TWICE BEFORE HE WOULD AGREE TO TAKE US OVER THE RIVER IN THE DARK"

needs_context = needs_package("pocketsphinx")


def enciphered(plain, key=RANDOM_KEY):
    small = {letter.lower(): cipher.lower() for letter, cipher in key.items()}
    return plain.translate(str.maketrans(key | small))


def solved(cipher, **options):
    return toolkit.solve(cipher, kind="cryptogram", **options)


def read(plain, key=RANDOM_KEY, **options):
    return solved(enciphered(plain, key), **options)


def best(result):
    return result.solutions[0].text
