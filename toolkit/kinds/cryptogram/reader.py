"""From pasted text to a message: take out the clues, and tell what its symbols are."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import fields, replace
from typing import Any, NamedTuple

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.options import add_given
from toolkit.core.results import Answer
from toolkit.core.text import error_at, note_on_merged_letters, tidy, upper
from toolkit.core.wordlist import straighten, words_in
from toolkit.kinds.cryptogram.ciphertext import Ciphertext, is_letter, of_any_characters
from toolkit.kinds.cryptogram.clues import stray_clue, take_clues, take_comments, take_number_clues
from toolkit.kinds.cryptogram.codingame import split_codingame
from toolkit.kinds.cryptogram.keys import family_named
from toolkit.kinds.cryptogram.numbers import NUMBER, read_numbers, symbol_for, without_counting_heading
from toolkit.kinds.cryptogram.options import CipherOptions
from toolkit.kinds.cryptogram.puzzle import Cryptogram, Message, Pasted
from toolkit.kinds.cryptogram.register import read_register
from toolkit.kinds.lookalikes import check_not_a_grid, refuse_unread_grid

_NUMBERING = re.compile(r"^[ \t]*\(?([0-9]{1,3})[.)][ \t]+(?=\S)", re.MULTILINE)
_VARIATION_SELECTORS = re.compile(r"(?<=[^\W\d_])[\ufe00-\ufe0f]+")  # after a letter, they would end its word
_FEWEST_NUMBERS = 8  # beside lines of letters, fewer could be a date or a telephone number


_LETTER = r"[^\W\d_]"
_GAP_BETWEEN_LETTERS = re.compile(rf"(?<={_LETTER})[ \t]+(?={_LETTER})")
_TOUCHING_LETTERS = re.compile(rf"{_LETTER}{_LETTER}")
_FEWEST_LETTERS = 4


class _Symbols(NamedTuple):
    text: Ciphertext
    statement: str
    notes: tuple[str, ...] = ()


def read_cryptogram(text: str, options: CipherOptions) -> Message:
    if not options.symbols and (layout := split_codingame(text)):
        if options.register is not None:
            raise PuzzleError("this CodinGame file has its own register, so it cannot take another")
        text, options = layout[0], replace(options, register=layout[1])
    message = read_message(text, options)
    return message if options.register is None else Cryptogram(**with_register(message, options.register))


def with_register(message: Message, words: str | tuple[str, ...]) -> dict[str, Any]:
    """The fields of the message's exact counterpart."""
    # Both change what is asked, so a verdict without them would answer another question.
    if message.cribs:
        raise PuzzleError("--crib does not go with a register; place the word with --given CIPHER=PLAIN")
    if message.key_family:
        raise PuzzleError("--key does not go with a register, whose verdict is over every key")
    register = read_register(words)
    values = {each.name: getattr(message, each.name) for each in fields(message)}
    return values | {"register": register, "notes": message.notes + register.notes}


def read_message(text: str, options: CipherOptions) -> Message:
    text = _VARIATION_SELECTORS.sub("", text)
    for mark in sorted(set(text)):
        if unicodedata.category(mark) in ("Mn", "Mc") and not "\ufe00" <= mark <= "\ufe0f":
            raise error_at(text, text.index(mark), "this accent does not join its letter into one character")
    if options.kind is None and not options.symbols:
        refuse_unread_grid(text)
    notes: tuple[str, ...] = ()
    if not options.symbols and in_numbers(text):
        statement, clues, unread, aside = take_number_clues(text)
        statement, titles = _without_titles(statement, options)
        statement, headings = without_counting_heading(statement)
        aside += (*titles, *headings)
        notes += check_not_a_grid(statement, options.register is not None) if options.kind is None else ()
    else:
        text, aside = (text, ()) if options.symbols or options.keep_all else take_comments(text)
        statement, clues, unread, _ = take_clues(text, labelled_only=options.symbols)
    is_exact = options.register is not None and not (options.symbols or options.keep_all)
    if is_exact and (stray := stray_clue(statement)):
        advice = "write it as X=E on a line of its own, or add --keep-all to decipher it"
        raise error_at(statement, stray.start(), f"if this is a clue, {advice}")
    notes += tuple(f"this clue names no letter, and is not used: {brief(line, 80)}" for line in unread)
    message = _message(Pasted(tuple(statement.split("\n")), tuple(clues), options))
    return replace(message, set_aside=aside, notes=notes + message.notes)


def without(message: Message, numbers: Collection[int]) -> Message:
    """The message read afresh, with these of its `lines` set aside. They count from 0."""
    kept = tuple(line for number, line in enumerate(message.lines) if number not in numbers)
    aside = [line.strip() for number, line in enumerate(message.lines) if number in numbers]
    rest = _message(replace(message.pasted, lines=kept))
    lasting = tuple(note for note in message.notes if note not in message.pasted.notes)
    return replace(rest, set_aside=(*message.set_aside, *filter(None, aside)), notes=lasting + rest.notes)


def in_numbers(text: str) -> bool:
    """Whether the cipher is in numbers, so that any lines of letters only stand round it."""
    lines = take_number_clues(text).message.split("\n")
    bare = [line for line in lines if not _has_letters(line)]
    numbers = sum(len(NUMBER.findall(line)) for line in bare)
    if len(bare) == len(lines):
        return numbers > 0
    # A title and a blurb can be long, but hardly have more words than the cipher has numbers.
    return numbers >= max(_FEWEST_NUMBERS, len(words_in("\n".join(lines))))


def _read_cribs(options: CipherOptions) -> tuple[str, ...]:
    cribs = []
    for typed in options.crib:
        for crib in filter(str.strip, tidy(typed, "the crib").split(",")):
            if not words_in(crib) or any(map(str.isdigit, crib)):
                raise PuzzleError(f"the crib {brief(crib)} must be plain words")
            cribs.append(" ".join(words_in(crib)))
    return tuple(dict.fromkeys(cribs))


def _has_letters(line: str) -> bool:
    return any(map(str.isalpha, line))


def _without_titles(statement: str, options: CipherOptions) -> tuple[str, list[str]]:
    """A cipher in numbers, and its lines of letters."""
    lines = statement.split("\n")
    titles = [line.strip() for line in lines if _has_letters(line)]
    for title in titles:
        mostly_numbers = len(NUMBER.findall(title)) > max(len(words_in(title)), 3)
        if mostly_numbers or options.register is not None or options.keep_all:
            raise PuzzleError(
                f"this cipher is in numbers, but the line {brief(title)} has letters; leave them out"
            )
    return "\n".join(line for line in lines if not _has_letters(line)), titles


def _message(pasted: Pasted) -> Message:
    options = pasted.options
    text, statement, notes = _symbols("\n".join(pasted.lines).strip(), options)
    if not text.words:
        raise PuzzleError("the message has no letters or numbers; if its marks are the cipher, add --symbols")
    given, unused = read_given(text, options.given, pasted.clues, any_character=options.symbols)
    notes += tuple(unused)
    return Message(
        statement=statement,
        text=text,
        words=text.words,
        given=given,
        no_self=options.no_self,
        language=options.language,
        cribs=_read_cribs(options),
        key_family=None if options.key is None else family_named(options.key),
        keep_all=options.keep_all,
        pasted=replace(pasted, notes=notes),
        notes=notes,
    )


def _symbols(statement: str, options: CipherOptions) -> _Symbols:
    if options.symbols:
        return _Symbols(of_any_characters(statement), statement)
    exact = options.register is not None
    if not _has_letters(statement) and NUMBER.search(statement):
        return _numbers(statement)
    notes: tuple[str, ...] = ()
    if not exact and not options.keep_all and _NUMBERING.search(statement):
        statement = _NUMBERING.sub("", statement)
        notes += ("the numbering at the start of lines is left out",)
    if closed := _closed_up(statement, needs_wider_gaps=exact):
        statement = closed
        if exact:
            notes += ("the letters are spaced out; only the wider gaps are taken to part words",)
    return _Symbols(
        Ciphertext(statement, {}), statement, notes + note_on_merged_letters(statement, "the message")
    )


def _numbers(statement: str) -> _Symbols:
    counted = [int(number) for number in _NUMBERING.findall(statement)]
    notes: tuple[str, ...] = ()
    if len(counted) > 1 and counted == list(range(counted[0], counted[0] + len(counted))):
        statement = _NUMBERING.sub("", statement)
        notes = (f"{counted[0]} to {counted[-1]} at the start of the lines are taken as numbering",)
    text, parting = read_numbers(statement)
    return _Symbols(text, statement, notes + parting)


def read_given(
    text: Ciphertext, typed: Answer, printed: Iterable[tuple[str, str]], *, any_character: bool = False
) -> tuple[Answer, list[str]]:
    """The plain letter of each given symbol, and notes on the printed clues that are of no use."""
    symbols = set(text.symbol_of.values())

    def pairs(cipher: str, plain: str) -> list[tuple[str, str]]:
        letters = upper(straighten(plain)).replace("'", "")
        if any_character:
            word = list(cipher)
        elif text.stand_ins and NUMBER.search(cipher) and not any(map(str.isalpha, cipher)):
            word = [symbol_for(digits) for digits in NUMBER.findall(cipher)]
        else:
            word = list(upper(straighten(cipher)).replace("'", ""))
        if not word or not letters or not all(map(is_letter, letters)):
            example = f"{next(iter(text.symbol_of.values()))}=e" if text.stand_ins else "X=e"
            raise PuzzleError(f"given {brief(f'{cipher}={plain}')}: write cipher=plain, such as {example}")
        if len(word) != len(letters):
            raise PuzzleError(
                f"given {brief(f'{cipher}={plain}')}: write cipher=plain, with one letter for each symbol"
            )
        return list(zip(word, letters, strict=True))

    given: dict[str, int | str] = {}
    notes = []
    for cipher, plain in typed.items():
        for symbol, letter in pairs(tidy(cipher, "given"), tidy(str(plain), "given")):
            if symbol not in symbols:
                raise PuzzleError(f"given {symbol}={letter}: {symbol} is not in the puzzle")
            add_given(given, symbol, letter)
    for cipher, plain in printed:
        for symbol, letter in pairs(cipher, plain):
            if symbol in symbols:
                add_given(given, symbol, letter)
            else:
                notes.append(f"the clue {cipher}={plain} is not used: {cipher} is not in the puzzle")
    return given, notes


def _closed_up(text: str, *, needs_wider_gaps: bool) -> str | None:
    """The text with its words closed up, if all its letters stand apart."""
    if _TOUCHING_LETTERS.search(text):
        return None
    text = text.replace("\t", " " * 8)
    widths = {len(gap) for gap in _GAP_BETWEEN_LETTERS.findall(text)}
    if not widths or sum(map(str.isalpha, text)) < _FEWEST_LETTERS:
        return None
    narrow = min(widths)
    text = "\n".join(line.strip() for line in text.split("\n"))
    word_gap = re.compile(rf" *[/|] *| {{{narrow + 1},}}")
    if needs_wider_gaps and not word_gap.search(text):
        return None
    return " ".join(part.replace(" ", "") for part in word_gap.split(text))
