"""Alphametics: equations and conditions in which letters stand for digits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from toolkit.core.answer_tables import WORTH_A_BULK_CHECK, Array, DigitTable
from toolkit.core.errors import PuzzleError
from toolkit.core.figures import value_text
from toolkit.core.puzzle import Problem, Readings
from toolkit.core.results import Answer, Goal, Solution
from toolkit.core.text import upper
from toolkit.kinds.alphametic.ast import (
    RELATIONS,
    Call,
    Comparison,
    Expression,
    Numeral,
    Power,
    Product,
    Sum,
    Word,
    evaluate,
    parts,
    size_of,
)
from toolkit.kinds.alphametic.options import AlphameticOptions
from toolkit.kinds.alphametic.presolve import Bounds, bounded
from toolkit.kinds.alphametic.syntax import printer
from toolkit.kinds.alphametic.syntax.lexer import unstyled

if TYPE_CHECKING:
    from toolkit.kinds.alphametic.long_arithmetic.working import Working


GOAL_OPTIONS: dict[Goal, str] = {"max": "maximize", "min": "minimize"}


@dataclass(frozen=True, kw_only=True, eq=False)
class Alphametic(Problem):
    kind = "alphametic"
    working: "Working | None" = None  # a long multiplication, division or root, which comes first
    comparisons: tuple[Comparison, ...] = ()
    spelling: tuple[str | Word, ...] = ()  # the comparisons as they are shown
    base: int = 10
    states_base: bool = False  # whether the text said which
    unambiguous: bool = True  # False for early certificates' wording, which may read back as another puzzle
    leading_zeros: bool = False
    distinct: bool = True
    digits: tuple[int, ...] | None = None  # those that letters may take, in order; None is all
    given: Mapping[str, int]
    goal: Goal | None = None
    objective: Expression | None = None
    question: Expression | None = None
    to_spell: tuple[int | str, ...] = ()
    name: str = "puzzle"
    narrowed: Bounds | None = None
    if_none: tuple[str, ...] = ()  # what the reader guessed, to be said if there is no solution
    notes: tuple[str, ...] = ()
    readings: Readings | None = None

    @cached_property
    def _working_pieces(self) -> printer.Spelling:
        return printer.spelling_of_working(self.working, self.unambiguous) if self.working else []

    @property
    def base_remark(self) -> tuple[str, ...]:
        return (f" (base {self.base})",) if self.states_base else ()

    @cached_property
    def _pieces(self) -> tuple[str | Word, ...]:
        parting = ["; "] if self.working and self.comparisons else []
        return (*self._working_pieces, *parting, *self.spelling, *self.base_remark)

    @cached_property
    def words(self) -> list[Word]:
        return [piece for piece in self._pieces if isinstance(piece, Word)]

    @cached_property
    def _names(self) -> list[str]:
        places = dict.fromkeys(place for word in self.words for place in word.places)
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

    @property
    def letter_digits(self) -> Sequence[int]:
        return self.digits or range(self.base)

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

    def with_conditions(self, conditions: Sequence[Comparison]) -> Self:
        """The puzzle as if these had been typed after it."""
        added = printer.spelling_of(conditions, follows_a_working=bool(self.working or self.comparisons))
        parting = ["; "] if self.spelling and added else []
        return replace(
            self, comparisons=(*self.comparisons, *conditions), spelling=(*self.spelling, *parting, *added)
        )

    def as_first_worded(self) -> Self:
        return replace(
            self, unambiguous=False, spelling=tuple(printer.spelling_of(self.comparisons, unambiguous=False))
        )

    @cached_property
    def _symbols(self) -> list[str]:
        return list(map(value_text, range(self.base)))

    @cached_property
    def _template(self) -> str:
        """The puzzle as a format string, with a field for each name, by its position."""
        fields: dict[str | int, str] = {name: f"{{{at}}}" for at, name in enumerate(self._names)}
        places = (
            x for piece in self._pieces for x in (piece.places if isinstance(piece, Word) else [(piece,)])
        )
        return "".join(x[0] if isinstance(x, tuple) else fields.get(x, str(x)) for x in places)

    @property
    def bounds(self) -> Bounds:
        """The least and the greatest digit of each letter and `?`."""
        if self.narrowed:
            return self.narrowed
        ranges = dict.fromkeys(self.letters, self.letter_digits) | dict.fromkeys(
            self.wildcards, range(self.base)
        )
        return {
            name: (max(digits[0], int(name in self.initials)), max(digits[-1], int(name in self.initials)))
            for name, digits in ranges.items()
        }

    def pruned(self) -> Self:
        is_one_equation = len(self.comparisons) == 1 and not self.working
        if not is_one_equation or self.wildcards or self.too_many_letters or not self.distinct:
            return self
        return replace(self, narrowed=bounded(self.comparisons[0], self.bounds, self.base))

    def accepts(self, answer: Answer) -> bool:
        digits: Mapping[Any, Any] = answer
        if digits.keys() != set(self._names) or set(map(type, digits.values())) != {int}:
            return False
        taken = set(map(digits.get, self.letters))
        return (
            0 <= min(digits.values()) <= max(digits.values()) < self.base
            and (self.digits is None or taken <= set(self.digits))
            and (len(taken) == len(self.letters) or not self.distinct)
            and 0 not in map(digits.get, self.initials, self.initials)
            and self.given.items() <= digits.items()
            and all(comparison.holds(answer, self.base) for comparison in self.comparisons)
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
        return self.question is not None

    def asked(self, answer: Answer) -> int | str:
        assert self.question is not None
        try:
            value = evaluate(self.question, answer, self.base)
        except ArithmeticError:
            solution = self.show(answer).text
            raise PuzzleError(
                f"ask: {printer.written(self.question)} has no value in the solution {solution}"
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
        if self.goal and self.objective:
            options[GOAL_OPTIONS[self.goal]] = printer.written(self.objective)
        return options

    def reasons(self, solvable: Callable[[Problem], bool]) -> Iterator[str]:
        plain = self._plain_reason()
        if said := [plain, *self.if_none] if plain else self.if_none:
            yield "; ".join(said)
        if self.working and not plain:
            from toolkit.kinds.alphametic.long_arithmetic.placement import reasons

            for reason in reasons(self.working, self.distinct, lambda x: solvable(replace(self, working=x))):
                yield "; ".join([reason, *self.if_none])

    def _plain_reason(self) -> str | None:
        owners = {digit: letter for letter, digit in self.given.items()}
        shared = [letter for letter, digit in self.given.items() if owners[digit] != letter]
        if self.too_many_letters:
            letters, digits = len(self.letters), len(self.letter_digits)
            return f"too many letters: {letters} different ones, and only {digits} digits"
        if shared and self.distinct:
            digit = self.given[shared[0]]
            return f"{shared[0]} and {owners[digit]} are both given as {digit}"
        if barred := [digit for digit in owners if digit not in self.letter_digits]:
            return f"{owners[barred[0]]} is given as {barred[0]}, which --digits leaves out"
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
        0 <= table.rows.min() <= table.rows.max() < puzzle.base
        and _letters_are_allowed(puzzle, columns)
        and all(columns[place].all() if isinstance(place, str) else place for place in puzzle.initials)
        and all((columns[letter] == digit).all() for letter, digit in puzzle.given.items())
        and all(_always_holds(comparison, columns, puzzle.base) for comparison in puzzle.comparisons)
        and (not puzzle.working or all(map(puzzle.working.accepts, table)))
    )


def _letters_are_allowed(puzzle: Alphametic, columns: Mapping[str, Array]) -> bool:
    import numpy as np

    taken = np.uint64(0)  # a bit for each digit, in each answer
    for letter in puzzle.letters:
        bit = np.uint64(1) << columns[letter].view(np.uint64)
        if puzzle.distinct and (taken & bit).any():
            return False
        taken = taken | bit
    return not (taken & ~np.uint64(sum(1 << digit for digit in puzzle.letter_digits))).any()


def _always_holds(comparison: Comparison, columns: Mapping[str, Array], base: int) -> bool:
    import numpy as np

    pieces = [*parts(comparison.left), *parts(comparison.right)]
    places = {place for piece in pieces if isinstance(piece, Word) for place in piece.places}
    own = {name: column for name, column in columns.items() if name in places}
    if own and all(map(_works_on_arrays, pieces)):
        if any(size_of(piece, base).top >> 62 for piece in pieces):
            own = {name: column.astype(object) for name, column in own.items()}  # these cannot overflow
        left, right = evaluate(comparison.left, own, base), evaluate(comparison.right, own, base)
        return bool(np.all(RELATIONS[comparison.relation](left, right)))
    different = set(zip(*(column.tolist() for column in own.values()), strict=True)) or {()}
    return all(comparison.holds(dict(zip(own, digits, strict=True)), base) for digits in different)


def _works_on_arrays(piece: Expression) -> bool:
    """Whether it has a whole value for any digits, so that `evaluate` needs no test on them."""
    if isinstance(piece, Product):
        return all(sense > 0 for sense, _ in piece.factors)
    if isinstance(piece, Power):
        return isinstance(piece.exponent, Numeral)
    return not isinstance(piece, Call)
