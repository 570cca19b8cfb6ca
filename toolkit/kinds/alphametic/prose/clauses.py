"""What one clause says: conditions, a convention, or the question. Its mathematics goes to the front end."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from toolkit.core.errors import PuzzleError
from toolkit.core.text import upper
from toolkit.kinds.alphametic.ast import Condition, Logic, Word, words_of
from toolkit.kinds.alphametic.options import AlphameticOptions
from toolkit.kinds.alphametic.prose import grammar
from toolkit.kinds.alphametic.prose.sentences import FIGURE, Piece, phrase_of
from toolkit.kinds.alphametic.question import Form
from toolkit.kinds.alphametic.reader import parse_alphametic
from toolkit.kinds.alphametic.syntax import front_end, printer
from toolkit.kinds.alphametic.syntax.lexer import ARITHMETIC_SIGNS, RULE, WORD, is_one_letter, lex
from toolkit.kinds.alphametic.syntax.vocabulary import NUMBER_WORDS
from toolkit.kinds.alphametic.syntax.words import is_turkish

QUESTIONS: dict[str, Form] = {
    "value": "value",
    "missing": "value",
    "largest": "largest",
    "smallest": "smallest",
    "values": "count",
    "numbers": "count",
    "total": "sum",
    "solutions": "solutions",
}
_NUMBER_WORD = rf"\b(?:{'|'.join(NUMBER_WORDS)})\b(?! (?:times|more|less|greater|of)\b)"
_SIGNS = {"subtraction": "-", "multiplication": "*", "division": "/÷"}


class Stated(NamedTuple):
    """Conditions, in the formal language."""

    statement: str
    size: int  # how many conditions
    names: frozenset[str]  # its letters and its words
    number_words: frozenset[str]  # that it takes for numbers, though they could be another clause's words
    base: int | None
    comes_first: bool  # a long working or a cross grid
    is_in_columns: bool  # a figure with a rule, whose words are numbers and never products
    has_capitals: bool
    notes: tuple[str, ...]
    if_none: tuple[str, ...]


class Convention(NamedTuple):
    """None is for what it does not say."""

    letters: tuple[str, ...] | None = None  # those that it names; it is about all, if it names none
    distinct: bool | None = None
    least: int = 0
    most: int | None = None
    leading_zeros: bool | None = None
    signs: str = ""  # the puzzle must have one of these
    word: str | None = None  # a number that the puzzle is about

    def allows(self, digit: int) -> bool:
        return self.least <= digit and (self.most is None or digit <= self.most)


class Asked(NamedTuple):
    form: str  # its name in the grammar
    expression: str | None


class Named(NamedTuple):
    """A word that is surely a number, and no product, as the text calls it one."""

    word: str
    is_positive: bool = False
    has_a_length: bool = False


Part = Stated | Convention | Asked | Named
Meaning = tuple[Part, ...]


class Unread(Exception):
    pass


class ClauseReader:
    def __init__(self, text: str, options: AlphameticOptions) -> None:
        self._text, self._options = text, options

    def meanings(self, pieces: Sequence[Piece]) -> set[Meaning]:
        """One, unless no form fits it or several do."""
        found, phrase = set(), phrase_of(pieces)
        for name in (*QUESTIONS, "digits", "distinct", "usual", "nonzero", "zeros", "length", "pointer"):
            if match := grammar.whole(name, phrase):
                with suppress(Unread, PuzzleError):
                    found.add((*self._parts(name, match, pieces), *self._named(pieces)))
        with suppress(Unread, PuzzleError):
            found.add((self.stated(pieces), *self._named(pieces)))
        return found

    def _named(self, pieces: Sequence[Piece]) -> Iterator[Named]:
        for match in grammar.anywhere("word", phrase_of(pieces)):
            *before, word = pieces[match.start : match.stop]
            if word.token.kind == WORD and not word.is_english:
                name = re.sub("[_□#]", "?", self._cased(word.token.text))
                yield Named(name, any(x.word == "positive" for x in before), bool(match.slot("N")))

    def _parts(self, name: str, match: grammar.Match, pieces: Sequence[Piece]) -> Iterator[Part]:
        def slot(kind: str) -> Sequence[Piece]:
            places = match.slot(kind)
            return pieces[places.start : places.stop] if places else ()

        own = [x.word for at, x in enumerate(pieces) if not any(at in places for _, places in match.slots)]
        if name in QUESTIONS:
            asked = self._expression(slot("X")) if slot("X") else None
            if asked and asked.startswith("-") and "=" in own:  # it may be a step of a long working
                raise Unread
            yield Asked(name, asked)
            yield from (
                [Named(asked)] if asked and own[:2] in (["what", "number"], ["which", "number"]) else []
            )
        elif name in ("digits", "distinct"):
            letters = self._letters(slot("L")) if slot("L") else None
            numbers = [_number(pieces[places.start]) for kind, places in match.slots if kind == "N"]
            yield _on_digits(letters, own, numbers)
        elif name == "length":
            word = self._expression([_with_length(slot("W")[0], slot("N"))])
            yield from (Convention(word=word), Named(word, "positive" in own, bool(slot("N"))))
        elif name == "pointer":
            yield Convention(signs="".join(_SIGNS.get(word, "") for word in own))
            yield from [self.stated(slot("C"))] if slot("C") else []
        else:
            yield Convention(leading_zeros={"nonzero": False, "zeros": True}.get(name))

    def stated(self, pieces: Sequence[Piece]) -> Stated:
        is_figure = pieces[0].word == FIGURE
        if any(piece.word == FIGURE for piece in pieces[is_figure:]) or (is_figure and len(pieces) > 1):
            raise Unread
        if [piece.word for piece in pieces[-2:]] == ["=", "?"]:  # that is a question
            raise Unread
        text = self._in_place(pieces[0]) if is_figure else self._formal(pieces)
        puzzle = parse_alphametic(text, self._options, may_have_title=False)
        _refuse_english(puzzle.words, pieces)
        if (
            "(" not in text
            and " and " in phrase_of(pieces)
            and any(map(_has_and_under_or, puzzle.conditions))
        ):
            raise Unread  # in English, `and` does not bind tighter
        has_logic = any(isinstance(x, Logic) for x in puzzle.conditions)
        if has_logic and any(piece.starts_a_line and piece.word == "and" for piece in pieces):
            raise Unread  # it may start a new condition
        names = frozenset([*puzzle.letters, *map(printer.written, puzzle.words)])
        return Stated(
            # A figure that only a solver can read is kept as it is, to be read again.
            text if puzzle.needs_a_solver else replace(puzzle, states_base=False).statement,
            len(puzzle.conditions),
            names,
            frozenset(map(upper, re.findall(_NUMBER_WORD, text))) - names,
            puzzle.base if puzzle.states_base else None,
            bool(puzzle.working) or puzzle.is_cross_grid,
            is_figure and any(token.kind == RULE for token in lex(text)),
            any(letter in text for letter in puzzle.letters),
            puzzle.notes,
            puzzle.if_none,
        )

    def _in_place(self, figure: Piece) -> str:
        """With its line and its indentation, so that an error can point into it."""
        before = self._text[: figure.token.start]
        blank = "".join(each if each.isspace() else " " for each in before)
        return blank + self._text[figure.token.start : figure.token.end]

    def _formal(self, pieces: Sequence[Piece]) -> str:
        """The text on one line, with each phrase that names a number replaced by that number."""
        phrase, text, start = phrase_of(pieces), "", pieces[0].token.start
        named = [(x, "digit_sum({})") for x in grammar.anywhere("digit_sum", phrase)]
        named += [(x, "{}") for x in grammar.anywhere("word", phrase)]
        for match, template in sorted(named, key=lambda each: each[0].start):
            if pieces[match.start].token.start < start or (word := pieces[match.stop - 1]).is_english:
                continue
            length = match.slot("N")
            _with_length(word, pieces[length.start : length.stop] if length else ())
            runs_on = match.stop < len(pieces) and pieces[match.stop].token.kind in ARITHMETIC_SIGNS
            is_too_long = pieces[match.stop - 2].word == "digit" and word.token.length > 1
            if is_too_long or (runs_on and template != "{}"):
                raise Unread
            text += self._text[start : pieces[match.start].token.start]
            text += template.format(self._text[word.token.start : word.token.end])
            start = word.token.end
        return (text + self._text[start : pieces[-1].token.end]).replace("\n", " ")

    def _expression(self, pieces: Sequence[Piece]) -> str:
        if pieces[-1].word == "!" or any(piece.word == FIGURE for piece in pieces):
            raise Unread
        text = self._formal(pieces)
        expression = front_end.read_expression(text, self._options, is_turkish(self._text))
        words = words_of(expression)
        _refuse_english(words, pieces)
        if not words:
            raise Unread
        return printer.written(expression)

    def _letters(self, pieces: Sequence[Piece]) -> tuple[str, ...]:
        letters = [piece.token.text for piece in pieces if piece.word not in (",", "and")]
        if not all(map(is_one_letter, letters)):
            raise Unread
        return tuple(map(self._cased, letters))

    def _cased(self, text: str) -> str:
        return text if self._options.case_sensitive else upper(text)


def _refuse_english(words: Sequence[Word], pieces: Sequence[Piece]) -> None:
    """The front end takes any word that is no keyword for the puzzle's."""
    english = {upper(piece.token.text) for piece in pieces if piece.is_english}
    english -= {upper(piece.token.text) for piece in pieces if not piece.is_english}
    if any(upper(printer.written(word)) in english for word in words):
        raise Unread


def _has_and_under_or(condition: Condition) -> bool:
    if not isinstance(condition, Logic):
        return False
    inner = [part.connective for part in condition.parts if isinstance(part, Logic)]
    return (condition.connective == "or" and "and" in inner) or any(map(_has_and_under_or, condition.parts))


def _number(piece: Piece) -> int:
    return int(NUMBER_WORDS.get(piece.word, piece.word))


def _with_length(word: Piece, length: Sequence[Piece]) -> Piece:
    if word.token.kind != WORD or (length and _number(length[0]) != word.token.length):
        raise Unread
    return word


def _on_digits(letters: tuple[str, ...] | None, words: Sequence[str], numbers: Sequence[int]) -> Convention:
    """`words` are the clause's own, without its letters and its numbers."""
    says = set(words).intersection
    if "necessarily" in words and words[0] in ("different", "distinct"):
        raise Unread
    differ = bool(says(("different", "distinct", "unique", "no")))
    if letters and len(letters) == 1 and differ:  # different from what?
        raise Unread
    distinct = False if "necessarily" in words else differ or None
    least, most = int(bool(says(("zero", "nonzero", "positive")))), None
    if "less" in words:
        most = numbers[0] - 1
    elif "greater" in words:
        least = numbers[0] + 1
    elif numbers:
        least, most = max(least, numbers[0]), numbers[1]
    return Convention(letters, distinct, least, most)
