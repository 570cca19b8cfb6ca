"""A cryptogram or a codeword with its register, as the user's own encoding is given it."""

from functools import partial

from toolkit.core.text import upper
from toolkit.core.views import Cipher, Offer, Word, as_word, letter_fact
from toolkit.kinds.cryptogram.ciphertext import APOSTROPHE
from toolkit.kinds.cryptogram.puzzle import Cryptogram


def offer(puzzle: Cryptogram) -> Offer:
    """Apostrophes are left out. Words that then look alike are one, with the candidates that they share."""
    candidates: dict[Word, set[str]] = {}
    for word in puzzle.words:
        fitting = {candidate.replace("'", "") for candidate in puzzle.candidates(word)}
        letters = as_word([symbol for symbol in word if symbol != APOSTROPHE])
        candidates[letters] = candidates.get(letters, fitting) & fitting
    in_order = {word: tuple(sorted(fitting)) for word, fitting in candidates.items()}
    view = Cipher(tuple(candidates), puzzle.letters, in_order)
    fact = partial(letter_fact, puzzle.letters, _plain_letter)
    return Offer(view if all(in_order.values()) else None, {x: x for x in puzzle.letters}, fact, '("X", "E")')


def _plain_letter(value: object) -> str:
    if not isinstance(value, str) or len(value) != 1 or value != upper(value):
        raise ValueError("a plain letter is one capital, as in the candidates")
    return value
