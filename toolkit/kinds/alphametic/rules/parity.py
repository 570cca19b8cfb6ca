"""Deduce from a column's last digit, with no trial: by odd and even, or as two letters would be equal.

If A + A ends in B with no carry in, B is even. If A + B ends in C, then B is not 0, or C would be A.
"""

from collections.abc import Hashable
from functools import partial

from toolkit.core.deduction import Deduction, Polynomial, State, Wording, members, set_of, settled
from toolkit.kinds.alphametic.rules.notation import choices
from toolkit.kinds.alphametic.rules.polynomials import Side, Values, substituted
from toolkit.kinds.alphametic.rules.premises import Premise

_EFFORT = 1.5
_PARITY = ("even", "odd")


def by_parity(premise: Premise, state: State) -> dict[Hashable, Deduction]:
    """For an equation whose digits each stand alone, as in a column."""
    polynomial = substituted(premise.polynomial, settled(state, premise.names))
    if premise.carry_out and state[premise.carry_out].bit_count() > 1:
        polynomial = substituted(polynomial, {premise.carry_out: 0})  # it only adds tens
        if premise.notation.base % 2:
            return _twins(premise, state, polynomial)
    return {**_parity(premise, state, polynomial), **_twins(premise, state, polynomial)}


def _parity(premise: Premise, state: State, polynomial: Polynomial) -> dict[Hashable, Deduction]:
    unknown = [names for names in polynomial if names]
    odd = [names for names in unknown if polynomial[names] % 2]
    remainder = polynomial.get((), 0) % 2
    if (
        len(odd) > 1
        or len(odd) == len(unknown)
        or any(x in premise.right.names and state[x].bit_count() > 1 for x in premise.left.names)
    ):
        return {}
    if not odd:
        return (
            {"parity": Deduction({unknown[0][0]: 0}, _EFFORT, partial(_mismatch, premise))}
            if remainder
            else {}
        )
    name, *others = odd[0]
    values = set_of(value for value in members(state[name]) if value % 2 == remainder)
    if others or values == state[name]:
        return {}
    return {"parity": Deduction({name: values}, _EFFORT, partial(_must_be, premise, name, remainder))}


def _parity_of(side: Side, state: State) -> str:
    """Of a side whose open unknowns all count an even number of times."""
    return _PARITY[substituted(side.polynomial, settled(state, side.names)).get((), 0) % 2]


def _mismatch(premise: Premise, state: State) -> Wording:
    written = premise.left.written(settled(state, premise.names), premise.label)
    left, right = _parity_of(premise.left, state), _parity_of(premise.right, state)
    return Wording(premise.claim(state), f"But {written} is always {left}, and we need it to be {right}.")


def _must_be(premise: Premise, name: str, remainder: int, state: State) -> Wording:
    own, other = (
        (premise.left, premise.right) if name in premise.left.names else (premise.right, premise.left)
    )
    known, total = settled(state, premise.names), _parity_of(other, state)
    rest = Side([term for term in own.terms if (name,) not in term.factors], premise.notation)
    part = rest.written(known, premise.label)
    if part == "0" or (own is premise.right and premise.carry_out and premise.notation.base % 2 == 0):
        reason = f"{other.written(known, premise.label)} is always {total}"
    else:
        reason = f"We need an {total} total, and {part} is {_parity_of(rest, state)}"
    argument = f"{reason}, so {premise.noun(name)} is {_PARITY[remainder]}."
    return Wording(premise.claim(state), argument, f"But it can only be {choices(state[name])}.")


def _twins(premise: Premise, state: State, polynomial: Polynomial) -> dict[Hashable, Deduction]:
    unknown = list(dict.fromkeys(name for names in polynomial for name in names))
    if len(unknown) == 2 and (pair := _same(premise, polynomial)):
        return {"twins": Deduction({pair[0]: 0}, _EFFORT, partial(_would_be_same, premise, pair, {}))}
    found: dict[Hashable, Deduction] = {}
    for name in unknown if len(unknown) == 3 else ():
        if not premise.notation.distinct.issuperset(other for other in unknown if other != name):
            continue
        is_factor = any(len(names) > 1 for names in polynomial)
        for value in members(state[name]):
            is_round = (
                polynomial.get((), 0) + value * polynomial.get((name,), 0)
            ) % premise.notation.base == 0
            if (is_round or is_factor) and (pair := _same(premise, substituted(polynomial, {name: value}))):
                wording = partial(_would_be_same, premise, pair, {name: value})
                found[name, value] = Deduction({name: state[name] ^ 1 << value}, _EFFORT, wording)
    return found


def _same(premise: Premise, polynomial: Polynomial) -> tuple[str, str] | None:
    """The two letters, if all that is left says that they end alike."""
    terms = sorted((k, names) for names, k in polynomial.items() if names)
    if polynomial.get((), 0) % premise.notation.base or [(k, len(x)) for k, x in terms] != [(-1, 1), (1, 1)]:
        return None
    (_, (after,)), (_, (before,)) = terms
    return (before, after) if {before, after} <= premise.notation.distinct else None


def _would_be_same(premise: Premise, pair: tuple[str, str], tried: Values, state: State) -> Wording:
    before, after = pair
    known = {**settled(state, premise.names), **tried}
    left, same = premise.left.written(known, premise.label), f"{after} would be the same as {before}"
    if not premise.where:
        same = f"{premise.written(known)}, so {same}"
    elif left != before:
        same = f"{left} ends in {before}, so {same}"
    supposing = "".join(
        f"If {premise.notation.says(name, 1 << value)}, then" for name, value in tried.items()
    )
    return Wording(premise.claim(state), f"{supposing or 'But'} {same}.")
