"""Puzzles for the benchmarks, made from seeds so that the project owns them."""

import json
import random
from itertools import islice
from pathlib import Path
from string import ascii_lowercase

from reading import enciphered, letters, quotations

import toolkit
from toolkit.jobs.generate.sums import themed_lists
from toolkit.kinds.cryptogram.register import read_register, words_in

EXAMPLES = Path(__file__).resolve().parents[1] / "data" / "examples"
DICTIONARY = Path("/usr/share/dict/american-english")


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


def hard_sums():
    chance = random.Random(1)
    return [planted_sum(chance, addends, 9, base) for base in (14, 15, 16) for addends in (10, 40)]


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
