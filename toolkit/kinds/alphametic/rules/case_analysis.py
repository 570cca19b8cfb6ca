"""Case analysis on one sum of digits: try each choice of its open digits but one, and work that one out.

If S + S ends in R, each S gives its R. In constraint programming this is generalised arc consistency, here
only where the cases are few enough to write out.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from toolkit.core.deduction import (
    MOST_CASES,
    Deduction,
    Deductions,
    State,
    Table,
    Wording,
    Worksheet,
    greatest,
    is_settled,
    least,
    members,
    set_of,
)
from toolkit.core.steps import capital
from toolkit.core.text import listing
from toolkit.kinds.alphametic.rules.notation import Notation, Values, choices
from toolkit.kinds.alphametic.rules.polynomials import substituted
from toolkit.kinds.alphametic.rules.premises import CARRIED, Column, Congruence, Front, Premise, Reduced

LINE = 0.5  # the effort of reading one line of a table
TABLE = 3  # of setting one out
_BACKWARDS = 1  # more, where a digit is to be found from the total
_FORWARDS = 1.6  # just adding up is preferred, unless it takes so many times as many lines
_MOST_ROOTS_SHOWN = 2

FITS, _TOO_SMALL, _TOO_BIG = "fits", "too small", "too big"
NOTHING = "-"  # an empty cell
NOTHING_FITS = "Nothing fits."

Root = tuple[int, int]  # the digit that is worked out, and the carry that then goes out


class Cases(NamedTuple):
    tried: list[str]
    found: str  # the unknown that is worked out from each choice, if there is one
    lines: list[tuple[tuple[int, ...], Sequence[Root], list[Root]]]  # a choice, its roots, and those that fit


def by_cases(premise: Premise, state: State) -> Deductions:
    reduced = premise.reduced(state)
    cases = _cases(premise, reduced, state)
    if cases is None:
        return {}
    tried, found, lines = cases
    left, digits, carries, sums = [0] * len(tried), 0, 0, len(lines)
    for choice, _, fits in lines:
        if fits:
            sums += len(fits) - 1
            for at, value in enumerate(choice):
                left[at] |= 1 << value
            for digit, carry in fits:
                digits |= 1 << digit
                carries |= 1 << carry
    if not digits:
        leaves = {(reduced.unknown or premise.names)[0]: 0}
    else:
        pairs = ((found, digits), *zip(tried, left, strict=True), (reduced.carry_out, carries))
        leaves = {name: values for name, values in pairs if name and values != state[name]}
    if is_not_worth_noting(leaves, premise.notation):
        return {}
    backwards = _BACKWARDS * (found in premise.left.names)
    effort = premise.size + backwards
    if sums > 1:
        effort += TABLE + (sums - 1) * (reduced.size + backwards) + sums * LINE
    return {"cases": Deduction(leaves, effort, partial(_wording, premise, reduced, cases))}


def is_not_worth_noting(leaves: State, notation: Notation) -> bool:
    """Nobody keeps a note of a carry that has many values left, with gaps between them."""
    return all(
        name in notation.carries and 2 < left.bit_count() <= greatest(left) - least(left)
        for name, left in leaves.items()
    )


def _cases(premise: Premise, reduced: Reduced, state: State) -> Cases | None:
    """None if there is too much to try."""
    out, weights, notation = reduced.carry_out, reduced.weights, premise.notation
    found, most, count = "", 0.0, 1
    tried = [name for name in reduced.unknown if name != out and name not in reduced.times_zero]
    if isinstance(premise, Front) and not set(tried).isdisjoint(premise.right.names):
        return None  # a trial of whole numbers reads better
    for name in tried:
        size = state[name].bit_count()
        count *= size
        merit = size if name in premise.left.names else size * _FORWARDS
        if merit > most and (reduced.is_linear or all(x.count(name) < 2 for x in reduced.polynomial)):
            found, most = name, merit
    if found:
        tried.remove(found)
        count //= state[found].bit_count()
    if count > MOST_CASES + MOST_CASES // 3:  # some choices go, as letters differ
        return None
    picks: list[tuple[tuple[int, ...], int, int]] = [((), 0, reduced.constant)]
    for name in tried:
        weight, bit = weights.get(name, 0), name in notation.distinct
        picks = [
            ((*choice, value), used | bit << value, total + weight * value)
            for choice, used, total in picks
            for value in members(state[name])
            if not bit & used >> value
        ]
    if len(picks) > MOST_CASES:
        return None
    modulus, digits = (
        notation.base if out else premise.modulus,
        notation.loosest(found, True) + 1 if found else 1,
    )
    weight, is_letter = weights.get(found, 0), found in notation.distinct
    free, carries = state[found] if found else 1, state[out] if out else 1
    lines = []
    for choice, used, total in picks:
        if not reduced.is_linear:
            rest = substituted(reduced.polynomial, dict(zip(tried, choice, strict=True)))
            weight, total = rest.get((found,), 0), rest.get((), 0)
        roots = _roots(weight, total, modulus, digits, bool(out))
        left = free & ~used if is_letter else free
        fits = [x for x in roots if left >> x[0] & 1 and x[1] >= 0 and carries >> x[1] & 1]
        lines.append((choice, roots, fits))
    return Cases(tried, found, lines)


@lru_cache(maxsize=1 << 14)
def _roots(weight: int, total: int, modulus: int | None, digits: int, carries: bool) -> Sequence[Root]:
    """Each digit that brings the total to 0, or to a multiple of the modulus."""
    if modulus is None:
        return [(digit, 0) for digit in range(digits) if not total + weight * digit]
    totals = ((digit, total + weight * digit) for digit in range(digits))
    return [(digit, each // modulus if carries else 0) for digit, each in totals if not each % modulus]


def trying(names: Sequence[str], notation: Notation, sheet: Worksheet) -> str:
    """The words above a table."""
    nouns = ["carry" if name in notation.carries else notation.noun(name) for name in names]
    each = "each value for" if any(name[0] == "?" for name in names) else "each"
    return f"Try {each} {listing(list(dict.fromkeys(nouns)))}{sheet.citing(names)}:"


def _wording(premise: Premise, reduced: Reduced, cases: Cases, sheet: Worksheet) -> Wording:
    claim, notation = premise.claim(sheet.known), premise.notation
    if isinstance(premise, Column) and premise.is_only_a_carry and premise.carry_in and not premise.carry_out:
        return Wording(claim, [_just_the_carry(premise, premise.carry_in, sheet)])
    if not cases.lines:
        return Wording(
            claim, [f"{listing(cases.tried)} have too few digits left{sheet.citing(cases.tried)}."]
        )
    if not cases.tried:
        _, roots, fits = cases.lines[0]
        if len(roots) <= 1:
            return _worked_out(premise, reduced, cases, sheet)
        digits = set_of(digit for digit, _ in roots)
        if len(roots) > notation.loosest(cases.found, True) and len({carry for _, carry in roots}) == 1:
            return Wording(claim, [f"That holds whatever {premise.noun(cases.found)} stands for."])
        why = notation.obstacle(cases.found, digits, sheet)
        needs = (
            f"That needs {premise.noun(cases.found)} to be {choices(digits)}{f', but {why}' if why else ''}."
        )
        live = [root for root in roots if sheet.state[cases.found] >> root[0] & 1]
        if live == fits:
            return Wording(claim, [needs if why else ""])
        table: Table = [_case(premise, cases, reduced.known, root, sheet) for root in live]
        return Wording(claim, [needs, table], NOTHING_FITS)
    if isinstance(premise, Column) and cases.found not in premise.left.names:
        return Wording(
            claim, [trying(cases.tried, notation, sheet), _totals(premise, cases, sheet)], NOTHING_FITS
        )
    return Wording(claim, _worked_backwards(premise, reduced, cases, sheet), NOTHING_FITS)


def _worked_backwards(
    premise: Premise, reduced: Reduced, cases: Cases, sheet: Worksheet
) -> list[str | Table]:
    """Where each choice gives the digit that is needed with it."""
    notation, found = premise.notation, cases.found
    shows_total = bool(
        reduced.carry_out or premise.modulus or not found or (premise.carry_out and not reduced.is_linear)
    )
    table: Table = [(*map(premise.label, filter(None, (*cases.tried, found))), *["total"] * shows_total)]
    has_room, is_abridged = sum(max(1, len(roots)) for _, roots, _ in cases.lines) <= MOST_CASES, False
    for choice, roots, fits in cases.lines:
        values = {**reduced.known, **dict(zip(cases.tried, choice, strict=True))}
        reasons = [_obstacle(premise, cases, values, root, sheet) or FITS for root in roots]
        rows: list[tuple[list[Root], str]]
        if not roots:
            rows = [([], _no_digit(premise, found, values) if found else premise.refuted(values))]
        elif len(roots) == 1 or (len(roots) <= _MOST_ROOTS_SHOWN and has_room):
            rows = [([root], reason) for root, reason in zip(roots, reasons, strict=True)]
        elif len(roots) <= _MOST_ROOTS_SHOWN and not fits:
            rows = [(list(roots), " and ".join(dict.fromkeys(reasons)))]
        else:
            rows = [(fits or list(roots), FITS if fits else "none of those fits")]
            is_abridged |= len(fits) < len(roots)
        for some, verdict in rows:
            digits = [choices(set_of(digit for digit, _ in some)) or NOTHING] * bool(found)
            ways = [{**values, found: digit} for digit, _ in some] if found else [values]
            totals = listing(list(dict.fromkeys(map(premise.total, ways))), notation.base, "or") or NOTHING
            table.append((*map(str, choice), *digits, *[totals] * shows_total, verdict))
    left = (
        f"{capital(notation.says(found, sheet.state[found]))}{sheet.citing([found])}." if is_abridged else ""
    )
    return [left, trying(cases.tried, notation, sheet), table]


def _totals(premise: Column, cases: Cases, sheet: Worksheet) -> Table:
    """Where each choice is just added up."""
    table: Table = [(*map(premise.label, cases.tried), "total")]
    rows = []
    for choice, _, _ in cases.lines:
        values = {**premise.reduced(sheet.state).known, **dict(zip(cases.tried, choice, strict=True))}
        rows.append(
            (*map(str, choice), str(premise.left.total(values)), fault_in(premise, values, sheet) or FITS)
        )
    for verdict, group in groupby(rows, itemgetter(-1)):
        first, *others = group
        if others and verdict in (_TOO_SMALL, _TOO_BIG) and len(cases.tried) == 1:
            # The total grows with the digit, so the nearest miss speaks for the rest.
            digit, total, _ = others[-1] if verdict == _TOO_SMALL else first
            beyond = "less" if verdict == _TOO_SMALL else "more"
            table.append((f"{digit} or {beyond}", f"{total} or {beyond}", verdict))
        else:
            table += [first, *others]
    return in_ranges(table)


def in_ranges(table: Table) -> Table:
    """Three or more lines that count up by ones, and have one verdict, become one line."""
    runs: list[Table] = []
    for row in table[1:]:
        if runs and _continues(runs[-1][-1], row):
            runs[-1].append(row)
        else:
            runs.append([row])
    merged = table[:1]
    for run in runs:
        cells = (a if a == b else f"{a} to {b}" for a, b in zip(run[0][:-1], run[-1], strict=False))
        merged += [(*cells, _for_several(run[0][-1]))] if run[2:] else run
    return merged


def _for_several(verdict: str) -> str:
    if verdict.endswith(" is taken"):
        return "endings all taken"
    return {FITS: "all fit", _TOO_SMALL: _TOO_SMALL, _TOO_BIG: _TOO_BIG}.get(verdict, "")


def _continues(before: tuple[str, ...], row: tuple[str, ...]) -> bool:
    """Only one digit that is tried may change, and the totals with it."""
    changed = [(a, b) for a, b in zip(before[:-1], row, strict=False) if a != b]
    is_counting = all(a.isdecimal() and b == str(int(a) + 1) for a, b in changed)
    return is_counting and len(changed) == 2 and _for_several(before[-1]) == _for_several(row[-1]) != ""


def fault_in(column: Column, values: Values, sheet: Worksheet) -> str:
    """What is wrong with a column whose digits above the rule are these, if anything is."""
    notation, state, out = column.notation, sheet.state, column.carry_out
    carry, digit = divmod(column.left.total(values), notation.base)
    carries = (1 << values[out] if out in values else state[out]) if out else 1
    is_known = all(name in values for name in column.digit.names)
    if is_known and digit != column.digit.total(values) and out and out not in values:
        return f"does not end in {column.digit.total(values)}"
    if not carries >> carry & 1:
        if out and out in values and not is_settled(state[out]):  # it is one of the things being tried
            return f"carries {carry}, not {values[out]}"
        if carries >> carry and carries & (1 << carry) - 1:
            return f"cannot carry {carry}{sheet.citing([out or ''], 1 << carry)}"
        return _TOO_SMALL if carries >> carry else _TOO_BIG
    if is_known:
        return "" if digit == column.digit.total(values) else f"does not end in {column.digit.total(values)}"
    (name,) = column.digit.names
    twins = [
        x
        for x in values
        if {x, name} <= notation.distinct and values[x] == digit and not is_settled(state[x])
    ]
    if twins:
        return f"{name} would equal {twins[0]}"
    return "" if state[name] >> digit & 1 else notation.why_not(name, 1 << digit, sheet)


def _case(premise: Premise, cases: Cases, values: Values, root: Root, sheet: Worksheet) -> tuple[str, str]:
    """The arithmetic of one root, and whether it fits."""
    obstacle = _obstacle(premise, cases, values, root, sheet)
    return premise.worked({**values, cases.found: root[0]}), obstacle or FITS


def _obstacle(premise: Premise, cases: Cases, values: Values, root: Root, sheet: Worksheet) -> str:
    notation, found, (digit, carry) = premise.notation, cases.found, root
    if found in notation.distinct:
        for twin in cases.tried:
            if twin in notation.distinct and values[twin] == digit:
                return f"{found} would equal {twin}"
    if found and not sheet.state[found] >> digit & 1:
        return notation.why_not(found, 1 << digit, sheet)
    out = premise.carry_out
    if out and out not in values and not sheet.state[out] >> carry & 1:
        return f"it {f'cannot carry {carry}' if carry else 'must carry'}{sheet.citing([out], 1 << carry)}"
    return ""


def _no_digit(premise: Premise, found: str, values: Values) -> str:
    rest, symbol = substituted(premise.polynomial, values), premise.symbol(found)
    weight, total = rest.get((found,), 0), rest.get((), 0)
    if weight and not premise.modulus and len(rest) <= 1 + bool(total) and not total % weight:
        needed = -total // weight
        return f"{premise.noun(found) if symbol != '?' else symbol} would be {max(needed, 0) or 'below 0'}"
    return f"no {'carry' if found in premise.notation.carries else 'digit'} does that"


def _wrong_carry(premise: Column, values: Values) -> str:
    carry = values.get(premise.carry_out or "", 0)
    if not premise.carry_out:
        return "nothing can be carried from here"
    return f"it must carry {carry}" if carry else "it must not carry"


def _worked_out(premise: Premise, reduced: Reduced, cases: Cases, sheet: Worksheet) -> Wording:
    """There is nothing to choose, and at most one digit does what is needed."""
    known, found, notation = reduced.known, cases.found, premise.notation
    claim, ((_, roots, _),) = premise.claim(sheet.known), cases.lines
    obstacle = _obstacle(premise, cases, known, roots[0], sheet) if roots else ""
    but = f", but {obstacle}" if obstacle else ""
    if isinstance(premise, Column) and found not in premise.left.names:
        # The column is just added up, so that is all that need be said.
        worked = premise.left.worked(known, CARRIED)
        claim = f"{premise.heading(sheet.known)}: {'there is only ' * ('=' not in worked)}{worked}"
        if roots:
            return Wording(f"{claim}{but}.")
        if not found and premise.left.total(known) % notation.base != premise.digit.total(known):
            return Wording(f"{claim}, but it must end in {premise.digit.total(known)}.")
        return Wording(
            f"{claim}, but {_wrong_carry(premise, known)}{sheet.citing([premise.carry_out or ''])}."
        )
    if not found:
        if roots:
            return Wording(claim, [f"But {obstacle}." if obstacle else ""])
        worked = premise.worked(known)
        return Wording(claim, [f"But {worked}{', which' * ('=' in worked)} {premise.refuted(known)}."])
    if not roots:
        return Wording(claim, [f"But {_no_digit(premise, found, known)}."])
    worked = premise.worked({**known, found: roots[0][0]})
    if but and (worked.isdecimal() or not (premise.modulus or reduced.carry_out)):
        return Wording(claim, [f"Then {premise.noun(found)} would be {roots[0][0]}{but}."])
    if worked.isdecimal() or not (premise.modulus or reduced.carry_out):
        return Wording(claim)
    if isinstance(premise, Congruence) and premise.right.numbers:
        worked = premise.total({**known, found: roots[0][0]})
    elif found not in premise.left.names:
        return Wording(claim, [f"That is {worked}{but}."])
    return Wording(claim, [f"Only {worked} will do{but}."])


def _just_the_carry(premise: Column, carry: str, sheet: Worksheet) -> str:
    notation, state = premise.notation, sheet.state
    said = f"That is {choices(state[carry])}{sheet.citing([carry])}"
    below = premise.below
    if isinstance(below, str) and not is_settled(state[below]) and (gone := state[carry] & ~state[below]):
        said += f", but {notation.why_not(below, gone, sheet)}"
    return f"{said}."
