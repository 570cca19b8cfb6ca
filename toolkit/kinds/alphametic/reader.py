"""Put an alphametic together: its text, which `syntax/` parses, and its clues, objective and question."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.options import add_given
from toolkit.core.puzzle import Solver
from toolkit.core.results import is_unknown_digit
from toolkit.core.text import tidy
from toolkit.kinds.alphametic.ast import (
    Call,
    Expression,
    Numeral,
    Power,
    Product,
    Sum,
    parts,
    past_limits,
    words_of,
)
from toolkit.kinds.alphametic.options import AlphameticOptions, DigitOptions
from toolkit.kinds.alphametic.puzzle import GOAL_OPTIONS, Alphametic
from toolkit.kinds.alphametic.syntax import front_end
from toolkit.kinds.alphametic.syntax.front_end import read_text
from toolkit.kinds.alphametic.syntax.words import is_turkish, letters_of

_LARGEST_NAMED_BASE = 36


def parse_alphametic(text: str, options: AlphameticOptions, may_have_title: bool = True) -> Alphametic:
    reading = read_text(text, options, may_have_title)
    if options.range and (reading.working or reading.stated_base):
        misfit = "long working" if reading.working else "base"
        raise PuzzleError(f"range: the symbols are whole numbers, so there is no {misfit}")
    blank = Alphametic(
        base=reading.stated_base or options.base,
        leading_zeros=options.leading_zeros,
        distinct=options.distinct,
        number_range=options.range,
        given={},
    )
    rivals = [replace(blank, working=working) for working in reading.rivals]

    def judged(puzzle: Alphametic, solve: Solver) -> Alphametic:
        reading.judge(list(islice((at for at, rival in enumerate(rivals) if solve(rival, 1).count), 2)))
        return puzzle

    return replace(
        blank,
        working=reading.working,
        conditions=reading.conditions,
        spelling=reading.spelling,
        is_cross_grid=reading.is_cross_grid,
        states_base=reading.stated_base is not None,
        if_none=reading.if_none,
        notes=reading.notes,
        needs_a_solver=(judged,) if rivals else (),
    )


def constrain(puzzle: Alphametic, options: AlphameticOptions) -> Alphametic:
    """Add the options that speak of the puzzle's letters and digits."""
    if options.range and (others := sorted(options.changed().keys() & {"base", "digits", "spell"})):
        raise PuzzleError(f"give range or {others[0]}, not both")
    changes: dict[str, Any] = {
        "given": read_given(
            options,
            [*puzzle.letters, *puzzle.wildcards],
            puzzle.ceiling,
            "a symbol" if options.range else "a digit",
        ),
        "digits": options.digits,
    }
    if options.digits and options.digits[-1] >= puzzle.ceiling:
        raise PuzzleError(f"digits: {options.digits[-1]} is not a digit in base {puzzle.ceiling}")
    for goal, option in GOAL_OPTIONS.items():
        if (text := getattr(options, option)) is not None:
            changes |= {
                "goal": goal,
                "objective": read_expression(option, text, puzzle, options),
            }
            require_objective(option, changes["objective"])
    if options.ask is not None:
        changes["asked_for"] = read_expression("ask", options.ask, puzzle, options)
    if options.spell is not None:
        changes["to_spell"] = _read_spell(options.spell, puzzle.ceiling)
    return replace(puzzle, **changes)


def read_given(
    options: DigitOptions, letters: Sequence[str], base: int, unknown: str = "a digit"
) -> dict[str, int]:
    given: dict[str, int | str] = {}
    for written, value in options.given.items():
        place = f"given {brief(f'{written}={value}')}"
        word = _letters_named(place, tidy(written, "given"), letters, options)
        if len(word) == 1:
            digits = [int(value) if str(value).isdecimal() and len(str(value)) < 9 else None]
        else:
            digits = [
                _digit(symbol) for symbol in str(value).zfill(len(word) if options.leading_zeros else 0)
            ]
        if len(digits) != len(word):
            raise PuzzleError(f"{place}: the word has {len(word)} letters, so it needs {len(word)} digits")
        for letter, digit in zip(word, digits, strict=True):
            if digit is None or digit >= base:
                raise PuzzleError(f"{place}: {unknown} is a whole number from 0 to {base - 1}")
            add_given(given, letter, digit)
    return {letter: int(digit) for letter, digit in given.items()}


def _letters_named(place: str, text: str, letters: Sequence[str], options: DigitOptions) -> list[str]:
    """The letters of the puzzle that an option names. `place` starts the error."""
    if is_unknown_digit(text):
        if text not in letters:
            count = sum(map(is_unknown_digit, letters))
            raise PuzzleError(f"{place}: the puzzle has {count} unknown digit{'s' * (count != 1)}")
        return [text]
    named = letters_of(text, options.case_sensitive, is_turkish("".join(letters))) or [""]
    if strangers := [letter for letter in named if letter not in letters]:
        raise PuzzleError(f"{place}: {brief(strangers[0])} is not a letter of the puzzle")
    return named


def _digit(symbol: str) -> int | None:
    """0 to 9, and then A to Z."""
    return int(symbol, _LARGEST_NAMED_BASE) if symbol.isascii() and symbol.isalnum() else None


def read_expression(option: str, text: str, puzzle: Alphametic, options: AlphameticOptions) -> Expression:
    """An expression in the puzzle's letters. `option` starts any error."""
    letters = puzzle.letters
    try:
        text, turkish = tidy(text, "the expression"), is_turkish("".join(letters))
        expression = front_end.read_expression(text, replace(options, base=puzzle.base), turkish)
    except PuzzleError as error:
        raise PuzzleError(f"{option}, {error}") from None
    require_letters(option, expression, puzzle)
    return expression


def require_letters(option: str, expression: Expression, puzzle: Alphametic) -> None:
    """They are the puzzle's, each is a digit of any word that it is in, and no value is too large."""
    for word in words_of(expression):
        base = word.base or (puzzle.base if len(word.places) > 1 else puzzle.ceiling)
        for letter in (place for place in word.places if isinstance(place, str)):
            if letter not in puzzle.letters:
                raise PuzzleError(f"{option}: {letter} is not a letter of the puzzle")
            if puzzle.domains[letter].stop > base:
                raise PuzzleError(f"{option}: {letter} may be too large for a digit in base {base}")
    if problem := past_limits(expression, max(puzzle.base, puzzle.ceiling)):
        raise PuzzleError(f"{option}: {problem}")


def require_objective(option: str, objective: Expression) -> None:
    """An objective is a whole number for every choice of digits, so that it rules no solution out."""
    for part in parts(objective):
        match part:
            case Product(factors) if any(sense < 0 for sense, _ in factors):
                raise PuzzleError(f"{option}: an objective has no '/', as it could be a fraction")
            case Power(_, exponent) if any(map(_subtracts, parts(exponent))):
                raise PuzzleError(
                    f"{option}: an exponent in an objective has no '-', as it could be negative"
                )
            case Call("abs" | "gcd" | "lcm" | "min" | "max"):
                pass
            case Call("digit_sum" | "reverse", (argument,)) if not any(map(_subtracts, parts(argument))):
                pass
            case Call("mod", (_, Numeral(divisor))) if divisor:
                pass
            case Call():
                raise PuzzleError(
                    f"{option}: the only functions in an objective are abs, gcd, lcm, min, max,"
                    " '%' by a number, and digit_sum and reverse of what has no '-'"
                )


def _subtracts(expression: Expression) -> bool:
    return isinstance(expression, Sum) and any(sign < 0 for sign, _ in expression.terms)


def _read_spell(text: str, base: int) -> tuple[int | str, ...]:
    """The digits, with the spaces and punctuation between them."""
    pieces: list[int | str] = []
    for symbol in tidy(text, "spell"):
        digit = _digit(symbol)
        if symbol.isalnum() and (digit is None or digit >= base):
            raise PuzzleError(f"spell: {brief(symbol)} is not a digit in base {base}")
        pieces.append(symbol if digit is None else digit)
    if not any(isinstance(piece, int) for piece in pieces):
        raise PuzzleError('spell: there are no digits to spell; write them as in --spell "3265 924"')
    return tuple(pieces)
