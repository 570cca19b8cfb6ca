"""Confirm each step, given only the facts that it cites and the values open before it.

Where few values are open, all are tried. Otherwise Z3 looks for a counterexample. Nothing here knows how a
step was found, so a mistake in a rule cannot hide itself.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, reduce
from itertools import product
from math import prod
from operator import or_
from typing import assert_never

from toolkit.core.deduction import (
    Among,
    Board,
    Compares,
    Differ,
    Fact,
    Holds,
    OneOf,
    Polynomial,
    State,
    members,
    set_of,
)
from toolkit.core.errors import WrongAnswer
from toolkit.core.steps import Open, Step

_MOST_TRIED = 1000  # Z3 is quicker for more


def confirm(board: Board, steps: Sequence[Step]) -> State:
    """The state after the steps. Raises WrongAnswer at the first that does not follow."""

    @cache
    def solver() -> Callable[[str], str]:
        import z3

        context = z3.Context()
        return lambda script: z3.Z3_eval_smtlib2_string(context.ref(), f"(push){script}(check-sat)(pop)")

    def follows(facts: Sequence[Fact], state: State, gone: State) -> bool:
        names = list(dict.fromkeys([*gone, *(name for fact in facts for name in _names(fact))]))
        is_small = prod(state[name].bit_count() for name in names) <= _MOST_TRIED
        if any(isinstance(x, Holds) for x in facts) or (
            is_small and not any(isinstance(x, OneOf) for x in facts)
        ):
            keys = (
                dict(zip(names, each, strict=True)) for each in product(*(members(state[x]) for x in names))
            )
            struck = (key for key in keys if any(values >> key[name] & 1 for name, values in gone.items()))
            return not any(all(_holds(fact, key) for fact in reversed(facts)) for key in struck)
        return solver()(_Counterexample(state).script(facts, gone)).strip() == "unsat"

    return _follow(board, steps, board.struck(board.start, board.start), follows)


def _follow(
    board: Board, steps: Sequence[Step], state: State, follows: Callable[[Sequence[Fact], State, State], bool]
) -> State:
    for step in steps:
        leaves = _sets(board, step.leaves)
        gone = {name: state[name] & ~values for name, values in leaves.items()}
        if step.assume:
            assumed = _sets(board, step.assume)
            end = _follow(board, step.steps or (), board.struck(state, assumed), follows)
            ((name, values),) = assumed.items()
            is_sound = not all(end.values()) and gone.keys() == {name} and not gone[name] & ~values
        else:
            is_sound = follows(step.facts, state, gone)
        if not is_sound:
            raise WrongAnswer(f"the check did not confirm this step, so nothing is explained: {step.text}")
        state = board.struck(state, leaves)
    return state


def _names(fact: Fact) -> Sequence[str]:
    return (
        [x for names in fact.polynomial for x in names] if isinstance(fact, Compares | Among) else fact.names
    )


def _value(polynomial: Polynomial, key: Mapping[str, int]) -> int:
    return sum([k * prod([key[name] for name in names]) for names, k in polynomial.items()])


def _terms_between(nth: Callable[[int], int], low: int, high: int) -> Iterator[int]:
    at, stride = 0, 1 << max(low, 0).bit_length()
    while stride:
        at += stride * (nth(at + stride - 1) < low)
        stride //= 2
    while nth(at) <= high:
        yield nth(at)
        at += 1


def _holds(fact: Fact, key: Mapping[str, int]) -> bool:
    match fact:
        case Compares(polynomial, sense, modulus):
            value = _value(polynomial, key) % modulus if modulus else _value(polynomial, key)
            return value >= 0 if sense == ">=" else (value == 0) == (sense == "==")
        case Differ(names):
            return len({key[name] for name in names}) == len(names)
        case OneOf(names, rows):
            return tuple(key[name] for name in names) in rows
        case Among(polynomial, nth):
            return _value(polynomial, key) in _terms_between(
                nth, _value(polynomial, key), _value(polynomial, key)
            )
        case Holds(_, test):
            return test(key)
        case _:
            assert_never(fact)


def _sets(board: Board, values: Open) -> State:
    return {name: set_of(map(board.symbols.index, each)) for name, each in values.items()}


def _number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def _any(options: Sequence[str]) -> str:
    return f"(or false {' '.join(options)})"


class _Counterexample:
    """A formula that has a model just when the facts allow a value that the step strikes."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._lines: list[str] = []
        self._terms: dict[tuple[str, ...], str] = {}

    def script(self, facts: Sequence[Fact], gone: State) -> str:
        assertions = [each for fact in facts for each in self._assertions(fact)]
        assertions.append(_any([self._among(self._term(name), values) for name, values in gone.items()]))
        return "".join([*self._lines, *(f"(assert {each})" for each in assertions)])

    def _among(self, term: str, values: int) -> str:
        return _any([f"(= {term} {value})" for value in members(values)])

    def _term(self, *names: str) -> str:
        """An unknown, or a product of them. A product is split into cases, which keeps it linear."""
        if names not in self._terms:
            first, *others = names
            if others:
                factor, rest = self._term(first), self._term(*others)
            term = self._terms[names] = f"x{len(self._terms)}"
            if others:
                cases = [
                    f"(and (= {factor} {k}) (= {term} (* {k} {rest})))" for k in members(self._state[first])
                ]
                meaning = _any(cases)
            else:
                meaning = self._among(term, self._state[first])
            least, most = (prod(end(members(self._state[x]), default=0) for x in names) for end in (min, max))
            self._lines.append(
                f"(declare-const {term} Int)(assert (and {meaning} (<= {least} {term} {most})))"
            )
        return self._terms[names]

    def _assertions(self, fact: Fact) -> Iterator[str]:
        match fact:
            case Compares(polynomial, sense, modulus):
                total = self._total(polynomial)
                operator = {"==": "=", "!=": "distinct", ">=": ">="}[sense]
                yield f"({operator} {f'(mod {total} {modulus})' if modulus else total} 0)"
            case Among(polynomial, nth):
                low, high = (
                    _value(polynomial, {x: end(members(self._state[x])) for x in _names(fact)})
                    for end in (min, max)
                )
                total = self._total(polynomial)
                yield _any([f"(= {total} {value})" for value in _terms_between(nth, low, high)])
            case Differ(names):
                yield from self._differ(names)
            case OneOf(names, rows):
                terms, sets = [self._term(name) for name in names], [self._state[name] for name in names]
                live = (
                    row
                    for row in rows
                    if all(each >> value & 1 for each, value in zip(sets, row, strict=True))
                )
                yield _any([f"(and true {' '.join(map('(= {} {})'.format, terms, row))})" for row in live])
            case _:
                raise AssertionError(f"Z3 cannot be given {fact}")

    def _total(self, polynomial: Polynomial) -> str:
        terms = [f"(* {_number(k)} {self._term(*names) if names else 1})" for names, k in polynomial.items()]
        return f"(+ 0 0 {' '.join(terms)})"

    def _differ(self, names: Sequence[str]) -> Iterator[str]:
        terms = [self._term(name) for name in names]
        if len(terms) > 1:
            yield f"(distinct {' '.join(terms)})"
        # Solvers are very slow to count, so the pigeonhole principle is stated for them.
        pool = members(reduce(or_, (self._state[name] for name in names), 0))
        yield f"(<= {len(terms)} {len(pool)})"
        if len(terms) == len(pool):
            yield f"(= (+ 0 0 {' '.join(terms)}) {sum(pool)})"
            yield from (_any([f"(= {term} {value})" for term in terms]) for value in pool)
