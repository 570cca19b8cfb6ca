"""The cost of a whole reading of a message: its words, their neighbours, and its key."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest

from toolkit.kinds.cryptogram.register import Shelf
from toolkit.language.context import END, START
from toolkit.language.model import Language, either
from toolkit.language.passage import Key, Passage
from toolkit.language.tokens import Token, sample, tokens_of

_UNKNOWN_WORD, _UNKNOWN_NAME = 5.0, 2.0  # the cost of leaving the vocabulary, before that of the spelling
_COST_PER_UNKNOWN_LETTER = 2.6  # the usual cost of a letter in such a word
_REPEAT = 7.0  # a word that has been used once is never rare again
_ACCENT = 3.0  # of enciphering an accented letter, which most puzzles drop or leave as it is
_USUAL_LETTER = 3.0  # a letter that costs more than this is rare


@dataclass(eq=False)
class Slot:
    """A distinct cipher word, and the vocabulary's words that could fill it."""

    word: str
    uses: int
    is_name: bool
    shelf: Shelf
    listed: dict[str, float]
    costed: dict[str, float] = field(default_factory=dict)  # every word that has been tried here
    places: dict[str, dict[str, int]] = field(init=False)  # as in `Register.places`

    def __post_init__(self) -> None:
        self.letters = [letter for letter in dict.fromkeys(self.word) if letter != "'"]
        self.places = {letter: {} for letter in self.letters}
        self.places |= {
            x: having for x, having in zip(self.word, self.shelf.having, strict=False) if x != "'"
        }

    @property
    def unknown_cost(self) -> float:
        return _UNKNOWN_NAME if self.is_name else _UNKNOWN_WORD

    def total(self, cost: float) -> float:
        return cost + (self.uses - 1) * min(cost, _REPEAT)

    @property
    def escape_cost(self) -> float:
        """About what it costs as a word that the vocabulary lacks, before its letters are known."""
        return self.total(self.unknown_cost + _COST_PER_UNKNOWN_LETTER * (len(self.word) + 1))


class Scorer:
    def __init__(self, passage: Passage, language: Language) -> None:
        self.passage, self._language = passage, language
        tokens = sample(tokens_of(passage.text, language.elides))
        uses = Counter(token.word for token in tokens if not token.is_initial)
        ordinary = {token.word for token in tokens if not token.is_name}
        self.slots = [Slot(word, n, word not in ordinary, *language.shelf(word)) for word, n in uses.items()]
        number = {slot.word: at for at, slot in enumerate(self.slots)}
        self._triples = Counter(_triples(tokens, number))
        self._initials = [token.word for token in tokens if token.is_initial]
        self.length = sum(len(token.word) for token in tokens)
        self._words = " ".join(uses)
        self.rarities = {x: max(0, language.letter_cost(x) - _USUAL_LETTER) for x in language.alphabet}
        self.allowed = language.letters_for(passage)
        self.candidates = {slot: self._allowed_words(slot) for slot in self.slots}

    def _allowed_words(self, slot: Slot) -> int:
        """The words on the slot's shelf that the clues allow."""
        chosen = slot.shelf.everything
        for cipher, having in slot.places.items():
            chosen &= sum(having.get(plain, 0) for plain in self.allowed[cipher])
        return chosen

    def key_cost(self, pairs: Iterable[tuple[str, str]]) -> float:
        accented = self._language.accented
        return _ACCENT * sum(plain in accented and cipher != plain for cipher, plain in pairs)

    def word_cost(self, slot: Slot, word: str) -> float:
        if word not in slot.costed:
            unknown = self._language.spelling_cost(word) + slot.unknown_cost
            listed = slot.listed.get(word)
            slot.costed[word] = slot.total(unknown if listed is None else either(listed, unknown))
        return slot.costed[word]

    def words(self, key: Key) -> list[str]:
        return self._words.translate(str.maketrans(dict(key))).split()

    def cost(self, key: Key) -> float:
        """For a key that has every cipher letter."""
        words = self.words(key)
        total = sum(map(self.word_cost, self.slots, words)) + self.key_cost(key.items())
        if self.passage.is_prose and (lift := self._language.lift):
            words += ["", START, END]
            total -= sum(
                [uses * lift(words[a], words[b], words[c]) for (a, b, c), uses in self._triples.items()]
            )
        return total + sum(self._language.initial_cost(key[x]) for x in self._initials)


def _triples(tokens: list[Token], number: Mapping[str, int]) -> Iterator[tuple[int, int, int]]:
    """Each word with the two before it, by slot. After the slots come nothing, START and END."""
    nothing, start, end = range(len(number), len(number) + 3)
    before = nothing, nothing
    for token, following in zip_longest(tokens, tokens[1:]):
        if token.is_initial:
            before = nothing, nothing
            continue
        if token.starts_sentence:
            before = nothing, nothing if token.is_name else start
        yield *before, number[token.word]
        before = before[1], number[token.word]
        if not token.is_name and (following is None or following.starts_sentence):
            yield *before, end
