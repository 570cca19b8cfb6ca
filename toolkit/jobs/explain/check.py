"""Have Z3 confirm each step, given only the facts that it cites and the values open before it.

Nothing here knows how a step was found, so a mistake in a rule cannot hide itself.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from math import prod
from operator import or_
from typing import assert_never

from toolkit.core.deduction import Board, Compares, Differ, Fact, OneOf, State, members, set_of
from toolkit.core.errors import WrongAnswer
from toolkit.core.steps import Open, Step


def confirm(board: Board, steps: Sequence[Step]) -> State:
    """The state after the steps. Raises WrongAnswer at the first that does not follow."""
    import z3

    context = z3.Context()

    def is_impossible(script: str) -> bool:
        return bool(
            z3.Z3_eval_smtlib2_string(context.ref(), f"(push){script}(check-sat)(pop)").strip() == "unsat"
        )

    return _follow(board, steps, board.struck(board.start, board.start), is_impossible)


def _follow(board: Board, steps: Sequence[Step], state: State, is_impossible: Callable[[str], bool]) -> State:
    for step in steps:
        leaves = _sets(board, step.leaves)
        gone = {name: state[name] & ~values for name, values in leaves.items()}
        if step.assume:
            assumed = _sets(board, step.assume)
            end = _follow(board, step.steps or (), board.struck(state, assumed), is_impossible)
            ((name, values),) = assumed.items()
            follows = not all(end.values()) and gone.keys() == {name} and not gone[name] & ~values
        else:
            follows = is_impossible(_Counterexample(state).script(step.facts, gone))
        if not follows:
            raise WrongAnswer(f"z3 did not confirm this step, so nothing is explained: {step.text}")
        state = board.struck(state, leaves)
    return state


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
                terms = [
                    f"(* {_number(k)} {self._term(*names) if names else 1})"
                    for names, k in polynomial.items()
                ]
                total = f"(+ 0 0 {' '.join(terms)})"
                operator = {"==": "=", "!=": "distinct", ">=": ">="}[sense]
                yield f"({operator} {f'(mod {total} {modulus})' if modulus else total} 0)"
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
                assert_never(fact)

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
