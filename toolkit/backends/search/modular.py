"""Search from the right: decide the units first, and check each equation modulo base, base², …"""

from collections.abc import Iterator
from itertools import chain

from toolkit.backends.search.evaluation import Batch, Check, Column, satisfying
from toolkit.core.results import Answer
from toolkit.formulas.arithmetic import Arithmetic, Linear, Power, Product, Term, Variable, in_order

# A digit for each unknown so far. That of a `?` is complemented, so that a letter may take it too.
Row = tuple[int, ...]

_FIRST_BATCH, _LARGEST_BATCH = 16, 1024
_DEEPEST_COLUMN = 40


def solve_from_the_right(formula: Arithmetic) -> Iterator[Answer]:
    order = _order(formula)
    distinct = set(formula.distinct)
    checks: list[list[Check]] = []
    moduli = [1] * len(formula.constraints)
    # Assignments move in batches, which spreads the cost of interpreting a term over many of them.
    waiting: list[list[Row]] = [[()]]
    batch = _FIRST_BATCH
    while waiting:
        parents = waiting.pop()
        depth = len(parents[0])
        if depth == len(order):
            names = [unknown.name for unknown in order]
            yield from ({name: max(x, ~x) for name, x in zip(names, row, strict=True)} for row in parents)
            continue
        if depth == len(checks):
            latest = [Check(constraint, set(order[: depth + 1])) for constraint in formula.constraints]
            checks.append([check for check, old in zip(latest, moduli, strict=True) if check.modulus != old])
            checks[-1].sort(key=lambda check: (check.modulus > 0, -check.modulus))
            moduli = [check.modulus for check in latest]
        rows = _children(parents, order[: depth + 1], order[depth] in distinct, checks[depth])
        waiting += [rows[at : at + batch] for at in reversed(range(0, len(rows), batch))]
        batch = min(batch + _FIRST_BATCH, _LARGEST_BATCH)


def _children(
    parents: list[Row], unknowns: list[Variable], is_letter: bool, checks: list[Check]
) -> list[Row]:
    """The ways to give the last unknown a digit that pass the checks."""
    *earlier, newest = unknowns
    digits = range(newest.low, newest.high + 1)
    choices = [[digit for digit in digits if digit not in row] if is_letter else digits for row in parents]
    columns = zip(earlier, zip(*parents, strict=True), strict=True)
    inherited: dict[Term, Column] = {
        x: [~d for d in column] if column[0] < 0 else column for x, column in columns
    }
    owners = [at for at, choice in enumerate(choices) for _ in choice]
    batch = satisfying(
        Batch(inherited, len(parents), newest, owners, list(chain.from_iterable(choices))), checks
    )
    return [
        (*parents[at], digit if is_letter else ~digit)
        for at, digit in zip(batch.parent, batch.digit, strict=True)
    ]


def _order(formula: Arithmetic) -> list[Variable]:
    """Take next whichever unknowns complete a column of some equation the soonest."""
    groups = []
    for term, sense in formula.constraints:
        moduli = [formula.base**k for k in range(1, _DEEPEST_COLUMN) if formula.base ** (k - 1) <= term.reach]
        groups += [(sense != "==", _deciding(term, modulus)) for modulus in [*moduli * (sense == "=="), 0]]
    position = {unknown: at for at, unknown in enumerate(formula.unknowns)}
    order: list[Variable] = []
    while groups := [(weak, group) for weak, group in groups if group]:
        _, soonest = min(groups, key=lambda entry: (entry[0], len(entry[1])))
        order += sorted(soonest, key=position.__getitem__)
        groups = [(weak, group - soonest) for weak, group in groups]
    return list(dict.fromkeys([*order, *formula.unknowns]))


def _deciding(root: Term, modulus: int) -> set[Variable]:
    """The unknowns that decide a term modulo `modulus`, or outright if that is 0."""
    relevant, exact = {root}, {root} if not modulus else set()
    for term in reversed(list(in_order([root]))):
        if term in exact:
            exact.update(term.operands)
        elif term in relevant and isinstance(term, Linear):
            relevant.update(part for part, weight in term.weights.items() if weight % modulus)
        elif term in relevant and isinstance(term, Product):
            relevant.update(term.operands)
        elif term in relevant and isinstance(term, Power):
            relevant.add(term.left)
            exact.add(term.right)
        elif term in relevant:
            exact.update(term.operands)
    return {term for term in relevant | exact if isinstance(term, Variable)}
