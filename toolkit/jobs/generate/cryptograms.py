"""`generate cryptogram`: encipher a text, and with a register add just enough clues to make it unique."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from toolkit.backends.registry import needs_a_worker
from toolkit.core.errors import PuzzleError, brief, require_type
from toolkit.core.results import Answer
from toolkit.core.settings import Settings
from toolkit.core.text import listing, tidy
from toolkit.core.wordlist import single_words, words_in
from toolkit.inputs.sources import Source, Words, from_record, load
from toolkit.jobs.enumeration import settle
from toolkit.jobs.generate.ledger import BatchLine
from toolkit.jobs.generate.sums import themed_lists
from toolkit.kinds.cryptogram import encipher
from toolkit.kinds.cryptogram.ciphertext import Ciphertext
from toolkit.kinds.cryptogram.clues import take_clues
from toolkit.kinds.cryptogram.codingame import split_codingame
from toolkit.kinds.cryptogram.keys import KEYWORD_FAMILIES, family_named
from toolkit.kinds.cryptogram.puzzle import Cryptogram, Message
from toolkit.kinds.cryptogram.register import Register, cipher_pattern, pattern, read_register
from toolkit.runtime.worker import call

_RIVALS_WEIGHED = 20
_SHORTEST_KEYWORD = 5  # of those chosen here; a shorter one leaves the alphabet nearly in order


@dataclass(frozen=True)
class Style:
    """How the key is made, and how the cipher is printed."""

    key: str | None = None
    keyword: str | None = None
    no_spaces: bool = False
    numbers: bool = False

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None:
                require_type(name, value, str if name.startswith("key") else bool)
        if self.keyword is not None and self.family not in KEYWORD_FAMILIES:
            raise PuzzleError(f"a {self.family} key has no keyword; use --key K1, K2 or K3")

    @property
    def family(self) -> str | None:
        if self.key is None:
            return None if self.keyword is None else KEYWORD_FAMILIES[0]
        return family_named(self.key)


def generate_cryptogram(
    text: str | Path,
    register: Words | None = None,
    *,
    key: str | None = None,
    keyword: str | None = None,
    no_spaces: bool = False,
    numbers: bool = False,
    seed: int = 0,
    backend: str | None = None,
    encoding: str | None = None,
    timeout: float | None = None,
) -> BatchLine:
    """A batch line that stands alone: its register is the words that fit the message's patterns.

    With no register, or with `no_spaces`, uniqueness is not proved, and `expect` has a note that says so.
    """
    settings = Settings(backend=backend, encoding=encoding, seed=seed, timeout=timeout)
    source = load(text, kind="cryptogram", register=register)
    style = Style(key, keyword, no_spaces, numbers)
    return call(
        set_cryptogram, source, style, settings, seconds=timeout, isolated=needs_a_worker(settings.backend)
    )


def set_cryptogram(source: Source, style: Style, settings: Settings) -> BatchLine:
    plain, notes = _plaintext(source, style)
    register = None if source.options.register is None else read_register(source.options.register)
    if register:
        notes += register.notes
        if missing := [word for word in dict.fromkeys(words_in(plain)) if not register.spells(word)]:
            raise PuzzleError(f"not in the register: {listing(missing, 40)}")
    key = _key(plain, style, random.Random(settings.seed))
    text = encipher.enciphered(encipher.in_groups(plain) if style.no_spaces else plain, key, style.numbers)
    truth = {cipher: letter for letter, cipher in key.cipher_of.items() if cipher in text.symbol_of.values()}
    no_self = not style.numbers and all(cipher != letter for cipher, letter in truth.items())
    line: BatchLine = {"puzzle": text.printed(), "kind": "cryptogram", "no_self": no_self, "given": {}}
    if register and not style.no_spaces:
        line |= {"expect": {"count": 1, "text": text.deciphered(truth)}, "register": _fitting(register, text)}
        line["given"] = dict(sorted(_clues(_read_back(line, text), truth, settings).items()))
    else:
        line |= {"keep_all": True, "expect": {"text": plain}}
        _read_back(line, text)
        needed = "word breaks" if register else "a register"
        notes += (f"uniqueness is not proved: that needs {needed}",)
    if key.pattern:
        line["expect"]["key"] = dict(key.pattern)
    if notes:
        line["expect"]["notes"] = list(notes)
    return line


def _plaintext(source: Source, style: Style) -> tuple[str, tuple[str, ...]]:
    text = "\n".join(line.rstrip() for line in tidy(source.text).strip().split("\n"))
    if not words_in(text):
        raise PuzzleError("the text has no letters")
    if take_clues(text).message != text or split_codingame(text):
        raise PuzzleError("the text has something that reads as a clue or a word list; leave it out")
    if style.family and (bare := encipher.without_accents(text)) != text:
        return bare, (*source.notes, "a key with a pattern has no accents, so they are left off")
    return text, source.notes


def _key(plain: str, style: Style, chance: random.Random) -> encipher.Key:
    letters = tuple(Ciphertext(plain, {}).symbol_of)
    if style.family is None:
        return encipher.random_key(letters, chance, style.numbers)
    keyword = ""
    if style.keyword is not None:
        keyword = "".join(words_in(encipher.without_accents(tidy(style.keyword, "the keyword"))))
        if not keyword or any(map(str.isdigit, style.keyword)):
            raise PuzzleError(f"the keyword must be a word or a phrase, not {brief(style.keyword)}")
    elif style.family in KEYWORD_FAMILIES:
        listed = "\n".join(path.read_text(encoding="utf-8") for path in themed_lists().values())
        words = single_words(listed, "the word lists").words
        keyword = chance.choice([word for word in words if len(set(word)) >= _SHORTEST_KEYWORD])
    return encipher.patterned_key(letters, chance, style.numbers, style.family, keyword.replace("'", ""))


def _fitting(register: Register, text: Ciphertext) -> list[str]:
    patterns = set(map(cipher_pattern, text.words))
    return sorted(word for word in register.words if pattern(word.strip("'")) in patterns)


def _read_back(line: BatchLine, text: Ciphertext) -> Message:
    """The puzzle as a solver will get it, which must be the one that was meant."""
    puzzle = from_record(line).read()
    if not isinstance(puzzle, Message) or puzzle.words != text.words or puzzle.given:
        raise PuzzleError("printed with this key, the message reads as something else; try another --seed")
    return puzzle


def _clues(puzzle: Message, truth: Answer, settings: Settings) -> Answer:
    def rivals(given: Answer, most: int) -> list[Answer]:
        result = settle(replace(puzzle, given=given), replace(settings, wanted=most + 1, listed=None))
        return [answer for answer in map(puzzle.answer_in, result.solutions) if answer != truth]

    assert isinstance(puzzle, Cryptogram) and puzzle.accepts(truth)
    clues: dict[str, int | str] = {}
    while others := rivals(clues, _RIVALS_WEIGHED):
        ((cipher, _),) = Counter(x for other in others for x in truth if other[x] != truth[x]).most_common(1)
        clues[cipher] = truth[cipher]
    # A clue that is needed stays needed as others go, so one pass leaves none to spare.
    for cipher in list(clues):
        fewer = {x: letter for x, letter in clues.items() if x != cipher}
        if not rivals(fewer, 1):
            clues = fewer
    return clues
