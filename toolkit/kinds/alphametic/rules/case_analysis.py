"""Case analysis on one premise: try each choice of its few open digits, and keep the values that fit.

If A × A ends in 9, trying each digit leaves 3 and 7. In constraint programming this is generalised arc
consistency, here only where the cases are few enough to write out.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from toolkit.core.deduction import Deduction, State, Wording, members, settled
from toolkit.core.steps import clauses
from toolkit.core.text import listing
from toolkit.kinds.alphametic.rules.notation import candidates, capital, choices
from toolkit.kinds.alphametic.rules.polynomials import Values, single, substituted
from toolkit.kinds.alphametic.rules.premises import Column, Premise

# The longest lists of sums that one step writes out.
_MOST_FITS = 6
_MOST_FAILURES = 8
_MOST_WAYS = 6
_MOST_MISSES = 3

NOTHING_WORKS = "So nothing works."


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


def by_cases(premise: Premise, state: State) -> dict[Hashable, Deduction]:
    found: dict[Hashable, Deduction] = {}
    for other_way in (False, True):
        if not (made := trials(premise, state, other_way)):
            break
        if not (leaves := narrowing(premise.names, state, made.ways())):
            break
        work = effort(premise, made)
        if work is not None and ("ways" not in found or work < found["ways"].effort):
            found["ways"] = Deduction(leaves, work, partial(_all_ways, premise, made))
        if len(made.fits) <= _MOST_FITS:
            break
        for name in made.tried:
            if left := leaves.get(name):
                misses = [
                    each
                    for each in (*(x.values for x in made.fits), *made.misfits)
                    if not left >> each[name] & 1
                ]
                if 0 < len(misses) <= _MOST_MISSES:
                    wording = partial(_missed, premise, made, name, left)
                    found[name] = Deduction({name: left}, 1.5 + len(misses) * premise.trial_cost, wording)
    return found


def effort(premise: Premise, made: Trials) -> float | None:
    """None if the list would be too long."""
    fits, misfits, ways = len(made.fits), len(made.misfits), sum(fit.works for fit in made.fits)
    if fits <= (_MOST_FITS if ways else _MOST_FAILURES):
        return 0.3 + max(0.7, 0.7 * fits + misfits / 4) * premise.trial_cost
    if 0 < ways <= _MOST_WAYS:
        return 2 + ((fits + misfits) / 4 + ways / 2) * premise.trial_cost
    return None


def _all_ways(premise: Premise, made: Trials, state: State) -> Wording:
    is_list = len(made.fits) > 1 and not (isinstance(premise, Column) and premise.is_only_a_carry)
    wording = Wording(premise.claim(state), argument(premise, made, state))
    return wording._replace(dead_end=NOTHING_WORKS) if is_list else wording


def argument(premise: Premise, made: Trials, state: State) -> str:
    known = settled(state, premise.names)
    if isinstance(premise, Column) and premise.is_only_a_carry:
        return _just_the_carry(premise, made, state)
    if not made.tried and len(made.fits) <= 1:
        return _worked_out(premise, made, state)
    if len(made.fits) > _MOST_FITS and (ways := made.ways()):
        open_ones = candidates(
            [x for x in premise.names if x in (*made.tried, *made.found)], state, premise.noun
        )
        sums = [premise.shown({**known, **way}, state) for way in ways]
        return f"{capital(open_ones)}. The only {'way is' if len(ways) == 1 else 'ways are'} {listing(sums)}."
    open_ones = f"{capital(candidates(made.tried, state, premise.noun))}. " if made.tried else ""
    if len(made.ways()) == 1 and not made.found and premise.left.terms == (single(made.tried[0]),):
        return ""  # the claim has given its value
    if len(made.fits) > _MOST_MISSES and (twins := _always_twins(premise, made)):
        return f"{open_ones}Try each: {listing(twins)} always come out the same, and they must differ."
    if made.fits:
        sums = [outcome(premise, made, fit, state) for fit in made.fits]
        if made.tried and not made.misfits:
            return f"{open_ones}Trying each gives {listing(sums)}."
        return f"{open_ones}The only {'fit is' if len(sums) == 1 else 'fits are'} {listing(sums)}."
    if not made.misfits:
        return f"{open_ones}But they must differ."
    if _is_solved_for(premise, made):
        return f"{open_ones}Try each: no digit {premise.label(made.found[0])} fits with any of them."
    if len(made.misfits) <= _MOST_MISSES:
        return f"{open_ones}But {'; and '.join(misfit(premise, made, each, state) for each in made.misfits)}."
    return f"{open_ones}Try each: none of them fits."


def _is_solved_for(premise: Premise, made: Trials) -> bool:
    """Whether a letter on the left is to be found, so that the left cannot just be worked out."""
    return any(name in premise.left.names for name in made.found)


def _always_twins(premise: Premise, made: Trials) -> list[str]:
    letters = [name for name in (*made.tried, *made.found) if name in premise.notation.distinct]
    pairs = (
        [a, b] for a, b in combinations(letters, 2) if all(x.values[a] == x.values[b] for x in made.fits)
    )
    return next(pairs, [])


def _just_the_carry(premise: Column, made: Trials, state: State) -> str:
    known = settled(state, premise.right.names)
    facts = [f"The carry is {choices(state[premise.left.names[0]])}"]
    facts += [f"{premise.label(name)} is {digit}" for name, digit in known.items()]
    facts += [_obstacle(premise, made, fit, state) for fit in made.fits if not fit.works]
    return f"{clauses(facts)}."


def _worked_out(premise: Premise, made: Trials, state: State) -> str:
    """There is nothing to choose, and at most one digit fits."""
    if not made.fits and _is_solved_for(premise, made):
        return f"No digit {premise.label(made.found[0])} does that."
    if not made.fits:
        return f"But {misfit(premise, made, {}, state)}."
    (fit,) = made.fits
    values = {**settled(state, premise.names), **fit.values}
    but = "" if fit.works else f", but {_obstacle(premise, made, fit, state)}"
    if _is_solved_for(premise, made):
        shown, (name,) = premise.shown(values, state), made.found
        if shown.isdecimal():
            return "" if fit.works else f"That needs {premise.label(name)} = {values[name]}{but}."
        return f"That needs {shown}{but}."
    if "=" in premise.left.worked(values, state) and (made.found or premise.carry_out):
        return f"That makes {premise.left.total(values)}{but}."
    return "" if fit.works else f"But {_obstacle(premise, made, fit, state)}."


def _missed(premise: Premise, made: Trials, name: str, left: int, state: State) -> Wording:
    sentences = []
    for value in members(state[name] & ~left):
        sums = [outcome(premise, made, fit, state) for fit in made.fits if fit.values[name] == value]
        misfits = [misfit(premise, made, each, state) for each in made.misfits if each[name] == value]
        parts = [f"we get {listing(sums, joiner='or')}"] if sums else []
        then = ", or else ".join(parts + misfits) or "no other digit is left to go with it"
        sentences.append(f"If {premise.notation.says(name, 1 << value)}, {then}.")
    return Wording(premise.claim(state), " ".join(sentences))


def outcome(premise: Premise, made: Trials, fit: Fit, state: State) -> str:
    """The arithmetic of a fit, and why it fails if it does."""
    values = {**settled(state, premise.names), **fit.values}
    shown = premise.shown(values, state)
    if shown.isdecimal() and made.found:
        shown = f"{premise.label(made.found[0])} = {values[made.found[0]]}"
    return shown if fit.works else f"{shown} (but {_obstacle(premise, made, fit, state)})"


def misfit(premise: Premise, made: Trials, choice: Values, state: State) -> str:
    values = {**settled(state, premise.names), **choice}
    if not _is_solved_for(premise, made):
        return premise.refuted(values, state)
    needed = premise.written(values).replace(" ends ", " to end ").replace(" is ", " to be ")
    return f"we need {needed}, and no digit {premise.label(made.found[0])} does that"


def _obstacle(premise: Premise, made: Trials, fit: Fit, state: State) -> str:
    notation = premise.notation
    for name in made.found:
        digit = fit.values[name]
        if name in notation.distinct:
            twins = [x for x in fit.values if x != name and x in notation.distinct and fit.values[x] == digit]
            if twins:
                return f"{twins[0]} and {name} cannot both be {digit}"
            if owner := notation.owner(digit, state):
                return f"{owner} is already {digit}"
        if digit == 0 and name in notation.initials:
            return f"{premise.label(name)} cannot be 0, as it starts a number"
        if not state[name] >> digit & 1:
            return f"{premise.label(name)} cannot be {digit}"
    return f"the carry out cannot be {fit.values[premise.carry_out or '']}"


def trials(premise: Premise, state: State, other_way: bool = False) -> Trials | None:
    """None if there is too much to try. With `other_way`, the second-best letter is the one worked out."""
    unknown = premise.unknown(state)
    letters = [name for name in unknown if name not in premise.notation.carries]
    to_read = [name for name in letters if name not in premise.left.names] if premise.answer else []
    # Finding the digit under the rule is just adding up, so that is preferred where it costs little.
    letters.sort(key=lambda x: -state[x].bit_count() * (1 if x in premise.left.names else 1.5))
    found = to_read or (letters[1:2] if other_way else letters[:1])
    if other_way and (to_read or len(letters) != 2):
        return None
    tried = [name for name in unknown if name not in found and name != premise.carry_out]
    if prod([state[name].bit_count() for name in tried]) > MOST_CHOICES:
        return None
    made = Trials(tried, found, [], [])
    (_read_off if to_read else _solve)(premise, state, made)
    return made


def _choices(premise: Premise, state: State, tried: list[str]) -> Iterator[tuple[dict[str, int], int]]:
    """Each choice, with the set of digits that its letters use."""
    is_letter = [name in premise.notation.distinct for name in tried]
    for choice in product(*[members(state[name]) for name in tried]):
        used = 0
        for digit, counts in zip(choice, is_letter, strict=True):
            if counts:
                if used >> digit & 1:
                    break
                used |= 1 << digit
        else:
            yield dict(zip(tried, choice, strict=True)), used


def _read_off(premise: Premise, state: State, made: Trials) -> None:
    """Work out the left side, and lay its digits over the number on the right."""
    known, distinct = settled(state, premise.names), premise.notation.distinct
    for choice, _ in _choices(premise, state, made.tried):
        values = {**known, **choice}
        rest, matches = premise.left.total(values), True
        for place in reversed(premise.answer or ()):
            rest, digit = divmod(rest, premise.notation.base)
            matches &= digit == (values.setdefault(place, digit) if isinstance(place, str) else place)
        if not matches or (rest and not premise.modulus):
            made.misfits.append(choice)
            continue
        digits = [digit for name, digit in values.items() if name in distinct]
        works = len(set(digits)) == len(digits) and all(state[x] >> values[x] & 1 for x in made.found)
        made.fits.append(Fit({name: values[name] for name in (*made.tried, *made.found)}, works))


def _solve(premise: Premise, state: State, made: Trials) -> None:
    """Solve for the last letter, if there is one, and for the carry out."""
    base, known = premise.notation.base, settled(state, premise.names)
    last = made.found[0] if made.found else ""
    out = None if premise.carry_out in known else premise.carry_out
    polynomial = substituted(premise.polynomial, {**known, out: 0} if out else known)
    terms = [(k, names.count(last), [x for x in names if x != last]) for names, k in polynomial.items()]
    degree = max((power for _, power, _ in terms), default=0)
    for choice, used in _choices(premise, state, made.tried):
        powers = [0] * (degree + 1)
        for coefficient, power, names in terms:
            for name in names:
                coefficient *= choice[name]
            powers[power] += coefficient
        roots = _roots(tuple(powers), premise.sense, base if out else premise.modulus, base if last else 1)
        if not roots:
            made.misfits.append(choice)
        for digit, total in roots:
            values, works = choice.copy(), True
            if last:
                values[last] = digit
                free = state[last] & ~used if last in premise.notation.distinct else state[last]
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
