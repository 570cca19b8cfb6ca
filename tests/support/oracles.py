"""Random small puzzles, and slow obvious solvers for them that share no code with the package."""

import math
import operator
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, count, permutations, product

from hypothesis import strategies as st

RELATIONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}

FACTS = {
    "prime": lambda n: n > 1 and all(n % k for k in range(2, math.isqrt(n) + 1)),
    "square": lambda n: any(k * k == n for k in range(math.isqrt(abs(n)) + 1)),
    "cube": lambda n: any(k**3 == abs(n) for k in range(math.isqrt(abs(n)) + 1)),
    "triangular": lambda n: any(k * (k + 1) == 2 * n for k in range(math.isqrt(abs(2 * n)) + 1)),
    "even": lambda n: not n & 1,
    "odd": lambda n: n & 1,
}

# A tree is a word, a number, (operator, left, right), or (function, argument).
# A statement is (relation, left, right), or (fact, argument) with perhaps "not " before the fact's name.


def whole(value):
    if value.denominator != 1:
        raise ArithmeticError
    return int(value)


def function_value(name, value):
    if name == "abs":
        return abs(value)
    if value < 0:
        raise ArithmeticError
    if name == "!":
        return Fraction(math.prod(range(1, whole(value) + 1)))
    root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
    if root * root != value:
        raise ArithmeticError
    return root


def is_true(claim, *values):
    if claim in RELATIONS:
        return RELATIONS[claim](*values)
    return bool(FACTS[claim.removeprefix("not ")](whole(*values))) != claim.startswith("not ")


def stated(claim, *sides):
    if claim in RELATIONS:
        return f"({written(sides[0])}) {claim} ({written(sides[1])})"
    argument = written(sides[0])
    return f"{argument} is {claim}" if len(argument) % 2 else f"{claim}({argument})"


def written(tree):
    if not isinstance(tree, tuple):
        return str(tree)
    if len(tree) == 2:
        return f"({written(tree[1])}!)" if tree[0] == "!" else f"({tree[0]}({written(tree[1])}))"
    sign, left, right = tree
    return (
        f"(-{written(right)})" if (sign, left) == ("-", 0) else f"({written(left)} {sign} {written(right)})"
    )


def words_of(tree):
    if isinstance(tree, tuple):
        return [word for part in tree[1:] for word in words_of(part)]
    return [tree] if isinstance(tree, str) else []


def value_of(tree, key, wildcards, base, leading_zeros):
    if isinstance(tree, int):
        return Fraction(tree)
    if isinstance(tree, str):
        digits = [next(wildcards) if x == "?" else key[x] if x in key else int(x) for x in tree]
        if len(digits) > 1 and digits[0] == 0 and not leading_zeros:
            raise ArithmeticError
        return Fraction(sum(digit * base**place for place, digit in enumerate(reversed(digits))))
    if len(tree) == 2:
        return function_value(tree[0], value_of(tree[1], key, wildcards, base, leading_zeros))
    left, right = (value_of(side, key, wildcards, base, leading_zeros) for side in tree[1:])
    if tree[0] == "%":
        return Fraction(whole(left) % whole(right))
    if tree[0] != "^":
        return OPERATIONS[tree[0]](left, right)
    if right < 0 or right.denominator != 1:
        raise ArithmeticError
    return left ** int(right)


@dataclass
class Alphametic:
    comparisons: list
    base: int
    leading_zeros: bool
    given: dict
    objective: object = None
    goal: str = "maximize"
    distinct: bool = True
    digits: object = None

    @property
    def text(self):
        return "; ".join(stated(*statement) for statement in self.comparisons)

    @property
    def options(self):
        goal = {self.goal: written(self.objective)} if self.objective else {}
        return {
            "kind": "alphametic",
            "base": self.base,
            "leading_zeros": self.leading_zeros,
            "given": self.given,
            "distinct": self.distinct,
            "digits": self.digits,
            **goal,
        }

    def solutions(self):
        """Sorted (assignment, wildcards) pairs, and the optimum."""
        characters = "".join(word for comparison in self.comparisons for word in words_of(comparison))
        letters = list(dict.fromkeys(filter(str.isalpha, characters)))
        found = []
        allowed, length = self.digits or range(self.base), len(letters)
        for digits in permutations(allowed, length) if self.distinct else product(allowed, repeat=length):
            key = dict(zip(letters, digits, strict=True))
            for wildcards in product(range(self.base), repeat=characters.count("?")):
                if self.given.items() <= key.items() and self._holds(key, iter(wildcards)):
                    found.append((key, wildcards))
        if not (self.objective and found):
            return found, None
        values = [value_of(self.objective, key, None, self.base, True) for key, _ in found]
        best = max(values) if self.goal == "maximize" else min(values)
        return [solution for solution, value in zip(found, values, strict=True) if value == best], best

    def _holds(self, key, wildcards):
        try:
            return all(
                is_true(
                    relation,
                    *(value_of(side, key, wildcards, self.base, self.leading_zeros) for side in sides),
                )
                for relation, *sides in self.comparisons
            )
        except ArithmeticError:
            return False


def _trees(leaves, operators, exponents):
    def grow(smaller):
        powers = st.tuples(
            st.just("^"), leaves | st.tuples(st.sampled_from(operators), leaves, leaves), exponents
        )
        return (
            st.tuples(st.sampled_from(operators), smaller, smaller)
            | powers
            | st.tuples(st.just("-"), st.just(0), smaller)
        )

    return st.recursive(leaves, grow, max_leaves=3)


@st.composite
def alphametics(draw, sums_only=False):
    base = draw(st.integers(2, 10 if sums_only else 6))
    alphabet = "ABCD"[: min(base, draw(st.integers(2, 4)))]
    letter, word = st.sampled_from(alphabet), st.text(alphabet, min_size=1, max_size=3 if sums_only else 2)
    if sums_only:
        first, *others = draw(st.lists(word, min_size=2, max_size=5))
        for other in others:
            first = ("+", first, other)
        comparisons = [("=", first, draw(st.text(alphabet, min_size=1, max_size=4)))]
    else:
        leaves = word | word | st.integers(0, 12) | st.sampled_from(["A1", "1B", "0A"])
        exponents = letter | st.integers(0, 3) | st.tuples(st.sampled_from("-/"), letter, letter)
        trees = _trees(leaves, "+-*/", exponents)
        relations = st.sampled_from(["=", "=", *RELATIONS])
        comparisons = draw(st.lists(st.tuples(relations, trees, trees), min_size=1, max_size=2))
        relation, left, right = comparisons[0]
        comparisons[0] = relation, ("+", left, draw(st.sampled_from(["A", "A", "?", "?A"]))), right
    present = sorted({x for each in comparisons for x in "".join(words_of(each)) if x.isalpha()})
    puzzle = Alphametic(comparisons, base, draw(st.booleans()), {})
    if present and draw(st.integers(0, 3)) == 0:
        puzzle.given = {draw(st.sampled_from(present)): draw(st.integers(0, base - 1))}
    if present and draw(st.integers(0, 2)) == 0:
        objective = _trees(st.text(present, min_size=1, max_size=2), "+-*", st.sampled_from([2, *present]))
        puzzle.objective, puzzle.goal = draw(objective), draw(st.sampled_from(["maximize", "minimize"]))
    return puzzle


@st.composite
def conditions(draw):
    """An alphametic with functions and facts, and perhaps fewer digits or letters that may be equal."""
    base = draw(st.integers(2, 7))
    word = st.text("ABC"[:base], min_size=1, max_size=2)
    leaves = word | word | st.integers(0, 9)
    pairs = st.tuples(st.sampled_from("+--*/"), leaves, leaves)
    small = st.sampled_from(["A", "B", 3, ("-", "A", "B"), ("/", "B", "A")])
    calls = (
        st.tuples(st.just("%"), leaves | pairs, leaves | pairs)
        | st.tuples(st.sampled_from(["abs", "sqrt"]), leaves | pairs)
        | st.tuples(st.just("!"), small)
    )
    trees = calls | st.tuples(st.sampled_from("+-*/%"), calls, leaves | calls)
    facts = st.tuples(st.sampled_from([*FACTS, *(f"not {fact}" for fact in FACTS)]), word | pairs | trees)
    relations = st.tuples(st.sampled_from(["=", "=", "=", *RELATIONS]), trees, leaves | pairs)
    statements = [*draw(st.lists(facts | relations, min_size=1, max_size=2)), (">=", "A", 0)]
    digits = draw(st.none() | st.sets(st.integers(0, base - 1), min_size=1).map(sorted))
    return Alphametic(statements, base, draw(st.booleans()), {}, distinct=draw(st.booleans()), digits=digits)


@st.composite
def cryptograms(draw):
    """The message, its options, and every key."""

    def words(letters):
        edge = st.sampled_from(["", "", "", "", "'"])
        core = st.text(letters, min_size=1, max_size=3) | st.builds(
            "{}'{}".format, *[st.sampled_from(letters)] * 2
        )
        return st.builds("{}{}{}".format, edge, core, edge)

    message = draw(st.lists(words("ABXY"), min_size=1, max_size=3))
    register = {"E", *draw(st.lists(words("ABCDE"), min_size=4, max_size=40))}
    letters = list(dict.fromkeys("".join(message).replace("'", "")))
    no_self = draw(st.booleans())
    given = draw(st.dictionaries(st.sampled_from(letters), st.sampled_from("ABCDE"), max_size=1))
    keys = []
    for plains in permutations("ABCDE", len(letters)):
        key = dict(zip(letters, plains, strict=True))
        read = [word.translate(str.maketrans(key)) for word in message]
        spelt = all(register & {word, word.lstrip("'"), word.rstrip("'"), word.strip("'")} for word in read)
        if (
            spelt
            and given.items() <= key.items()
            and not (no_self and any(map(operator.eq, letters, plains)))
        ):
            keys.append(key)
    return " ".join(message), {"register": sorted(register), "no_self": no_self, "given": given}, keys


@st.composite
def covers(draw):
    """A DLX text, and every choice of options that solves it."""
    ranges = st.sampled_from([(1, 1), (1, 1), (1, 1), (0, 1), (2, 2), (1, 2), (2, 3), (0, 9), (1, 9), (0, 0)])
    primary = draw(st.dictionaries(st.sampled_from("abc"), ranges, min_size=1))
    uses = st.dictionaries(st.sampled_from("xy"), st.sampled_from(["", ":r", ":r", ":green"]))
    options = draw(
        st.lists(st.tuples(st.sets(st.sampled_from(sorted(primary))), uses).filter(any), max_size=8)
    )
    lines = [" ".join([*(f"{least}:{most}|{item}" for item, (least, most) in primary.items()), "| x y"])]
    lines += [" ".join([*sorted(items), *map("".join, colours.items())]) for items, colours in options]
    usable = [(at, option) for at, option in zip(count(1), options) if option[0]]
    solutions = []
    for chosen in (each for size in range(len(usable) + 1) for each in combinations(usable, size)):
        times = Counter(item for _, (items, _) in chosen for item in items)
        colours = [[uses[item] for _, (_, uses) in chosen if item in uses] for item in "xy"]
        agree = all(len(given) < 2 or (len(set(given)) == 1 and given[0]) for given in colours)
        if agree and all(least <= times[item] <= most for item, (least, most) in primary.items()):
            solutions.append(tuple(at for at, _ in chosen))
    return "\n".join(lines), sorted(solutions)
