"""How a person reads a cipher with a register: word by word, from the words that still fit."""

from collections.abc import Hashable, Mapping
from functools import cached_property, partial
from math import sqrt

from toolkit.core.deduction import (
    Board,
    Deduction,
    Fact,
    OneOf,
    Rule,
    State,
    Table,
    Wording,
    Worksheet,
    members,
    set_of,
    settled,
)
from toolkit.core.errors import Unsupported
from toolkit.core.text import listing
from toolkit.kinds.cryptogram.ciphertext import APOSTROPHE, Word, symbol_places
from toolkit.kinds.cryptogram.puzzle import Cryptogram

_MOST_WORDS = 400
_MOST_LISTED = 8
_MOST_NEAR_MISSES = 3


def board_for(puzzle: Cryptogram) -> Board:
    if len(puzzle.words) > _MOST_WORDS:
        raise Unsupported(f"this is too large to explain usefully: it has over {_MOST_WORDS} different words")
    return Key(puzzle)


class Key(Board):
    orders_hints = False

    def __init__(self, puzzle: Cryptogram) -> None:
        self.alphabet = sorted({*puzzle.register.alphabet, *map(str, puzzle.given.values())})
        self.symbols = self.alphabet
        self.wanted = self.distinct = puzzle.letters
        self.start = {
            cipher: set_of(at for at, plain in enumerate(self.alphabet) if puzzle.allows(cipher, plain))
            for cipher in puzzle.letters
        }
        self.rules = [Fitting(puzzle, word, self.alphabet) for word in puzzle.words]
        self.scopes = [rule.names for rule in self.rules]

    def says(self, name: str, values: int, before: int = 0) -> str:
        gone = before & ~values
        if 0 < gone.bit_count() < values.bit_count() // 2:
            return self.denies(name, gone)
        return f"{name} means {self._choices(values)}"

    def denies(self, name: str, values: int) -> str:
        return f"{name} cannot mean {self._choices(values)}"

    def _choices(self, values: int) -> str:
        return listing([self.alphabet[at] for at in members(values)], len(self.alphabet), "or")


class Fitting(Rule):
    """A cipher word must be one of the register's words with its pattern."""

    name = "word"

    def __init__(self, puzzle: Cryptogram, word: Word, alphabet: list[str]) -> None:
        self._word, self._alphabet, self._written = word, alphabet, puzzle.written(word)
        self._bucket = puzzle.register.bucket(word)
        self._places = dict(symbol_places(word))
        self._register = puzzle.register
        self.names, self.where = tuple(self._places), f"the word {self._written}"

    @cached_property
    def _having(self) -> dict[str, list[int]]:
        """For each symbol and plain letter, the set of words that pair them."""
        places = self._register.places(self._word)
        return {x: [places.get(x, {}).get(plain, 0) for plain in self._alphabet] for x in self.names}

    def _fitting(self, state: State) -> int:
        chosen = self._bucket.everything
        for name, values in state.items():
            chosen &= sum([self._having[name][at] for at in members(values)])
        return chosen

    def deduce(self, state: State) -> Mapping[Hashable, Deduction]:
        own = {name: state[name] for name in self.names}
        chosen = self._fitting(own)
        count = chosen.bit_count()
        leaves = {self.names[0]: 0}
        if chosen:
            offered = {x: set_of(at for at in members(own[x]) if self._having[x][at] & chosen) for x in own}
            leaves = {name: values for name, values in offered.items() if values != own[name]}
        # A list too long to print has to be looked up, which is much more work.
        effort = 1 + count / 2 if count <= _MOST_LISTED else 10 + sqrt(count)
        return {"fits": Deduction(leaves, effort, partial(self._wording, chosen))} if leaves else {}

    def _wording(self, chosen: int, sheet: Worksheet) -> Wording:
        state = sheet.state
        known = settled(state, self.names)
        if known:
            blanks = {APOSTROPHE: "'"} | {name: self._alphabet[at] for name, at in known.items()}
            claim = f"{self._written} reads {''.join(blanks.get(x, '?') for x in self._word)} so far."
        else:
            claim = f"{self._written} has {self._shape()}."
        words = self._bucket.pick(chosen)
        misses = self._bucket.pick(self._fitting({name: state[name] for name in known}) & ~chosen)
        if len(misses) > _MOST_NEAR_MISSES:
            narrowed = sheet.citing([name for name in self.names if name not in known])
            return Wording(
                claim, [f"With the letters that are still open{narrowed}, {_only(words, 'that')}."]
            )
        if not misses:
            return Wording(claim, [f"In the word list, {_only(words, 'that')}."])
        if len(misses) == 1:
            but = f"It cannot be {misses[0]}, as {self._obstacle(misses[0], sheet)}."
            return Wording(claim, [but, f"Otherwise {_only(words, 'it')}."])
        table: Table = [(word, self._obstacle(word, sheet)) for word in misses]
        return Wording(claim, ["It cannot be these:", table, f"Otherwise {_only(words, 'it')}."])

    def _shape(self) -> str:
        symbols = [symbol for symbol in self._word if symbol != APOSTROPHE]
        repeated = [name for name in self.names if symbols.count(name) > 1]
        if len(symbols) == 1:
            return "one letter"
        if not repeated:
            return f"{len(symbols)} different letters"
        return f"{len(symbols)} letters, with {listing(repeated)} repeated in those places"

    def _obstacle(self, word: str, sheet: Worksheet) -> str:
        wanted = {name: self._alphabet.index(word[place]) for name, place in self._places.items()}
        name, at = next((name, at) for name, at in wanted.items() if not sheet.state[name] >> at & 1)
        if owner := next((other for other, values in sheet.state.items() if values == 1 << at), None):
            return f"{owner} already means {self._alphabet[at]}"
        return f"{name} cannot mean {self._alphabet[at]}{sheet.citing([name])}"

    def facts(self, state: State) -> tuple[Fact, ...]:
        return (self._fact,)

    @cached_property
    def _fact(self) -> OneOf:
        position = {plain: at for at, plain in enumerate(self._alphabet)}
        rows = [
            tuple(position[word[place]] for place in self._places.values()) for word in self._bucket.words
        ]
        return OneOf(self.names, rows)


def _only(words: list[str], what: str) -> str:
    if not words:
        return f"no word fits {what}"
    if len(words) > _MOST_LISTED:
        return (
            f"{len(words):,} words fit {what}, from {words[0]} to {words[-1]}; look at the letters they use"
        )
    return f"only {listing(words)} {'fits' if len(words) == 1 else 'fit'} {what}"
