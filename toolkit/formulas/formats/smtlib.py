"""SMT-LIB 2, in the part of QF_BV that every solver accepts, and what SMT solvers print about it.

Each term is computed modulo 2 ^ width, at a width that its bounds show to be enough. A term that can
be negative is in two's complement, and is sign-extended; any other is unsigned.
"""

import re
from collections.abc import Iterable, Mapping

from toolkit.core.errors import BackendError, PuzzleError, Undecided, brief
from toolkit.core.results import Answer
from toolkit.formulas.cnf import Clause, Cnf
from toolkit.formulas.integer.presolve import presolve
from toolkit.formulas.integer.terms import (
    Arithmetic,
    Constraint,
    Linear,
    Product,
    Table,
    Term,
    Variable,
    linear,
)
from toolkit.formulas.lowering.bdd import diagram_of

_VALUE = r"#b(?P<binary>[01]+)|#x(?P<hex>[0-9a-fA-F]+)|\(\s*_\s+bv(?P<decimal>\d{1,999})\s+\d+\s*\)"
_SORT = r"\s+\(\s*\)\s+(?:Bool|\(\s*_\s+BitVec\s+\d+\s*\))"
_PAIR = re.compile(
    rf"\(\s*(?:define-fun\s+)?\|?(?P<symbol>\w+)\|?(?:{_SORT})?\s+(?:{_VALUE}|(?P<truth>true|false))\s*\)"
)


class BitVectorScript:
    """`body` declares and asserts; `shown` maps each symbol that an answer needs to its width."""

    def __init__(self, formula: Arithmetic) -> None:
        formula = presolve(formula)
        self._digit_width = max([formula.base - 1, *(x.high for x in formula.unknowns)]).bit_length()
        self._symbols: dict[Term, str] = {}
        self._widths: dict[Term, int] = {}
        self._lines: list[str] = []
        for term in formula.terms():
            if isinstance(term, Variable):
                self._declare(term)
            elif isinstance(term, Product):
                left, right = (self._resized(factor, term.width) for factor in term.operands)
                self._define(term, f"(bvmul {left} {right})")
            elif isinstance(term, Table):
                self._define(term, f"(ite {self._looked_up(term)} #b1 #b0)")
        if len(formula.distinct) > 1:
            # Comparing with a constant is far less to bit-blast.
            digits = [
                _number(x.low, self._digit_width) if x.low == x.high else self._symbols[x]
                for x in formula.distinct
            ]
            self._lines.append(f"(assert (distinct {' '.join(digits)}))")
        self._lines += [f"(assert {self._holds(constraint)})" for constraint in formula.constraints]
        self._score = formula.score
        self.names = {self._symbols[unknown]: unknown.name for unknown in formula.unknowns}
        self.shown = dict.fromkeys(self.names, self._digit_width)
        if formula.score:
            self._above_least = linear([(1, formula.score)], -formula.score.low)
            self._resized(self._above_least, self._above_least.width)
        self.body = "\n".join(self._lines)

    def at_least(self, score: int | None) -> str:
        if score is None or self._score is None or score <= self._score.low:
            return "true"
        if score > self._score.high:
            return "false"
        bound = _number(score - self._score.low, self._above_least.width)
        return f"(bvuge {self._symbols[self._above_least]} {bound})"

    def blocking(self, answer: Answer) -> str:
        same = [f"(= {x} {_number(int(answer[name]), self._digit_width)})" for x, name in self.names.items()]
        return f"(not {_joined('and', same, 'true')})"

    def answer(self, values: Mapping[str, int]) -> Answer:
        return {name: _value_of(symbol, values) for symbol, name in self.names.items()}

    def _declare(self, variable: Variable) -> None:
        width = self._widths[variable] = self._digit_width if variable.name else variable.width
        plain = variable.name.isascii() and variable.name.isalpha()
        symbol = self._symbols[variable] = variable.name if plain else f"v{len(self._symbols)}"
        self._lines.append(f"(declare-const {symbol} (_ BitVec {width}))")
        if variable.low == variable.high:
            self._lines.append(f"(assert (= {symbol} {_number(variable.low, width)}))")
            return
        if variable.high < (1 << width) - 1:
            self._lines.append(f"(assert (bvule {symbol} {_number(variable.high, width)}))")
        if variable.low:
            self._lines.append(f"(assert (bvuge {symbol} {_number(variable.low, width)}))")

    def _define(self, term: Term, value: str) -> None:
        self._symbols[term], self._widths[term] = f"t{len(self._symbols)}", term.width
        self._lines.append(f"(define-fun {self._symbols[term]} () (_ BitVec {term.width}) {value})")

    def _looked_up(self, table: Table) -> str:
        diagram = diagram_of(table)
        index = self._resized(diagram.index, diagram.index.width)
        nodes = ["false", "true"]
        for place, if_clear, if_set in diagram.branches:
            nodes.append(f"n{len(self._lines)}")
            choice = f"(ite (= ((_ extract {place} {place}) {index}) #b1) {nodes[if_set]} {nodes[if_clear]})"
            self._lines.append(f"(define-fun {nodes[-1]} () Bool {choice})")
        return nodes[diagram.root]

    def _resized(self, term: Term, width: int) -> str:
        if term not in self._symbols:
            added, taken = self._sides(term, term.width)
            self._define(term, f"(bvsub {added} {taken})")
        symbol, extra = self._symbols[term], width - self._widths[term]
        if extra < 0:
            return f"((_ extract {width - 1} 0) {symbol})"
        return f"((_ {'sign' if term.low < 0 else 'zero'}_extend {extra}) {symbol})" if extra else symbol

    def _sides(self, term: Term, width: int) -> tuple[str, str]:
        """What is added and what is taken away. Multiplying by a negative weight would cost far more."""
        total = term if isinstance(term, Linear) else linear([(1, term)])
        sides: dict[bool, list[str]] = {True: [], False: []}
        for part, weight in total.weights.items():
            value = self._resized(part, width)
            sides[weight > 0].append(
                value if abs(weight) == 1 else f"(bvmul {_number(abs(weight), width)} {value})"
            )
        if total.constant:
            sides[total.constant > 0].append(_number(abs(total.constant), width))
        return _joined("bvadd", sides[True], _number(0, width)), _joined(
            "bvadd", sides[False], _number(0, width)
        )

    def _holds(self, constraint: Constraint) -> str:
        term, sense = constraint
        if sense == ">=":
            return (
                f"(bvsge {self._resized(term, term.width)} {_number(0, term.width)})"
                if term.low < 0
                else "true"
            )
        # Within its bounds, only zero is a multiple of 2 ^ width.
        added, taken = self._sides(term, max(1, term.reach.bit_length()))
        return f"({'=' if sense == '==' else 'distinct'} {added} {taken})"


class BooleanScript:
    """The same interface for CNF. A width of 0 in `shown` stands for a Boolean."""

    def __init__(self, formula: Cnf) -> None:
        self._formula = formula
        self.names = {f"b{variable}": f"{name}={value}" for variable, (name, value) in formula.facts.items()}
        self.shown = dict.fromkeys(self.names, 0)
        declarations = [f"(declare-const b{variable} Bool)" for variable in range(1, formula.variables + 1)]
        self.body = "\n".join(declarations + [f"(assert {_clause(clause)})" for clause in formula.clauses])

    def at_least(self, score: int | None) -> str:
        return _joined("and", map(_clause, self._formula.at_least(score)), "true")

    def blocking(self, answer: Answer) -> str:
        return _clause(self._formula.blocking(answer))

    def answer(self, values: Mapping[str, int]) -> Answer:
        return self._formula.answer({int(symbol[1:]) for symbol in self.shown if _value_of(symbol, values)})


Script = BitVectorScript | BooleanScript


def script_for(formula: Arithmetic | Cnf) -> Script:
    return BooleanScript(formula) if isinstance(formula, Cnf) else BitVectorScript(formula)


def query(script: Script, assertions: Iterable[str], ask_values: bool = True) -> str:
    """A whole SMT-LIB file."""
    lines = ["(set-option :produce-models true)", "(set-logic QF_BV)", script.body]
    lines += [f"(assert {assertion})" for assertion in assertions if assertion != "true"]
    lines.append("(check-sat)")
    if ask_values and script.shown:
        lines.append(f"(get-value ({' '.join(script.shown)}))")
    return "\n".join(lines) + "\n"


def _value_of(symbol: str, values: Mapping[str, int]) -> int:
    if symbol not in values:
        raise BackendError(f"the model has no value for {symbol}")
    return values[symbol]


def _number(value: int, width: int) -> str:
    return f"(_ bv{value % (1 << width)} {width})"


def _clause(clause: Clause) -> str:
    return _joined("or", [f"b{x}" if x > 0 else f"(not b{-x})" for x in clause], "false")


def _joined(operator: str, operands: Iterable[str], neutral: str) -> str:
    """Solvers reject an operator with no operand, or only one."""
    listed = list(operands) or [neutral]
    return f"({operator} {' '.join(listed)})" if len(listed) > 1 else listed[0]


def read_smt_answer(output: str) -> dict[str, int] | None:
    """The values, or None for `unsat`. After an error a solver goes on with part of the formula."""
    lines = [line for line in map(str.strip, output.splitlines()) if line not in ("", "success")]
    lines = [line for line in lines if not line.startswith(";")]
    if not lines:
        raise PuzzleError("the answer has no line that says sat or unsat; it is empty")
    status, *rest = lines
    if status in ("unknown", "timeout") or "interrupted by timeout" in status:
        raise Undecided("the solver stopped without an answer")
    if status not in ("sat", "unsat"):
        raise PuzzleError(f"the answer should start with sat or unsat, not {brief(status, 120)}")
    if {"sat", "unsat"} & set(rest):
        raise PuzzleError("the answer has more than one status line")
    values = _read_values("\n".join(rest))
    if status == "unsat" and values:
        raise PuzzleError("the answer says unsat, but lists a model")
    return values if status == "sat" else None


def _read_values(text: str) -> dict[str, int]:
    """A Boolean is 0 or 1."""
    return {pair["symbol"]: _value(pair) for pair in _PAIR.finditer(text)}


def _value(pair: re.Match[str]) -> int:
    if pair["truth"]:
        return int(pair["truth"] == "true")
    if pair["decimal"]:
        return int(pair["decimal"])
    return int(pair["binary"], 2) if pair["binary"] else int(pair["hex"], 16)
