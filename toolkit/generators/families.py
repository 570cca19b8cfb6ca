"""Families of puzzles that grow with a size, for measuring encodings and solvers.

A planted puzzle is made from a solution. Each is about as constrained as it can be while chance alone would
still give it one solution, which is where random problems are hardest (Cheeseman, Kanefsky and Taylor, 1991).
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from math import ceil, factorial, log, perm
from random import Random
from string import ascii_uppercase
from typing import Any, ClassVar, NamedTuple

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.options import Option, Options
from toolkit.core.results import BatchLine
from toolkit.core.settings import Settings
from toolkit.core.text import listing
from toolkit.generators.generator import GROUP, Generator, Oracle, Task, TaskResult, attempted, seeded_randoms
from toolkit.kinds.alphametic.functions import digits_of

_LETTERS = ascii_uppercase + "ΓΔΘΛΞΠΣΦΨΩ"  # none looks like another
_CIPHER_WORD = 5  # letters

# OEIS A000170 and A014552, from n = 1.
_QUEENS = (
    *(1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104),
    *(666090624, 4968057848, 39029188884),
)
_LANGFORD = {3: 1, 4: 1, 7: 26, 8: 150, 11: 17792, 12: 108144, 15: 39809640, 16: 326721800}


def _lettered(form: str, numbers: Sequence[int], base: int, chance: Random) -> BatchLine:
    key = chance.sample(_LETTERS[:base], base)
    words = ("".join(key[digit] for digit in digits_of(number, base)) for number in numbers)
    return {"puzzle": form.format(*words), "kind": "alphametic", "base": base}


def sums(base: int, chance: Random) -> BatchLine:
    """Two addends, and every digit is used. As the base grows these are NP-complete (Eppstein, 1987).

    There are base! keys, and each column lets one in `base` through.
    """
    columns = ceil(log(factorial(base), base))
    while True:
        a, b = (chance.randrange(base ** (columns - 1), base**columns) for _ in range(2))
        if len({digit for number in (a, b, a + b) for digit in digits_of(number, base)}) == base:
            return _lettered("{} + {} = {}", (a, b, a + b), base, chance)


def products(digits: int, chance: Random) -> BatchLine:
    """Two factors with so many digits each. The formula grows with their square, but not past ten letters."""
    a, b = (chance.randrange(10 ** (digits - 1), 10**digits) for _ in range(2))
    return _lettered("{} * {} = {}", (a, b, a * b), 10, chance)


def ciphers(length: int, chance: Random) -> BatchLine:
    """A register of random words that all have one pattern, so that a word's shape gives nothing away.

    The message gets words until a wrong key is unlikely to read them all.
    """
    register: dict[str, None] = {}
    while len(register) < length:
        register["".join(chance.sample(ascii_uppercase, _CIPHER_WORD))] = None
    share = length / perm(len(ascii_uppercase), _CIPHER_WORD)
    message: list[str] = []
    for word in register:
        message.append(word)
        if perm(len(ascii_uppercase), len(set("".join(message)))) * share ** len(message) < 1:
            break
    key = str.maketrans(ascii_uppercase, "".join(chance.sample(ascii_uppercase, len(ascii_uppercase))))
    return {"puzzle": " ".join(message).translate(key), "kind": "cryptogram", "register": sorted(register)}


def _cover(
    items: Sequence[str], options: Iterable[Sequence[str]], count: int | None, secondary: Sequence[str] = ()
) -> BatchLine:
    heading = [*items, "|", *secondary] if secondary else items
    line: BatchLine = {"puzzle": "\n".join(map(" ".join, (heading, *options))), "kind": "cover"}
    return line if count is None else line | {"expect": {"count": count}}


def queens(side: int) -> BatchLine:
    """A queen in each row and column, and at most one on each diagonal."""
    lines = [f"{way}{at}" for way in "rc" for at in range(side)]
    diagonals = [f"{way}{at}" for way in "ab" for at in range(2 * side - 1)]
    squares = product(range(side), repeat=2)
    options = [(f"r{i}", f"c{j}", f"a{i + j}", f"b{i - j + side - 1}") for i, j in squares]
    return _cover(lines, options, _QUEENS[side - 1] if side <= len(_QUEENS) else None, diagonals)


def langford(pairs: int) -> BatchLine:
    """Two of each number from 1 to n in a row, with k places between the two k's.

    The 1s keep left of the middle, so that a row and its reverse count as one, as in the published counts.
    """
    numbers, places = range(1, pairs + 1), range(2 * pairs)
    options = [
        (f"n{k}", f"p{at}", f"p{at + k + 1}")
        for k in numbers
        for at in (range(pairs - 1) if k == 1 else places[: -k - 1])
    ]
    count = 0 if pairs % 4 in (1, 2) else _LANGFORD.get(pairs)
    return _cover([*(f"n{k}" for k in numbers), *(f"p{at}" for at in places)], options, count)


def mutilated(side: int) -> BatchLine:
    """Dominoes on a chessboard without two opposite corners, which leaves more squares of one colour.

    Resolution needs exponentially many steps to refute it (Alekhnovich, 2004).
    """
    squares = {(i, j): f"{i}_{j}" for i, j in list(product(range(side), repeat=2))[1:-1]}
    dominoes = [
        (name, squares[beside])
        for (i, j), name in squares.items()
        for beside in ((i, j + 1), (i + 1, j))
        if beside in squares
    ]
    return _cover(list(squares.values()), dominoes, 0)


class Family(NamedTuple):
    sizes: range
    planted: Callable[[int, Random], BatchLine] | None = None
    fixed: Callable[[int], BatchLine] | None = None  # the one puzzle of each size
    counted_up_to: int = 0  # the largest size at which direct search counts a planted one in a moment


FAMILIES = {
    "sums": Family(range(3, len(_LETTERS) + 1), planted=sums, counted_up_to=16),
    "products": Family(range(1, 51), planted=products, counted_up_to=50),
    "ciphers": Family(range(10, 100_001), planted=ciphers, counted_up_to=1000),
    "queens": Family(range(1, 301), fixed=queens),
    "langford": Family(range(2, 301), fixed=langford),
    "mutilated": Family(range(3, 301), fixed=mutilated),
}
_NAMES = listing(list(FAMILIES), joiner="or")


@dataclass(kw_only=True)
class FamilyMembers(Generator[Options]):
    """Make batch lines that get harder with --size, for `compare`.

    \b
    Name       Its size is
    sums       the base; every digit is used
    products   the digits of a factor
    ciphers    the number of words in the register
    queens     the side of the board
    langford   the number of pairs
    mutilated  the side of a chessboard that dominoes cannot cover

    The first three are random, and have at least one solution. The others have one puzzle of each size.

    \b
    Example:
      puzzlesat generate family sums --size 12 --limit 10 -o sums12.jsonl
    """

    name = "family"
    shared_flags = ("seed",)
    patience: ClassVar[int | None] = 1

    family: str | None = Option(None, str, f"{_NAMES}.", "Arguments", "NAME", positional=True).field()
    size: int | None = Option(None, int, "How large.", GROUP, "N").field()

    def __post_init__(self) -> None:
        if self.family not in FAMILIES:
            raise PuzzleError(f"the family is {_NAMES}" + f", not {brief(self.family)}" * bool(self.family))
        self._family = FAMILIES[self.family]
        sizes = self._family.sizes
        if self.size not in sizes:
            raise PuzzleError(f"{self.family} needs a --size from {sizes[0]} to {sizes[-1]:,}")

    def arguments(self) -> dict[str, Any]:
        return {"search": self.name, "family": self.family, "size": self.size, "seed": self.settings.seed}

    def tasks(self, oracle: Oracle) -> Iterator[Task]:
        chances = seeded_randoms(f"{self.family} {self.size} {self.settings.seed}")
        numbered = enumerate(islice(chances, 1 if self._family.fixed else None), 1)
        return (partial(self._task, number, chance, oracle) for number, chance in numbered)

    def _task(self, number: int, chance: Random, oracle: Oracle) -> TaskResult:
        return attempted([partial(self._member, number, chance, oracle)])

    def _member(self, number: int, chance: Random, oracle: Oracle) -> BatchLine:
        size, (_, planted, fixed, counted_up_to) = self.size or 0, self._family
        if fixed:
            return {"id": f"{self.family}-{size}", **fixed(size)}
        assert planted
        line = {"id": f"{self.family}-{size}-{self.settings.seed}-{number}", **planted(size, chance)}
        if size <= counted_up_to:
            (problem,) = oracle.read(line).problems()
            line["expect"] = {
                "count": oracle.solve(problem, Settings(backend="search", wanted=None, listed=0)).count
            }
        return line

    def summary(self, tallies: Mapping[str, int], finished: bool) -> str:
        return "made. There is only one of each size." if self._family.fixed else "planted."

    def as_text(self, line: BatchLine, oracle: Oracle) -> str:
        """Such a puzzle is for a program, and needs its options."""
        return json.dumps(line)
