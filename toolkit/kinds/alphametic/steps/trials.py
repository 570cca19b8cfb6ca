"""Try each choice of a line's few open digits, and work out the rest from it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from toolkit.core.deduction import State, members, settled
from toolkit.kinds.alphametic.steps.lines import Line
from toolkit.kinds.alphametic.steps.sides import Values, substituted

MOST_CHOICES = 30  # what a reader with a pencil can be asked to try in one step


class Fit(NamedTuple):
    """Digits that satisfy the arithmetic. They do not work if one of them is taken or ruled out."""

    values: Values
    works: bool


class Trials(NamedTuple):
    tried: list[str]
    found: list[str]  # the letters that are worked out from each choice
    fits: list[Fit]
    misfits: list[Values]  # the choices from which nothing could be worked out

    def ways(self) -> list[Values]:
        return [fit.values for fit in self.fits if fit.works]


def trials(line: Line, state: State, other_way: bool = False) -> Trials | None:
    """None if there is too much to try. With `other_way`, the second-best letter is the one worked out."""
    unknown = line.unknown(state)
    letters = [name for name in unknown if name not in line.notation.carries]
    to_read = [name for name in letters if name not in line.left.names] if line.answer else []
    # Finding the digit under the rule is just adding up, so that is preferred where it costs little.
    letters.sort(key=lambda x: -state[x].bit_count() * (1 if x in line.left.names else 1.5))
    found = to_read or (letters[1:2] if other_way else letters[:1])
    if other_way and (to_read or len(letters) != 2):
        return None
    tried = [name for name in unknown if name not in found and name != line.carry_out]
    if prod([state[name].bit_count() for name in tried]) > MOST_CHOICES:
        return None
    made = Trials(tried, found, [], [])
    (_read_off if to_read else _solve)(line, state, made)
    return made


def _choices(line: Line, state: State, tried: list[str]) -> Iterator[tuple[dict[str, int], int]]:
    """Each choice, with the set of digits that its letters use."""
    is_letter = [name in line.notation.distinct for name in tried]
    for choice in product(*[members(state[name]) for name in tried]):
        used = 0
        for digit, counts in zip(choice, is_letter, strict=True):
            if counts:
                if used >> digit & 1:
                    break
                used |= 1 << digit
        else:
            yield dict(zip(tried, choice, strict=True)), used


def _read_off(line: Line, state: State, made: Trials) -> None:
    """Work out the left side, and lay its digits over the number on the right."""
    known, distinct = settled(state, line.names), line.notation.distinct
    for choice, _ in _choices(line, state, made.tried):
        values = {**known, **choice}
        rest, matches = line.left.total(values), True
        for place in reversed(line.answer or ()):
            rest, digit = divmod(rest, line.notation.base)
            matches &= digit == (values.setdefault(place, digit) if isinstance(place, str) else place)
        if not matches or (rest and not line.modulus):
            made.misfits.append(choice)
            continue
        digits = [digit for name, digit in values.items() if name in distinct]
        works = len(set(digits)) == len(digits) and all(state[x] >> values[x] & 1 for x in made.found)
        made.fits.append(Fit({name: values[name] for name in (*made.tried, *made.found)}, works))


def _solve(line: Line, state: State, made: Trials) -> None:
    """Solve for the last letter, if there is one, and for the carry out."""
    base, known = line.notation.base, settled(state, line.names)
    last = made.found[0] if made.found else ""
    out = None if line.carry_out in known else line.carry_out
    polynomial = substituted(line.polynomial, {**known, out: 0} if out else known)
    terms = [(k, names.count(last), [x for x in names if x != last]) for names, k in polynomial.items()]
    degree = max((power for _, power, _ in terms), default=0)
    for choice, used in _choices(line, state, made.tried):
        powers = [0] * (degree + 1)
        for coefficient, power, names in terms:
            for name in names:
                coefficient *= choice[name]
            powers[power] += coefficient
        roots = _roots(tuple(powers), line.sense, base if out else line.modulus, base if last else 1)
        if not roots:
            made.misfits.append(choice)
        for digit, total in roots:
            values, works = choice.copy(), True
            if last:
                values[last] = digit
                free = state[last] & ~used if last in line.notation.distinct else state[last]
                works = bool(free >> digit & 1)
            if out:
                values[out] = total // base
                works = works and bool(state[out] >> values[out] & 1)
            made.fits.append(Fit(values, works))


@lru_cache(maxsize=1 << 14)
def _roots(powers: tuple[int, ...], sense: str, modulus: int | None, base: int) -> list[tuple[int, int]]:
    """Each digit that satisfies a polynomial in one unknown, with the polynomial's value there."""
    totals = [(digit, sum(k * digit**power for power, k in enumerate(powers))) for digit in range(base)]
    if sense == "==":
        return [(digit, total) for digit, total in totals if not (total % modulus if modulus else total)]
    return [(digit, total) for digit, total in totals if (total != 0 if sense == "!=" else total >= 0)]


def narrowing(names: tuple[str, ...], state: State, ways: Sequence[Values]) -> State:
    """What is left of the unknowns, if these are the only ways."""
    unknown = [name for name in names if state[name].bit_count() > 1]
    if not ways:
        return {(unknown or names)[0]: 0}
    leaves = {name: sum({1 << way[name] for way in ways}) for name in unknown if name in ways[0]}
    return {name: values for name, values in leaves.items() if values != state[name]}
