"""Arguments by trial: put in each choice of the few digits still open, and see which work."""

from collections.abc import Hashable, Iterator
from functools import lru_cache, partial
from itertools import product
from math import prod
from typing import NamedTuple

from toolkit.core.deduction import Deduction, State, Wording, members, settled
from toolkit.core.text import listing
from toolkit.kinds.alphametic.steps.lines import Line
from toolkit.kinds.alphametic.steps.notation import choices
from toolkit.kinds.alphametic.steps.sides import Values, substituted

# What a reader with a pencil can be asked to do in one step.
_MOST_TRIALS = 30
_MOST_SPELLED_OUT = 6
_MOST_FAILURES = 8
_MOST_WAYS = 6
_MOST_MISSES = 3


class Trial(NamedTuple):
    values: Values  # without the last letter, if no digit would do for it
    works: bool


@lru_cache(maxsize=1 << 14)
def _roots(powers: tuple[int, ...], sense: str, modulus: int | None, base: int) -> list[tuple[int, int]]:
    """Each digit that satisfies a polynomial in one unknown, with the polynomial's value there."""
    totals = [(digit, sum(k * digit**power for power, k in enumerate(powers))) for digit in range(base)]
    if sense == "==":
        return [(digit, total) for digit, total in totals if not (total % modulus if modulus else total)]
    return [(digit, total) for digit, total in totals if (total != 0 if sense == "!=" else total >= 0)]


def _trials(line: Line, state: State, tried: list[str], last: str | None) -> Iterator[Trial]:
    """Try each choice for some unknowns, and work out from it the last letter and the carry out."""
    base, distinct = line.notation.base, line.notation.distinct
    known = settled(state, line.names)
    out = None if line.carry_out in known else line.carry_out
    polynomial = substituted(line.polynomial, {**known, out: 0} if out else known)
    terms = [(k, names.count(last), [x for x in names if x != last]) for names, k in polynomial.items()]
    degree = max((power for _, power, _ in terms), default=0)
    letters = [name for name in tried if name in distinct]
    for choice in product(*[members(state[name]) for name in tried]):
        values = dict(zip(tried, choice, strict=True))
        used = {values[name] for name in letters}
        if len(used) < len(letters):
            continue
        powers = [0] * (degree + 1)
        for coefficient, power, names in terms:
            for name in names:
                coefficient *= values[name]
            powers[power] += coefficient
        roots = _roots(tuple(powers), line.sense, base if out else line.modulus, base if last else 1)
        if not roots:
            yield Trial(values, False)
        for digit, total in roots:
            found, works = dict(values), True
            if last:
                found[last] = digit
                works = bool(state[last] >> digit & 1) and not (digit in used and last in distinct)
            if out:
                found[out] = total // base
                works = works and total >= 0 and bool(state[out] >> total // base & 1)
            yield Trial(found, works)


def by_trial(line: Line, state: State) -> dict[Hashable, Deduction]:
    unknown = [name for name in line.names if state[name].bit_count() > 1]
    letters = [name for name in unknown if name not in line.notation.carries]
    # Working out the digit under the rule is just adding up, so that is preferred where it costs little.
    letters.sort(key=lambda x: -state[x].bit_count() * (1 if x in line.left.names else 1.5))
    found: dict[Hashable, Deduction] = {}
    lasts: list[str | None] = [*letters[: 2 if len(letters) == 2 else 1]]
    for last in lasts or [None]:
        tried = [name for name in unknown if name not in (last, line.carry_out)]
        if prod([state[name].bit_count() for name in tried]) > _MOST_TRIALS:
            continue
        trials = list(_trials(line, state, tried, last))
        leaves = _narrowing(state, unknown, [each.values for each in trials if each.works], line)
        if not leaves:
            break
        if "ways" not in found and (deduction := _ways(line, trials, tried, last, leaves)):
            found["ways"] = deduction
        for name in leaves.keys() & tried if len(trials) > _MOST_SPELLED_OUT else ():
            misses = [each for each in trials if not leaves[name] >> each.values[name] & 1]
            if 0 < len(misses) <= _MOST_MISSES and leaves[name]:
                wording = partial(_missed, line, misses, name, last)
                found[name] = Deduction({name: leaves[name]}, 1.5 + len(misses) * line.toil, wording)
    return found


def _narrowing(state: State, unknown: list[str], ways: list[Values], line: Line) -> State:
    if not ways:
        return {(unknown or line.names)[0]: 0}
    leaves = {name: sum({1 << way[name] for way in ways}) for name in unknown}
    return {name: values for name, values in leaves.items() if values != state[name]}


def _ways(
    line: Line, trials: list[Trial], tried: list[str], last: str | None, leaves: State
) -> Deduction | None:
    ways = [each.values for each in trials if each.works]
    if len(trials) <= (_MOST_SPELLED_OUT if ways else _MOST_FAILURES):
        effort = 0.3 + 0.7 * len(trials) * line.toil
        return Deduction(leaves, effort, partial(_spelled_out, line, trials, tried, last))
    if 0 < len(ways) <= _MOST_WAYS:
        effort = 2 + (len(trials) / 4 + len(ways) / 2) * line.toil
        return Deduction(leaves, effort, partial(_only_ways, line, ways))
    return None


def _only_ways(line: Line, ways: list[Values], state: State) -> Wording:
    known = settled(state, line.names)
    letters = [name for name in line.names if name not in known and name not in line.notation.carries]
    sums = [line.shown({**known, **way}) for way in ways]
    only = f"the only way is {sums[0]}" if len(sums) == 1 else f"the only ways are {listing(sums)}"
    return Wording(line.claim(state), f"As {line.notation.candidates(letters, state)}, {only}.")


def _spelled_out(
    line: Line, trials: list[Trial], tried: list[str], last: str | None, state: State
) -> Wording:
    if not trials:
        return Wording(line.claim(state), f"But {line.notation.candidates(tried, state)}: too few digits.")
    if tried:
        ranges = line.notation.candidates([x for x in tried if x not in line.notation.carries], state)
        carries = [f"{_the(line, x)} is {choices(state[x])}" for x in tried if x in line.notation.carries]
        outcomes = "; ".join(_outcome(line, each, last, state) for each in trials)
        return Wording(
            line.claim(state), f"Now {', and '.join(filter(None, [ranges, *carries]))}. Try each: {outcomes}."
        )
    if len(trials) > 1:
        outcomes = "; ".join(_outcome(line, each, last, state) for each in trials)
        return Wording(line.claim(state), f"These could fit: {outcomes}.")
    return Wording(line.claim(state), _single(line, trials[0], last, state))


def _single(line: Line, trial: Trial, last: str | None, state: State) -> str:
    values = {**settled(state, line.names), **trial.values}
    if last and last not in values:
        if last in line.left.names:
            return f"No digit for {line.label(last)} makes that true."
        return f"But {line.left.worked(values)}, and no digit for {line.label(last)} fits that."
    if not trial.works:
        return f"{'That needs' if last else 'But'} {_outcome(line, trial, last, state)}."
    if last in line.left.names:
        return f"Only {line.shown(values)} fits."
    return f"That makes {line.left.total(values)}." if len(line.left.terms) > 1 or line.modulus else ""


def _missed(line: Line, misses: list[Trial], name: str, last: str | None, state: State) -> Wording:
    sentences = []
    for value in dict.fromkeys(each.values[name] for each in misses):
        outcomes = (_outcome(line, each, last, state, name) for each in misses if each.values[name] == value)
        sentences.append(f"If {line.notation.says(name, 1 << value, state)}, then {'; or '.join(outcomes)}.")
    return Wording(line.claim(state), " ".join(sentences))


def _outcome(line: Line, trial: Trial, last: str | None, state: State, said: str = "") -> str:
    """A trial's arithmetic, and why it fails if it does."""
    values = {**settled(state, line.names), **trial.values}
    if trial.works:
        return f"{line.shown(values)} works"
    if last is None:
        return line.refuted(values)
    letter = line.label(last)
    if last not in values:
        if last in line.left.names or not line.left.names:
            return f"no digit for {letter} fits {line.written(values)}"
        return f"{line.left.worked(values)} is {_out_of_range(line, values, last)}"
    digit, distinct = values[last], line.notation.distinct
    if last in distinct:
        if twins := [
            x for x, value in trial.values.items() if value == digit and x != last and x in distinct
        ]:
            return f"{line.shown(values)}, but {line.label(twins[0])} and {letter} cannot both be {digit}"
        if owners := [x for x in state if state[x] == 1 << digit and x in distinct]:
            return f"{line.shown(values)}, but {line.label(owners[0])} is already {digit}"
    if not state[last] >> digit & 1:
        return f"{line.shown(values)}, but {letter} cannot be {digit}"
    return f"{line.shown(values)}, but that carries the wrong amount"


def _out_of_range(line: Line, values: Values, last: str) -> str:
    least, most = (line.right.total({**values, last: digit}) for digit in (0, line.notation.base - 1))
    total = line.left.total(values)
    if least <= total <= most or line.modulus:
        return f"not {line.right.written(values, line.label)} for any digit"
    return "too small" if total < least else "too big"


def _the(line: Line, carry: str) -> str:
    return "the carry" if line.label(carry) == "carry" else carry
