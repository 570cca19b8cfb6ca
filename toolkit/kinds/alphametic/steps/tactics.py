"""Tactics: which arguments are tried on a line, on two columns together, and on the whole sum."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

from toolkit.core.deduction import (
    Compares,
    Deduction,
    Differ,
    Fact,
    Polynomial,
    State,
    Tactic,
    Wording,
    settled,
)
from toolkit.core.text import listing
from toolkit.kinds.alphametic.steps.lines import Column, Line
from toolkit.kinds.alphametic.steps.notation import Notation, capital
from toolkit.kinds.alphametic.steps.patterns import by_pattern
from toolkit.kinds.alphametic.steps.sides import Term, Values, combined, single, substituted
from toolkit.kinds.alphametic.steps.size import by_size
from toolkit.kinds.alphametic.steps.trying import by_trial

Argument = Callable[[Line, State], Mapping[Hashable, Deduction]]
Deductions = Mapping[Hashable, Deduction]

_MOST_LEFT_OF_TWO = 3  # two columns are put together only if that leaves so few unknowns
_MOST_LEFT_OF_NINES = 3


def _differ(names: Sequence[str], notation: Notation) -> Differ:
    return Differ(tuple(name for name in names if name in notation.distinct))


def _balanced(polynomial: Polynomial, notation: Notation) -> Line:
    """An equation with what is added on the left, and what is taken away on the right."""
    terms = sorted(
        polynomial.items(), key=lambda item: (not item[0], item[0][:1] in [(x,) for x in notation.carries])
    )
    left, right = (
        [Term(k * sign, tuple((x,) for x in names)) for names, k in terms if k * sign > 0] for sign in (1, -1)
    )
    if not any(term.factors for term in left):
        left, right = right, left
    return Line(left, "=", right, notation)


def _led_in(deductions: Deductions, extra: float, claim: Callable[[State], str], tag: Hashable) -> Deductions:
    """Deductions from a line that had first to be worked out."""

    def wording(inner: Callable[[State], Wording], state: State) -> Wording:
        return Wording(claim(state), inner(state).argument)

    return {
        (tag, key): Deduction(each.leaves, each.effort + extra, partial(wording, each.wording))
        for key, each in deductions.items()
    }


class OnLine(Tactic):
    def __init__(self, line: Line, argument: Argument, rule: str, column: int | None = None) -> None:
        self._line, self._argument = line, argument
        self.rule, self.names, self.topic = rule, line.names, line
        self.where = line.where
        self.columns = (column,) if column else None
        self.least_effort = 1 if argument is by_trial else 1.5

    def deduce(self, state: State) -> Deductions:
        return self._argument(self._line, state)

    def facts(self) -> tuple[Fact, ...]:
        return self._line.fact(), _differ(self.names, self._line.notation)


class TwoColumns(Tactic):
    """One column says what an unknown is, and that is put into another."""

    least_effort = 5
    advanced = True

    def __init__(self, first: Column, second: Column, rule: str, columns: tuple[int, int] | None) -> None:
        self._pair, self._notation = (first, second), first.notation
        self.rule, self.columns, self.topic = rule, columns, self
        self.names = tuple(dict.fromkeys((*first.names, *second.names)))
        self._shared = [name for name in first.names if name in second.names]
        self._lines: dict[Hashable, Line] = {}

    def deduce(self, state: State) -> Deductions:
        pivots = [name for name in self._shared if state[name].bit_count() > 1]
        if not pivots:
            return {}
        known = settled(state, self.names)
        first, second = (substituted(column.polynomial, known) for column in self._pair)
        found: dict[Hashable, Deduction] = {}
        seen = []
        for pivot in pivots:
            a, b = first.get((pivot,), 0), second.get((pivot,), 0)
            if not (a and b) or 1 not in (abs(a), abs(b)):
                continue
            # The shorter column is the one that is put into the other.
            swapped = abs(a) != 1 or (abs(b) == 1 and len(second) < len(first))
            source, target = (second, first) if swapped else (first, second)
            left = combined((1, target), (-a * b, source))
            unknown = [names for names in left if names]
            if (
                len(unknown) > _MOST_LEFT_OF_TWO
                or left in seen
                or any(len(names) > 1 for names in (*first, *second))
            ):
                continue
            seen += [left, combined((-1, left))]
            key = tuple(left.items())
            if key not in self._lines:
                self._lines[key] = _balanced(left, self._notation)
            line = self._lines[key]
            claim = partial(self._claim, pivot, swapped, line)
            if not unknown:
                if left:
                    wording = partial(lambda claim, state: Wording(claim(state), ""), claim)
                    found[pivot] = Deduction({pivot: 0}, self.least_effort, wording)
                continue
            for tag, argument in enumerate((by_trial, by_size, by_pattern)):
                found |= _led_in(argument(line, state), self.least_effort - 1, claim, (pivot, tag))
        return found

    def _claim(self, pivot: str, swapped: bool, line: Line, state: State) -> str:
        source, target = self._pair[::-1] if swapped else self._pair
        known, notation = settled(state, self.names), self._notation
        carries = [name for name in self.names if name in notation.carries and name not in known]
        naming = listing([f"{name} for the carry to {notation.carries[name]}" for name in carries])
        polynomial = substituted(source.polynomial, known)
        value = _signed(combined((-polynomial[pivot,], polynomial), (1, {(pivot,): 1})), notation)
        said, meant = _plainly(source, known), f"{notation.label(pivot)} = {value}"
        so = "" if said.split(" = ") in (meant.split(" = "), meant.split(" = ")[::-1]) else f", so {meant}"
        return (
            (f"Write {naming}. " if carries else "")
            + f"{capital(source.heading)}: {said}{so}. {capital(target.heading)}: {_plainly(target, known)}. "
            + f"Put {value} in place of {notation.label(pivot)} there, and it comes down to {line.written({})}."
        )

    def facts(self) -> tuple[Fact, ...]:
        return *(column.fact() for column in self._pair), _differ(self.names, self._notation)


def _plainly(column: Column, known: Values) -> str:
    """The column as an equation, with each carry by its name."""
    left, right = (side.written(known, column.notation.label) for side in (column.left, column.right))
    return f"{left} = {column.right.total(known) if known.keys() >= set(column.right.names) else right}"


def _signed(polynomial: Polynomial, notation: Notation) -> str:
    text = ""
    for names, k in sorted(polynomial.items(), key=lambda item: (item[1] < 0, not item[0])):
        factors = [str(abs(k))] if abs(k) != 1 or not names else []
        text += f" {'+' if k > 0 else '-'} {' × '.join([*factors, *map(notation.label, names)])}"
    return text.removeprefix(" + ") if text.startswith(" + ") else f"0{text}"


class Total(Tactic):
    """The whole sum by size, with each letter counted once at its full weight."""

    rule = "total"
    least_effort = 8
    advanced = True

    def __init__(self, whole: Line) -> None:
        self._whole, self.names = whole, whole.names
        self._lines: dict[Hashable, Line] = {}

    def deduce(self, state: State) -> Deductions:
        known = settled(state, self.names)
        key = tuple(known.items())
        if key not in self._lines:
            polynomial = substituted(self._whole.polynomial, known)
            heaviest = dict(sorted(polynomial.items(), key=lambda item: -abs(item[1])))
            self._lines[key] = _balanced(heaviest, self._whole.notation)
        line = self._lines[key]
        return _led_in(
            by_size(line, state), self.least_effort + len(line.names) / 2, partial(self._claim, line), "total"
        )

    def _claim(self, line: Line, state: State) -> str:
        whole = self._whole.written(settled(state, self.names) if self._whole.notation.base == 10 else {})
        return f"In {whole}, add up each letter's place values and cancel: {line.written({})}."

    def facts(self) -> tuple[Fact, ...]:
        return self._whole.fact(), _differ(self.names, self._whole.notation)


class _Multiple(Line):
    """A sum that the modulus divides."""

    def written(self, known: Values) -> str:
        return f"{self.left.written(known, self.label)} is a multiple of {self.modulus}"

    def shown(self, values: Values) -> str:
        return self.left.worked(values)

    def refuted(self, values: Values) -> str:
        return f"{self.left.worked(values)} is no multiple of {self.modulus}"


class Nines(Tactic):
    """Casting out nines. If the letters use up the digits, their total is known, and most of them cancel."""

    rule = "remainder"
    least_effort = 10
    advanced = True

    def __init__(self, whole: Line, pool_total: int | None) -> None:
        self._whole, self._pool_total, self.names = whole, pool_total, whole.names
        self._modulus = whole.notation.base - 1
        self._counts = {x: self._small(whole.polynomial.get((x,), 0)) for x in self.names}
        self._lines: dict[Hashable, tuple[int, _Multiple] | None] = {}

    def _small(self, count: int) -> int:
        return (count + self._modulus // 2) % self._modulus - self._modulus // 2

    def deduce(self, state: State) -> Deductions:
        known = settled(state, self.names)
        key = tuple(known.items())
        if key not in self._lines:
            self._lines[key] = self._reduced(known)
        if not (reduced := self._lines[key]):
            return {}
        shift, line = reduced
        return _led_in(by_trial(line, state), self.least_effort, partial(self._claim, shift, line), "nines")

    def _reduced(self, known: Values) -> tuple[int, _Multiple] | None:
        counts = [count for name, count in self._counts.items() if name not in known]
        shift = Counter(counts).most_common(1)[0][0] if self._pool_total is not None and counts else 0
        if not 0 < len(counts) - counts.count(shift) <= _MOST_LEFT_OF_NINES:
            return None
        shifted = {name: count - shift for name, count in self._counts.items()}
        constant = self._whole.polynomial.get((), 0) + shift * (self._pool_total or 0)
        constant += sum(shifted[name] * value for name, value in known.items())
        weights = {name: count for name, count in shifted.items() if count and name not in known}
        sign = min((1, -1), key=lambda sign: sum(sign * k % self._modulus for k in weights.values()))
        terms = [single(name, sign * count % self._modulus) for name, count in weights.items()]
        line = _Multiple([*terms, Term(sign * constant % self._modulus)], "=", [], self._whole.notation)
        line.modulus = self._modulus
        return shift, line

    def _claim(self, shift: int, line: Line, state: State) -> str:
        notation, modulus = self._whole.notation, self._modulus
        counts = {(name,): count for name, count in self._counts.items() if count}
        difference = _signed(
            combined((1, counts), (self._whole.polynomial.get((), 0) % modulus, {(): 1})), notation
        )
        sentences = [
            f"Cast out {'nines' if modulus == 9 else f'{modulus}s'}: a number and the sum of its digits differ by a"
            f" multiple of {modulus}. The digits above the rule, less those below, come to {difference},"
            f" which must be a multiple of {modulus}."
        ]
        if shift:
            action = "take that away" if shift > 0 else "add that on"
            times = "" if abs(shift) == 1 else f" {abs(shift)} times"
            sentences.append(
                f"The letters use every digit, so together they make {self._pool_total}; {action}{times}."
            )
        known = "With the digits that we know, and" if settled(state, self.names) else "With"
        return " ".join([*sentences, f"{known} whole {modulus}s dropped, {line.written({})}."])

    def facts(self) -> tuple[Fact, ...]:
        fact = Compares(self._whole.polynomial, "==", self._modulus)
        return fact, _differ(self.names, self._whole.notation)
