"""Puzzles for `check`: drawn at random, small enough for a brute force, and able to shrink.

The brute forces try every assignment, and share no code with a reader, an encoding or a solver.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from math import perm
from operator import mul
from random import Random
from string import ascii_uppercase
from typing import ClassVar, Self, TypeVar

from toolkit.core.description import pairs
from toolkit.core.results import Answer, BatchLine

Item = TypeVar("Item")

_MOST_ASSIGNMENTS = 6000


class SmallPuzzle(ABC):
    plural: ClassVar[str]

    @classmethod
    @abstractmethod
    def draw(cls, chance: Random) -> Self:
        """Most have a solution, as only then can one be lost."""

    @abstractmethod
    def line(self) -> BatchLine: ...

    @abstractmethod
    def solutions(self) -> list[Answer]: ...

    @property
    @abstractmethod
    def size(self) -> tuple[int, ...]: ...

    @abstractmethod
    def variants(self) -> Iterator[Self]:
        """Puzzles that lack some part of this one. Those of a lesser size are the steps of shrinking."""

    @abstractmethod
    def described(self) -> str: ...

    @abstractmethod
    def shown(self, answer: Answer) -> str:
        """An assignment that gives each unknown one value, whether or not it is a solution."""


def _each_dropped(items: Sequence[Item]) -> Iterator[tuple[Item, ...]]:
    return ((*items[:at], *items[at + 1 :]) for at in range(len(items)))


def _letters_of(words: Sequence[str]) -> list[str]:
    return list(dict.fromkeys("".join(words)))


@dataclass(frozen=True)
class SmallSum(SmallPuzzle):
    plural = "sums"
    words: tuple[str, ...]  # the addends, and then the total
    base: int = 10
    given: tuple[tuple[str, int], ...] = ()
    leading_zeros: bool = False

    @classmethod
    def draw(cls, chance: Random) -> Self:
        base = chance.choice((10, chance.randint(2, 16)))
        digits = chance.sample(range(base), chance.randint(2, base))
        # Many addends make a carry of several digits.
        count, longest = chance.choice(((2, 2), (2, 3), (2, 5), (3, 3), (5, 2), (14, 2)))
        numbers = [chance.choices(digits, k=chance.randint(1, longest)) for _ in range(count)]
        total = sum(digit * base**place for number in numbers for place, digit in enumerate(number[::-1]))
        if chance.random() < 0.3:  # a near miss: the total has lost its first digit, or is one out
            total = chance.choice((total % base ** max(map(len, numbers)), total + 1))
        places = [place for place in range(longest + 4) if not place or base**place <= total]
        numbers.append([total // base**place % base for place in reversed(places)])
        used = dict.fromkeys(digit for number in numbers for digit in number)
        letters = dict(zip(used, ascii_uppercase, strict=False))
        words = tuple("".join(map(letters.__getitem__, number)) for number in numbers)
        puzzle = cls(words, base, leading_zeros=chance.random() < 0.2)
        # Clues keep a puzzle of many letters within reach.
        for digit in chance.sample(list(letters), len(letters)):
            if puzzle._is_small:
                break
            puzzle = replace(puzzle, given=(*puzzle.given, (letters[digit], digit)))
        return puzzle

    @property
    def _is_small(self) -> bool:
        free = len(_letters_of(self.words)) - len(self.given)
        return perm(self.base - len(self.given), free) <= _MOST_ASSIGNMENTS

    def _text(self, words: Sequence[str]) -> str:
        return f"{' + '.join(words[:-1])} = {words[-1]}"

    def line(self) -> BatchLine:
        options = {"base": self.base != 10 and self.base, "given": dict(self.given)}
        options["leading_zeros"] = self.leading_zeros
        return {"puzzle": self._text(self.words), **{name: x for name, x in options.items() if x}}

    def solutions(self) -> list[Answer]:
        weights: Counter[str] = Counter()
        for sign, word in (*((1, addend) for addend in self.words[:-1]), (-1, self.words[-1])):
            for place, letter in enumerate(reversed(word)):
                weights[letter] += sign * self.base**place
        given = dict(self.given)
        free = [letter for letter in _letters_of(self.words) if letter not in given]
        factors, fixed = [weights[x] for x in free], sum(weights[x] * given[x] for x in given)
        answers = [
            given | dict(zip(free, digits, strict=True))
            for digits in permutations([x for x in range(self.base) if x not in given.values()], len(free))
            if sum(map(mul, factors, digits)) == -fixed
        ]
        initials = [] if self.leading_zeros else [word[0] for word in self.words if len(word) > 1]
        return [answer for answer in answers if all(answer[letter] for letter in initials)]

    @property
    def size(self) -> tuple[int, ...]:
        extras = len(self.given) + self.leading_zeros + (self.base != 10)
        return sum(map(len, self.words)), extras, len(_letters_of(self.words))

    def variants(self) -> Iterator[Self]:
        words, letters = self.words, _letters_of(self.words)
        changed = [(*addends, words[-1]) for addends in _each_dropped(words[:-1]) if len(addends) > 1]
        for place in range(max(map(len, words))):  # a whole column
            changed.append(tuple((x[::-1][:place] + x[::-1][place + 1 :])[::-1] or x for x in words))
        for at, word in enumerate(words):
            changed += [(*words[:at], "".join(x), *words[at + 1 :]) for x in _each_dropped(word) if x]
        changed += [tuple(x.replace(old, new) for x in words) for new, old in combinations(letters, 2)]
        variants = [replace(self, words=each) for each in changed]
        variants += [replace(each, given=()) for each in (*variants, self) if self.given]
        variants += [replace(self, given=given) for given in _each_dropped(self.given)]
        variants += [replace(self, base=10), replace(self, leading_zeros=False)]
        return (tidy for each in variants if (tidy := each._relettered())._is_small)

    def _relettered(self) -> Self:
        """In alphabetical order, and without the clues that no longer apply."""
        new = dict(zip(_letters_of(self.words), ascii_uppercase, strict=False))
        given = tuple((new[x], digit) for x, digit in self.given if x in new and digit < self.base)
        return replace(self, words=tuple("".join(new[x] for x in word) for word in self.words), given=given)

    def described(self) -> str:
        terms = {
            f"in base {self.base}": self.base != 10,
            f"given {pairs(dict(self.given))}": self.given,
            "with leading zeros allowed": self.leading_zeros,
        }
        return ", ".join([self._text(self.words), *(term for term, holds in terms.items() if holds)])

    def shown(self, answer: Answer) -> str:
        numbers = ["".join(f"{answer[letter]:X}" for letter in word) for word in self.words]
        return f"{self._text(numbers)}, with {pairs(dict(sorted(answer.items())))}"


@dataclass(frozen=True)
class SmallCipher(SmallPuzzle):
    plural = "ciphers"
    words: tuple[str, ...]
    register: tuple[str, ...]

    @classmethod
    def draw(cls, chance: Random) -> Self:
        count, longest = chance.randint(2, 6), chance.choice((1, 2, 3, 4, 7))
        plain = "".join(chance.sample(ascii_uppercase, count))
        words = ["".join(chance.choices(plain, k=chance.randint(1, longest))) for _ in range(30)]
        register = words[: chance.randint(1, len(words))]
        # Cipher letters and plain ones overlap, as they do in a real message.
        symbols = list(dict.fromkeys([*plain, *chance.sample(ascii_uppercase, count)]))
        key = str.maketrans(plain, "".join(chance.sample(symbols, count)))
        message = chance.choices(chance.choice((register, register, words)), k=chance.randint(1, 4))
        return cls(tuple(dict.fromkeys(x.translate(key) for x in message)), tuple(sorted(set(register))))

    def line(self) -> BatchLine:
        return {"puzzle": " ".join(self.words), "kind": "cryptogram", "register": list(self.register)}

    def solutions(self) -> list[Answer]:
        letters = _letters_of(self.words)
        orders = permutations(_letters_of(self.register), len(letters))
        keys = (dict(zip(letters, order, strict=True)) for order in orders)
        return [key for key in keys if all(word in self.register for word in self._deciphered(key))]

    def _deciphered(self, key: Mapping[str, object]) -> Iterator[str]:
        return ("".join(str(key[letter]) for letter in word) for word in self.words)

    @property
    def size(self) -> tuple[int, ...]:
        return sum(map(len, self.words)), sum(map(len, self.register))

    def variants(self) -> Iterator[Self]:
        yield from (replace(self, words=words) for words in _each_dropped(self.words) if words)
        yield from (replace(self, register=register) for register in _each_dropped(self.register) if register)
        for at in range(max(map(len, self.words))):
            words, register = (
                tuple(dict.fromkeys(x[:at] + x[at + 1 :] or x for x in each))
                for each in (self.words, self.register)
            )
            yield replace(self, words=words, register=register)

    def described(self) -> str:
        return f"{' '.join(self.words)}, with the word list {', '.join(self.register)}"

    def shown(self, answer: Answer) -> str:
        return f"{' '.join(self._deciphered(answer))}, with {pairs(answer)}"


@dataclass(frozen=True)
class SmallCover(SmallPuzzle):
    plural = "covers"
    items: tuple[str, ...]
    secondary: tuple[str, ...]
    options: tuple[tuple[str, ...], ...]

    @classmethod
    def draw(cls, chance: Random) -> Self:
        # One name may be part of another, and an encoding may treat an item with many options differently.
        names = chance.choice((tuple("abcdefxyz"), ("r1", "r10", "r", "c1", "c11", "1", "x1", "x10", "rc1")))
        most_items, most_options = chance.choice(((6, 10), (6, 10), (3, 30)))
        items, secondary = names[: chance.randint(1, most_items)], names[6 : 6 + chance.randint(0, 3)]
        options = [
            {chance.choice(items), *chance.choices(items + secondary, k=chance.randint(0, 2))}
            for _ in range(chance.randint(1, most_options))
        ]
        return cls(items, secondary, tuple(tuple(sorted(option)) for option in options))

    def line(self) -> BatchLine:
        heading = (*self.items, "|", *self.secondary) if self.secondary else self.items
        return {"puzzle": "\n".join(map(" ".join, (heading, *self.options))), "kind": "cover"}

    def solutions(self) -> list[Answer]:
        """From among all sets of options that have no item twice."""
        sets: list[tuple[Answer, set[str]]] = [({}, set())]
        for number, option in enumerate(self.options, 1):
            apart = [(chosen, covered) for chosen, covered in sets if covered.isdisjoint(option)]
            sets += [({**chosen, str(number): 1}, {*covered, *option}) for chosen, covered in apart]
        return [chosen for chosen, covered in sets if covered.issuperset(self.items)]

    @property
    def size(self) -> tuple[int, ...]:
        parts = self.items, self.secondary, *self.options
        return len(self.options), sum(map(len, parts)), len("".join(self.items + self.secondary))

    def variants(self) -> Iterator[Self]:
        yield from (replace(self, options=options) for options in _each_dropped(self.options) if options)
        names = self.items + self.secondary
        dropped = [{name: name for name in kept} for kept in _each_dropped(names)]
        for new in (*dropped, dict(zip(names, "abcdefxyz", strict=False))):
            parts = self.items, self.secondary, *self.options
            items, secondary, *rest = (tuple(new[x] for x in part if x in new) for part in parts)
            if options := tuple(option for option in rest if set(option) & set(items)):
                yield replace(self, items=items, secondary=secondary, options=options)

    def described(self) -> str:
        secondary = f", secondary_items {self.secondary}" if self.secondary else ""
        return f"items {self.items}{secondary}, options {self.options}"

    def shown(self, answer: Answer) -> str:
        return f"the options at the indexes {sorted(int(position) - 1 for position in answer)}"
