"""`generate products`: the products of a list's words that have exactly one solution.

The screen works as one multiplies by hand, from the units leftwards. The last k digits of each side depend
only on the last k letters of each word, so nine tenths of the choices fail at each column.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from itertools import combinations, islice
from operator import mul
from typing import TYPE_CHECKING, Any

from toolkit.core.errors import PuzzleError
from toolkit.core.options import Option
from toolkit.generators.generator import GROUP, Oracle, Task, TaskResult, attempted
from toolkit.generators.setter import AlphameticSetter
from toolkit.generators.vocabulary import WORDLIST, fingerprint, read_words
from toolkit.runtime.files import Words

if TYPE_CHECKING:
    from toolkit.core.answer_tables import Array

_CANDIDATES_PER_TASK = 200
_FEW_PER_TASK = 10  # grading is slow, and a task runs to its end whatever the limit
_DIGITS = 10
_LONGEST_IN_64_BITS = 18

Side = tuple[str, ...]  # its factors


@dataclass(kw_only=True)
class ProductSearch(AlphameticSetter):
    """Find the unique products A * B = C of a list's words.

    \b
    Examples:
      puzzlesat generate products greek
      puzzlesat generate products greek --both-sides --jobs 2 -o products.jsonl
    """

    name = "products"
    shared_flags = ("backend", "seed")
    finder = "a search by columns"
    confirmer = "search"  # a SAT solver takes a hundred times as long over a product

    wordlist: Words | None = WORDLIST.field()
    both_sides: bool = Option(False, bool, "Add those like A * B = C * D.", GROUP).field()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.wordlist is None:
            raise PuzzleError("give a word list, such as greek")
        self._words, notes = read_words(self.wordlist)
        self.notes += notes
        if len(self._words) < 3:
            raise PuzzleError(f"a product needs 3 different words, and the list has {len(self._words)}")
        if not all(map(str.isalpha, self._words)):
            raise PuzzleError("products are made of words; for pictures, use `generate sums`")

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"words": fingerprint(self._words), "both_sides": self.both_sides}

    def tasks(self, oracle: Oracle) -> Iterator[Task]:
        candidates, lean = _candidates(self._words, self.both_sides), self.without("wordlist", "_words")
        while bundle := list(islice(candidates, _FEW_PER_TASK if self.grade else _CANDIDATES_PER_TASK)):
            yield partial(lean._run_task, bundle, oracle)

    def _run_task(self, candidates: list[tuple[Side, Side]], oracle: Oracle) -> TaskResult:
        texts = (" = ".join(map(" * ".join, sides)) for sides in candidates if count_solutions(*sides) == 1)
        return attempted((partial(self.batch_line, text, oracle, True) for text in texts), len(candidates))

    def summary(self, tallies: Mapping[str, int], finished: bool) -> str:
        return f"products screened column by column. {self.settings.backend} confirmed each one found."


def _candidates(words: Sequence[str], both_sides: bool) -> Iterator[tuple[Side, Side]]:
    """Those of different words, with few enough letters, whose two sides can be equally long."""
    letters = {word: frozenset(word) for word in words}

    def fitting(used: frozenset[str], offered: Sequence[str]) -> list[str]:
        return [word for word in offered if len(used | letters[word]) <= _DIGITS]

    def pairs() -> Iterator[tuple[int, Side, frozenset[str]]]:
        for at, first in enumerate(words):
            for second in fitting(letters[first], words[at + 1 :]):
                yield at, (first, second), letters[first] | letters[second]

    for _, left, used in pairs():
        for word in fitting(used, words):
            if word not in left and 0 <= len("".join(left)) - len(word) <= 1:
                yield left, (word,)
    for at, left, used in pairs() if both_sides else ():
        for right in combinations([x for x in fitting(used, words[at + 1 :]) if x not in left], 2):
            if abs(len("".join(left)) - len("".join(right))) <= 1 and len(used.union(*right)) <= _DIGITS:
                yield left, right


@cache
def _tables() -> "tuple[Array, Array]":
    """Two look-up tables, in which a set of digits is a bit mask.

    `outside[digits]` says of each digit whether it is not in the set. `misfits[gap, slope]` is the set of
    the digits d for which gap + slope × d does not end in 0.
    """
    import numpy as np

    digit = np.arange(_DIGITS)
    outside = (np.arange(1 << _DIGITS)[:, None] >> digit & 1) == 0
    misfits = ((digit[:, None, None] + digit[:, None] * digit) % 10 != 0) @ (1 << digit)
    return outside, misfits


def count_solutions(left: Side, right: Side) -> int:
    """Breadth first: each row of the arrays is one choice of digits that fits the columns so far.

    >>> count_solutions(("TWO", "TWO"), ("THREE",)), count_solutions(("TWO", "TWO"), ("SQUARE",))
    (1, 3)
    """
    import numpy as np

    words, (outside, misfits) = (*left, *right), _tables()
    exact = np.int64 if max(len("".join(left)), len("".join(right))) <= _LONGEST_IN_64_BITS else object
    initials = {word[0] for word in words if len(word) > 1}

    def gap(values: "list[Array]") -> "Array":
        return reduce(mul, values[: len(left)]) - reduce(mul, values[len(left) :])

    def digit_of(numbers: "Array", column: int) -> "Array":
        shifted = numbers // 10**column
        return (shifted - shifted // 10 * 10).astype(np.intp, copy=False)  # NumPy's % is far slower

    # A word's value counts each letter that has a digit so far, wherever it stands.
    values: list[Array] = [np.zeros(1, exact) for _ in words]
    used, known = np.zeros(1, np.intp), set[str]()
    for column in range(max(map(len, words))):
        standing = dict.fromkeys(word[-1 - column] for word in words if len(word) > column)
        new = [letter for letter in standing if letter not in known]
        known.update(new)
        for letter in new:
            weights = [int("".join("01"[each == letter] for each in word)) for word in words]
            barred = used | (letter in initials)
            if column and letter == new[-1]:
                # Past the units, a column is linear in each of its letters, so the last is worked out.
                at_0, at_1 = gap(values), gap([x + weight for x, weight in zip(values, weights, strict=True)])
                barred |= misfits[digit_of(at_0, column), digit_of(at_1 - at_0, column)]
            choices = np.flatnonzero(outside.take(barred, axis=0))
            rows = choices // _DIGITS
            digits = choices - rows * _DIGITS
            used, values = used.take(rows) | 1 << digits, [value.take(rows) for value in values]
            for value, weight in zip(values, weights, strict=True):
                if weight:
                    value += digits.astype(exact, copy=False) * weight
        if not (column and new):
            fits = np.flatnonzero(digit_of(gap(values), column) == 0)
            used, values = used.take(fits), [value.take(fits) for value in values]
    return int(np.count_nonzero(gap(values) == 0))
