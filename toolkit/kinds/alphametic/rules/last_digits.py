"""Deduce from a last digit with no trial: odd and even, multiples, squares, and letters that would be equal.

If A + A ends in B, then B is even. If A + B ends in C, then B is not 0, or C would be A.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, partial
from math import gcd
from typing import NamedTuple

from toolkit.core.deduction import (
    Deduction,
    Deductions,
    Polynomial,
    State,
    Wording,
    Worksheet,
    greatest,
    set_of,
)
from toolkit.kinds.alphametic.rules.bounds import concluding
from toolkit.kinds.alphametic.rules.case_analysis import is_not_worth_noting
from toolkit.kinds.alphametic.rules.notation import Values, choices
from toolkit.kinds.alphametic.rules.polynomials import Side, substituted
from toolkit.kinds.alphametic.rules.premises import Premise, Reduced

_EFFORT = 3.5
_PARITY = ("even", "odd")
_EVENS = int("01" * 64, 2)
_SQUARE_ENDINGS = set_of(digit**2 % 10 for digit in range(10))
_OWN_ENDINGS = set_of(digit for digit in range(10) if digit**2 % 10 == digit)


class Finding(NamedTuple):
    names: tuple[str, ...]
    allowed: int
    wording: Callable[[Worksheet], Wording]


def by_last_digit(premise: Premise, state: State) -> Deductions:
    """For an equation whose digits each stand alone, as in a column."""
    found: dict[Hashable, Deduction] = {}
    for key, (names, allowed, wording) in _findings(premise, premise.reduced(state)).items():
        leaves = {name: state[name] & allowed for name in names if state[name] & ~allowed}
        if (key != "either" or len(leaves) == 2) and not is_not_worth_noting(leaves, premise.notation):
            found[key] = Deduction(leaves, _EFFORT, wording)
    return found


@lru_cache(maxsize=1 << 12)
def _findings(premise: Premise, reduced: Reduced) -> dict[Hashable, Finding]:
    """They depend only on which digits are settled."""
    unknown = [name for name in reduced.unknown if name != reduced.carry_out]
    if premise.modulus == 10 and len(unknown) == 1:
        (name,) = unknown
        if reduced.polynomial == {(name, name): 1, (name,): -1}:
            saying = "In the table of squares, only 0, 1, 5 and 6 do that."
            wording = partial(_said, premise, saying, name, _OWN_ENDINGS)
            return {"itself": Finding((name,), _OWN_ENDINGS, wording)}
    if (
        not unknown
        or len(unknown) > 4
        or any(x in premise.right.names for x in premise.left.names if x in unknown)
    ):
        return {}
    # A carry that goes out only adds tens.
    polynomial = {names: k for names, k in reduced.polynomial.items() if names != (reduced.carry_out,)}
    found = dict(_twins(premise, reduced.known, polynomial, unknown))
    if premise.notation.base % 2 == 0 or not (reduced.carry_out or premise.modulus):
        found.update(_parity(premise, reduced.known, polynomial))
    if premise.notation.base == 10 and (reduced.carry_out or premise.modulus == 10):
        found.update(_endings(premise, reduced, polynomial))
    if not (reduced.carry_out or premise.modulus):
        found.update(_multiples(premise, reduced))
        found.update(_last_digit(premise, reduced) if premise.notation.base == 10 else ())
    return found


def _parity(premise: Premise, known: Values, polynomial: Polynomial) -> Iterator[tuple[Hashable, Finding]]:
    terms = [names for names in polynomial if names]
    odd, remainder = [names for names in terms if polynomial[names] % 2], polynomial.get((), 0) % 2
    if terms and not odd and remainder:
        yield "parity", Finding(terms[0][:1], 0, partial(_mismatch, premise, known))
    elif len(odd) == 1 < len(terms) and len(odd[0]) == 1:
        name = odd[0][0]
        yield (
            "parity",
            Finding((name,), _EVENS << remainder, partial(_must_be, premise, known, name, remainder)),
        )


def _multiples(premise: Premise, reduced: Reduced) -> Iterator[tuple[Hashable, Finding]]:
    """If 4 × B = 5 × A, then 5 divides B."""
    for name, weight in reduced.weights.items():
        factor = gcd(*(k for names, k in reduced.polynomial.items() if names != (name,)))
        if factor > 2 and gcd(factor, weight) == 1 and len(reduced.unknown) > 1:
            allowed = set_of(range(0, premise.notation.loosest(name, True) + 1, factor))
            noun = premise.noun(name)
            saying = (
                f"Every part without {noun} is a multiple of {factor}. Then so is {noun}: {choices(allowed)}."
            )
            yield (name, factor), Finding((name,), allowed, partial(_said, premise, saying, name, allowed))


def _last_digit(premise: Premise, reduced: Reduced) -> Iterator[tuple[Hashable, Finding]]:
    """If 10 × C + B = 89, then B is 9."""
    match [(names, k) for names, k in reduced.polynomial.items() if names and k % 10]:
        case [((name,), 1 | -1 as weight)] if (
            len(reduced.unknown) > 1 and name not in premise.notation.carries
        ):
            allowed, saying = 1 << -weight * reduced.constant % 10, "Tens do not change the last digit."
            yield "last digit", Finding((name,), allowed, partial(_said, premise, saying, name, allowed))


def _parity_of(side: Side, known: Values) -> str:
    """Of a side whose open unknowns all count an even number of times."""
    return _PARITY[substituted(side.polynomial, known).get((), 0) % 2]


def _mismatch(premise: Premise, known: Values, sheet: Worksheet) -> Wording:
    left, right = _parity_of(premise.left, known), _parity_of(premise.right, known)
    return Wording(
        premise.claim(sheet.known), [f"But the left side is always {left}, and the right is {right}."]
    )


def _must_be(premise: Premise, known: Values, name: str, remainder: int, sheet: Worksheet) -> Wording:
    notation = premise.notation
    own, other = (
        (premise.left, premise.right) if name in premise.left.names else (premise.right, premise.left)
    )
    rest, total = Side([x for x in own.terms if (name,) not in x.factors], notation), _parity_of(other, known)
    part = rest.written(known, premise.symbol)
    if part == "0" or (own is premise.right and premise.carry_out and notation.base % 2 == 0):
        reason = f"{other.written(known, premise.symbol)} is always {total}"
    else:
        reason = f"the total is {total}, and {part} is always {_parity_of(rest, known)}"
    follows = f"{premise.noun(name)} is {_PARITY[remainder]}"
    return concluding(premise.claim(sheet.known), reason, follows, name, _EVENS << remainder, notation, sheet)


def _endings(
    premise: Premise, reduced: Reduced, polynomial: Polynomial
) -> Iterator[tuple[Hashable, Finding]]:
    """What everyone knows of how a product ends."""
    terms, ending = {names: k for names, k in polynomial.items() if names}, -reduced.constant % 10
    below = next((names for names, k in terms.items() if k == -1 and len(names) == 1), ())
    factors, weight = next((item for item in terms.items() if item[0] != below), ((), 0))
    if len(terms) > bool(below) + bool(factors):
        return
    names: tuple[str, ...]
    if not below and len(factors) == 2 and weight == 1 and ending % 2:
        allowed = _EVENS << 1 if ending == 5 else set_of((1, 3, 7, 9))
        names, saying = factors, f"No multiple of 2 {'' if ending == 5 else 'or 5 '}ends in {ending}."
    elif not below or ending:
        return
    elif weight == 5:
        names, allowed, saying = below, set_of((0, 5)), "A multiple of 5 ends in 0 or 5."
    elif weight == 1 and len(factors) == 2 and factors[0] == factors[1]:
        names, allowed, saying = below, _SQUARE_ENDINGS, f"A square ends in {choices(_SQUARE_ENDINGS)}."
    elif len(factors) == 2 and {*factors, *below} <= premise.notation.distinct:
        names, allowed, saying = (
            factors,
            ~1,
            f"If {' or '.join(factors)} were 0, {below[0]} would be 0 as well.",
        )
    else:
        return

    yield (
        "ending",
        Finding(names, allowed, partial(_said, premise, saying, below[0] if names == below else "", allowed)),
    )


def _said(premise: Premise, saying: str, name: str, allowed: int, sheet: Worksheet) -> Wording:
    return Wording(
        premise.claim(sheet.known), [saying, name and premise.notation.bridge(name, allowed, sheet)]
    )


def _twins(
    premise: Premise, known: Values, polynomial: Polynomial, unknown: list[str]
) -> Iterator[tuple[Hashable, Finding]]:
    base = premise.notation.base
    if len(unknown) == 2 and (pair := _same(premise, polynomial)):
        yield "twins", Finding(pair[:1], 0, partial(_would_be_same, premise, known, pair, "", 0))
    if len(unknown) != 3:
        return
    struck: dict[str, tuple[int, tuple[str, str]]] = {}
    for name in unknown:
        weight, constant = polynomial.get((name,), 0), polynomial.get((), 0)
        is_a_factor = any(name in names and len(names) > 1 for names in polynomial)
        for value in [1] if is_a_factor else (x for x in range(base) if not (constant + x * weight) % base):
            if pair := _same(premise, substituted(polynomial, {name: value})):
                struck[name] = struck.get(name, (0,))[0] | 1 << value, pair
    for name, (values, pair) in struck.items():
        yield name, Finding((name,), ~values, partial(_would_be_same, premise, known, pair, name, values))
        if (other := pair[0]) in struck and other > name and struck[other] == (values, (name, pair[1])):
            either = partial(_either, premise, (name, other), pair[1], values)
            yield "either", Finding((name, other), ~values, either)


def _same(premise: Premise, polynomial: Polynomial) -> tuple[str, str] | None:
    """The two letters, if all that is left says that they end alike."""
    terms = sorted((k, names) for names, k in polynomial.items() if names)
    if polynomial.get((), 0) % premise.notation.base or [(k, len(x)) for k, x in terms] != [(-1, 1), (1, 1)]:
        return None
    (_, (after,)), (_, (before,)) = terms
    return (before, after) if {before, after} <= premise.notation.distinct else None


def _would_be_same(
    premise: Premise, known: Values, pair: tuple[str, str], name: str, values: int, sheet: Worksheet
) -> Wording:
    (before, after), claim = pair, premise.claim(sheet.known)
    values &= sheet.state.get(name, 0)
    rest = substituted(premise.left.polynomial, {**known, name: greatest(values)}).get((), 0)
    same = f"{after} would equal {before}"
    if rest and premise.where:
        amount = rest if values.bit_count() < 2 else "only tens"
        same = f"that {'would add' if name else 'adds'} {amount} to {before}, and {same}"
    if not name:
        return Wording(claim, [f"But {'then ' * (not rest)}{same}."])
    if name in premise.notation.carries:
        return Wording(
            claim, [f"With {f'a carry of {choices(values)}' if values > 1 else 'no carry'}, {same}."]
        )
    is_plain = (sheet.state[name] & ~values).bit_count() > 1
    supposing = f"If {premise.noun(name)} were {choices(values)}, {same}."
    return Wording(claim, [supposing], conclusion=f"{premise.noun(name)} is not {choices(values)}" * is_plain)


def _either(premise: Premise, names: tuple[str, str], after: str, values: int, sheet: Worksheet) -> Wording:
    is_plain = all((sheet.state[name] & ~values).bit_count() > 1 for name in names)
    supposing = f"If {' or '.join(names)} were {choices(values)}, {after} would equal the other."
    return Wording(
        premise.claim(sheet.known), [supposing], conclusion=f"neither is {choices(values)}" * is_plain
    )
