"""Puzzles for the benchmarks, made from seeds so that the project owns them."""

import json
import random
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

from reading import enciphered, letters, quotations

import toolkit
from toolkit.core.wordlist import words_in
from toolkit.generators.families import langford, queens
from toolkit.generators.vocabulary import themed_lists
from toolkit.kinds.cryptogram.register import read_register

EXAMPLES = Path(__file__).resolve().parents[1] / "data" / "examples"
DICTIONARY = Path("/usr/share/dict/american-english")
PENTOMINOES = {
    "F": ".## ##. .#.",
    "I": "#####",
    "L": "#### #...",
    "N": "##.. .###",
    "P": "### ##.",
    "T": "### .#. .#.",
    "U": "#.# ###",
    "V": "#.. #.. ###",
    "W": "#.. ##. .##",
    "X": ".#. ### .#.",
    "Y": "#### .#..",
    "Z": "##. .#. .##",
}


def batch(*paths):
    return [
        json.loads(line) for path in paths for line in Path(path).read_text("utf-8-sig").splitlines() if line
    ]


def planted(chance, base, spell):
    """A puzzle with at least one solution: true arithmetic, with its digits replaced by letters."""
    key = chance.sample("ABCDEFGHIJKLMNOP"[:base], base)

    def word(number):
        return (word(number // base) if number >= base else "") + key[number % base]

    return {"puzzle": spell(word), "kind": "alphametic", "base": base}


def planted_sum(chance, addends, digits, base=10):
    numbers = [chance.randrange(base ** chance.randint(digits // 2, digits)) for _ in range(addends)]
    return planted(chance, base, lambda word: f"{' + '.join(map(word, numbers))} = {word(sum(numbers))}")


def planted_product(chance, digits):
    a, b = (chance.randrange(10 ** (count - 1), 10**count) for count in digits)
    return planted(chance, 10, lambda word: f"{word(a)} * {word(b)} = {word(a * b)}")


def sums():
    chance = random.Random(1)
    greek = list(islice(toolkit.generate_sums(themed_lists()["greek"], max_addends=3), 60))
    return batch(EXAMPLES / "sums.jsonl") + greek + [planted_sum(chance, n, 9) for n in range(2, 42, 2)]


def equations():
    chance = random.Random(1)
    products = [
        planted_product(chance, (a, b)) for a in range(2, 6) for b in range(2, a + 1) for _ in range(2)
    ]
    return batch(EXAMPLES / "equations.jsonl") + products


def _orientations(picture):
    cells = [(i, j) for i, row in enumerate(picture.split()) for j, mark in enumerate(row) if mark == "#"]
    shapes = set()
    for down, across, swapped in product((1, -1), (1, -1), (False, True)):
        moved = [(across * j, down * i) if swapped else (down * i, across * j) for i, j in cells]
        top, left = map(min, zip(*moved, strict=True))
        shapes.add(tuple(sorted((i - top, j - left) for i, j in moved)))
    return sorted(shapes)


def pentominoes(height, width):
    """X keeps to one quarter of the box, so that with even sides each tiling is counted once."""
    box = list(product(range(height), range(width)))
    options = []
    for name, picture in PENTOMINOES.items():
        for shape, (top, left) in product(_orientations(picture), box):
            cells = [(top + i, left + j) for i, j in shape]
            in_quarter = top + 1 < height / 2 and left + 1 < width / 2
            if all(i < height and j < width for i, j in cells) and (name != "X" or in_quarter):
                options.append((name, *(f"{i}_{j}" for i, j in cells)))
    return "\n".join(map(" ".join, [[*PENTOMINOES, *(f"{i}_{j}" for i, j in box)], *options]))


def covers():
    return {
        "13 queens": queens(13)["puzzle"],
        "Langford 12": langford(12)["puzzle"],
        "6×10 pentominoes": pentominoes(6, 10),
    }


def traps():
    """By name, a batch line and the command's flags."""
    cipher = {
        "puzzle": " ".join([*ascii_uppercase[:14], "OP"]),
        "register": [*ascii_lowercase[:13], "wx", "yz"],
    }
    return {
        "`ABCDE < FGHIJ --count`": ({"puzzle": "ABCDE < FGHIJ"}, ["--count"]),
        "`A^BC > D^EF`": ({"puzzle": "A^BC > D^EF"}, []),
        "`A + B + … + J > 45`": ({"puzzle": " + ".join(ascii_uppercase[:10]) + " > 45"}, []),
        "26 letters add up to 326, base 26": ({"puzzle": "+".join(ascii_uppercase) + "=326", "base": 26}, []),
        "14 one-letter words against 13": (cipher, []),
    }


def readable_quotations():
    register = read_register(DICTIONARY.read_text())
    return [text for text in sorted(set(quotations("en"))) if all(map(register.spells, words_in(text)))]


def messages(count, least, most):
    chance = random.Random(1)
    fitting = [text for text in readable_quotations() if least <= len(letters(text)) <= most]
    return [enciphered(text, chance) for text in chance.sample(fitting, count)]


def long_message(length):
    chance, text = random.Random(1), ""
    texts = readable_quotations()
    while len(letters(text)) < length:
        text += chance.choice(texts) + "\n"
    return enciphered(text, chance)


def large_register(size):
    """The dictionary, filled up with its own words changed in two letters."""
    chance, real = random.Random(1), DICTIONARY.read_text().lower().split()
    words = set(real)
    while len(words) < size:
        word = list(chance.choice(real))
        for at in chance.choices(range(len(word)), k=2):
            word[at] = chance.choice(ascii_lowercase)
        if len(word) > 5:
            words.add("".join(word))
    return "\n".join(sorted(words))
