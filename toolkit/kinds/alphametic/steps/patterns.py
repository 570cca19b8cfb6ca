"""Arguments that need no trial: odd and even, and two letters that would have to be the same."""

from collections.abc import Hashable
from functools import partial

from toolkit.core.deduction import Deduction, Polynomial, State, Wording, members, set_of, settled
from toolkit.kinds.alphametic.steps.lines import Line
from toolkit.kinds.alphametic.steps.notation import choices
from toolkit.kinds.alphametic.steps.sides import Side, Values, substituted

_EFFORT = 1.5
_PARITY = ("even", "odd")


def by_pattern(line: Line, state: State) -> dict[Hashable, Deduction]:
    """For an equation whose digits each stand alone, as in a column."""
    polynomial = substituted(line.polynomial, settled(state, line.names))
    if line.carry_out and state[line.carry_out].bit_count() > 1:
        polynomial = substituted(polynomial, {line.carry_out: 0})  # it only adds tens
        if line.notation.base % 2:
            return _twins(line, state, polynomial)
    return {**_parity(line, state, polynomial), **_twins(line, state, polynomial)}


def _parity(line: Line, state: State, polynomial: Polynomial) -> dict[Hashable, Deduction]:
    unknown = [names for names in polynomial if names]
    odd = [names for names in unknown if polynomial[names] % 2]
    remainder = polynomial.get((), 0) % 2
    if (
        len(odd) > 1
        or len(odd) == len(unknown)
        or any(x in line.right.names and state[x].bit_count() > 1 for x in line.left.names)
    ):
        return {}
    if not odd:
        return (
            {"parity": Deduction({unknown[0][0]: 0}, _EFFORT, partial(_mismatch, line))} if remainder else {}
        )
    name, *others = odd[0]
    values = set_of(value for value in members(state[name]) if value % 2 == remainder)
    if others or values == state[name]:
        return {}
    return {"parity": Deduction({name: values}, _EFFORT, partial(_must_be, line, name, remainder))}


def _parity_of(side: Side, state: State) -> str:
    """Of a side whose open unknowns all count an even number of times."""
    return _PARITY[substituted(side.polynomial, settled(state, side.names)).get((), 0) % 2]


def _mismatch(line: Line, state: State) -> Wording:
    written = line.left.written(settled(state, line.names), line.label)
    left, right = _parity_of(line.left, state), _parity_of(line.right, state)
    return Wording(line.claim(state), f"But {written} is always {left}, and we need it to be {right}.")


def _must_be(line: Line, name: str, remainder: int, state: State) -> Wording:
    own, other = (line.left, line.right) if name in line.left.names else (line.right, line.left)
    known, total = settled(state, line.names), _parity_of(other, state)
    rest = Side([term for term in own.terms if (name,) not in term.factors], line.notation)
    part = rest.written(known, line.label)
    if part == "0" or (own is line.right and line.carry_out and line.notation.base % 2 == 0):
        reason = f"{other.written(known, line.label)} is always {total}"
    else:
        reason = f"We need an {total} total, and {part} is {_parity_of(rest, state)}"
    argument = f"{reason}, so {line.noun(name)} is {_PARITY[remainder]}."
    return Wording(line.claim(state), argument, f"But it can only be {choices(state[name])}.")


def _twins(line: Line, state: State, polynomial: Polynomial) -> dict[Hashable, Deduction]:
    unknown = list(dict.fromkeys(name for names in polynomial for name in names))
    if len(unknown) == 2 and (pair := _same(line, polynomial)):
        return {"twins": Deduction({pair[0]: 0}, _EFFORT, partial(_would_be_same, line, pair, {}))}
    found: dict[Hashable, Deduction] = {}
    for name in unknown if len(unknown) == 3 else ():
        if not line.notation.distinct.issuperset(other for other in unknown if other != name):
            continue
        is_factor = any(len(names) > 1 for names in polynomial)
        for value in members(state[name]):
            is_round = (polynomial.get((), 0) + value * polynomial.get((name,), 0)) % line.notation.base == 0
            if (is_round or is_factor) and (pair := _same(line, substituted(polynomial, {name: value}))):
                wording = partial(_would_be_same, line, pair, {name: value})
                found[name, value] = Deduction({name: state[name] ^ 1 << value}, _EFFORT, wording)
    return found


def _same(line: Line, polynomial: Polynomial) -> tuple[str, str] | None:
    """The two letters, if all that is left says that they end alike."""
    terms = sorted((k, names) for names, k in polynomial.items() if names)
    if polynomial.get((), 0) % line.notation.base or [(k, len(x)) for k, x in terms] != [(-1, 1), (1, 1)]:
        return None
    (_, (after,)), (_, (before,)) = terms
    return (before, after) if {before, after} <= line.notation.distinct else None


def _would_be_same(line: Line, pair: tuple[str, str], tried: Values, state: State) -> Wording:
    before, after = pair
    known = {**settled(state, line.names), **tried}
    left, same = line.left.written(known, line.label), f"{after} would be the same as {before}"
    if not line.where:
        same = f"{line.written(known)}, so {same}"
    elif left != before:
        same = f"{left} ends in {before}, so {same}"
    supposing = "".join(f"If {line.notation.says(name, 1 << value)}, then" for name, value in tried.items())
    return Wording(line.claim(state), f"{supposing or 'But'} {same}.")
