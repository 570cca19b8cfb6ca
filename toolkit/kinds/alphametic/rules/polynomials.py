"""One side of an equation, as a polynomial in its digits: AB + C is 10A + B + C.

No coefficient is negative, so a side is least and greatest where its digits are.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from toolkit.core.deduction import Polynomial
from toolkit.kinds.alphametic.ast import Place
from toolkit.kinds.alphametic.rules.notation import Notation, Number, Values


class Term(NamedTuple):
    times: int
    factors: tuple[Number, ...] = ()


def single(place: Place, times: int = 1) -> Term:
    return Term(times, ((place,),))


def names_in(*numbers: Number) -> tuple[str, ...]:
    return tuple(dict.fromkeys(place for number in numbers for place in number if isinstance(place, str)))


def combined(*weighted: tuple[int, Polynomial]) -> Polynomial:
    total: dict[tuple[str, ...], int] = {}
    for weight, polynomial in weighted:
        for names, coefficient in polynomial.items():
            total[names] = total.get(names, 0) + weight * coefficient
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
        self.numbers = [number for term in self.terms for number in term.factors]
        self.names = names_in(*self.numbers)

    @cached_property
    def polynomial(self) -> Polynomial:
        return combined(*((1, _expanded(term, self._notation.base)) for term in self.terms))

    @cached_property
    def size(self) -> float:
        """How many sums and products of single digits it takes to work out."""
        size, lengths = 0.0, []
        for times, factors in self.terms:
            length, *others = [*map(len, factors), *[len(str(times))] * (times != 1 or not factors)]
            for other in others:
                size += length * other * (1 if min(length, other) == 1 else 1.5)
                length += other - 1
            lengths.append(length)
        return size + sum(lengths) - max(lengths, default=0)

    def total(self, values: Values) -> int:
        """A digit that is multiplied by 0 need not be given."""
        total, base = 0, self._notation.base
        for product, factors in self.terms:
            for number in factors:
                value = 0
                for place in number:
                    value = value * base + (values.get(place, 0) if isinstance(place, str) else place)
                product *= value
            total += product
        return total

    def written(self, known: Values, symbol: Callable[[str], str] | None = None, carried: str = "") -> str:
        """With the known digits in place of their letters. A known carry is followed by `carried`."""
        parts, notation = [], self._notation
        for times, factors in self.terms:
            carry = factors[0][0] if len(factors) == 1 and factors[0][0] in notation.carries else None
            if isinstance(carry, str) and carry in known:
                parts += [f"{times * known[carry]}{carried}"] if known[carry] else []
                continue
            if isinstance(carry, str) and symbol:
                numbers = [symbol(carry)]
            else:
                numbers = [notation.written(number, known) for number in factors]
            parts.append(" × ".join(numbers if times == 1 and numbers else [str(times), *numbers]))
        return " + ".join(parts) or "0"

    def worked(self, values: Values, carried: str = "") -> str:
        """`9 + 1 + 1 = 11`, or just the total if there is nothing to work out."""
        written, total = self.written(values, carried=carried), str(self.total(values))
        return total if written.removesuffix(carried).isdecimal() else f"{written} = {total}"


def lone_number(terms: Sequence[Term]) -> Number | None:
    """The number, if that is all there is."""
    return (
        terms[0].factors[0]
        if len(terms) == 1 and terms[0].times == 1 and len(terms[0].factors) == 1
        else None
    )
