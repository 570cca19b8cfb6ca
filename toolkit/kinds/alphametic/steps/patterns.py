"""Arguments that need no trial: odd and even, and two letters that would have to be the same."""

from collections.abc import Hashable
from functools import partial

from toolkit.core.deduction import Deduction, Polynomial, State, Wording, members, set_of, settled
from toolkit.kinds.alphametic.steps.lines import Line
from toolkit.kinds.alphametic.steps.sides import Side, Values, substituted

_EFFORT = 2
_PARITY = ("even", "odd")


def by_pattern(line: Line, state: State) -> dict[Hashable, Deduction]:
    if line.relation != "=":
        return {}
    known = settled(state, line.names)
    polynomial = substituted(line.polynomial, known)
    return {**_parity(line, state, polynomial), **_twins(line, state, polynomial)}


def _parity(line: Line, state: State, polynomial: Polynomial) -> dict[Hashable, Deduction]:
    if (line.modulus or 0) % 2 or (line.carry_out and line.notation.base % 2):
        return {}
    unknown = [names for names in polynomial if names]
    odd = [names for names in unknown if polynomial[names] % 2]
    remainder = polynomial.get((), 0) % 2
    if not odd and unknown and remainder:
        return {"parity": Deduction({unknown[0][0]: 0}, _EFFORT, partial(_mismatch, line))}
    if (
        len(odd) != 1
        or len(odd[0]) != 1
        or not any(names[0] != line.carry_out for names in unknown if names not in odd)
    ):
        return {}
    (name,) = odd[0]
    values = set_of(value for value in members(state[name]) if value % 2 == remainder)
    if values == state[name] or (name in line.left.names and name in line.right.names):
        return {}
    return {"parity": Deduction({name: values}, _EFFORT, partial(_must_be, line, name, remainder))}


def _parity_of(line: Line, side: Side, state: State) -> str:
    """Of a side whose open unknowns all count an even number of times."""
    known = settled(state, side.names)
    return _PARITY[substituted(side.polynomial, known).get((), 0) % 2]


def _mismatch(line: Line, state: State) -> Wording:
    left, right = (_parity_of(line, side, state) for side in (line.left, line.right))
    written = line.left.written(settled(state, line.names), line.label)
    return Wording(line.claim(state), f"But {written} is always {left}, and it has to be {right}.")


def _must_be(line: Line, name: str, remainder: int, state: State) -> Wording:
    own, other = (line.left, line.right) if name in line.left.names else (line.right, line.left)
    known, label = settled(state, line.names), line.label(name)
    label = "the carry" if label == "carry" else label
    rest = Side([term for term in own.terms if (name,) not in term.factors], line.notation)
    total = _parity_of(line, other, state)
    if (own is line.right and line.carry_out) or not rest.terms:
        reason = f"Now {other.written(known, line.label)} is always {total}"
    elif len(rest.terms) == len(own.terms) - 1:
        part = rest.written(known, line.label)
        reason = f"The total is {total}, and {part} is {_parity_of(line, rest, state)}"
    else:
        reason = f"The total is {total}, and of the unknowns only {label} can change odd to even"
    return Wording(line.claim(state), f"{reason}, so {label} is {_PARITY[remainder]}.")


def _twins(line: Line, state: State, polynomial: Polynomial) -> dict[Hashable, Deduction]:
    polynomial = substituted(polynomial, {line.carry_out: 0}) if line.carry_out else polynomial
    unknown = list(dict.fromkeys(name for names in polynomial for name in names))
    if len(unknown) == 2 and (pair := _same(line, polynomial)):
        return {"twins": Deduction({pair[0]: 0}, _EFFORT, partial(_would_be_same, line, pair, {}))}
    found: dict[Hashable, Deduction] = {}
    for name in unknown if len(unknown) == 3 else ():
        if (
            abs(polynomial.get((name,), 0)) == 1
            and name in line.right.names
            and name in line.notation.distinct
        ):
            continue
        for value in members(state[name]):
            if pair := _same(line, substituted(polynomial, {name: value})):
                wording = partial(_would_be_same, line, pair, {name: value})
                found[name, value] = Deduction({name: state[name] ^ 1 << value}, _EFFORT, wording)
    return found


def _same(line: Line, polynomial: Polynomial) -> tuple[str, str] | None:
    """The two letters, if all that is left says that they end alike."""
    constant = polynomial.get((), 0)
    if constant % (
        line.modulus if line.modulus and line.modulus > line.notation.base else line.notation.base
    ):
        return None
    if line.modulus and line.modulus % line.notation.base:
        return None
    terms = sorted((k, names) for names, k in polynomial.items() if names)
    if [(k, len(names)) for k, names in terms] != [(-1, 1), (1, 1)]:
        return None
    (_, (after,)), (_, (before,)) = terms
    return (before, after) if {before, after} <= line.notation.distinct else None


def _would_be_same(line: Line, pair: tuple[str, str], tried: Values, state: State) -> Wording:
    before, after = map(line.label, pair)
    known = {**settled(state, line.names), **tried}
    left = line.left.written(known, line.label)
    if pair[0] in line.left.names and not line.right.polynomial.get(()):
        same = f"{after} would be the same as {before}"
        if left != before:
            same = f"{left} ends in {before}, and {same}"
    else:
        same = f"{line.written(known)}, and {after} would be the same as {before}"
    if not tried:
        return Wording(line.claim(state), f"But then {same}.")
    ((name, value),) = tried.items()
    return Wording(line.claim(state), f"If {line.notation.says(name, 1 << value, state)}, then {same}.")
