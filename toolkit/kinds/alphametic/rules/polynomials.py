"""One side of an equation, as a polynomial in its digits: AB + C is 10A + B + C.

No coefficient is negative, so a side is least and greatest where its digits are.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from toolkit.core.deduction import Polynomial, State
from toolkit.kinds.alphametic.ast import Place
from toolkit.kinds.alphametic.rules.notation import Notation

Values = Mapping[str, int]
Number = tuple[Place, ...]

_MOST_KEPT_APART = 4  # of the letters on a side, this many of the heaviest take different digits in a bound


class Term(NamedTuple):
    times: int
    factors: tuple[Number, ...] = ()


class Extreme(NamedTuple):
    total: int
    values: Values


def single(place: Place, times: int = 1) -> Term:
    return Term(times, ((place,),))


def combined(*weighted: tuple[int, Polynomial]) -> Polynomial:
    total: Counter[tuple[str, ...]] = Counter()
    for weight, polynomial in weighted:
        for names, coefficient in polynomial.items():
            total[names] += weight * coefficient
    return {names: coefficient for names, coefficient in total.items() if coefficient}


def substituted(polynomial: Polynomial, known: Values) -> Polynomial:
    total: dict[tuple[str, ...], int] = {}
    for names, coefficient in polynomial.items():
        unknown: tuple[str, ...] = ()
        for name in names:
            if name in known:
                coefficient *= known[name]
            else:
                unknown += (name,)
        total[unknown] = total.get(unknown, 0) + coefficient
    return {names: coefficient for names, coefficient in total.items() if coefficient}


def _expanded(term: Term, base: int) -> Polynomial:
    product: Polynomial = {(): term.times}
    for number in term.factors:
        pieces = [
            (
                base**at,
                {tuple(sorted((*names, place))): times} if isinstance(place, str) else {names: times * place},
            )
            for at, place in enumerate(reversed(number))
            for names, times in product.items()
        ]
        product = combined(*pieces)
    return product


class Side:
    def __init__(self, terms: Iterable[Term], notation: Notation) -> None:
        self.terms, self._notation = tuple(terms), notation
        self.polynomial = combined(*((1, _expanded(term, notation.base)) for term in self.terms))
        places = (place for term in self.terms for number in term.factors for place in number)
        self.names = tuple(dict.fromkeys(place for place in places if isinstance(place, str)))
        weights = {x: sum(k for names, k in self.polynomial.items() if x in names) for x in self.names}
        self._letters = sorted(notation.distinct.intersection(self.names), key=lambda x: (-weights[x], x))
        self._extremes: dict[tuple[int, ...], Extreme] = {}

    def total(self, values: Values) -> int:
        total = 0
        for names, coefficient in self.polynomial.items():
            for name in names:
                coefficient *= values[name]
            total += coefficient
        return total

    def extreme(self, state: State, greatest: bool) -> Extreme:
        """A bound on the side, with the digits that give it."""
        key = (greatest, *[state[name] for name in self.names])
        if key not in self._extremes:
            apart = [name for name in self._letters if state[name].bit_count() > 1][:_MOST_KEPT_APART]
            sets = dict(zip(self.names, key[1:], strict=True))
            found = self._best(sets, apart, greatest) or self._best(sets, [], greatest)
            assert found
            self._extremes[key] = found
        return self._extremes[key]

    def _best(self, sets: State, apart: list[str], greatest: bool) -> Extreme | None:
        """Each takes its own extreme digit. Where two letters want the same one, either must give way."""
        values = {name: (each if greatest else each & -each).bit_length() - 1 for name, each in sets.items()}
        owners: dict[int, str] = {}
        for name in apart:
            digit = values[name]
            if owners.setdefault(digit, name) != name:
                losers = [x for x in (name, owners[digit]) if sets[x] != 1 << digit]
                tried = (self._best({**sets, x: sets[x] ^ 1 << digit}, apart, greatest) for x in losers)
                best = max if greatest else min
                return best(filter(None, tried), key=lambda each: each.total, default=None)
        return Extreme(self.total(values), values)

    def written(self, known: Values, label: Callable[[str], str], before: State | None = None) -> str:
        """With the known digits in place of their letters. A carry of 0 is left out, unless open `before`."""
        parts = []
        for times, factors in self.terms:
            carry = factors[0][0] if len(factors) == 1 and factors[0][0] in self._notation.carries else None
            if isinstance(carry, str) and carry in known:
                if known[carry] or (before and before[carry] != 1):
                    parts.append(str(times * known[carry]))
            else:
                numbers = ["".join(_digit(place, known, label) for place in number) for number in factors]
                parts.append(" × ".join(numbers if times == 1 and numbers else [str(times), *numbers]))
        return " + ".join(parts) or "0"

    def worked(self, values: Values, before: State) -> str:
        """`9 + 1 + 1 = 11`, or just the total if there is nothing to work out."""
        written, total = self.written(values, str, before), str(self.total(values))
        return total if written.isdecimal() else f"{written} = {total}"


def _digit(place: Place, known: Values, label: Callable[[str], str]) -> str:
    return str(place) if isinstance(place, int) else str(known[place]) if place in known else label(place)


def lone_number(terms: Sequence[Term]) -> Number | None:
    """The number, if that is all there is."""
    return (
        terms[0].factors[0]
        if len(terms) == 1 and terms[0].times == 1 and len(terms[0].factors) == 1
        else None
    )


def signed(polynomial: Polynomial, notation: Notation) -> str:
    """`E + 10 - N`, with what is taken away last."""
    text = ""
    for names, k in sorted(polynomial.items(), key=lambda item: (item[1] < 0, not item[0])):
        factors = [str(abs(k))] if abs(k) != 1 or not names else []
        text += f" {'+' if k > 0 else '-'} {' × '.join([*factors, *map(notation.label, names)])}"
    return text.removeprefix(" + ") if text.startswith(" + ") else f"0{text}"
