"""The options that speak of an alphametic's letters: clues, an objective, a question, digits to spell."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.options import Options, add_given
from toolkit.core.text import tidy
from toolkit.kinds.alphametic.expression import Call, Expression, Numeral, Power, Product, Sum, Word, parts
from toolkit.kinds.alphametic.syntax import reader
from toolkit.kinds.alphametic.words import is_turkish, letters_of

_LARGEST_NAMED_BASE = 36


def read_given(options: Options, letters: Sequence[str], base: int) -> dict[str, int]:
    given: dict[str, int | str] = {}
    turkish = is_turkish("".join(letters))
    for written, value in options.given.items():
        place = f"given {brief(f'{written}={value}')}"
        word = letters_of(tidy(written, "given"), options.case_sensitive, turkish) or [""]
        if strangers := [letter for letter in word if letter not in letters]:
            raise PuzzleError(f"{place}: {brief(strangers[0])} is not a letter of the puzzle")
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
                raise PuzzleError(f"{place}: a digit is a whole number from 0 to {base - 1}")
            add_given(given, letter, digit)
    return {letter: int(digit) for letter, digit in given.items()}


def _digit(symbol: str) -> int | None:
    """0 to 9, and then A to Z."""
    return int(symbol, _LARGEST_NAMED_BASE) if symbol.isascii() and symbol.isalnum() else None


def read_expression(
    option: str, text: str, letters: Sequence[str], options: Options, base: int
) -> Expression:
    try:
        text, turkish = tidy(text, "the expression"), is_turkish("".join(letters))
        expression = reader.read_expression(text, replace(options, base=base), turkish)
    except PuzzleError as error:
        raise PuzzleError(f"{option}, {error}") from None
    require_letters(option, expression, letters)
    return expression


def require_letters(option: str, expression: Expression, letters: Sequence[str]) -> None:
    for word in (part for part in parts(expression) if isinstance(part, Word)):
        if strangers := [x for x in word.places if isinstance(x, str) and x not in letters]:
            raise PuzzleError(f"{option}: {strangers[0]} is not a letter of the puzzle")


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
            case Call("abs"):
                pass
            case Call("mod", (_, Numeral(divisor))) if divisor:
                pass
            case Call():
                raise PuzzleError(
                    f"{option}: the only functions in an objective are abs, and '%' by a number"
                )


def _subtracts(expression: Expression) -> bool:
    return isinstance(expression, Sum) and any(sign < 0 for sign, _ in expression.terms)


def read_spell(text: str, base: int) -> tuple[int | str, ...]:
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


def spelled(pieces: Sequence[int | str], assignment: Mapping[str, int | str]) -> str:
    """Each digit as its letter: `?` if it has none, and `[AB]` if it has several."""
    owners: dict[int | str, list[str]] = {}
    for letter, digit in assignment.items():
        owners.setdefault(digit, []).append(letter)
    names = {digit: each[0] if len(each) == 1 else f"[{''.join(each)}]" for digit, each in owners.items()}
    return "".join(piece if isinstance(piece, str) else names.get(piece, "?") for piece in pieces)
