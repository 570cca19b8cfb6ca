"""Random puzzles with logic, functions of digits, bases and ranges. Each part is its text and its meaning."""

import math
import operator
from fractions import Fraction
from itertools import permutations, product
from typing import Any, NamedTuple

from hypothesis import strategies as st
from oracles import FACTS, OPERATIONS, RELATIONS, whole

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Part(NamedTuple):
    text: str
    meaning: Any  # from the letters' values; raises ArithmeticError where there is none


def joined(template, meaning, *parts):
    """Every part is evaluated, as one with no value rules the digits out even under `or`."""
    return Part(
        template.format(*(part.text for part in parts)),
        lambda key: meaning(*[part.meaning(key) for part in parts]),
    )


def digits_of(value, base):
    if whole(value) < 0:
        raise ArithmeticError
    return [int(value)] if value < base else [*digits_of(value // base, base), int(value % base)]


def number_of(digits, base):
    return Fraction(sum(digit * base**place for place, digit in enumerate(reversed(digits))))


OF_DIGITS = {
    "digit_sum": lambda digits, base: Fraction(sum(digits)),
    "reverse": lambda digits, base: number_of(digits[::-1], base),
    "palindrome": lambda digits, base: digits == digits[::-1],
}
OF_TWO = {
    "gcd({}, {})": lambda a, b: Fraction(math.gcd(whole(a), whole(b))),
    "lcm({}, {})": lambda a, b: Fraction(math.lcm(whole(a), whole(b))),
    "min({}, {})": min,
    "max({}, {})": max,
    **{f"({{}} {sign} {{}})": operation for sign, operation in OPERATIONS.items()},
}
STATEMENTS = {
    **{f"{{}} {sign} {{}}": relation for sign, relation in RELATIONS.items()},
    "{} divides {}": lambda a, b: whole(b) % whole(a) == 0,
    "{} is twice {}": lambda a, b: a == 2 * b,
    "{} is three times {}": lambda a, b: a == 3 * b,
    "{} is 2 more than {}": lambda a, b: a == b + 2,
    "{} is 1 less than {}": lambda a, b: a == b - 1,
    "{} is at most {}": operator.le,
    "{} in {{1, {}, 4}}": lambda a, b: a in (1, b, 4),
    "{} not in {{2, {}}}": lambda a, b: a not in (2, b),
    "{} and {} are both odd": lambda a, b: bool(whole(a) & whole(b) & 1),
    "{} is 0, 2 or 3 or {} is even or prime": lambda a, b: (
        not whole(b) & 1 or FACTS["prime"](whole(b)) or a in (0, 2, 3)
    ),
}
CONNECTIVES = {
    "({} or {} and {})": lambda p, q, r: p or (q and r),
    "({} and {} or {})": lambda p, q, r: (p and q) or r,
    "(({} or {}) and {})": lambda p, q, r: (p or q) and r,
    "(if {} then {} or {})": lambda p, q, r: not p or q or r,
    "(not ({} and {}) or {})": lambda p, q, r: not (p and q) or r,
    "exactly 2 of ({}, {}, ({}))": lambda *truths: sum(map(bool, truths)) == 2,
    "at least two of ({}, {}, ({}))": lambda *truths: sum(map(bool, truths)) >= 2,
    "at most 1 of ({}, {}, ({}))": lambda *truths: sum(map(bool, truths)) <= 1,
}


class Maker:
    def __init__(self, draw, base, is_ranged):
        self.draw, self.base, self.is_ranged = draw, base, is_ranged
        self.words = []  # each with its own base, or None

    def pick(self, choices):
        return self.draw(st.sampled_from(list(choices)))

    def word(self):
        letters = self.draw(st.text("ABC", min_size=1, max_size=1 if self.is_ranged else 3))
        own = self.pick([None, None, None, 3, 7]) if len(letters) > 1 else None
        self.words.append((letters, own))
        text = letters + str(own or "").translate(SUBSCRIPTS)
        return Part(text, lambda key: number_of([key[x] for x in letters], own or self.base)), letters, own

    def of_digits(self, name):
        if self.draw(st.booleans()):
            part, base = joined("{} - {}", operator.sub, self.term(0), self.term(0)), self.base
            return joined(f"{name}({{}})", lambda x: OF_DIGITS[name](digits_of(x, base), base), part)
        part, letters, own = self.word()
        base = own or self.base

        def meaning(key):
            digits = [key[x] for x in letters] if len(letters) > 1 else digits_of(part.meaning(key), base)
            return OF_DIGITS[name](digits, base)

        return Part(f"{name}({part.text})", meaning)

    def term(self, depth=1):
        match self.pick(["word", "word", "number", *["digits", "two"] * depth]):
            case "word":
                return self.word()[0]
            case "number":
                value = self.draw(st.integers(0, 9))
                return Part(str(value), lambda key: Fraction(value))
            case "digits":
                return self.of_digits(self.pick(["digit_sum", "reverse"]))
        return joined(*self.pick(OF_TWO.items()), self.term(0), self.term(0))

    def condition(self, depth):
        match self.pick(["statement", "statement", "statement", "fact", *["logic"] * 3 * depth]):
            case "statement":
                template, meaning = self.pick(STATEMENTS.items())
                return joined(
                    f"({template})" if " or " in template or " and " in template else template,
                    meaning,
                    self.word()[0],
                    self.term(),
                )
            case "fact":
                return self.of_digits("palindrome")
        return joined(*self.pick(CONNECTIVES.items()), *(self.condition(depth - 1) for _ in range(3)))


class Puzzle(NamedTuple):
    text: str
    options: dict
    solutions: list


@st.composite
def puzzles(draw):
    span = draw(st.sampled_from([None, None, None, (0, 4), (9, 13), (62, 67)]))
    base = 10 if span else draw(st.integers(3, 6))
    maker = Maker(draw, base, bool(span))
    conditions = [
        maker.condition(depth) for depth in draw(st.lists(st.integers(0, 1), min_size=1, max_size=2))
    ]
    distinct, leading_zeros = draw(st.booleans()), draw(st.booleans())
    letters = sorted({x for word, _ in maker.words for x in word})
    if not letters:
        conditions, letters = [*conditions, Part("A >= 0", lambda key: True)], ["A"]
    long = [(word, own or base) for word, own in maker.words if len(word) > 1]

    def is_solution(key):
        fits = all(key[x] < min([own for word, own in long if x in word], default=base) for x in key) or bool(
            span
        )
        try:
            truths = [condition.meaning(key) for condition in conditions]
        except ArithmeticError:
            return False
        return fits and all(truths) and (leading_zeros or all(key[word[0]] for word, _ in long))

    pool = range(span[0], span[1] + 1) if span else range(7)
    choices = permutations(pool, len(letters)) if distinct else product(pool, repeat=len(letters))
    keys = (dict(zip(letters, values, strict=True)) for values in choices)
    options = {"base": base, "range": span, "distinct": distinct, "leading_zeros": leading_zeros}
    return Puzzle("; ".join(x.text for x in conditions), options, list(filter(is_solution, keys)))
