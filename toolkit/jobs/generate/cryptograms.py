"""`generate cryptogram`: encipher a text, and add just enough clues to make it unique."""

import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase

from toolkit.core.errors import PuzzleError
from toolkit.core.results import Answer
from toolkit.core.settings import Settings
from toolkit.core.text import listing, tidy
from toolkit.inputs.sources import Source, Words, from_record, load
from toolkit.jobs.enumeration import settle
from toolkit.jobs.generate.ledger import Line
from toolkit.kinds.cryptogram.ciphertext import Ciphertext, substitute
from toolkit.kinds.cryptogram.puzzle import Cryptogram
from toolkit.kinds.cryptogram.register import cipher_pattern, pattern
from toolkit.runtime.worker import call

_RIVALS_WEIGHED = 20


def generate_cryptogram(
    text: str | Path,
    register: Words,
    *,
    seed: int = 0,
    backend: str | None = None,
    encoding: str | None = None,
    timeout: float | None = None,
) -> Line:
    """A batch line that stands alone: its register is the words that fit the message's patterns."""
    settings = Settings(backend=backend, encoding=encoding, seed=seed, timeout=timeout)
    source = load(text, kind="cryptogram", register=register)
    return call(encipher, source, settings, seconds=timeout, isolated=settings.runs_a_program)


def encipher(source: Source, settings: Settings) -> Line:
    plain = source.read()
    if not isinstance(plain, Cryptogram):
        raise PuzzleError("a cryptogram is unique only against a word list: add --register FILE")
    if plain.statement.split() != tidy(source.text).split():
        raise PuzzleError("the text has something that reads as a clue or a word list; leave it out")
    if missing := [word for word in map(plain.written, plain.words) if not plain.register.spells(word)]:
        raise PuzzleError(f"not in the register: {listing(missing, 40)}")
    key = _key(plain.letters, random.Random(settings.seed))
    text = Ciphertext(substitute(plain.statement, key), {})
    puzzle = replace(plain, statement=text.lettered, text=text, words=text.words, no_self=True)
    clues = _clues(puzzle, {cipher: letter for letter, cipher in key.items()}, settings)
    patterns = set(map(cipher_pattern, text.words))
    line = {
        "puzzle": puzzle.statement,
        "kind": "cryptogram",
        "no_self": True,
        "given": dict(sorted(clues.items())),
        "expect": {"count": 1, "text": plain.statement},
        "register": sorted(word for word in plain.register.words if pattern(word.strip("'")) in patterns),
    }
    if settle(from_record(line).read().problems()[0], settings).verdict != "unique":
        raise PuzzleError("with this key, part of the message reads as a clue; try another --seed")
    return line


def _key(letters: tuple[str, ...], chance: random.Random) -> dict[str, str]:
    """From plain to cipher, with no letter standing for itself. ß has no capital, so it is never a cipher."""
    alphabet = set(letters) - {"ß"}
    if any(map(str.isascii, letters)) or len(alphabet) < max(len(letters), 2):
        alphabet |= set(ascii_uppercase + "ÄÖÜ" * ("ß" in letters))
    while True:
        key = dict(zip(letters, chance.sample(sorted(alphabet), len(letters)), strict=True))
        if all(letter != cipher for letter, cipher in key.items()):
            return key


def _clues(puzzle: Cryptogram, truth: Answer, settings: Settings) -> Answer:
    def rivals(given: Answer, most: int) -> list[Answer]:
        result = settle(replace(puzzle, given=given), replace(settings, wanted=most + 1, listed=None))
        return [answer for answer in map(puzzle.answer_in, result.solutions) if answer != truth]

    clues: dict[str, int | str] = {}
    while others := rivals(clues, _RIVALS_WEIGHED):
        ((cipher, _),) = Counter(x for other in others for x in truth if other[x] != truth[x]).most_common(1)
        clues[cipher] = truth[cipher]
    # A clue that is needed stays needed as others go, so one pass leaves none to spare.
    for cipher in list(clues):
        fewer = {x: letter for x, letter in clues.items() if x != cipher}
        clues = clues if rivals(fewer, 1) else fewer
    return clues
