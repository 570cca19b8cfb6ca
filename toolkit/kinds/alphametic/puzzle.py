"""Alphametics: equations and conditions in which letters stand for digits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, combinations
from typing import TYPE_CHECKING, Any, Self

from toolkit.core.answer_tables import WORTH_A_BULK_CHECK, Array, DigitTable
from toolkit.core.command_line import command_line
from toolkit.core.errors import PuzzleError
from toolkit.core.figures import value_text
from toolkit.core.puzzle import Problem, Solver
from toolkit.core.results import Answer, Goal, Result, Solution
from toolkit.core.text import upper
from toolkit.kinds.alphametic.ast import (
    RELATIONS,
    Call,
    Comparison,
    Condition,
    Expression,
    Numeral,
    Power,
    Product,
    Sum,
    Word,
    comparisons_in,
    evaluate,
    holds,
    parts,
    size_of,
)
from toolkit.kinds.alphametic.options import AlphameticOptions
from toolkit.kinds.alphametic.presolve import Bounds, bounded
from toolkit.kinds.alphametic.syntax import printer
from toolkit.kinds.alphametic.syntax.lexer import subscript, unstyled

if TYPE_CHECKING:
    from toolkit.kinds.alphametic.long_arithmetic.working import Working
    from toolkit.kinds.alphametic.question import Question


GOAL_OPTIONS: dict[Goal, str] = {"max": "maximize", "min": "minimize"}


@dataclass(frozen=True, kw_only=True, eq=False)
class Alphametic(Problem):
    kind = "alphametic"
    working: "Working | None" = None  # a long multiplication, division or root, which comes first
    conditions: tuple[Condition, ...] = ()
    spelling: tuple[str | Word, ...] = ()  # the conditions as they are shown
    is_cross_grid: bool = False  # whether the first six conditions are shown as one
    base: int = 10
    states_base: bool = False  # whether the text said which
    unambiguous: bool = True  # False for early certificates' wording, which may read back as another puzzle
    leading_zeros: bool = False
    distinct: bool = True
    digits: tuple[int, ...] | None = None  # those that letters may take, in order; None is all
    number_range: tuple[int, int] | None = None  # if the unknowns are whole numbers, and not digits
    given: Mapping[str, int]
    goal: Goal | None = None
    objective: Expression | None = None
    asked_for: Expression | None = None
    question: "Question | None" = None  # if the text has one
    to_spell: tuple[int | str, ...] = ()
    name: str = "puzzle"
    narrowed: Bounds | None = None
    if_none: tuple[str, ...] = ()  # what the reader guessed, to be said if there is no solution
    notes: tuple[str, ...] = ()
    needs_a_solver: tuple[Callable[["Alphametic", Solver], "Alphametic"], ...] = ()  # to finish reading it

    @cached_property
    def _working_pieces(self) -> printer.Spelling:
        return printer.spelling_of_working(self.working, self.unambiguous) if self.working else []

    @property
    def base_remark(self) -> tuple[str, ...]:
        return (f" (base {self.base})",) if self.states_base else ()

    @cached_property
    def _pieces(self) -> tuple[str | Word, ...]:
        parting = ["; "] if self.working and self.conditions else []
        return (*self._working_pieces, *parting, *self.spelling, *self.base_remark)

    @cached_property
    def words(self) -> list[Word]:
        return [piece for piece in self._pieces if isinstance(piece, Word)]

    @cached_property
    def _names(self) -> list[str]:
        places = dict.fromkeys(chain.from_iterable(word.places for word in self.words))
        return [place for place in places if isinstance(place, str)]

    @cached_property
    def letters(self) -> list[str]:
        """In order of first appearance."""
        return [name for name in self._names if name[0] != "?"]

    @cached_property
    def wildcards(self) -> list[str]:
        """`?1`, `?2`, … in reading order."""
        return [name for name in self._names if name[0] == "?"]

    @cached_property
    def initials(self) -> frozenset[str | int]:
        """The places that may not be zero."""
        words = () if self.leading_zeros else (piece for piece in self.spelling if isinstance(piece, Word))
        initials = frozenset(word.places[0] for word in words if len(word.places) > 1)
        return initials | self.working.initials if self.working else initials

    @cached_property
    def has_subscripts(self) -> bool:
        return any(word.base for word in self.words)

    @cached_property
    def domains(self) -> dict[str, range]:
        """What each unknown may be: in the range, or else a digit of every base in which it is written."""
        if self.number_range:
            return dict.fromkeys(self._names, range(self.number_range[0], self.number_range[1] + 1))
        bases: dict[str | int, int] = {}
        for word in self.words if self.has_subscripts else ():
            if word.base or len(word.places) > 1:  # a letter by itself is in no base
                base = word.base or self.base
                bases |= {place: min(base, bases.get(place, base)) for place in word.places}
        return {name: range(bases.get(name, self.base)) for name in self._names}

    @cached_property
    def ceiling(self) -> int:
        """Every unknown is less than this."""
        return max((domain.stop for domain in self.domains.values()), default=self.base)

    @property
    def letter_digits(self) -> Sequence[int]:
        """What some letter may be."""
        return self.digits or range(self.number_range[0] if self.number_range else 0, self.ceiling)

    @property
    def too_many_letters(self) -> bool:
        return self.distinct and len(self.letters) > len(self.letter_digits)

    @cached_property
    def statement(self) -> str:  # type: ignore[override]
        shown = {name: "?" if name[0] == "?" else name for name in self._names}
        if self.unambiguous:
            # A stored letter may differ from another only in how it is styled, which would not show.
            shown |= {letter: ascii(letter)[1:-1] for letter in self.letters if unstyled(letter) != letter}
            if last := printer.lone_last_unknown(self._working_pieces, self.spelling):
                shown[last] = "_"
        return self._template.format(*shown.values())

    def with_conditions(self, conditions: Sequence[Condition]) -> Self:
        """The puzzle as if these had been typed after it."""
        added = printer.spelling_of(conditions, follows_a_working=bool(self.working or self.conditions))
        parting = ["; "] if self.spelling and added else []
        return replace(
            self, conditions=(*self.conditions, *conditions), spelling=(*self.spelling, *parting, *added)
        )

    def then(self, step: Callable[["Alphametic", Solver], "Alphametic"]) -> Self:
        return replace(self, needs_a_solver=(*self.needs_a_solver, step))

    def with_one_reading(self, solve: Solver) -> "Alphametic":
        puzzle = replace(self, needs_a_solver=()) if self.needs_a_solver else self
        for step in self.needs_a_solver:
            puzzle = step(puzzle, solve)
        return puzzle

    def as_first_worded(self) -> Self:
        if self.is_cross_grid:
            return self
        return replace(
            self, unambiguous=False, spelling=tuple(printer.spelling_of(self.conditions, unambiguous=False))
        )

    @cached_property
    def _symbols(self) -> list[str]:
        return list(map(str if self.number_range else value_text, range(self.ceiling)))

    @cached_property
    def _template(self) -> str:
        """The puzzle as a format string, with a field for each name, by its position."""
        fields: dict[str | int, str] = {name: f"{{{at}}}" for at, name in enumerate(self._names)}
        return "".join(
            "".join([fields.get(x) or str(x) for x in piece.places]) + subscript(piece.base)
            if isinstance(piece, Word)
            else piece.replace("{", "{{").replace("}", "}}")
            for piece in self._pieces
        )

    @property
    def bounds(self) -> Bounds:
        """The least and the greatest digit of each letter and `?`."""
        if self.narrowed:
            return self.narrowed
        bounds = {}
        for name in (*self.letters, *self.wildcards):
            domain, least = self.domains[name], int(name in self.initials)
            # With none of `digits` to take, the letter keeps one that the encoding then bars.
            digits = (
                [x for x in self.digits if x in domain] or [0] if self.digits and name[0] != "?" else domain
            )
            bounds[name] = max(digits[0], least), max(digits[-1], least)
        return bounds

    def pruned(self) -> Self:
        is_plain = not (self.working or self.wildcards or self.number_range or self.has_subscripts)
        match self.conditions:
            case [Comparison() as equation] if is_plain and self.distinct and not self.too_many_letters:
                return replace(self, narrowed=bounded(equation, self.bounds, self.base))
        return self

    def accepts(self, answer: Answer) -> bool:
        digits: Mapping[Any, Any] = answer
        if digits.keys() != set(self._names) or set(map(type, digits.values())) != {int}:
            return False
        taken = set(map(digits.get, self.letters))
        return (
            all(digits[name] in domain for name, domain in self.domains.items())
            and (self.digits is None or taken <= set(self.digits))
            and (len(taken) == len(self.letters) or not self.distinct)
            and 0 not in map(digits.get, self.initials, self.initials)
            and self.given.items() <= digits.items()
            and all(holds(condition, answer, self.base) for condition in self.conditions)
            and (not self.working or self.working.accepts(answer))
        )

    def accepts_all(self, answers: Sequence[Answer]) -> bool:
        if isinstance(answers, DigitTable) and len(answers) >= WORTH_A_BULK_CHECK:
            return _accepts_table(self, answers)
        return super().accepts_all(answers)

    def show(self, answer: Answer) -> Solution:
        assignment = {letter: answer[letter] for letter in self.letters}
        return Solution(
            self._template.format(*[self._symbols[int(answer[name])] for name in self._names]),
            assignment,
            tuple([int(answer[name]) for name in self.wildcards]) or None,
            numbers=self.working.numbers(answer) if self.working else None,
            spelled=spelled(self.to_spell, assignment) if self.to_spell else None,
        )

    def value(self, answer: Answer) -> int:
        assert self.objective is not None
        return int(evaluate(self.objective, answer, self.base))

    @property
    def asks(self) -> bool:  # type: ignore[override]
        return self.asked_for is not None

    @property
    def counts(self) -> bool:  # type: ignore[override]
        return self.question is not None and self.question.form == "solutions"

    def answered(self, result: Result) -> Result:
        return self.question.answered(replace(result, command=self.command)) if self.question else result

    def asked(self, answer: Answer) -> int | str:
        assert self.asked_for is not None
        try:
            value = evaluate(self.asked_for, answer, self.base)
        except ArithmeticError:
            solution = self.show(answer).text
            raise PuzzleError(
                f"ask: {printer.written(self.asked_for)} has no value in the solution {solution}"
            ) from None
        return int(value) if value.denominator == 1 else str(value)

    def stated_options(self) -> dict[str, Any]:
        options = AlphameticOptions(
            base=self.base,
            leading_zeros=self.leading_zeros,
            distinct=self.distinct,
            given=self.given,
            case_sensitive=self.unambiguous and any(upper(letter) != letter for letter in self.letters),
        ).changed()
        if self.digits:
            options["digits"] = list(self.digits)
        if self.number_range:
            options["range"] = "{}-{}".format(*self.number_range)
        if self.goal and self.objective:
            options[GOAL_OPTIONS[self.goal]] = printer.written(self.objective)
        return options

    @cached_property
    def command(self) -> str:
        """The command that poses this puzzle with no wording."""
        options = self.stated_options()
        if self.states_base:
            options.pop("base", None)
        asked = printer.written(self.asked_for) if self.asked_for else ""
        if asked and "?" not in asked:
            options["ask"] = asked
        elif asked or self.counts:
            options["count" if self.question and self.question.form in ("count", "solutions") else "all"] = (
                True
            )
        return command_line("solve", self.statement, options)

    def blank_result(self) -> Result:
        return super().blank_result().changed(range=self.number_range)

    def reasons(self, solvable: Callable[[Problem], bool]) -> Iterator[str]:
        plain = self._plain_reason()
        if said := [*filter(None, [plain]), *self.if_none, *self._on_lone_symbols()]:
            yield "; ".join(said)
        if self.working and not plain:
            from toolkit.kinds.alphametic.long_arithmetic.placement import reasons

            for reason in reasons(self.working, self.distinct, lambda x: solvable(replace(self, working=x))):
                yield "; ".join([reason, *self.if_none])

    def _on_lone_symbols(self) -> Iterator[str]:
        if self.number_range:
            if self.distinct and len(self.letters) > 1:
                yield "different symbols were taken to be different numbers; --no-distinct lets them be equal"
        elif self.letters and not self.working and all(len(word.places) == 1 for word in self.words):
            yield "each symbol was taken to be one digit; for larger numbers, add --range 0-100"

    def _plain_reason(self) -> str | None:
        given = {letter: digit for letter, digit in self.given.items() if letter in self.letters}
        owners = {digit: letter for letter, digit in given.items()}
        shared = [letter for letter, digit in given.items() if owners[digit] != letter]
        values, flag = ("numbers", "--range") if self.number_range else ("digits", "--digits")
        if self.too_many_letters:
            letters, digits = len(self.letters), len(self.letter_digits)
            return f"too many letters: {letters} different ones, and only {digits} {values}"
        if shared and self.distinct:
            digit = self.given[shared[0]]
            return f"{shared[0]} and {owners[digit]} are both given as {digit}"
        if barred := [digit for digit in owners if digit not in self.letter_digits]:
            return f"{owners[barred[0]]} is given as {barred[0]}, which {flag} leaves out"
        if any(self.given.get(str(place), place) == 0 for place in self.initials):
            return "a word starts with zero; --leading-zeros allows that"
        return None


def plain_sum(
    addends: Sequence[str],
    total: str,
    *,
    base: int,
    leading_zeros: bool,
    given: Mapping[str, int],
    goal: Goal,
    name: str,
) -> Alphametic:
    """The sum of words of letters, one character each, whose total is to be largest or smallest."""
    result = Word(tuple(total))
    equation = Comparison(Sum(tuple((1, Word(tuple(addend))) for addend in addends)), "=", result)
    return Alphametic(
        base=base,
        leading_zeros=leading_zeros,
        given=given,
        goal=goal,
        objective=result,
        name=name,
    ).with_conditions([equation])


def spelled(pieces: Sequence[int | str], assignment: Mapping[str, int | str]) -> str:
    """Each digit as its letter: `?` if it has none, and `[AB]` if it has several."""
    owners: dict[int | str, list[str]] = {}
    for letter, digit in assignment.items():
        owners.setdefault(digit, []).append(letter)
    names = {digit: each[0] if len(each) == 1 else f"[{''.join(each)}]" for digit, each in owners.items()}
    return "".join(piece if isinstance(piece, str) else names.get(piece, "?") for piece in pieces)


def _accepts_table(puzzle: Alphametic, table: DigitTable) -> bool:
    """The rules of `Alphametic.accepts`, for many answers at once."""
    import numpy as np

    if sorted(table.names) != sorted([*puzzle.letters, *puzzle.wildcards]) or table.rows.dtype != np.int64:
        return False
    columns = dict(zip(table.names, table.rows.T, strict=True))
    return bool(
        all(
            x.start <= columns[name].min() <= columns[name].max() < x.stop
            for name, x in puzzle.domains.items()
        )
        and _letters_are_allowed(puzzle, columns)
        and all(columns[place].all() if isinstance(place, str) else place for place in puzzle.initials)
        and all((columns[letter] == digit).all() for letter, digit in puzzle.given.items())
        and all(_always_holds(condition, columns, puzzle) for condition in puzzle.conditions)
        and (not puzzle.working or all(map(puzzle.working.accepts, table)))
    )


def _letters_are_allowed(puzzle: Alphametic, columns: Mapping[str, Array]) -> bool:
    import numpy as np

    if puzzle.number_range:  # it may be too wide for a bit each
        pairs = combinations(puzzle.letters if puzzle.distinct else (), 2)
        return not any((columns[x] == columns[y]).any() for x, y in pairs)
    taken = np.uint64(0)  # a bit for each digit, in each answer
    for letter in puzzle.letters:
        bit = np.uint64(1) << columns[letter].view(np.uint64)
        if puzzle.distinct and (taken & bit).any():
            return False
        taken = taken | bit
    return not (taken & ~np.uint64(sum(1 << digit for digit in puzzle.letter_digits))).any()


def _always_holds(condition: Condition, columns: Mapping[str, Array], puzzle: Alphametic) -> bool:
    import numpy as np

    base = puzzle.base
    pieces = [x for each in comparisons_in([condition]) for x in (*parts(each.left), *parts(each.right))]
    places = {place for piece in pieces if isinstance(piece, Word) for place in piece.places}
    own = {name: column for name, column in columns.items() if name in places}
    if own and isinstance(condition, Comparison) and all(map(_works_on_arrays, pieces)):
        if any(size_of(piece, max(base, puzzle.ceiling)).top >> 62 for piece in pieces):
            own = {name: column.astype(object) for name, column in own.items()}  # these cannot overflow
        left, right = evaluate(condition.left, own, base), evaluate(condition.right, own, base)
        return bool(np.all(RELATIONS[condition.relation](left, right)))
    different = set(zip(*(column.tolist() for column in own.values()), strict=True)) or {()}
    return all(holds(condition, dict(zip(own, digits, strict=True)), base) for digits in different)


def _works_on_arrays(piece: Expression) -> bool:
    """Whether it has a whole value for any digits, so that `evaluate` needs no test on them."""
    if isinstance(piece, Product):
        return all(sense > 0 for sense, _ in piece.factors)
    if isinstance(piece, Power):
        return isinstance(piece.exponent, Numeral)
    return not isinstance(piece, Call)
