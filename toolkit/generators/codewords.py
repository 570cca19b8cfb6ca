"""`generate codeword`: a grid of common words, whose starters leave one reading in a full dictionary."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from random import Random
from string import ascii_uppercase
from typing import Any

from toolkit.core.errors import PuzzleError
from toolkit.core.options import Option
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, BatchLine
from toolkit.generators.clues import TOO_EASY, TOO_HARD, for_one_solution, grader, is_easier
from toolkit.generators.generator import GROUP, Oracle, Rejected
from toolkit.generators.lattices import Slot, Square, filled, lattice
from toolkit.generators.setter import SEARCH, RandomSetter, problem_in
from toolkit.generators.vocabulary import full_dictionary, printable
from toolkit.kinds.cryptogram.options import WordOptions
from toolkit.kinds.cryptogram.register import Register

_SMALLEST, _LARGEST = 9, 21
_MOST_STARTERS = 3
_USEFUL = 4  # a starter should fill so many squares
_SETS_OF_EACH_SIZE = 3  # of starters, that are tried for a grade


@dataclass(kw_only=True)
class Codewords(RandomSetter[WordOptions]):
    """Make codewords of common English words, with all 26 letters.

    \b
    Examples:
      puzzlesat generate codeword
      puzzlesat generate codeword --size 15 --limit 4 -o codewords.jsonl
    """

    name = "codeword"
    patience = 15

    size: int = Option(
        13, int, f"Squares along a side: odd, from {_SMALLEST} to {_LARGEST}.", GROUP, "N"
    ).field()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not _SMALLEST <= self.size <= _LARGEST:
            why = ", as a smaller grid has no room for all 26 letters" * (self.size < _SMALLEST)
            raise PuzzleError(f"the size is from {_SMALLEST} to {_LARGEST}{why}")
        if self.size % 2 == 0:
            sizes = f"{self.size - 1} or {self.size + 1}"
            raise PuzzleError(f"only a lattice of odd size looks the same upside down; try {sizes}")

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"size": self.size}

    def draw(self, number: int, chance: Random, oracle: Oracle) -> BatchLine:
        slots, letters = self._grid(chance)
        numbers = dict(zip(chance.sample(ascii_uppercase, 26), map(str, range(1, 27)), strict=True))
        truth = {number: letter for letter, number in numbers.items()}
        squares = [
            [letters.get((row, column), "#") for column in range(self.size)] for row in range(self.size)
        ]
        buckets = {_dictionary().bucket(tuple(letters[square] for square in slot)) for slot in slots}
        line: BatchLine = {
            "puzzle": "\n".join(" ".join(f"{numbers.get(x, x):>2}" for x in row) for row in squares),
            "kind": "codeword",
            "given": {},
            "expect": {"count": 1, "text": "\n".join(map("".join, squares))},
            # No other word of the dictionary could stand in any slot.
            "register": sorted(word for bucket in buckets for word in bucket.words),
        }
        useful = [numbers[x] for x, count in Counter(letters.values()).items() if count >= _USEFUL]
        problem = problem_in(line, oracle)
        needed = for_one_solution(problem, truth, SEARCH, oracle)
        # Hints name the words that could fit, so the line does without the rude ones. The proof has them all.
        published = line | {"register": printable(line["register"])}
        starters = self._starters(problem_in(published, oracle), truth, needed, useful, chance, oracle)
        self.confirmed(problem.with_clues(truth, starters), oracle, truth)
        return published | {"given": {number: truth[number] for number in sorted(starters, key=int)}}

    def _grid(self, chance: Random) -> tuple[list[Slot], dict[Square, str]]:
        while True:
            if (slots := lattice(self.size, chance)) and (letters := filled(slots, chance)):
                return slots, letters

    def _starters(
        self,
        problem: Problem,
        truth: Answer,
        needed: list[str],
        useful: list[str],
        chance: Random,
        oracle: Oracle,
    ) -> Sequence[str]:
        """As many as are allowed, or fewer if the grade calls for that."""
        if len(needed) > _MOST_STARTERS:
            raise Rejected(f"in need of more than {_MOST_STARTERS} starters")
        others, grades = [each for each in useful if each not in needed], []
        for size in reversed(range(_MOST_STARTERS - len(needed) + 1)):
            sets = list(combinations(others, size))
            for more in chance.sample(sets, min(len(sets), _SETS_OF_EACH_SIZE)):
                if not self.grade:
                    return [*needed, *more]
                grades.append(grader(problem, truth, self.grade, oracle)([*needed, *more]))
                if grades[-1] == self.grade:
                    return [*needed, *more]
        assert self.grade
        raise Rejected(TOO_EASY if is_easier(grades[-1], self.grade) else TOO_HARD)

    def twin_keys(self, line: BatchLine) -> Iterable[Hashable]:
        return [line["expect"]["text"]]

    def as_text(self, line: BatchLine, oracle: Oracle) -> str:
        starters = ", ".join(f"{number}={letter}" for number, letter in line["given"].items())
        return "\n".join([line["puzzle"], *filter(None, [starters]), ""])


@cache
def _dictionary() -> Register:
    return Register(full_dictionary())
