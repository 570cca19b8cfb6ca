"""Alphametics: equations in which letters stand for different digits."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase
from string import digits as decimal_digits
from typing import Any, Self

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.options import Options, add_given
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, Goal, Solution
from toolkit.core.text import error_at, listing, tidy, upper
from toolkit.kinds.alphametic.bounding import Bounds, bounded
from toolkit.kinds.alphametic.expression import (
    RELATIONS,
    Comparison,
    Expression,
    Power,
    Sum,
    Word,
    evaluate,
    parts,
)
from toolkit.kinds.alphametic.letter_x import doubts_about_x
from toolkit.kinds.alphametic.lines import read_tokens
from toolkit.kinds.alphametic.parser import Parser
from toolkit.kinds.alphametic.tokens import ambiguous_at

_DIGITS = decimal_digits + ascii_uppercase


@dataclass(frozen=True, kw_only=True, eq=False)
class Alphametic(Problem):
    kind = "alphametic"
    comparisons: tuple[Comparison, ...]
    spelling: tuple[str | Word, ...]
    base: int = 10
    leading_zeros: bool = False
    given: Mapping[str, int]
    goal: Goal | None = None
    objective: Expression | None = None
    name: str = "puzzle"
    narrowed: Bounds | None = None
    notes: tuple[str, ...] = ()

    @cached_property
    def words(self) -> list[Word]:
        return [piece for piece in self.spelling if isinstance(piece, Word)]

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
        if self.leading_zeros:
            return frozenset()
        return frozenset(word.places[0] for word in self.words if len(word.places) > 1)

    @cached_property
    def statement(self) -> str:  # type: ignore[override]
        return self._template.format(*("?" if name[0] == "?" else name for name in self._names))

    @cached_property
    def _symbols(self) -> list[str]:
        return [_DIGITS[digit] if digit < len(_DIGITS) else f"[{digit}]" for digit in range(self.base)]

    @cached_property
    def _template(self) -> str:
        """The puzzle as a format string, with a field for each name, by its position."""
        fields: dict[str | int, str] = {name: f"{{{at}}}" for at, name in enumerate(self._names)}
        pieces = (
            x for piece in self.spelling for x in (piece.places if isinstance(piece, Word) else [piece])
        )
        return "".join(fields.get(piece) or str(piece) for piece in pieces)

    @property
    def bounds(self) -> Bounds:
        """The least and the greatest digit of each letter and `?`."""
        names = (*self.letters, *self.wildcards)
        return self.narrowed or {name: (int(name in self.initials), self.base - 1) for name in names}

    def pruned(self) -> Self:
        if self.wildcards or len(self.comparisons) > 1 or len(self.letters) > self.base:
            return self
        return replace(self, narrowed=bounded(self.comparisons[0], self.bounds, self.base))

    def accepts(self, answer: Answer) -> bool:
        digits: Mapping[Any, Any] = answer
        values = digits.values()
        if (
            digits.keys() != set(self._names)
            or set(map(type, values)) != {int}
            or not 0 <= min(values) <= max(values) < self.base
            or len(set(map(digits.get, self.letters))) < len(self.letters)
            or 0 in map(digits.get, self.initials, self.initials)
            or not self.given.items() <= digits.items()
        ):
            return False
        try:
            return all(
                RELATIONS[c.relation](
                    evaluate(c.left, answer, self.base), evaluate(c.right, answer, self.base)
                )
                for c in self.comparisons
            )
        except ArithmeticError:
            return False

    def show(self, answer: Answer) -> Solution:
        return Solution(
            self._template.format(*[self._symbols[int(answer[name])] for name in self._names]),
            {letter: answer[letter] for letter in self.letters},
            tuple([int(answer[name]) for name in self.wildcards]) or None,
        )

    def answer_in(self, solution: Solution) -> Answer:
        wildcards = {f"?{place}": digit for place, digit in enumerate(solution.wildcards or (), 1)}
        return {**(solution.assignment or {}), **wildcards}

    def value(self, answer: Answer) -> int:
        assert self.objective is not None
        return int(evaluate(self.objective, answer, self.base))

    def reasons(self, solvable: Callable[[Problem], bool]) -> Iterator[str]:
        owners = {digit: letter for letter, digit in self.given.items()}
        if len(self.letters) > self.base:
            yield f"too many letters: {len(self.letters)} different ones, and only {self.base} digits"
        elif shared := [letter for letter, digit in self.given.items() if owners[digit] != letter]:
            digit = self.given[shared[0]]
            yield f"{shared[0]} and {owners[digit]} are both given as {digit}"
        elif 0 in self.initials or owners.get(0) in self.initials:
            yield "a word starts with zero; --leading-zeros allows that"


def read_alphametic(text: str, options: Options) -> Alphametic:
    return constrain(parse_alphametic(text, options), options)


def parse_alphametic(text: str, options: Options) -> Alphametic:
    parser = Parser(text, read_tokens(text, options.case_sensitive), options.base, options.case_sensitive)
    comparisons = tuple(parser.system())
    if text.count("?") + text.count("？") == 1 and text.rstrip().endswith(("?", "？")):
        message = "is this '?' a question mark or a digit? Drop it, or put its word in parentheses: (WORD?)"
        raise ambiguous_at(text, len(text.rstrip()) - 1, message)
    long_numerals = [x for x in parser.spelling if isinstance(x, str) and x.isdecimal() and len(x) > 1]
    note = f"{listing(long_numerals, 4)}: a bare number is read in decimal, not in base {options.base}"
    puzzle = Alphametic(
        comparisons=comparisons,
        spelling=tuple(parser.spelling),
        base=options.base,
        leading_zeros=options.leading_zeros,
        given={},
        notes=(note,) if long_numerals and options.base != 10 else (),
    )
    if not puzzle.words:
        raise ambiguous_at(text, 0, "there is no letter or '?' to solve for")
    doubts = doubts_about_x(text, puzzle.letters)
    return replace(puzzle, notes=puzzle.notes + doubts) if doubts else puzzle


def constrain(puzzle: Alphametic, options: Options) -> Alphametic:
    """Add the given digits and the objective."""
    puzzle = replace(puzzle, given=_read_given(options, puzzle.letters))
    if options.maximize is not None:
        return replace(
            puzzle, goal="max", objective=_read_objective("maximize", options.maximize, options, puzzle)
        )
    if options.minimize is not None:
        return replace(
            puzzle, goal="min", objective=_read_objective("minimize", options.minimize, options, puzzle)
        )
    return puzzle


def _read_given(options: Options, letters: list[str]) -> dict[str, int]:
    given: dict[str, int | str] = {}
    for written, digit in options.given.items():
        letter = tidy(written, "given") if options.case_sensitive else upper(tidy(written, "given"))
        place = f"given {brief(f'{written}={digit}')}"
        if letter not in letters:
            raise PuzzleError(f"{place}: {brief(letter)} is not a letter of the puzzle")
        if not (str(digit).isdecimal() and len(str(digit)) < 9 and int(digit) < options.base):
            raise PuzzleError(f"{place}: a digit is a whole number from 0 to {options.base - 1}")
        add_given(given, letter, int(digit))
    return {letter: int(digit) for letter, digit in given.items()}


def _read_objective(option: str, text: str, options: Options, puzzle: Alphametic) -> Expression:
    try:
        text = tidy(text, "the objective")
        tokens = read_tokens(text, options.case_sensitive)
        for token in tokens:
            if token.kind == "/" or "?" in token.text:
                raise error_at(text, token.offset, "an objective has no '/' and no '?'")
        objective = Parser(text, tokens, options.base, options.case_sensitive).objective()
    except PuzzleError as error:
        raise PuzzleError(f"{option}, {error}") from None
    for part in parts(objective):
        if isinstance(part, Word):
            if strangers := [x for x in part.places if isinstance(x, str) and x not in puzzle.letters]:
                raise PuzzleError(f"{option}: {strangers[0]} is not a letter of the puzzle")
        elif isinstance(part, Power) and any(map(_subtracts, parts(part.exponent))):
            raise PuzzleError(f"{option}: an exponent in an objective has no '-', as it could be negative")
    return objective


def _subtracts(expression: Expression) -> bool:
    return isinstance(expression, Sum) and any(sign < 0 for sign, _ in expression.terms)
