"""`generate cryptogram`: encipher a text, and with a register add just enough clues to make it unique."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from math import gcd
from string import ascii_uppercase
from typing import Any, NamedTuple

from toolkit.backends.registry import DEFAULT_SAT_SOLVER
from toolkit.core.errors import BackendError, PuzzleError, brief, require_type
from toolkit.core.options import Option, declarations
from toolkit.core.results import Answer, BatchLine
from toolkit.core.settings import Settings
from toolkit.core.steps import Grade
from toolkit.core.text import listing, tidy, upper
from toolkit.core.wordlist import single_words, straighten, words_in
from toolkit.generators.clues import enough_for_grade, for_one_solution, grader
from toolkit.generators.generator import GROUP, Generator, Oracle, Task, attempted, seeded_randoms
from toolkit.generators.setter import GRADE, check_grade
from toolkit.generators.vocabulary import fingerprint, looks_rude, themed_lists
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

_KEYS_TRIED = 100
_FAIR_LENGTH = 30  # letters; a shorter cipher often has several good readings
_KEYWORD_LISTS = ("greek", "metals", "planets", "rainbow")  # fixed, so that a seed keeps its keyword
_SHORTEST_KEYWORD = 5  # of those chosen here; a shorter one leaves the alphabet nearly in order


class Key(NamedTuple):
    cipher_of: Mapping[str, str]
    pattern: Mapping[str, Any] | None = None  # its family, with the shift or the keyword and offset


class _Quotation(NamedTuple):
    plain: str
    notes: tuple[str, ...]
    place: str  # what an error about it starts with


@dataclass(kw_only=True)
class Encipherer(Generator[WordOptions]):
    """Encipher a text; with a word list, add just enough clues.

    \b
    Examples:
      puzzlesat generate cryptogram "The cat sat on the mat." --register words.txt --seed 1
      puzzlesat generate cryptogram quote.txt --key K2 --keyword harbour --no-spaces
      puzzlesat generate cryptogram quotes.txt --lines -o quotes.jsonl
    """

    name = "cryptogram"
    shared_flags = ("register", "backend", "encoding", "timeout", "seed")

    text: str | None = Option(
        None, str, "The plaintext, a file, or - for standard input.", "Arguments", "TEXT", positional=True
    ).field()
    lines: bool = Option(False, bool, "Make a puzzle of each line, with its own key.", GROUP).field()
    key: str | None = Option(
        None, str, "A key with a pattern: caesar, atbash, affine, K1, K2 or K3.", GROUP, "FAMILY"
    ).field()
    keyword: str | None = Option(None, str, "The keyword of a K1, K2 or K3 key.", GROUP, "WORD").field()
    no_spaces: bool = Option(False, bool, "Hide the word breaks: groups of five.", GROUP).field()
    numbers: bool = Option(False, bool, "Write numbers in place of cipher letters.", GROUP).field()
    grade: Grade | None = GRADE._replace(help="Add clues until it is easy, medium, hard or fiendish.").field()

    def __post_init__(self) -> None:
        for name, option in declarations(type(self)).items():
            if (value := getattr(self, name)) is not None:
                require_type(name, value, option.typed)
        if self.text is None:
            raise PuzzleError("give the text to encipher, or its file")
        if self.keyword is not None and self._family not in KEYWORD_FAMILIES:
            raise PuzzleError(f"a {self._family} key has no keyword; use --key K1, K2 or K3")
        check_grade(self.grade)
        if self.grade and self.no_spaces:
            raise PuzzleError("a cipher with no word breaks has no grade")
        if self.lines:
            self._read_lines(self.text)

    @property
    def _family(self) -> str | None:
        if self.key is None:
            return None if self.keyword is None else KEYWORD_FAMILIES[0]
        return family_named(self.key)

    @property
    def _register(self) -> Register | None:
        return None if self.options.register is None else read_register(self.options.register)

    @property
    def is_one_off(self) -> bool:
        return not self.lines

    def arguments(self) -> dict[str, Any]:
        flags = {name: getattr(self, name) for name in declarations(type(self))}
        hashes = {
            "text": fingerprint([self.text or ""]),
            "register": fingerprint(self.options.register or ()),
        }
        return {"search": "cryptograms", "seed": self.settings.seed, **flags, **hashes}

    def _read_lines(self, text: str) -> None:
        """Every line is checked before any is enciphered, so that a slip does not leave half a set."""
        lines = {at: line for at, line in enumerate(tidy(text).split("\n"), 1) if line.strip()}
        if not (worded := [at for at, line in lines.items() if words_in(line)]):
            raise PuzzleError("the text has no letters")
        if bare := [str(at) for at in sorted(lines.keys() - worded)]:
            self.notes += (f"skipped line {listing(bare)}, with no letters",)
        short = [str(at) for at in worded if sum(map(str.isalpha, lines[at])) < _FAIR_LENGTH]
        if short and not self._register:
            self.notes += (f"line {listing(short)}: under {_FAIR_LENGTH} letters may be too few to solve",)
        self._quotations = []
        for at in worded:
            with _at(place := f"line {at}: "):
                plain, notes = self._plaintext(lines[at])
                self._enciphered(plain, self._chosen_key(plain, random.Random(0)))
            self._quotations.append(_Quotation(plain, notes, place))
        self.notes += tuple(dict.fromkeys(note for each in self._quotations for note in each.notes))

    def tasks(self, oracle: Oracle) -> Iterator[Task]:
        if not self.lines:
            yield partial(attempted, [partial(self._whole_text, oracle)])
            return
        lean, used = self.without("text", "_quotations"), Counter[str]()
        for quotation, chance in zip(self._quotations, seeded_randoms(self.settings.seed), strict=False):
            key = self._fresh_key(quotation.plain, chance, used)
            yield partial(attempted, [partial(lean._puzzle, quotation, key, oracle)])

    def _whole_text(self, oracle: Oracle) -> BatchLine:
        plain, notes = self._plaintext(self.text or "")
        key = self._chosen_key(plain, random.Random(self.settings.seed))
        return self._puzzle(_Quotation(plain, self.notes + notes, ""), key, oracle)

    def _fresh_key(self, plain: str, chance: random.Random, used: Counter[str]) -> Key:
        """One that spells nothing rude, and where a family has few keys, one that has been used least."""

        def faults(key: Key) -> tuple[bool, int]:
            return looks_rude(self._enciphered(plain, key).printed()), used[str(key.pattern or key)]

        best = self._chosen_key(plain, chance)
        for _ in range(_KEYS_TRIED):
            if not any(faults(best)):
                break
            best = min(best, self._chosen_key(plain, chance), key=faults)
        used[str(best.pattern or best)] += 1
        return best

    def _enciphered(self, plain: str, key: Key) -> Ciphertext:
        return _enciphered(_in_groups(plain) if self.no_spaces else plain, key, self.numbers)

    def _puzzle(self, quotation: _Quotation, key: Key, oracle: Oracle) -> BatchLine:
        register, text = self._register, self._enciphered(quotation.plain, key)
        truth = {
            cipher: letter for letter, cipher in key.cipher_of.items() if cipher in text.symbol_of.values()
        }
        no_self = not self.numbers and all(cipher != letter for cipher, letter in truth.items())
        line: BatchLine = {"puzzle": text.printed(), "kind": "cryptogram", "no_self": no_self, "given": {}}
        if register and not self.no_spaces:
            expected = {"count": 1, "text": text.deciphered(truth)}
            line |= {"expect": expected, "register": _fitting(register, text)}
        else:
            line |= {"keep_all": True, "expect": {"text": quotation.plain}}
        with _at(quotation.place):
            clues = self._clues(_read_back(line, text, oracle), truth, oracle)
        line["given"] = {symbol: truth[symbol] for symbol in sorted(clues)}
        if key.pattern:
            line["expect"]["key"] = dict(key.pattern)
        if quotation.notes:
            line["expect"]["notes"] = list(quotation.notes)
        return line

    def _clues(self, puzzle: Message, truth: Answer, oracle: Oracle) -> list[str]:
        clues = []
        if isinstance(puzzle, Cryptogram):
            assert puzzle.accepts(truth)
            clues = for_one_solution(puzzle, truth, self.settings, oracle)
            other = Settings(backend=DEFAULT_SAT_SOLVER if self.settings.backend == "search" else "search")
            if (verdict := oracle.solve(puzzle.with_clues(truth, clues), other).verdict) != "unique":
                raise BackendError(f"the clues should leave one solution, but {other.backend} says {verdict}")
        if self.grade:
            counts = Counter(symbol for word in puzzle.words for symbol in word)
            commonest = sorted((x for x in truth if x not in clues), key=counts.__getitem__, reverse=True)
            grade_with = grader(puzzle.with_clues(truth, clues), truth, self.grade, oracle)
            clues += enough_for_grade(commonest[: len(truth) // 2], grade_with, self.grade)
        return clues

    def _plaintext(self, typed: str) -> tuple[str, tuple[str, ...]]:
        text = "\n".join(line.rstrip() for line in tidy(typed).strip().split("\n"))
        if not words_in(text):
            raise PuzzleError("the text has no letters")
        if take_clues(text).message != text or split_codingame(text):
            raise PuzzleError("the text has something that reads as a clue or a word list; leave it out")
        notes: tuple[str, ...] = ()
        if self._family and (bare := _in_latin_letters(text)) != text:
            text, notes = bare, ("a key with a pattern has no accents, so they are left off",)
        if register := self._register:
            notes += register.notes
            if missing := [word for word in dict.fromkeys(words_in(text)) if not register.spells(word)]:
                raise PuzzleError(f"not in the register: {listing(missing, 40)}")
        if not register or self.no_spaces:
            notes += (f"uniqueness is not proved: that needs {'word breaks' if register else 'a register'}",)
        return text, notes

    def _chosen_key(self, plain: str, chance: random.Random) -> Key:
        letters = tuple(Ciphertext(plain, {}).symbol_of)
        if self._family is None:
            return _random_key(letters, chance, self.numbers)
        keyword = ""
        if self.keyword is not None:
            keyword = "".join(words_in(_in_latin_letters(tidy(self.keyword, "the keyword"))))
            if not keyword or any(map(str.isdigit, self.keyword)):
                raise PuzzleError(f"the keyword must be a word or a phrase, not {brief(self.keyword)}")
        elif self._family in KEYWORD_FAMILIES:
            keyword = chance.choice(_keywords())
        return _patterned_key(letters, chance, self.numbers, self._family, keyword.replace("'", ""))

    def summary(self, tallies: Mapping[str, int], finished: bool) -> str:
        is_proved = self._register and not self.no_spaces
        return "lines." + " Two solvers agree that each is unique." * bool(is_proved)

    def as_text(self, line: BatchLine, oracle: Oracle) -> str:
        clues = ", ".join(f"{cipher}={plain}" for cipher, plain in line["given"].items())
        text = f"{line['puzzle']}\n\nClue: {clues}" if clues else str(line["puzzle"])
        return text + "\n" * self.lines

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


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except PuzzleError as error:
        raise type(error)(f"{place}{error}") from None


@cache
def _keywords() -> list[str]:
    listed = "\n".join(themed_lists()[name].read_text(encoding="utf-8") for name in _KEYWORD_LISTS)
    return [x for x in single_words(listed, "the word lists").words if len(set(x)) >= _SHORTEST_KEYWORD]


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
