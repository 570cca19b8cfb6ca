"""`generate cryptogram`: encipher a text, and with a register add just enough clues to make it unique."""

import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import gcd
from string import ascii_uppercase
from typing import Any, NamedTuple

from toolkit.core.errors import PuzzleError, brief, require_type
from toolkit.core.irredundant import irredundant
from toolkit.core.options import Option, declarations
from toolkit.core.results import Answer, BatchLine
from toolkit.core.settings import Settings
from toolkit.core.text import listing, tidy, upper
from toolkit.core.wordlist import single_words, straighten, words_in
from toolkit.generators.generator import GROUP, Composer, Oracle, themed_lists
from toolkit.kinds.cryptogram.ciphertext import GROUP_LENGTH, Ciphertext, substitute
from toolkit.kinds.cryptogram.clues import take_clues
from toolkit.kinds.cryptogram.codingame import split_codingame
from toolkit.kinds.cryptogram.keys import (
    KEYWORD_FAMILIES,
    SPANISH_ALPHABET,
    family_named,
    keyed_alphabet,
    table,
    unaccented,
)
from toolkit.kinds.cryptogram.options import WordOptions
from toolkit.kinds.cryptogram.puzzle import Cryptogram, Message
from toolkit.kinds.cryptogram.register import Register, cipher_pattern, pattern, read_register

_RIVALS_WEIGHED = 20
_SHORTEST_KEYWORD = 5  # of those chosen here; a shorter one leaves the alphabet nearly in order


class Key(NamedTuple):
    cipher_of: Mapping[str, str]
    pattern: Mapping[str, Any] | None = None  # its family, with the shift or the keyword and offset


@dataclass(kw_only=True)
class Encipherer(Composer[WordOptions]):
    """Encipher a text; with a word list, add just enough clues.

    \b
    Examples:
      puzzlesat generate cryptogram "The cat sat on the mat." --register words.txt --seed 1
      puzzlesat generate cryptogram quote.txt --key K2 --keyword harbour --no-spaces
    """

    name = "cryptogram"
    shared_flags = ("register", "backend", "encoding", "timeout", "seed")

    key: str | None = Option(
        None, str, "A key with a pattern: caesar, atbash, affine, K1, K2 or K3.", GROUP, "FAMILY"
    ).field()
    keyword: str | None = Option(None, str, "The keyword of a K1, K2 or K3 key.", GROUP, "WORD").field()
    no_spaces: bool = Option(False, bool, "Hide the word breaks: groups of five.", GROUP).field()
    numbers: bool = Option(False, bool, "Write numbers in place of cipher letters.", GROUP).field()

    def __post_init__(self) -> None:
        for name, option in declarations(type(self)).items():
            if (value := getattr(self, name)) is not None:
                require_type(name, value, option.typed)
        if self.keyword is not None and self._family not in KEYWORD_FAMILIES:
            raise PuzzleError(f"a {self._family} key has no keyword; use --key K1, K2 or K3")

    @property
    def _family(self) -> str | None:
        if self.key is None:
            return None if self.keyword is None else KEYWORD_FAMILIES[0]
        return family_named(self.key)

    def compose(self, oracle: Oracle) -> BatchLine:
        plain, notes = self._plaintext()
        register = None if self.options.register is None else read_register(self.options.register)
        if register:
            notes += register.notes
            if missing := [word for word in dict.fromkeys(words_in(plain)) if not register.spells(word)]:
                raise PuzzleError(f"not in the register: {listing(missing, 40)}")
        key = self._chosen_key(plain)
        text = _enciphered(_in_groups(plain) if self.no_spaces else plain, key, self.numbers)
        truth = {
            cipher: letter for letter, cipher in key.cipher_of.items() if cipher in text.symbol_of.values()
        }
        no_self = not self.numbers and all(cipher != letter for cipher, letter in truth.items())
        line: BatchLine = {"puzzle": text.printed(), "kind": "cryptogram", "no_self": no_self, "given": {}}
        if register and not self.no_spaces:
            line |= {
                "expect": {"count": 1, "text": text.deciphered(truth)},
                "register": _fitting(register, text),
            }
            clues = _clues(_read_back(line, text, oracle), truth, self.settings, oracle)
            line["given"] = dict(sorted(clues.items()))
        else:
            line |= {"keep_all": True, "expect": {"text": plain}}
            _read_back(line, text, oracle)
            needed = "word breaks" if register else "a register"
            notes += (f"uniqueness is not proved: that needs {needed}",)
        if key.pattern:
            line["expect"]["key"] = dict(key.pattern)
        if notes:
            line["expect"]["notes"] = list(notes)
        return line

    def _plaintext(self) -> tuple[str, tuple[str, ...]]:
        text = "\n".join(line.rstrip() for line in tidy(self.text).strip().split("\n"))
        if not words_in(text):
            raise PuzzleError("the text has no letters")
        if take_clues(text).message != text or split_codingame(text):
            raise PuzzleError("the text has something that reads as a clue or a word list; leave it out")
        if self._family and (bare := _in_latin_letters(text)) != text:
            return bare, (*self.notes, "a key with a pattern has no accents, so they are left off")
        return text, self.notes

    def _chosen_key(self, plain: str) -> Key:
        letters, chance = tuple(Ciphertext(plain, {}).symbol_of), random.Random(self.settings.seed)
        if self._family is None:
            return _random_key(letters, chance, self.numbers)
        keyword = ""
        if self.keyword is not None:
            keyword = "".join(words_in(_in_latin_letters(tidy(self.keyword, "the keyword"))))
            if not keyword or any(map(str.isdigit, self.keyword)):
                raise PuzzleError(f"the keyword must be a word or a phrase, not {brief(self.keyword)}")
        elif self._family in KEYWORD_FAMILIES:
            listed = "\n".join(path.read_text(encoding="utf-8") for path in themed_lists().values())
            words = single_words(listed, "the word lists").words
            keyword = chance.choice([word for word in words if len(set(word)) >= _SHORTEST_KEYWORD])
        return _patterned_key(letters, chance, self.numbers, self._family, keyword.replace("'", ""))

    def as_text(self, line: BatchLine) -> str:
        clues = ", ".join(f"{cipher}={plain}" for cipher, plain in line["given"].items())
        return f"{line['puzzle']}\n\nClue: {clues}" if clues else super().as_text(line)

    def remarks(self, line: BatchLine) -> list[str]:
        remarks = []
        if key := line["expect"].get("key"):
            remarks.append("the key: " + ", ".join(f"{name} {value}" for name, value in key.items()))
        if "register" in line and line["no_self"]:
            remarks.append("no letter stands for itself; solve it with --no-self and the same register")
        return remarks


def _fitting(register: Register, text: Ciphertext) -> list[str]:
    patterns = set(map(cipher_pattern, text.words))
    return sorted(word for word in register.words if pattern(word.strip("'")) in patterns)


def _read_back(line: BatchLine, text: Ciphertext, oracle: Oracle) -> Message:
    """The puzzle as a solver will get it, which must be the one that was meant."""
    puzzle = oracle.read(line)
    if not isinstance(puzzle, Message) or puzzle.words != text.words or puzzle.given:
        raise PuzzleError("printed with this key, the message reads as something else; try another --seed")
    return puzzle


def _clues(puzzle: Message, truth: Answer, settings: Settings, oracle: Oracle) -> Answer:
    """Add the clue that rules out the most rival readings until none is left, and then drop any to spare."""

    def rivals(symbols: list[str], most: int) -> list[Answer]:
        clued = replace(puzzle, given={symbol: truth[symbol] for symbol in symbols})
        result = oracle.solve(clued, replace(settings, wanted=most + 1, listed=None))
        return [answer for answer in map(puzzle.answer_in, result.solutions) if answer != truth]

    assert isinstance(puzzle, Cryptogram) and puzzle.accepts(truth)
    given: list[str] = []
    while others := rivals(given, _RIVALS_WEIGHED):
        given.append(
            Counter(x for other in others for x in truth if other[x] != truth[x]).most_common(1)[0][0]
        )
    return {symbol: truth[symbol] for symbol in irredundant(given, lambda fewer: not rivals(fewer, 1))}


def _random_key(letters: Sequence[str], chance: random.Random, in_numbers: bool) -> Key:
    """No letter stands for itself. ß has no capital, so it is never a cipher letter."""
    if in_numbers:
        numbers = chance.sample(range(1, max(len(letters), len(ascii_uppercase)) + 1), len(letters))
        return Key(dict(zip(letters, map(str, numbers), strict=True)))
    alphabet = set(letters) - {"ß"}
    if any(map(str.isascii, letters)) or len(alphabet) < max(len(letters), 2):
        alphabet |= set(ascii_uppercase + "ÄÖÜ" * ("ß" in letters))
    while True:
        key = dict(zip(letters, chance.sample(sorted(alphabet), len(letters)), strict=True))
        if all(letter != cipher for letter, cipher in key.items()):
            return Key(key)


def _patterned_key(
    letters: Sequence[str], chance: random.Random, in_numbers: bool, family: str, keyword: str
) -> Key:
    """Of the family's keys, one in which as few letters as possible stand for themselves."""
    alphabet = SPANISH_ALPHABET if "Ñ" in (*letters, *keyword) else ascii_uppercase
    if foreign := [letter for letter in dict.fromkeys((*letters, *keyword)) if letter not in alphabet]:
        raise PuzzleError(f"a key with a pattern has the letters A to Z and Ñ, and not {listing(foreign)}")
    if family in KEYWORD_FAMILIES and keyed_alphabet(keyword, alphabet) == alphabet:
        raise PuzzleError(f"the keyword {keyword} leaves the alphabet as it is; choose another")
    choices = _parameters(family, len(alphabet), keyword)
    chance.shuffle(choices)
    keys = [Key(table(family, alphabet, **choice), {"family": family, **choice}) for choice in choices]
    key = min(keys, key=lambda key: sum(key.cipher_of[letter] == letter for letter in letters))
    if in_numbers:
        return key._replace(cipher_of={x: str(alphabet.index(y) + 1) for x, y in key.cipher_of.items()})
    return key


def _parameters(family: str, size: int, keyword: str) -> list[dict[str, Any]]:
    if family in KEYWORD_FAMILIES:
        return [{"keyword": keyword, "offset": offset} for offset in range(1, size)]
    if family == "caesar":
        return [{"shift": shift} for shift in range(1, size)]
    if family == "affine":  # 1 would give a Caesar key, and -1 the alphabet backwards
        multipliers = [each for each in range(2, size - 1) if gcd(each, size) == 1]
        return [{"multiplier": each, "shift": shift} for each in multipliers for shift in range(size)]
    return [{}]


def _in_latin_letters(text: str) -> str:
    return unaccented(text).replace("ß", "SS" if text.replace("ß", "").isupper() else "ss")


def _in_groups(text: str) -> str:
    """Only the letters, as capitals, in groups of five."""
    letters = "".join(filter(str.isalpha, upper(straighten(text))))
    return " ".join(letters[start : start + GROUP_LENGTH] for start in range(0, len(letters), GROUP_LENGTH))


def _enciphered(text: str, key: Key, in_numbers: bool) -> Ciphertext:
    if not in_numbers:
        return Ciphertext(substitute(text, key.cipher_of), {})
    if digits := re.search(r"\d+", text):
        raise PuzzleError(f"{digits[0]} would be read as part of a cipher in numbers; write it in words")
    # A hyphen would join two words into one, and other signs would look like arithmetic.
    text = re.sub(r"""(?:[^\w\n'.,;:!?"“”]|_)+""", " ", upper(straighten(text))).strip()
    return Ciphertext.of_symbols((key.cipher_of[each],) if each.isalpha() else each for each in text)
