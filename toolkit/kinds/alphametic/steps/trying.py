"""Arguments by trial, and their words."""

from collections.abc import Hashable
from functools import partial
from itertools import combinations

from toolkit.core.deduction import Deduction, State, Wording, members, settled
from toolkit.core.steps import clauses
from toolkit.core.text import listing
from toolkit.kinds.alphametic.steps.columns import Column
from toolkit.kinds.alphametic.steps.lines import Line
from toolkit.kinds.alphametic.steps.notation import candidates, capital, choices
from toolkit.kinds.alphametic.steps.sides import Values, single
from toolkit.kinds.alphametic.steps.trials import Fit, Trials, narrowing, trials

# The longest lists of sums that one step writes out.
_MOST_FITS = 6
_MOST_FAILURES = 8
_MOST_WAYS = 6
_MOST_MISSES = 3

NOTHING_WORKS = "So nothing works."


def by_trial(line: Line, state: State) -> dict[Hashable, Deduction]:
    found: dict[Hashable, Deduction] = {}
    for other_way in (False, True):
        if not (made := trials(line, state, other_way)):
            break
        if not (leaves := narrowing(line.names, state, made.ways())):
            break
        work = effort(line, made)
        if work is not None and ("ways" not in found or work < found["ways"].effort):
            found["ways"] = Deduction(leaves, work, partial(_all_ways, line, made))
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
                    wording = partial(_missed, line, made, name, left)
                    found[name] = Deduction({name: left}, 1.5 + len(misses) * line.toil, wording)
    return found


def effort(line: Line, made: Trials) -> float | None:
    """None if the list would be too long."""
    fits, misfits, ways = len(made.fits), len(made.misfits), sum(fit.works for fit in made.fits)
    if fits <= (_MOST_FITS if ways else _MOST_FAILURES):
        return 0.3 + max(0.7, 0.7 * fits + misfits / 4) * line.toil
    if 0 < ways <= _MOST_WAYS:
        return 2 + ((fits + misfits) / 4 + ways / 2) * line.toil
    return None


def _all_ways(line: Line, made: Trials, state: State) -> Wording:
    is_list = len(made.fits) > 1 and not (isinstance(line, Column) and line.is_only_a_carry)
    wording = Wording(line.claim(state), argument(line, made, state))
    return wording._replace(dead_end=NOTHING_WORKS) if is_list else wording


def argument(line: Line, made: Trials, state: State) -> str:
    known = settled(state, line.names)
    if isinstance(line, Column) and line.is_only_a_carry:
        return _just_the_carry(line, made, state)
    if not made.tried and len(made.fits) <= 1:
        return _worked_out(line, made, state)
    if len(made.fits) > _MOST_FITS and (ways := made.ways()):
        open_ones = candidates([x for x in line.names if x in (*made.tried, *made.found)], state, line.noun)
        sums = [line.shown({**known, **way}, state) for way in ways]
        return f"{capital(open_ones)}. The only {'way is' if len(ways) == 1 else 'ways are'} {listing(sums)}."
    open_ones = f"{capital(candidates(made.tried, state, line.noun))}. " if made.tried else ""
    if len(made.ways()) == 1 and not made.found and line.left.terms == (single(made.tried[0]),):
        return ""  # the claim has given its value
    if len(made.fits) > _MOST_MISSES and (twins := _always_twins(line, made)):
        return f"{open_ones}Try each: {listing(twins)} always come out the same, and they must differ."
    if made.fits:
        sums = [outcome(line, made, fit, state) for fit in made.fits]
        if made.tried and not made.misfits:
            return f"{open_ones}Trying each gives {listing(sums)}."
        return f"{open_ones}The only {'fit is' if len(sums) == 1 else 'fits are'} {listing(sums)}."
    if not made.misfits:
        return f"{open_ones}But they must differ."
    if _is_solved_for(line, made):
        return f"{open_ones}Try each: no digit {line.label(made.found[0])} fits with any of them."
    if len(made.misfits) <= _MOST_MISSES:
        return f"{open_ones}But {'; and '.join(misfit(line, made, each, state) for each in made.misfits)}."
    return f"{open_ones}Try each: none of them fits."


def _is_solved_for(line: Line, made: Trials) -> bool:
    """Whether a letter on the left is to be found, so that the left cannot just be worked out."""
    return any(name in line.left.names for name in made.found)


def _always_twins(line: Line, made: Trials) -> list[str]:
    letters = [name for name in (*made.tried, *made.found) if name in line.notation.distinct]
    pairs = (
        [a, b] for a, b in combinations(letters, 2) if all(x.values[a] == x.values[b] for x in made.fits)
    )
    return next(pairs, [])


def _just_the_carry(line: Column, made: Trials, state: State) -> str:
    known = settled(state, line.right.names)
    facts = [f"The carry is {choices(state[line.left.names[0]])}"]
    facts += [f"{line.label(name)} is {digit}" for name, digit in known.items()]
    facts += [_obstacle(line, made, fit, state) for fit in made.fits if not fit.works]
    return f"{clauses(facts)}."


def _worked_out(line: Line, made: Trials, state: State) -> str:
    """There is nothing to choose, and at most one digit fits."""
    if not made.fits and _is_solved_for(line, made):
        return f"No digit {line.label(made.found[0])} does that."
    if not made.fits:
        return f"But {misfit(line, made, {}, state)}."
    (fit,) = made.fits
    values = {**settled(state, line.names), **fit.values}
    but = "" if fit.works else f", but {_obstacle(line, made, fit, state)}"
    if _is_solved_for(line, made):
        shown, (name,) = line.shown(values, state), made.found
        if shown.isdecimal():
            return "" if fit.works else f"That needs {line.label(name)} = {values[name]}{but}."
        return f"That needs {shown}{but}."
    if "=" in line.left.worked(values, state) and (made.found or line.carry_out):
        return f"That makes {line.left.total(values)}{but}."
    return "" if fit.works else f"But {_obstacle(line, made, fit, state)}."


def _missed(line: Line, made: Trials, name: str, left: int, state: State) -> Wording:
    sentences = []
    for value in members(state[name] & ~left):
        sums = [outcome(line, made, fit, state) for fit in made.fits if fit.values[name] == value]
        misfits = [misfit(line, made, each, state) for each in made.misfits if each[name] == value]
        parts = [f"we get {listing(sums, joiner='or')}"] if sums else []
        then = ", or else ".join(parts + misfits) or "no other digit is left to go with it"
        sentences.append(f"If {line.notation.says(name, 1 << value)}, {then}.")
    return Wording(line.claim(state), " ".join(sentences))


def outcome(line: Line, made: Trials, fit: Fit, state: State) -> str:
    """The arithmetic of a fit, and why it fails if it does."""
    values = {**settled(state, line.names), **fit.values}
    shown = line.shown(values, state)
    if shown.isdecimal() and made.found:
        shown = f"{line.label(made.found[0])} = {values[made.found[0]]}"
    return shown if fit.works else f"{shown} (but {_obstacle(line, made, fit, state)})"


def misfit(line: Line, made: Trials, choice: Values, state: State) -> str:
    values = {**settled(state, line.names), **choice}
    if not _is_solved_for(line, made):
        return line.refuted(values, state)
    needed = line.written(values).replace(" ends ", " to end ").replace(" is ", " to be ")
    return f"we need {needed}, and no digit {line.label(made.found[0])} does that"


def _obstacle(line: Line, made: Trials, fit: Fit, state: State) -> str:
    notation = line.notation
    for name in made.found:
        digit = fit.values[name]
        if name in notation.distinct:
            twins = [x for x in fit.values if x != name and x in notation.distinct and fit.values[x] == digit]
            if twins:
                return f"{twins[0]} and {name} cannot both be {digit}"
            if owner := notation.owner(digit, state):
                return f"{owner} is already {digit}"
        if digit == 0 and name in notation.initials:
            return f"{line.label(name)} cannot be 0, as it starts a number"
        if not state[name] >> digit & 1:
            return f"{line.label(name)} cannot be {digit}"
    return f"the carry out cannot be {fit.values[line.carry_out or '']}"
