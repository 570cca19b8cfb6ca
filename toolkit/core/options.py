"""The options that belong to a puzzle: what is asked, as opposed to how it is solved."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from toolkit.core import option_values as values
from toolkit.core.declaring import declarations, declare, settle_values
from toolkit.core.errors import PuzzleError
from toolkit.core.option_values import add_given as add_given

_ANY, _SUMS, _CIPHERS = "Any puzzle", "Sums and other arithmetic", "Cryptograms and codewords"


@dataclass(frozen=True, kw_only=True)
class Options:
    given: Mapping[str, int | str] = declare(
        {},
        list[str],
        "Fix a letter or a word: M=1, SEND=9567, or cipher=plain. Repeat it, or use commas.",
        _ANY,
        "M=1",
        from_flag=values.given_in_flags,
        settle=values.checked_given,
        essential=True,
    )
    kind: str | None = declare(
        None, str, "alphametic, grid, cryptogram, codeword or cover. Detected if left out.", _ANY, "KIND"
    )
    lines: bool = declare(False, bool, "Take each line as a puzzle of its own.", _ANY)

    base: int = declare(10, int, "The base, from 2 to 64.", _SUMS, "N", settle=values.checked_base)
    digits: tuple[int, ...] | None = declare(
        None, str, "The digits that letters may take.", _SUMS, "1-9", settle=values.digit_set, essential=True
    )
    leading_zeros: bool = declare(False, bool, "Let a word start with zero.", _SUMS)
    distinct: bool = declare(True, bool, "Let different letters be the same digit.", _SUMS, essential=True)
    case_sensitive: bool = declare(False, bool, "Take a and A as different letters.", _SUMS)
    maximize: str | None = declare(
        None, str, "Keep the solutions that make this largest.", _SUMS, "EXPR", essential=True
    )
    minimize: str | None = declare(
        None, str, "Keep the solutions that make this smallest.", _SUMS, "EXPR", essential=True
    )
    ask: str | None = declare(
        None, str, "List the values that this takes, over all solutions.", _SUMS, "EXPR", essential=True
    )
    spell: str | None = declare(None, str, "Write these digits in each solution's letters.", _SUMS, "DIGITS")

    register: str | tuple[str, ...] | None = declare(
        None, Path, "A word list: only its words may be used.", _CIPHERS, "FILE", settle=values.words
    )
    language: str | None = declare(
        None, str, "en, de, fr, es, ... Found from the message if left out.", _CIPHERS, "CODE"
    )
    crib: tuple[str, ...] = declare(
        (),
        list[str],
        "Plain words that occur somewhere in the message. Repeat it.",
        _CIPHERS,
        "WORDS",
        settle=values.cribs,
        essential=True,
    )
    key: str | None = declare(
        None,
        str,
        "The key's pattern: caesar, atbash, affine, K1, K2 or K3.",
        _CIPHERS,
        "FAMILY",
        essential=True,
    )
    no_self: bool = declare(False, bool, "No cipher letter stands for itself.", _CIPHERS)
    symbols: bool = declare(False, bool, "Take every visible character as a cipher symbol.", _CIPHERS)
    keep_all: bool = declare(False, bool, "Decipher every line, even one that looks plain.", _CIPHERS)

    def __post_init__(self) -> None:
        settle_values(self, DECLARED)
        if self.maximize is not None and self.minimize is not None:
            raise PuzzleError("give maximize or minimize, not both")

    def changed(self) -> dict[str, object]:
        """The options that differ from their defaults."""
        return {name: value for name, value in vars(self).items() if value != DECLARED[name].default}


DECLARED = declarations(Options)
NAMES = tuple(DECLARED)
