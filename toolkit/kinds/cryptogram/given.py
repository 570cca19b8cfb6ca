"""What the solver is told of the key: `X=e`, `9=e`, a whole word, or the clues printed with the puzzle."""

from collections.abc import Iterable

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.options import add_given
from toolkit.core.results import Answer
from toolkit.core.text import tidy, upper
from toolkit.core.wordlist import straighten
from toolkit.kinds.cryptogram.ciphertext import Ciphertext
from toolkit.kinds.cryptogram.numbers import NUMBER, symbol_for
from toolkit.kinds.cryptogram.words import is_letter


def read_given(
    text: Ciphertext, typed: Answer, printed: Iterable[tuple[str, str]], *, any_character: bool = False
) -> tuple[Answer, list[str]]:
    """The plain letter of each given symbol, and notes on the printed clues that are of no use."""
    symbols = set(text.symbol_of.values())

    def pairs(cipher: str, plain: str) -> list[tuple[str, str]]:
        letters = upper(straighten(plain)).replace("'", "")
        if any_character:
            word = list(cipher)
        elif text.stand_ins and NUMBER.search(cipher) and not any(map(str.isalpha, cipher)):
            word = [symbol_for(digits) for digits in NUMBER.findall(cipher)]
        else:
            word = list(upper(straighten(cipher)).replace("'", ""))
        if not word or not letters or not all(map(is_letter, letters)):
            example = f"{next(iter(text.symbol_of.values()))}=e" if text.stand_ins else "X=e"
            raise PuzzleError(f"given {brief(f'{cipher}={plain}')}: write cipher=plain, such as {example}")
        if len(word) != len(letters):
            raise PuzzleError(
                f"given {brief(f'{cipher}={plain}')}: write cipher=plain, with one letter for each symbol"
            )
        return list(zip(word, letters, strict=True))

    given: dict[str, int | str] = {}
    notes = []
    for cipher, plain in typed.items():
        for symbol, letter in pairs(tidy(cipher, "given"), tidy(str(plain), "given")):
            if symbol not in symbols:
                raise PuzzleError(f"given {symbol}={letter}: {symbol} is not in the puzzle")
            add_given(given, symbol, letter)
    for cipher, plain in printed:
        for symbol, letter in pairs(cipher, plain):
            if symbol in symbols:
                add_given(given, symbol, letter)
            else:
                notes.append(f"the clue {cipher}={plain} is not used: {cipher} is not in the puzzle")
    return given, notes
