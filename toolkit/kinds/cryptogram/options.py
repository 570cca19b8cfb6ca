"""The options of cryptograms. Every command loads this file, so it imports little."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from toolkit.core.options import ClueOptions, Option, checked_texts, checked_words

_GROUP = "Cryptograms and codewords"


# The languages that are tested. They are tried in this order.
LANGUAGE_NAMES = {"en": "English", "es": "Spanish", "de": "German", "fr": "French"}


def _checked_cribs(value: object) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else checked_texts("crib", value)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class WordOptions(ClueOptions):
    """The options that cryptograms share with codewords."""

    register: str | tuple[str, ...] | None = Option(
        None,
        Path,
        "A word list: only its words may be used.",
        _GROUP,
        "FILE",
        check=checked_words,
        on_sheet="",
    ).field()
    language: str | None = Option(
        None, str, "en, de, fr, es, ... Found from the message if left out.", _GROUP, "CODE"
    ).field()


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class CipherOptions(WordOptions):
    """A new one also goes in `CipherKeywords`."""

    crib: tuple[str, ...] = Option(
        (),
        list[str],
        "Plain words that occur somewhere in the message. Repeat it.",
        _GROUP,
        "WORDS",
        check=_checked_cribs,
        essential=True,
        on_sheet="The message has in it {}.",
    ).field()
    key: str | None = Option(
        None,
        str,
        "The key's pattern: caesar, atbash, affine, K1, K2 or K3.",
        _GROUP,
        "FAMILY",
        essential=True,
        on_sheet="",
    ).field()
    no_self: bool = Option(
        False, bool, "No cipher letter stands for itself.", _GROUP, on_sheet="No letter stands for itself."
    ).field()
    symbols: bool = Option(False, bool, "Take every visible character as a cipher symbol.", _GROUP).field()
    keep_all: bool = Option(False, bool, "Decipher every line, even one that looks plain.", _GROUP).field()


class CipherKeywords(TypedDict, total=False):
    """The same options as Python's callers write them."""

    register: str | Path | Iterable[str] | None
    language: str | None
    crib: str | Iterable[str] | None
    key: str | None
    no_self: bool | None
    symbols: bool | None
    keep_all: bool | None
