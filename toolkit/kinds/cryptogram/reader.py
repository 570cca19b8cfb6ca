"""From pasted text to a message: take out the clues, and tell what its symbols are."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.options import Options
from toolkit.core.text import error_at, note_on_merged_letters, tidy
from toolkit.core.wordlist import words_in
from toolkit.kinds.cryptogram.ciphertext import Ciphertext, of_any_characters
from toolkit.kinds.cryptogram.clues import stray_clue, take_clues, take_comments, take_number_clues
from toolkit.kinds.cryptogram.given import read_given
from toolkit.kinds.cryptogram.keys import family_named
from toolkit.kinds.cryptogram.message import Message, Pasted
from toolkit.kinds.cryptogram.numbers import NUMBER, read_numbers, without_counting_heading
from toolkit.kinds.cryptogram.spacing import closed_up
from toolkit.kinds.lookalikes import check_not_a_grid, refuse_unread_grid

_NUMBERING = re.compile(r"^[ \t]*\(?([0-9]{1,3})[.)][ \t]+(?=\S)", re.MULTILINE)
_VARIATION_SELECTORS = re.compile(r"(?<=[^\W\d_])[\ufe00-\ufe0f]+")  # after a letter, they would end its word
_FEWEST_NUMBERS = 8  # beside lines of letters, fewer could be a date or a telephone number


class _Symbols(NamedTuple):
    text: Ciphertext
    statement: str
    notes: tuple[str, ...] = ()


def read_message(text: str, options: Options) -> Message:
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


def read_cribs(options: Options) -> tuple[str, ...]:
    cribs = []
    for typed in options.crib:
        for crib in filter(str.strip, tidy(typed, "the crib").split(",")):
            if not words_in(crib) or any(map(str.isdigit, crib)):
                raise PuzzleError(f"the crib {brief(crib)} must be plain words")
            cribs.append(" ".join(words_in(crib)))
    return tuple(dict.fromkeys(cribs))


def _has_letters(line: str) -> bool:
    return any(map(str.isalpha, line))


def _without_titles(statement: str, options: Options) -> tuple[str, list[str]]:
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
        cribs=read_cribs(options),
        key_family=None if options.key is None else family_named(options.key),
        keep_all=options.keep_all,
        pasted=replace(pasted, notes=notes),
        notes=notes,
    )


def _symbols(statement: str, options: Options) -> _Symbols:
    if options.symbols:
        return _Symbols(of_any_characters(statement), statement)
    exact = options.register is not None
    if not _has_letters(statement) and NUMBER.search(statement):
        return _numbers(statement)
    notes: tuple[str, ...] = ()
    if not exact and not options.keep_all and _NUMBERING.search(statement):
        statement = _NUMBERING.sub("", statement)
        notes += ("the numbering at the start of lines is left out",)
    if closed := closed_up(statement, needs_wider_gaps=exact):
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
