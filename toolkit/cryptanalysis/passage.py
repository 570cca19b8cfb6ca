"""A message as the searches see it: one character for each symbol, its words, and its clues."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from toolkit.core.errors import PuzzleError
from toolkit.core.text import upper
from toolkit.core.wordlist import straighten
from toolkit.kinds.cryptogram.keys import unaccented
from toolkit.kinds.cryptogram.puzzle import Message

Key = Mapping[str, str]  # from cipher to plain

_SHORTEST_LIST, _WORDS_A_LINE = 3, 1.5  # so many lines, with so few words to each, are a list and not prose


_DASH_AFTER_A_SENTENCE = re.compile(r"""(?:[.!?"”'] *|\n *)[-–—―~]""")
_SENTENCE_BREAK = re.compile(r"[.!?;:–—―]|--| - ")
_LONGEST_ATTRIBUTION = 6  # words; more after a dash is probably the rest of a sentence
_ENOUGH_WORDS, _ENOUGH_USES = 120, 4  # by then more text only costs time


@dataclass(frozen=True, eq=False)
class Passage:
    text: str
    has_breaks: bool = True
    is_prose: bool = True  # and not a list of words
    family: str | None = None  # of the key, if it was told
    given: Key = field(default_factory=dict)
    no_self: bool = False
    cribs: tuple[str, ...] = ()
    symbols: Mapping[str, str] = field(default_factory=dict)  # what a character stands in for, such as "12"

    @cached_property
    def run(self) -> str:
        """The letters alone, in upper case."""
        return "".join(filter(str.isalpha, upper(self.text)))

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """Each once, in order of first appearance."""
        return tuple(dict.fromkeys(self.run))

    def symbol(self, cipher: str) -> str:
        return self.symbols.get(cipher, cipher)

    def allows(self, cipher: str, plain: str) -> bool:
        if self.no_self and self.symbol(cipher) == plain:
            return False
        if cipher in self.given:
            return self.given[cipher] == plain
        return plain not in self.given.values()

    def answer(self, key: Key) -> dict[str, str]:
        """The key by the message's own symbols."""
        return {self.symbol(cipher): plain for cipher, plain in key.items()}


def _is_a_list(text: str) -> bool:
    """One word a line, but for the odd phrase."""
    lines = [line for line in text.split("\n") if line.strip()]
    return len(lines) >= _SHORTEST_LIST and len(text.split()) <= _WORDS_A_LINE * len(lines)


def passage_of(message: Message) -> Passage:
    if clash := message.clashing_clues():
        raise PuzzleError(f"the clues cannot all hold: {clash}")
    has_accents = unaccented(message.lettered) != message.lettered  # if not, a crib must lose its own
    character = {symbol: cipher for cipher, symbol in message.symbol_of.items()}
    return Passage(
        text=straighten(message.lettered),
        has_breaks=message.has_breaks,
        is_prose=message.is_prose and not (message.has_breaks and _is_a_list(message.lettered)),
        family=message.key_family,
        given={character.get(symbol, symbol): str(plain) for symbol, plain in message.given.items()},
        no_self=message.no_self,
        cribs=message.cribs if has_accents else tuple(map(unaccented, message.cribs)),
        symbols=message.symbol_of,
    )


class Token(NamedTuple):
    word: str
    starts_sentence: bool
    is_name: bool
    is_initial: bool


def tokens_of(statement: str, elides: bool) -> list[Token]:
    text = straighten(statement)
    letters = "".join(sorted(each for each in set(text) if each.isalpha()))
    if not letters:
        return []
    word = rf"[{letters}]+(?:'(?=[{letters}]))?" if elides else rf"[{letters}]+(?:'+[{letters}]+)*"
    attribution = max((found.end() for found in _DASH_AFTER_A_SENTENCE.finditer(text)), default=len(text))
    if len(text[attribution:].split()) > _LONGEST_ATTRIBUTION:
        attribution = len(text)
    tokens: list[Token] = []
    end = 0
    for found in re.finditer(word, text):
        gap, end = text[end : found.start()], found.end()
        starts = not tokens or bool(_SENTENCE_BREAK.search(gap) and not tokens[-1].is_initial)
        capitalised = not starts and found[0].istitle() and len(found[0]) > 1
        is_name = gap.endswith("*") or found.start() >= attribution or capitalised
        abbreviated = len(found[0]) == 1 and text.startswith(".", end)
        is_initial = abbreviated and (is_name or gap == "." or text[end + 1 : end + 2].isalpha())
        tokens.append(Token(upper(found[0]), starts, is_name, is_initial))
    return tokens


def sample(tokens: list[Token]) -> list[Token]:
    """The start of a long message, and later words only while they show a letter that is still rare."""
    kept = tokens[:_ENOUGH_WORDS]
    seen = Counter("".join(token.word for token in kept))
    for token in tokens[_ENOUGH_WORDS:]:
        if any(seen[letter] < _ENOUGH_USES for letter in token.word):
            seen.update(token.word)
            kept.append(token._replace(starts_sentence=True))
    return kept
